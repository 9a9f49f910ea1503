import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { adapterOf } from '../../fixtures/clients/mcp/adapter.js'
import { mutants } from '../../fixtures/clients/mcp/mutants/index.js'
import { statementOf } from '../../src/gate/certify.js'
import { exitCodeOf, judgeClient, render, replay, run } from '../../src/index.js'
import { uncoveredClauses } from '../../src/spec/describe.js'
import { lintPack } from '../../src/spec/load.js'
import { scratch } from '../support/scratch.js'
import { greeting, having, judge, pack, recordingOf } from './support.js'

const unchanged = (change) => adapterOf(change, { scripts: false })
const failed = (report) => having(report, 'fail', 'error').map((line) => line.split(':')[0])

describe('an adapter that takes no scripts', () => {
  const only = ['notification-not-answered', 'progress-practice', 'sse-framing']

  test.for(['2025-11-25', '2026-07-28'])('gets through the harmless oddities of %s in one start', async (revision) => {
    const report = await judge(unchanged(), { only, revisions: [revision] })
    expect(having(report, 'pass')).toHaveLength(3)
    expect(report.notes).toEqual([`In ${revision} the client was started 3 times, for 2 scenarios.`])
  })

  test('is blamed only for the oddity that it stumbles over', async () => {
    const report = await judge(unchanged(mutants['dies on unknown progress']), { only })
    expect(failed(report)).toEqual(['mcp-client/progress-practice'])
    expect(await render(report, 'markdown')).toContain('the scenario stray-progress')
    expect(report.checks.find(({ failure }) => failure).failure).toMatchObject({
      input: 'the scenario stray-progress',
      reproduce: expect.stringContaining('--only mcp-client/progress-practice --revision 2025-11-25'),
    })
  })

  test('gets a start for each part that a combined scenario did not come to', async () => {
    const options = { only: ['header-mismatch-relists', 'broken-stream-reissued'], revisions: ['2026-07-28'] }
    const givesUp = {
      fetch: (...request) =>
        fetch(...request).then((reply) => (reply.status === 400 ? Promise.reject(new Error()) : reply)),
    }
    const [sound, faulty] = [await judge(unchanged(), options), await judge(unchanged(givesUp), options)]
    expect([sound.notes[0], having(sound, 'pass').length]).toEqual([expect.stringContaining('started 3 times'), 2])
    expect([faulty.notes[0], failed(faulty), having(faulty, 'pass').length]).toEqual([
      expect.stringContaining('started 5 times'),
      ['mcp-client/header-mismatch-relists'],
      1,
    ])
  })

  test.for([
    ['2025-06-18', 12],
    ['2025-11-25', 15],
    ['2026-07-28', 23],
  ])('is started no more often than it has to be in %s', async ([revision, starts]) => {
    expect((await judge(unchanged(), { revisions: [revision] })).notes[0]).toContain(`started ${starts} times`)
  })

  test('is not charged for what it does only under the name of another scenario', async () => {
    const lax = { omits: ['compare iss', 'demand a promised iss', 'check for PKCE'] }
    const byName = (variables, signal) =>
      unchanged(variables.MCP_CONFORMANCE_SCENARIO.startsWith('auth/iss-') ? {} : lax)(variables, signal)
    const report = await judge(byName, { only: ['auth-iss-*', 'auth-pkce-*'], revisions: ['2026-07-28'] })
    expect(failed(report)).toEqual(['mcp-client/auth-pkce-support-checked'])
    expect(having(report, 'pass').join()).toMatch(/iss-compared.*iss-required-if-advertised.*iss-not-normalized/)
  })

  test('is not credited with refusing a version because it stops after a login', async () => {
    const stopsShort = (href, init) =>
      new Headers(init?.headers).has('authorization') && String(init.body).includes('tools/list')
        ? Promise.reject(new Error('Logged in.'))
        : fetch(href, init)
    const client = unchanged({ ...mutants['accepts any version'], fetch: stopsShort })
    const report = await judge(client, { only: ['init-unsupported-disconnects', 'auth-cimd-supported'] })
    expect(failed(report)).toEqual(['mcp-client/init-unsupported-disconnects'])
  })

  test('is not credited with refusing a version because no login gets it past initialize', async () => {
    const dropsReply = (href, init) =>
      fetch(href, init).then((reply) =>
        new Headers(init?.headers).has('authorization') && reply.headers.has('mcp-session-id')
          ? Promise.reject(new Error('Logged in.'))
          : reply,
      )
    const options = { only: ['init-unsupported-disconnects', 'auth-*'] }
    const report = await judge(unchanged({ ...mutants['accepts any version'], fetch: dropsReply }), options)
    expect(having(report, 'pass').join()).not.toContain('init-unsupported-disconnects')
    expect(having(await judge(unchanged(), options), 'pass').join()).toContain('init-unsupported-disconnects')
  })

  test('has its streams judged though it does not know the scenario that shares their start', async () => {
    const narrow = async (variables, signal) => {
      if (variables.MCP_CONFORMANCE_SCENARIO !== 'tools_call') throw new Error('Unknown scenario.')
      await unchanged(mutants['resumes at once'])(variables, signal)
    }
    const report = await judge(narrow, { only: ['sse-retry-respected', 'schema-supports-2020-12'] })
    expect(failed(report)).toEqual(['mcp-client/sse-retry-respected'])
  })

  test('may resume streams only under the name of their own scenario', async () => {
    const byName = (variables, signal) =>
      unchanged(variables.MCP_CONFORMANCE_SCENARIO === 'tools_call' ? {} : { omits: ['resume'] })(variables, signal)
    const report = await judge(byName, { only: ['sse-reconnects', 'schema-supports-2020-12'] })
    expect([failed(report), having(report, 'pass').length]).toEqual([[], 2])
  })

  test('is waited for twice at most, however deeply its scenarios are combined', async () => {
    const hangs = (variables, signal) =>
      variables.MCP_CONFORMANCE_SCENARIO.startsWith('auth/')
        ? fetch(variables.MCP_URL).then(() => new Promise(() => {}))
        : unchanged()(variables, signal)
    const scenarios = ['login-no-pkce-iss-case']
    const report = await judge(hangs, { scenarios, revisions: ['2026-07-28'], timeout: 3000 })
    expect(report.notes[0]).toContain('started 7 times')
  })

  test('is told what would have more judged', async () => {
    const report = await judge(unchanged(), { only: ['timeout-set'] })
    expect(having(report, 'untested')).toEqual([expect.stringContaining('`mcp-assay/scripts`')])
  })

  test('may ignore the name of the scenario', async () => {
    const heedless = (variables, signal) =>
      unchanged()({ ...variables, MCP_CONFORMANCE_SCENARIO: 'tools_call' }, signal)
    expect(exitCodeOf(await judge(heedless, { only }))).toBe(0)
  })
})

