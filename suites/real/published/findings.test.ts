import { expect, onTestFinished, test } from 'vitest'
import { run } from '../../../src/index.js'
import { linesOf } from '../../support/mutants.js'
import { failuresAt } from '../failures.js'
import { requireLoopbackOnly } from './launch.js'
import { servers } from './servers.js'

requireLoopbackOnly()

const legacy = ['2025-11-25']
const dual = [...legacy, '2026-07-28']
const origin = 'http-origin-validated'
const unknownMethod = 'unknown-method-error'

// The revisions judged, then every `must` failure. docs/findings.md sets each against the specification.
const expected = {
  'google-search': [['2024-11-05'], 'stdio-stdout-only-messages'],
  github: [['2024-11-05']],
  hubspot: [legacy, 'resources-list-answered'],
  airtable: [legacy],
  'airtable-http': [legacy, origin, 'http-get-sse-or-405'],
  'brave-http': [legacy],
  'notion-http': [legacy, origin, 'session-terminated-404'],
  'chart-sse': [legacy, origin],
  supabase: [dual, 'unsupported-version-error'],
  'context7-http': [dual, origin],
  firecrawl: [legacy],
  mantine: [['2024-11-05'], 'ping-empty-result'],
  excel: [['2025-03-26'], 'batch-accepted'],
  kubernetes: [dual],
  'kubernetes-http': [legacy, origin, 'request-gets-response'],
  biomcp: [['2025-06-18'], 'init-version-counteroffer'],
  'biomcp-http': [['2025-06-18'], origin, 'init-version-counteroffer'],
  fetch: [['2025-03-26'], unknownMethod, 'batch-accepted', 'response-id-matches'],
  'python-mcp': [legacy, unknownMethod, 'logging-capability-declared'],
  'python-mcp-http': [legacy, unknownMethod],
  'python-fastmcp': [legacy, unknownMethod, 'logging-capability-declared'],
  'python-fastmcp-http': [legacy, origin, unknownMethod],
}

// The process or the session dies only if a cancellation meets the response, so a run may or may not see it.
const isRace = (name, id) => name.startsWith('python-') && id === 'cancel-running-survived'

test('a made-up bearer token gets 403 from the server that has a static one', async () => {
  const { target, stop } = await servers['notion-http']()
  onTestFinished(stop)
  const report = await run({ target, only: ['made-up-credentials-refused'] })
  const raw = await fetch(target.url, { method: 'POST', headers: { authorization: 'Bearer made-up' } })
  expect(failuresAt('should', report)).toEqual(['made-up-credentials-refused'])
  expect(raw.status).toBe(403)
})

test.for(Object.keys(servers))('%s has its confirmed faults and no other', async (name) => {
  const [revisions, ...faults] = expected[name]
  const { target, stop } = await servers[name]()
  onTestFinished(stop)
  const report = await run({ target })
  expect(report.complete, report.problem).toBe(true)
  expect(report.server.revisions).toEqual(revisions)
  expect(linesOf(report, 'error')).toEqual([])
  const steady = failuresAt('must', report).filter((id) => !isRace(name, id))
  expect(steady, linesOf(report, 'fail').join('\n')).toEqual(faults.sort())
})

test('a machine with a second interface is refused', () => {
  const interfaces = { lo: [{ internal: true }], eth0: [{ internal: false }] }
  expect(() => requireLoopbackOnly(interfaces)).toThrow('through eth0. Run under .ci/loopback-only.')
})
