import { describe, expect, test } from 'vitest'
import { jsonReply } from '../../fixtures/mcp/event-stream.js'
import { answersTheLatest, freedoms, guards, mutants, routedById, servers } from '../../fixtures/mcp/mutants/clients.js'
import { withoutHooks } from '../../fixtures/mcp/mutants/feature-edits.js'
import { startReference } from '../../fixtures/mcp/start.js'
import { run } from '../../src/index.js'
import { linesOf, mutantSuite, verdictsOf } from '../support/mutants.js'
import { checksIn, everyFeature, judge } from './feature-support.js'

const ids = checksIn('clients/')
const credentials = 'mcp/made-up-credentials-refused'
const failedIn = (report) => [...new Set(report.checks.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id))]

await mutantSuite({
  pack: 'mcp',
  mutants,
  owns: ({ id }) => ids.includes(id),
  // The invariant has no traffic of its own.
  judge: (mutant, only) =>
    judge(mutant, {
      headers: mutant.headers,
      only: only.includes('mcp/replies-not-crossed') ? [...only, 'second-client-admitted'] : only,
      timeout: 2000,
    }),
  control: withoutHooks,
})

test.concurrent.for(Object.entries(servers))(
  'a sound server passes all that applies: %s',
  async ([, server], { expect }) => {
    const report = await judge(server, { only: ids })
    expect(linesOf(report, 'fail', 'error', 'untested')).toEqual([])
    expect(verdictsOf(report)['mcp/calls-kept-apart']).toBe('pass')
  },
)

test.concurrent.for(freedoms)('no alarm when $name', async (freedom, { expect }) => {
  expect(linesOf(await judge(freedom, { only: ids }), 'fail', 'error')).toEqual([])
})

test.concurrent.for(guards.map(([guard, verdict]) => [guard.name, verdict, guard]))(
  'when %s, made-up credentials get the verdict %s',
  async ([, verdict, guard], { expect }) => {
    const report = await judge(guard, { headers: guard.headers, only: [credentials] })
    expect(verdictsOf(report)).toEqual({ [credentials]: verdict })
  },
)

// One at a time: two calls overlap only if nothing else holds this process up between them.
describe('in a whole run, crossed replies are one failure', () => {
  test.for([
    ['routed by id', servers.withSessions, routedById],
    ['routed by id, in 2026-07-28', servers.modern, routedById],
    ['sent to the latest session', servers.withSessions, answersTheLatest],
    ['sent to the latest stream', servers.oldSse, answersTheLatest],
  ])('%s', async ([, server, fault], { expect }) => {
    const sound = await judge(server)
    const faulty = await judge({ ...server, ...fault }, { timeout: 2000 })
    const added = failedIn(faulty).filter((id) => !failedIn(sound).includes(id))
    expect(added, linesOf(faulty, 'fail').join('\n')).toEqual([expect.stringMatching(/same-id|not-crossed/)])
  })
})

test('on a server of both eras with every feature, the checks of time get their calls', async () => {
  const features = [...everyFeature, ...servers.withSessions.options.features.slice(1)]
  // Among so many tools, a busy machine could make another seem the slowest.
  const slowCall = { tool: 'search', arguments: { text: 'tea' }, ms: 300 }
  const report = await judge({ options: { transport: 'http' } }, { features, settings: { slowCall } })
  const timed = report.checks.filter(({ id }) => ids.includes(id) || id === 'mcp/cancel-running-survived')
  expect(report.server.revisions).toHaveLength(2)
  expect(linesOf({ checks: timed }, 'fail', 'error', 'untested').join('\n')).toBe('')
})

test('a server that stops listening when a stream is dropped is charged with that', async () => {
  const dying = async (_, { signal }, next) => {
    signal.onabort = () => server.close()
    return next().finally(() => (signal.onabort = null))
  }
  const server = await startReference({}, { ...servers.modern, wrap: { 'tools/call': dying } })
  const report = await run({ target: server.target, only: ['cancel-running-survived'] })
  expect(verdictsOf(report)).toEqual({ 'mcp/cancel-running-survived': 'fail' })
})

test('the 500s of a server that breaks on overlapping requests are one failure', async () => {
  const { httpRequest, ...overlapping } = mutants.find(({ name }) => name === 'one-object-for-all-requests')
  const error = JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32603, message: 'Already connected' } })
  const alsoOnBadJson = (request, server) =>
    request.body && !request.json ? jsonReply(500, error) : httpRequest(request, server)
  const only = ['overlapping-requests-served', 'parse-error-code']
  const report = await judge({ ...overlapping, httpRequest: alsoOnBadJson }, { only })
  expect(failedIn(report)).toEqual(['mcp/overlapping-requests-served'])
  expect(report.checks.find(({ id }) => id === 'mcp/parse-error-code').repeats).toBe('mcp/overlapping-requests-served')
})

test('requests that a low rate keeps apart show nothing of overlapping', async () => {
  const httpRequest = ({ method }) => (method === 'GET' ? { status: 405 } : undefined)
  const report = await judge({ ...servers.stateless, httpRequest }, { only: ['overlapping-requests-served'], rate: 3 })
  expect(verdictsOf(report)).toEqual({ 'mcp/overlapping-requests-served': 'untested' })
})

test('a server that never answers a ping is not said to cross its replies', async () => {
  const emptyStream = { status: 200, headers: { 'content-type': 'text/event-stream' }, body: '' }
  const httpRequest = ({ json }) => (json?.method === 'ping' ? emptyStream : undefined)
  const only = ['same-id-requests-answered', 'ping-empty-result', 'request-gets-response']
  expect(failedIn(await judge({ ...servers.stateless, httpRequest }, { only }))).toEqual(['mcp/request-gets-response'])
})
