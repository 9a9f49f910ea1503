import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { packagePath } from '../../src/package.js'
import { formats } from '../../src/report/formats.js'
import { processesTagged, serverAt } from '../support/processes.js'
import { cli, scratch } from '../support/scratch.js'

const script = packagePath('suites/broken/server.mjs')
const secret = 'tok-9f8e7d6c5b4a'
const timeout = 1500
const env = { NODE_OPTIONS: `--require ${JSON.stringify(packagePath('suites/support/peak-memory.cjs'))}` }

const both = ['stdio', 'http']
/** The fault, its transports, whether the run can be completed, and what names the cause. */
const cases = [
  ['silence', both, false, /did not complete the MCP handshake: no response came within/],
  ['goes-silent', ['http'], false, /stopped answering/],
  ['goes-silent', ['stdio'], true, /got no response/],
  ['trickle', both, false, /stopped answering/],
  ['endless-stream', both, false, /larger than the limit of 32 MiB/],
  ['endless-streams', both, true, /larger than the limit of 32 MiB/],
  ['huge-list', both, false, /tools\/list cannot be read: a message is larger than the limit of 32 MiB/],
  ['huge-result', both, true, /larger than the limit of 32 MiB/],
  ['deep-list', both, false, /nested deeper than the limit of 256 levels/],
  ['deep-result', both, true, /nested deeper than the limit of 256 levels/],
  ['endless-pages', both, false, /tools\/list does not end within the limit of 1000 pages/],
  ['exit', ['stdio'], true, /the process exited with code 7/],
  ['exit', ['http'], false, /went away during the run/],
  ['invalid-utf8', both, true, /mcp\/message-utf8/],
  ['notification-flood', both, false, /more than the limit of 30000 messages/],
  ['stderr-flood', ['stdio'], true, /PASSED|FAILED/],
  ['stubborn', ['stdio'], true, /PASSED|FAILED/],
  ['backtracking', ['stdio'], true, /Every tool call was refused/],
  ['endless-refs', ['stdio'], true, /PASSED|FAILED/],
  ['hostile-text', both, true, /mcp\/error-code-integer/],
  ['huge-torn-lines', ['stdio'], true, /mcp\/stdio-stdout-only-messages/],
].flatMap(([fault, transports, ...rest]) => transports.map((transport) => [fault, transport, ...rest]))

async function targetOf(fault, transport, tag) {
  if (transport === 'stdio')
    return { command: [process.execPath, script, transport, fault, tag], env: { API_TOKEN: secret } }
  return { url: await serverAt([script, transport, fault]), headers: { Authorization: `Bearer ${secret}` } }
}

function expectHarmless(output, tag) {
  expect(output).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cs}]/u)
  expect(output).not.toMatch(/^::error::|Internal error/m)
  expect(output).not.toContain(secret)
  expect(processesTagged(tag)).toEqual([])
}

function expectSmall(stderr, mostMiB = 400) {
  const peaks = [...stderr.matchAll(/^peak (\d+) MiB$/gm)].map(([, peak]) => Number(peak))
  expect(peaks.length).toBeGreaterThan(0)
  expect(Math.max(...peaks)).toBeLessThan(mostMiB)
}

describe('the command line', () => {
  test.for(cases)('survives %s over %s', async ([fault, transport, complete, cause]) => {
    const [cwd, tag] = [scratch(), randomUUID()]
    const { url, command } = await targetOf(fault, transport, tag)
    const target = url
      ? [url, '-H', `Authorization: Bearer ${secret}`]
      : ['--env', `API_TOKEN=${secret}`, '--', ...command]
    const reports = formats.flatMap((format) => ['--report', `${format}=${format}`])
    const { code, stdout, stderr } = await cli(
      ['run', '--timeout', `${timeout}`, '--evidence', 'full', ...reports, ...target],
      { cwd, env },
    )

    expect(stdout + stderr).toMatch(cause)
    const files = Object.fromEntries(formats.map((format) => [format, readFileSync(join(cwd, format), 'utf8')]))
    const report = JSON.parse(files.json)
    expect(report.complete).toBe(complete)
    expect(complete && !report.unseen ? [0, 1] : [1, 3]).toContain(code)
    expect(report.checks.filter(({ verdict }) => verdict === 'error')).toEqual([])
    expect(JSON.parse(files.sarif).version).toBe('2.1.0')
    expect(files.junit + files.html + files.badge).not.toMatch(/<script>alert|\ufffe/)
    expectHarmless([stdout, stderr, ...Object.values(files)].join('\n'), tag)
    expectSmall(stderr)
  })

  test('leaves no process and an incomplete report when it is interrupted', async () => {
    const [cwd, tag] = [scratch(), randomUUID()]
    const running = cli(['run', '--report', 'json=json', '--', process.execPath, script, 'stdio', 'silence', tag], {
      cwd,
    })
    await expect.poll(() => processesTagged(`^[^ ]+ ${script}.*${tag}`).length, { timeout: 20_000 }).toBeGreaterThan(0)
    running.child.kill('SIGINT')
    expect((await running).code).toBe(3)
    expect(JSON.parse(readFileSync(join(cwd, 'json'), 'utf8'))).toMatchObject({
      complete: false,
      problem: 'The run was interrupted.',
    })
    expect(processesTagged(tag)).toEqual([])
  })
})

/** Each of these must end by itself: a leaked socket, timer or child would keep it running. */
const programs = {
  'the library': {
    file: 'judge.mjs',
    args: ['judge.mjs'],
    source: (options) =>
      `import { renderTerminal, run } from 'mcp-assay'\nconsole.log(renderTerminal(await run(${options})))`,
  },
  'the Vitest adapter': {
    file: 'judge.test.mjs',
    args: [packagePath('node_modules/vitest/vitest.mjs'), 'run', '--pool', 'threads'],
    // The same job peaks about 180 MiB higher in Vitest's process.
    mostMiB: 500,
    source: (options) => `import { conformance } from 'mcp-assay/vitest'\nconformance('broken', ${options})`,
  },
}

describe.for(Object.entries(programs))('%s', ([, { file, args, source, mostMiB }]) => {
  // The two transports take turns, since below the runner the three interfaces share every line.
  const sample = cases.filter(
    ([fault], i) =>
      i === cases.findIndex(([other], j) => other === fault && (j % 4 < 2 || cases[j + 1]?.[0] !== fault)),
  )

  test.for(sample)('survives %s over %s', async ([fault, transport, complete, cause]) => {
    const tag = randomUUID()
    const cwd = scratch({
      [file]: source(JSON.stringify({ target: await targetOf(fault, transport, tag), timeout })),
      'node_modules/.keep': '',
    })
    symlinkSync(packagePath('.'), join(cwd, 'node_modules/mcp-assay'))
    const options = { cwd, env: { ...process.env, ...env, NO_COLOR: '1', FORCE_COLOR: undefined }, maxBuffer: 1 << 28 }
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args, options).catch((error) => error)
    expect(stdout + stderr).toMatch(complete ? /passed/i : cause)
    expectHarmless(stdout + stderr, tag)
    expectSmall(stderr, mostMiB)
  })
})