test('a baseline waives a failure, and a certificate says whose and how partial it is', async () => {
  const options = { only: ['http-accept-both'], scenarios: ['plain'], baseline: join(scratch({}), 'known.yaml') }
  const faulty = adapterOf(mutants['accepts only JSON'])
  await judge(faulty, { ...options, updateBaseline: { reason: 'Known.' } })
  const waived = await judge(faulty, options)
  expect([exitCodeOf(waived), waived.checks[0].waiver?.reason]).toEqual([0, 'Known.'])
  for (const format of ['junit', 'sarif', 'html', 'markdown'])
    expect(await render(waived, format)).toContain('http-accept-both')

  const { predicate } = statementOf(await judge(adapterOf(), { scenarios: ['plain'] }))
  expect(predicate).toMatchObject({
    side: 'client',
    partial: ['only the scenarios plain were played'],
    packs: [{ name: 'mcp-client' }],
  })
})

test('`replay` judges the client too, but not by revisions that the pack lacks', async () => {
  const twice = [1, 1].flatMap((id) => [
    ['client', { id, method: 'ping' }],
    ['server', { id, result: {} }],
  ])
  const recent = await replay(recordingOf([...greeting('2025-11-25'), ...twice]), { skip: ['mcp/*'] })
  expect(failed(recent)).toEqual(['mcp-client/request-id-unique'])
  const old = await replay(recordingOf(greeting('2025-03-26')))
  expect([exitCodeOf(old), old.packs.map(({ name }) => name)]).toEqual([0, ['mcp']])
})

