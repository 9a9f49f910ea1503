import { describe, expect, onTestFinished, test } from 'vitest'
import { startReference } from '../../fixtures/mcp/start.js'
import { exitCodeOf, run } from '../../src/index.js'
import { packagePath } from '../../src/package.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { cli, packOf, scratch } from '../support/scratch.js'
import { upstream } from './support.js'

const heading = 'links: { engine: The engine. }\nstates: { down: It is down. }\nchecks:\n'
const check = (name, steps) => `  - { id: t/${name}, says: Holds., level: must, steps: [${steps}] }\n`
const packWith = (checks) =>
  packOf(
    heading +
      Object.entries(checks)
        .map(([name, steps]) => check(name, steps))
        .join(''),
  )

/** A server whose every ping reads its engine, and tries once more if that fails. */
function judge(checks, options = {}) {
  const target = async ({ links }) => {
    const read = () => fetch(links.engine.url).then((reply) => reply.ok)
    const ping = async () => ({ healthy: !links.engine || (await read()) || (await read()) })
    const server = await startReference({ revisions: ['2025-06-18'] }, { wrap: { ping } })
    onTestFinished(server.close)
    return server.target
  }
  return run({ target, packs: [packWith(checks)], ...options })
}

describe('the fault step', () => {
  test('records attempts, shows them in the timeline, and ends with its check even when that fails', async () => {
    const report = await judge(
      {
        broken: `{ fault: { link: engine, reply: { status: 503 } }, as: link },
          { rpc: ping, expect: [res.disturbed, size(link.attempts) == 2, res.result.healthy] }`,
        after: `{ fault: { link: engine } }, { rpc: ping, expect: [res.result.healthy, res.disturbed == false] }`,
        mended: `{ fault: { link: engine, reply: { status: 500 } } }, { fault: { link: engine } },
          { rpc: ping, expect: [res.result.healthy, res.disturbed == false, "links.engine.protocol == 'http'"] }`,
      },
      { links: { engine: { to: (await upstream()).url } } },
    )
    expect(verdictsOf(report)).toEqual({ 't/broken': 'fail', 't/after': 'pass', 't/mended': 'pass' })
    const [{ failure, timeline }, , mended] = report.checks
    expect(failure.expression).toBe('res.result.healthy')
    expect(timeline.map(({ lane, label }) => `${lane}: ${label}`).sort()).toEqual([
      'engine: GET 503 injected',
      'engine: GET 503 injected',
      'server: ping',
    ])
    expect(mended.timeline).toHaveLength(2)
  })

  test('a missing link, state or warehouse is untested, and says what to supply', async () => {
    const report = await judge({
      link: '{ fault: { link: engine }, expect: true }',
      state: '{ state: down, expect: true }',
      sql: '{ sql: select 1, expect: true }',
    })
    expect(report.checks.map(({ verdict, needs }) => [verdict, ...needs])).toEqual([
      ['untested', 'links.engine'],
      ['untested', 'states.down'],
      ['untested', 'warehouse'],
    ])
  })
})

describe('the state step', () => {
  test('passes values, and leaves once: at `leave`, or when the check fails', async () => {
    const log = []
    const down = { enter: ({ n }) => log.push(`enter ${n}`), leave: ({ n }) => log.push(`leave ${n}`) }
    const report = await judge(
      {
        early: `{ state: down, with: { n: =1 + 1 }, as: s, expect: s.json == 1 }, { leave: down },
          { rpc: ping, expect: res.disturbed == false }`,
        failing: '{ state: down, with: { n: 3 } }, { rpc: ping, expect: res.disturbed == false }',
      },
      { states: { down } },
    )
    expect(verdictsOf(report)).toEqual({ 't/early': 'pass', 't/failing': 'fail' })
    expect(log).toEqual(['enter 2', 'leave 2', 'enter 3', 'leave 3'])
  })

  test('a state that cannot be left stops the run, so that no later check is judged under it', async () => {
    const down = { enter() {}, leave: () => Promise.reject(new Error('stuck')) }
    const steps = '{ state: down, expect: true }'
    const report = await judge({ first: steps, second: steps }, { states: { down } })
    expect(report.problem).toBe('Could not leave the state down: stuck. It may still be in force.')
    expect([verdictsOf(report)['t/second'], exitCodeOf(report)]).toEqual(['untested', 3])
  })

  test("an action's credentials stay out of the report", async () => {
    const enter = {
      command: [process.execPath, '-e', 'console.error(process.argv[1]); process.exit(1)', 'token=S3cr3t-v4lue'],
    }
    const [line] = linesOf(
      await judge({ a: '{ state: down, expect: true }' }, { states: { down: { enter } } }),
      'error',
    )
    expect(line).toContain('ended with code 1. token=<redacted')
  })
})

describe('in a config file', () => {
  const pack = () => packWith({ waits: '{ state: down }, { wait: "false", within: 50000, expect: true }' })
  const inFolder = (config) => ({ cwd: scratch({ 'assay.yaml': config }) })

  test('addresses are filled in, and Ctrl-C leaves the state', async () => {
    const admin = await upstream()
    const server = await startReference({ transport: 'http', revisions: ['2025-06-18'] })
    const config = `
target: \${links.front.url}
links:
  front: { to: "${server.target.url}" }
  engine: { to: "${admin.url}" }
states:
  down:
    enter: { url: "\${links.engine.url}/enter" }
    leave: { url: "http://\${links.engine.host}:\${links.engine.port}/leave" }`
    const running = cli(['run', '--pack', pack()], inFolder(config))
    await expect.poll(() => admin.seen, { timeout: 30_000 }).toHaveLength(1)
    running.child.kill('SIGINT')
    const { code } = await running.finally(server.close)
    expect([code, ...admin.seen.map(({ path }) => path)]).toEqual([3, '/enter', '/leave'])
  })

  test.each([
    ['links: { db: { to: warehouse } }', /assay.yaml:2:\d+: The link `db` leads to the warehouse, but/],
    ['warehouse:\nlinks: { bd: { to: warehouse } }', /\$\{links.db.url\} names nothing.*links.bd.url/],
  ])('a slip is named before anything starts: %s', async (config, message) => {
    const target = `target: { command: [${JSON.stringify(packagePath('never-run'))}, "\${links.db.url}"] }\n`
    const { code, stderr } = await cli(['run', '--pack', pack()], inFolder(target + config))
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)])
  })
})
