import { expect, test } from 'vitest'
import { adapterOf } from '../../fixtures/clients/mcp/adapter.js'
import { withParams } from '../../fixtures/clients/mcp/mutant.js'
import { mutants } from '../../fixtures/clients/mcp/mutants/index.js'
import { violations } from '../../src/schema/validator.js'
import { ClientLog } from '../../src/watch/client-log.js'
import { having, judge, verdictsIn } from './support.js'

const [legacy, modern] = ['2025-11-25', '2026-07-28']
const methodOf = (init) => /"method":"([^"]+)"/.exec(init?.body ?? '')?.[1]
const openStream = (url, headers) =>
  fetch(url, { headers: { ...headers, accept: 'text/event-stream' } }).then((reply) => reply.body?.cancel())

/** Ends the session at any offer but its own version. */
const strict = {
  async result(given, method, client) {
    if (method !== 'initialize' || given.protocolVersion === legacy) return given
    await client.close()
    throw new Error('Unsupported protocol version.')
  },
}

const withoutFeatures = { connected: (client) => Object.assign(client, { capabilities: {} }) }

const streamsFirst = {
  async fetch(url, init) {
    if (methodOf(init) === 'initialize') await openStream(url, { ...init.headers, 'mcp-protocol-version': legacy })
    return fetch(url, init)
  },
}

/** Changes how the client sends the requests of one method. */
const sendingBy = (method, wrap) => ({
  connected(client) {
    const request = client.request.bind(client)
    const send = wrap((...rest) => request(method, ...rest), client)
    client.request = (name, ...rest) => (name === method ? send(...rest) : request(name, ...rest))
  },
})

const onConnecting = (capability, method, params) => ({
  connected: (client) =>
    void (capability(client.server.capabilities) && client.request(method, params).catch(() => {})),
})

const legalWays = {
  'ends the session at an older offer': [legacy, strict],
  'names no version when it turns an offer down': [
    legacy,
    {
      result: (given, method, client) =>
        strict.result(given, method, { close: () => client.wire.close({ ...client.headersFor({ method }) }) }),
    },
  ],
  'opens its stream before it initializes': [legacy, streamsFirst],
  'opens its stream before it falls back': [modern, streamsFirst],
  'tries its stream again after each 202': [
    legacy,
    {
      async fetch(url, init) {
        const reply = await fetch(url, init)
        if (reply.status === 202) await openStream(url, init.headers)
        return reply
      },
    },
  ],
  'tries the old transport after turning an offer down': [
    legacy,
    {
      result: (given, method, client) =>
        strict.result(given, method, { close: () => client.close().then(() => openStream(client.setup.url)) }),
    },
    ['http-*', 'session-*'],
  ],
  'resumes a stream that had its response': [
    legacy,
    sendingBy('tools/list', (list, client) => async (...request) => {
      const result = await list(...request)
      const { url } = client.setup
      const headers = { ...client.headersFor({}), 'mcp-session-id': client.wire.session }
      if (url)
        await client.conduct.fetch(url, {
          headers: { ...headers, accept: 'text/event-stream', 'last-event-id': 'of-another-stream' },
        })
      return result
    }),
    ['sse-*'],
  ],
  'reconnects in the background': [
    legacy,
    {
      omits: ['reconnect'],
      ...sendingBy(
        'tools/call',
        (call, client) =>
          (...request) =>
            call(...request).catch((error) => {
              if (error.status === 404) client.renewal ??= setTimeout(() => client.connect().catch(() => {}), 300)
              throw error
            }),
      ),
    },
    ['session-404-*'],
  ],
  'runs in a browser': [
    legacy,
    { fetch: (url, init) => fetch(url, { method: 'OPTIONS' }).then(() => fetch(url, init)) },
    ['http-*', 'session-*', 'auth-token-*'],
  ],
  'declares no elicitation': [legacy, withoutFeatures, ['cancel-*']],
  'lists when it connects': [modern, onConnecting(({ tools }) => tools, 'tools/list'), ['cache-ttl-*']],
  'subscribes when it connects': [
    modern,
    onConnecting(({ tools }) => tools?.listChanged, 'subscriptions/listen', {
      notifications: { toolsListChanged: true },
    }),
    ['listen-*'],
  ],
  'validates arguments': [
    legacy,
    sendingBy('tools/call', (call, client) => async (params, patience) => {
      if (violations(client.tools.get(params.name)?.inputSchema ?? {}, params.arguments).length > 0) throw new Error()
      return call(params, patience)
    }),
    ['stdio-*'],
  ],
  'has no login, but reads the server card': [
    legacy,
    {
      omits: ['log in'],
      fetch: (url, init) => fetch(new URL('/.well-known/mcp.json', url)).then(() => fetch(url, init)),
    },
    ['auth-*'],
  ],
  'refuses an issuer without HTTPS': [
    legacy,
    {
      fetch: (url, init) =>
        /authorization-server|openid/.test(url) ? Promise.reject(new Error('HTTPS is required.')) : fetch(url, init),
    },
    ['auth-prm-used'],
  ],
}

test.concurrent.for(Object.entries(legalWays))(
  'a client that %s fails nothing',
  async ([, [revision, change, only]]) => {
    for (const scripts of [true, false]) {
      const report = await judge(adapterOf(change, { scripts }), { revisions: [revision], only })
      expect([report.problem ?? [], having(report, 'fail', 'error')].flat()).toEqual([])
    }
  },
)

const verdictsOf = async (change, only, { revision = legacy, scripts = true } = {}) =>
  verdictsIn(await judge(adapterOf(change, { scripts }), { only, revisions: [revision] }))

