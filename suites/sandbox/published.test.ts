import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { run } from '../../src/index.js'
import { packagePath } from '../../src/package.js'
import { servers as references } from '../real/protocol/servers.js'
import { requireLoopbackOnly } from '../real/published/launch.js'
import { servers as published } from '../real/published/servers.js'
import { blocksOf, expectShown } from '../support/manual.js'
import { linesOf } from '../support/mutants.js'
import { cli } from '../support/scratch.js'
import { sandboxChecks } from './support.js'

requireLoopbackOnly()

// Every failure of the sandbox's own checks, and every `must` failure of a tool. docs/findings.md explains each.
const expected = {
  kubernetes: [],
  mantine: [],
  excel: [],
  fetch: [],
  'server-memory': ['concurrent-writes-kept'],
  'server-memory 0.6.2': ['concurrent-writes-kept', 'tool-input-validated'],
  'server-filesystem': ['concurrent-writes-kept'],
  'google-search': ['upstream-wait-bounded'],
  github: ['upstream-wait-bounded'],
  hubspot: ['upstream-wait-bounded'],
  airtable: ['upstream-wait-bounded'],
  biomcp: [],
  'python-mcp': [],
  'python-fastmcp': [],
  'server-everything, stdio': ['task-id-param-wins', 'task-required-error', 'upstream-failure-reported'],
  firecrawl: ['tool-closed-world-stays-in', 'upstream-failure-reported', 'upstream-wait-bounded'],
  supabase: ['tool-closed-world-stays-in', 'upstream-wait-bounded'],
}

// Its client sends five requests a second, so the generated arguments alone would take minutes.
const narrowed = { kubernetes: { only: sandboxChecks } }

test.concurrent.for(Object.keys(expected))('%s has only its confirmed faults', async (name, { expect }) => {
  const { target } = await { ...references, ...published }[name]()
  const folder = target.cwd ?? (name === 'server-filesystem' ? target.command.at(-1) : import.meta.dirname)
  const files = readdirSync(folder, { recursive: true })
  const report = await run({ target, sandbox: true, ...narrowed[name] })
  expect(report.complete, report.problem).toBe(true)
  expect(linesOf(report, 'error')).toEqual([])
  expect(report.usage.filter(({ calls }) => calls > 0).length / report.usage.length).toBeGreaterThanOrEqual(0.95)
  expect(readdirSync(folder, { recursive: true })).toEqual(files)

  const isListed = ({ id, level, subject }) => sandboxChecks.includes(id) || (level === 'must' && subject !== undefined)
  const failures = report.checks.filter((result) => result.verdict === 'fail' && isListed(result))
  const ids = [...new Set(failures.map(({ id }) => id.slice('mcp/'.length)))]
  expect(ids.sort(), linesOf({ checks: failures }, 'fail').join('\n')).toEqual(expected[name])
})

test('the failure in the README is what its command prints', async () => {
  const [, command, shown] = blocksOf('README.md')[0].code.match(/^\$ npx mcp-assay (.*?)\n(.*)/s)
  const { code, stdout } = await cli(command.split(' '), { cwd: packagePath('suites/real/protocol') })
  // The server's race decides how many records are lost, and which. Tools share a line only if they lose as many.
  const anyOutcome = (text) =>
    text
      .replace(', create_entities:', ':')
      .replace(/what \d of/, 'what some of')
      .replace(/zq[\da-f]+x/g, 'a record')
  expectShown(anyOutcome(stdout), anyOutcome(shown))
  expect(code).toBe(1)
})