test('`run` refuses the pack', async () => {
  await expect(run({ target: { command: ['true'] }, packs: [pack] })).rejects.toThrow('judges clients')
})

test('every clause has a check or a reason', () => {
  expect(uncoveredClauses(pack)).toEqual([])
})

test('every script is handed over once, in a variable that Windows allows', async () => {
  const contexts = []
  const reportsNothing = async (variables, signal) => {
    if (variables.MCP_CONFORMANCE_SCENARIO === 'tools_call') return adapterOf()(variables, signal)
    const { scripts = [] } = JSON.parse(variables.MCP_CONFORMANCE_CONTEXT ?? '{}')
    if (scripts.length > 0) contexts.push(variables.MCP_CONFORMANCE_CONTEXT)
    await Promise.all(scripts.map(({ report }) => fetch(report, { method: 'POST', body: '{}' })))
  }
  await judge(reportsNothing, { revisions: ['2026-07-28'] })
  const names = contexts.flatMap((text) => JSON.parse(text).scripts.map(({ name }) => name))
  expect(contexts.join('').length).toBeGreaterThan(32_767)
  expect(Math.max(...contexts.map(({ length }) => length))).toBeLessThan(21_000)
  expect(names).toEqual([...new Set(names)])
})

test('an adapter that passes over the scripts for stdio still gets the others', async () => {
  const httpOnly = (variables, signal) => {
    const context = JSON.parse(variables.MCP_CONFORMANCE_CONTEXT ?? '{}')
    context.scripts &&= context.scripts.filter(({ url }) => url)
    return adapterOf()({ ...variables, MCP_CONFORMANCE_CONTEXT: JSON.stringify(context) }, signal)
  }
  const report = await judge(httpOnly, { only: ['stdio-shutdown-escalates', 'session-404-*'] })
  expect(having(report, 'untested')).toEqual([expect.stringContaining('stdio-shutdown-escalates')])
  expect(having(report, 'pass')).not.toEqual([])
})

test("a client's compile cache is removed afterwards, and the user's own is kept", async () => {
  const folderWith = async (env) => {
    const command = [process.execPath, '-e', 'console.error("<%s>", process.env.NODE_COMPILE_CACHE)']
    const { problem } = await judge({ command, env }, { scenarios: ['plain'] })
    return /<(.*)>/.exec(problem)[1]
  }
  const [ours, own] = [await folderWith(), scratch({})]
  expect([ours, existsSync(ours)]).toEqual([expect.stringContaining('mcp-assay-compiled-'), false])
  expect([await folderWith({ NODE_COMPILE_CACHE: own }), existsSync(own)]).toEqual([own, true])
})

test('a crash in one script is not charged to those that share its start', async () => {
  const crashing = async (variables, signal) => {
    const { scripts = [] } = JSON.parse(variables.MCP_CONFORMANCE_CONTEXT ?? '{}')
    const stop = new AbortController()
    const crash = new Promise((_, reject) => stop.signal.addEventListener('abort', reject))
    const incoming = ({ method }) => method === 'notifications/progress' && stop.abort()
    // The other script is still in its call by then.
    const result = (given, method) => (scripts.length > 1 && method === 'tools/call' ? crash : given)
    await Promise.race([crash, adapterOf({ incoming, result })(variables, AbortSignal.any([signal, stop.signal]))])
  }
  const report = await judge(crashing, { only: ['notification-not-answered', 'progress-practice'] })
  expect([failed(report), having(report, 'pass').length]).toEqual([['mcp-client/progress-practice'], 1])
})

