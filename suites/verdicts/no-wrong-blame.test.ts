import { readdirSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { describe, expect, test } from 'vitest'
import { over } from '../../fixtures/mcp/mutants/edits.js'
import { startReference } from '../../fixtures/mcp/start.js'
import { exitCodeOf, run } from '../../src/index.js'
import { shellLine } from '../../src/run/command-line.js'
import { Occurrences } from '../../src/run/occurrences.js'
import { Secrets } from '../../src/safety/secrets.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { scratch } from '../support/scratch.js'
import { jsonResult, judge as judgePack, safe } from '../support/scripted.js'
import { faultIn, refusal, search, serverOf, toolTaking } from './shop.js'

// Left to be discovered, a quick tool may seem slow to only one of two runs on a busy machine.
const settings = { mcp: { slowCall: { tool: 'count', arguments: { steps: 0 }, ms: 250 } } }

async function judge(change, options = {}, wrap = (target) => target) {
  const { target, close } = await startReference({}, change)
  return run({ target: wrap(target), settings, ...options }).finally(close)
}

const alarms = (report) => [...linesOf(report, 'fail', 'error'), report.problem ?? report.unseen ?? []].flat()
const passed = (report) =>
  Object.entries(verdictsOf(report)).flatMap(([id, verdict]) => (verdict === 'pass' ? [id] : []))

describe('a server that allows one process at a time', () => {
  /** `turnAway(output, input)` is what a second process does. */
  const single =
    (turnAway) =>
    ({ pipe }) => {
      let running = false
      const start = (input, output) => {
        running = true
        input.once('end', () => {
          running = false
        })
        pipe(input, output)
      }
      return { pipe: (input, output) => (running ? turnAway(output, input) : start(input, output)) }
    }
  const complains = single((output, input) => {
    const error = { code: -32603, message: 'SqliteError: database is locked' }
    createInterface({ input }).on('line', (line) =>
      output.write(`${JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(line).id, error })}\n`),
    )
  })
  const exits = single((output) => output.destroy())

  test.concurrent.for([
    ['exits', {}, exits],
    ['exits, in one era', over('stdio', '2025-06-18'), exits],
    ['answers that it is locked out', {}, complains],
    ['waits for the lock', over('stdio', '2025-11-25'), single(() => {})],
  ])('is judged like any other when a second one %s', async ([, change, wrap], { expect }) => {
    const [usual, alone] = await Promise.all([judge(change), judge(change, {}, wrap)])
    expect(alarms(alone)).toEqual(alarms(usual))
    expect(alone.server.revisions).toEqual(usual.server.revisions)
    expect(passed(usual).filter((id) => !passed(alone).includes(id))).toEqual([])
  })

  test('still has its faults found', async () => {
    const change = { ...over('stdio', '2025-11-25'), result: { ping: () => ({ pong: true }) } }
    expect(linesOf(await judge(change, {}, exits), 'fail')).toEqual([expect.stringContaining('mcp/ping-empty-result')])
  })
})

test('a process that takes seconds to leave is let to finish, and is not blamed', async () => {
  const source = `
import { writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
const hello = { protocolVersion: '2025-11-25', capabilities: {}, serverInfo: { name: 's', version: '1' } }
createInterface({ input: process.stdin })
  .on('line', (line) => {
    const { id, method } = JSON.parse(line)
    const reply = method === 'initialize' ? { result: hello } : { error: { code: -32601, message: 'No.' } }
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }))
  })
  .on('close', () => setTimeout(() => writeFileSync('saved-' + process.pid, ''), 3000))`
  const cwd = scratch({ 'server.mjs': source })
  const report = await run({
    target: { command: [process.execPath, 'server.mjs'], cwd },
    only: ['interop-exit-on-eof'],
  })
  expect(verdictsOf(report)).toEqual({ 'mcp/interop-exit-on-eof': 'pass' })
  expect(readdirSync(cwd).filter((name) => name.startsWith('saved-'))).not.toEqual([])
})

describe('over HTTP', () => {
  test.concurrent.for([[3], [8], [25]])(
    'sessions that end after %i requests raise no alarm',
    async ([limit], { expect }) => {
      const served = new Map()
      const httpRequest = ({ headers: { 'mcp-session-id': id } }) =>
        id && served.set(id, (served.get(id) ?? 0) + 1).get(id) > limit ? { status: 404 } : undefined
      const [usual, ending] = await Promise.all(
        [{}, { httpRequest }].map((more) => judge({ ...over('http', '2025-11-25'), ...more })),
      )
      expect(alarms(ending).filter((line) => !alarms(usual).includes(line))).toEqual([])
      expect(passed(ending).length).toBeGreaterThan(passed(usual).length * 0.9)
    },
  )

  test.concurrent.for([['2025-11-25'], ['2026-07-28']])(
    'a 502 for the first try of every request changes no verdict in %s',
    async ([revision], { expect }) => {
      const seen = new Set()
      const httpRequest = ({ method, url, json, headers }) => {
        const key = JSON.stringify([method, url.pathname, json?.method, json?.params?.name, Object.keys(headers)])
        return seen.has(key) ? undefined : seen.add(key) && { status: 502 }
      }
      const [usual, flaky] = await Promise.all(
        [{}, { httpRequest }].map((more) => judge({ ...over('http', revision), ...more })),
      )
      expect(alarms(flaky)).toEqual(alarms(usual))
      expect(passed(usual).filter((id) => !passed(flaky).includes(id))).toEqual([])
    },
  )

  test('a gateway that never lets the tools be listed leaves the run not judged', async () => {
    const httpRequest = ({ body }) => (body.includes('tools/list') ? { status: 502 } : undefined)
    const report = await judge({ ...over('http', '2025-11-25'), httpRequest })
    expect([exitCodeOf(report), report.problem]).toEqual([3, expect.stringContaining('HTTP 502')])
  })

  test('a 404 for one kind of request, in a session that lives, is charged', async () => {
    const httpRequest = ({ method }) => (method === 'GET' ? { status: 404 } : undefined)
    const report = await judge({ ...over('http', '2025-11-25'), httpRequest }, { only: ['http-get-sse-or-405'] })
    expect(verdictsOf(report)).toEqual({ 'mcp/http-get-sse-or-405': 'fail' })
  })
})

test.for([
  ['an error', { error: { code: -32603, message: 'TypeError: aborted' } }],
  ['an error result', { result: refusal('Cancelled') }],
])('%s in answer to our own cancellation is no fault', async ([, reply]) => {
  const slowCall = { tool: 'wait', ms: 1000 }
  const { target } = serverOf([toolTaking('wait')], (_name, _args, { id, write }) => {
    const timer = setTimeout(write, 1000, { id, result: jsonResult({}) })
    cancellers.set(write, () => {
      clearTimeout(timer)
      setTimeout(write, 150, { id, ...reply })
    })
  })
  const cancellers = new Map()
  const pipe = (input, output) => {
    input.on('data', (chunk) => {
      if (String(chunk).includes('notifications/cancelled')) for (const cancel of cancellers.values()) cancel()
    })
    target.pipe(input, output)
  }
  const report = await run({
    target: { pipe },
    only: ['cancel-stops-work', 'error-message-*', 'one-response'],
    settings: { mcp: { slowCall } },
  })
  expect([linesOf(report, 'fail'), verdictsOf(report)['mcp/cancel-stops-work']]).toEqual([[], 'pass'])
})

test('a network failure that a tool catches and reports is no crash', async () => {
  const said = { caught: 'Could not reach the API: TypeError: fetch failed', crashed: 'TypeError: x is not a function' }
  const { target } = serverOf(
    Object.keys(said).map((name) => toolTaking(name)),
    (name) => refusal(said[name]),
  )
  const report = await run({ target, only: ['tool-no-unhandled-exception'] })
  expect(report.checks.map(({ subject, verdict }) => `${subject} ${verdict}`)).toEqual(['caught pass', 'crashed fail'])
})

test.for([
  ['first', false],
  ['last', false],
  ['middle', true],
])('noise on stdout is traced to the tool %s (after its reply: %s)', async ([noisy, late]) => {
  const tools = ['first', 'middle', 'last'].map((name) => toolTaking(name, search, safe))
  const work = async (name, _args, { output }) => {
    await new Promise((resolve) => setTimeout(resolve, 5))
    const log = () => output.writable && output.write('Connecting\n')
    if (name === noisy && late) setImmediate(log)
    else if (name === noisy) log()
    return jsonResult({})
  }
  const { target } = serverOf(tools, work, { validate: faultIn })
  const { message, failure } = (await run({ target })).checks.find(({ id }) => id === 'mcp/stdio-stdout-only-messages')
  expect(message).toMatch(new RegExp(`Seen during a call of \`${noisy}\`\\.$`))
  const only = [...failure.reproduce.matchAll(/--only (\S+)/g)].map(([, id]) => id)
  expect(verdictsOf(await run({ target, only }))['mcp/stdio-stdout-only-messages']).toBe('fail')
})

test('noise that a pause delays is not put down to the next tool, and two noisy tools are both named', () => {
  const blameFor = (...times) => {
    const occurrences = new Occurrences()
    for (const [open, answered] of times) {
      const calls = { suspects: [{ toolName: open }], lastAnswered: [{ toolName: answered }] }
      occurrences.add({ ways: [], isStray: true, ...calls })
    }
    return occurrences.blame('')
  }
  expect(blameFor(['noisy', 'other'], ['next', 'noisy'])).toBe(' Seen during a call of `noisy`.')
  expect(blameFor(['noisy', 'other'], ['next', 'other'])).toBe(' Seen during a call of `next`, and of `noisy`.')
})

test('a command that reproduces a failure names the variable that holds a secret', () => {
  const secrets = new Secrets()
  secrets.add('Authorization', 'abc123def456')
  const words = ['-H', 'Authorization: Bearer abc123def456']
  expect(shellLine(words, secrets, { TOKEN: 'abc123def456' })).toBe(`-H 'Authorization: Bearer '"$TOKEN"`)
  expect(shellLine(words, secrets, {})).toBe("-H 'Authorization: Bearer <redacted:Authorization>'")
})

test.for(['Invalid author', 'Unauthorized'])('%j for made-up values is not taken for a dead token', async (words) => {
  const work = (_name, args) => (Object.keys(args).length === 1 && args.q.length < 5 ? jsonResult({}) : refusal(words))
  const { target } = serverOf([toolTaking('find', search)], work, { validate: faultIn })
  expect((await run({ target, only: ['tool-*'] })).unseen).toBeUndefined()
})

test('a tool that the server has just announced may be called', async () => {
  const tools = [toolTaking('unlock')]
  const server = serverOf(tools, (_name, _args, { write }) => {
    tools[1] = toolTaking('extra')
    write({ method: 'notifications/tools/list_changed' })
    return jsonResult({})
  })
  const { a } = await judgePack(
    'checks:\n  - id: a\n    steps: [{call: unlock}, {call: extra, expect: res.ok}]',
    server,
  )
  expect(a.verdict).toBe('pass')
})

test('a name that is in use is not taken for a lock', async () => {
  const error = { code: -32602, message: 'That name is already in use' }
  const server = serverOf([toolTaking('claim')], (_name, _args, { id, write }) => void write({ id, error }))
  const { report } = await judgePack(
    'checks:\n  - id: a\n    steps: [{connect: {}}, {call: claim, expect: has(res.error)}]',
    server,
  )
  expect([exitCodeOf(report), report.notes]).toEqual([0, undefined])
})

describe('a tool that answers invalid arguments without isError', () => {
  const only = ['tool-input-validated', 'tool-error-is-flagged', 'tool-text-informative']
  const failedWith = async (work) => {
    const { checks } = await run({ target: serverOf([toolTaking('find', search)], work).target, only })
    return checks.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id)
  }
  const said = (text) => ({ content: [{ type: 'text', text }] })

  test.for([
    (fault) => `Error occurred: Invalid arguments for tool find: ${JSON.stringify([{ message: fault }])}`,
    (fault) => `Invalid input: ${fault}`,
  ])('has validated them if it says so (%#)', async (words) => {
    const work = (_, args) => (faultIn(args) ? said(words(faultIn(args))) : jsonResult({}))
    expect(await failedWith(work)).toEqual(['mcp/tool-error-is-flagged'])
  })

  test('is charged once if it only repeats them', async () => {
    expect(await failedWith((_, { q }) => said(`Searched for: ${q}`))).toEqual(['mcp/tool-input-validated'])
  })

  test('is not said to fail if its every answer opens with such a word', async () => {
    expect(await failedWith(() => said('Failed builds: 0'))).toEqual([])
  })
})

test('text that is no colour is refused rightly, whatever its alphabet', async () => {
  const work = (_, { colour }) => (/^[\da-f]{1,4}$/.test(colour) ? jsonResult({}) : refusal('That is no colour.'))
  const { target } = serverOf([toolTaking('find', { colour: { type: 'string', minLength: 1 } })], work)
  expect(alarms(await run({ target, only: ['tool-accepts-what-it-declares'] }))).toEqual([])
})