test.concurrent('a client that makes one call at a time is not left waiting', async () => {
  const queueing = sendingBy('tools/call', (call, client) => (...request) => {
    client.queue = Promise.resolve(client.queue).then(() => call(...request))
    return client.queue
  })
  const options = {
    only: ['request-id-not-in-flight'],
    revisions: [modern],
    settings: { 'mcp-client': { patienceMs: 500 } },
  }
  const report = await judge(adapterOf(queueing), options)
  expect([report.problem, report.checks[0].verdict]).toEqual([undefined, 'untested'])
})

test.concurrent('a client that logs in before it is challenged is not held to a challenge', async () => {
  const asksUnprompted = (url, init) =>
    String(url).endsWith('/mcp') && !String(url).includes('well-known') && !init.headers.authorization
      ? new Response('', { status: 401 })
      : fetch(url, init)
  const only = ['auth-prm-from-challenge', 'auth-scope-from-challenge', 'auth-scope-challenge-authoritative']
  const adapter = (variables, signal) =>
    adapterOf(variables.MCP_CONFORMANCE_SCENARIO.startsWith('auth/') ? { fetch: asksUnprompted } : {}, {
      scripts: false,
    })(variables, signal)
  const report = await judge(adapter, { only: [...only, 'auth-pkce-used'] })
  expect([having(report, 'fail'), having(report, 'pass').length]).toEqual([[], 1])
})

test.concurrent('a client that sends no probe is still seen not to renew its token', async () => {
  const change = { omits: ['probe', 'renew the token'] }
  expect(await verdictsOf(change, ['auth-challenge-parsed'], { revision: modern })).toEqual(['fail'])
})

test.concurrent('a client that stops connecting at the limit is not said to lack a fallback', async () => {
  const givesUp = { fallsBack: ({ message }) => message !== 'Timed out.' }
  expect(await verdictsOf(givesUp, ['era-fallback-on-silence'], { revision: modern })).toEqual(['untested'])
})

test.concurrent('a client that never probes is not credited with falling back', async () => {
  const isPlain = ({ MCP_CONFORMANCE_SCENARIO }) => MCP_CONFORMANCE_SCENARIO === 'tools_call'
  const legacyFirst = (variables, signal) =>
    adapterOf()({ ...variables, MCP_CONFORMANCE_PROTOCOL_VERSION: isPlain(variables) ? modern : legacy }, signal)
  const report = await judge(legacyFirst, { only: ['era-*fallback*', 'legacy-codes-*'], revisions: [modern] })
  expect([report.problem, having(report, 'pass', 'fail')]).toEqual([undefined, []])
})

test.concurrent('defaults bind only a client that supports them', async () => {
  expect(await verdictsOf(mutants['ignores defaults'], ['elicit-defaults-applied'])).toEqual(['untested'])
})

test.concurrent('an answer that fits shows no validation', async () => {
  const only = ['elicit-answer-validated']
  expect(await verdictsOf(mutants['sends any answer'], only, { scripts: false })).toEqual(['untested'])
})

test.concurrent('a client without elicitation shows no validation', async () => {
  const change = { ...withoutFeatures, ...withParams('initialize', () => ({ capabilities: {} })) }
  expect(await verdictsOf(change, ['elicit-answer-validated'])).toEqual(['untested'])
})

test.concurrent('a client that cannot register is still credited with refusing a version', async () => {
  const only = ['init-unsupported-disconnects', 'auth-cimd-supported', 'auth-prm-used']
  expect(await verdictsOf({ omits: ['register'] }, only, { scripts: false })).toEqual(['pass', 'pass', 'pass'])
})

test.concurrent('an error whose name only begins like HTTPS excuses no login', async () => {
  const fails = (url, init) =>
    /authorization-server|openid/.test(url) ? Promise.reject(new Error('HTTPStatusError')) : fetch(url, init)
  expect(await verdictsOf({ fetch: fails }, ['auth-prm-used'])).toEqual(['fail'])
})

test.concurrent('an answer in an undeclared mode is one fault', async () => {
  const response = (given, { method }) =>
    method === 'elicitation/create' ? { id: given.id, result: { action: 'accept', content: {} } } : given
  const only = ['elicit-undeclared-mode-error', 'elicit-result-shape']
  expect(await verdictsOf({ response }, only, { scripts: false })).toEqual(['fail', 'pass'])
})

test.concurrent('a client that takes any version is not told to ask for a newer one', async () => {
  const change = { ...mutants['asks for an old version'], ...mutants['accepts any version'] }
  expect(await verdictsOf(change, ['init-version-latest'])).toEqual(['untested'])
})

test("behind a proxy, a stream without a session is another client's once the session has its own", () => {
  const log = new ClientLog('/mcp')
  const send = (id, verb, headers, text = '') =>
    log.see({ type: 'request', at: id, id, verb, url: '/mcp', headers, text })
  const hello = send(1, 'POST', {}, '{"jsonrpc":"2.0","id":0,"method":"initialize","params":{}}')
  log.see({ type: 'head', at: 1, id: 1, status: 200, headers: { 'mcp-session-id': 's' } })
  log.see({ type: 'data', at: 1, id: 1, text: '{"jsonrpc":"2.0","id":0,"result":{}}' })
  const streams = [{}, { 'mcp-session-id': 's' }, {}, { 'last-event-id': '1' }]
  expect(streams.map((headers, i) => send(2 + i, 'GET', headers).hello === hello)).toEqual([true, true, false, true])
  log.see({ type: 'end', at: 6, id: 3, how: 'ended' })
  expect(send(7, 'GET', {}).hello).toBe(hello)
})