test('a scenario is named within its revision, and a combined one stands for its parts', async () => {
  await expect(judge(unchanged(), { scenarios: ['late-mark'] })).rejects.toThrow('`late-mark` in 2025-11-25')
  const report = await judge(unchanged(), { scenarios: ['awkward'], only: ['sse-framing', 'progress-practice'] })
  expect(having(report, 'pass')).toHaveLength(2)
})

test("an adapter's own failure after a call is not taken for a refusal of its result", async () => {
  const lenient = unchanged(mutants['takes any type for complete'])
  const failing = async (variables, signal) => {
    await lenient(variables, signal)
    if (variables.MCP_CONFORMANCE_SCENARIO.startsWith('json-schema')) throw new Error('The echo differs.')
  }
  const report = await judge(failing, { revisions: ['2026-07-28'] })
  expect(failed(report)).toEqual(['mcp-client/result-type-unknown-invalid'])
})

test("a mistake in a control's rules is not put down to the client", async () => {
  const door = `{spec: 2, name: door, version: '1',
    scenarios: {door: {says: A door., adapter: knock, require: watched.exitCode == 0,
      rules: [{on: true, reply: {status: 42}}]}},
    checks: [{id: door/knocks, says: It knocks., level: must, over: arrivals, on: true, expect: got.verb == 'GET'}]}`
  const pack = join(scratch({ 'door.yaml': door }), 'door.yaml')
  const report = await judgeClient({ pack, client: ({ MCP_URL }) => fetch(MCP_URL) })
  expect(report.problem).toContain('The simulated server of door failed')
})

describe("a pack's own scenarios", () => {
  const packWith = (rule, check = 'scenarios: [door], on: got.kind == "http"') =>
    join(
      scratch({
        'door.yaml': `{spec: 2, name: door, version: '1',
          scenarios: {door: {says: A door., adapter: knock, context: {back: "\${watched.secondOrigin}/back"},
            state: {knocks: 0}, rules: [${rule}]}},
          checks: [{id: door/posts, says: It posts., level: must, over: arrivals, ${check}, expect: got.verb == 'POST'}]}`,
      }),
      'door.yaml',
    )

  test('answer any request on either origin, keep state and pass context', async () => {
    const replies = []
    const client = async ({ MCP_URL, MCP_CONFORMANCE_CONTEXT }) => {
      for (const url of [MCP_URL, JSON.parse(MCP_CONFORMANCE_CONTEXT).back]) {
        const reply = await fetch(url, { method: 'POST', body: new URLSearchParams({ who: 'me' }) })
        replies.push([reply.status, await reply.json()])
      }
    }
    const rule = `{on: true, reply: {status: 401, json: [=got.path, =got.form.who, =watched.state.knocks]},
      update: {knocks: =watched.state.knocks + 1}}`
    const report = await judgeClient({ pack: packWith(rule), client })
    expect(replies).toEqual([
      [401, ['/mcp', 'me', 0]],
      [401, ['/back', 'me', 1]],
    ])
    expect(exitCodeOf(report)).toBe(0)
  })

  test('may not combine a variant that does not exist', async () => {
    const text = `{spec: 2, name: door, version: '1', scenarios: {both: {says: Both., combines: [door/blue]},
      door: {says: A door., adapter: knock, variants: {red: 1}}}}`
    await expect(lintPack(join(scratch({ 'door.yaml': text }), 'door.yaml'))).rejects.toThrow('No variant is named')
  })

  test.for([
    ['{on: got.pth == "/", finish: end}', undefined, 'Did you mean `path`'],
    ['{on: watched.state.knock > 0, finish: end}', undefined, 'Did you mean `knocks`'],
    ['{on: true, rpc: ping}', undefined, "`rpc` is not a verb of a scenario's rules"],
    ['{on: true, finish: end}', 'scenarios: [dor], on: true', 'No scenario is named `dor`'],
  ])('are linted: %s %s', async ([rule, check, complaint]) => {
    await expect(lintPack(packWith(rule, check))).rejects.toThrow(complaint)
  })
})
