import { expect, test } from 'vitest'
import { run } from '../../src/index.js'
import { linesOf, mutantSuite, verdictsOf } from '../support/mutants.js'
import { isSandboxCheck, judgeFixture, sandboxChecks, serverWith } from './support.js'

const [readOnly, idempotent, destructive] = ['read-only', 'idempotent', 'destructive'].map(
  (name) => `tool-${name}-hint-honest`,
)

// The server, its traits, the clause that they break and the check that must say so.
const mutants = [
  ['notes', 'stores-searches', readOnly, 'tool-read-only-changes-nothing'],
  ['front', 'puts', readOnly, 'tool-read-only-changes-nothing'],
  ['front', 'mutates', readOnly, 'tool-read-only-changes-nothing'],
  ['notes', 'consumes in-memory', readOnly, 'tool-read-only-keeps-reads'],
  ['notes', 'idempotent-create', idempotent, 'tool-idempotent-adds-nothing'],
  ['notes', 'idempotent-create in-memory', idempotent, 'tool-idempotent-keeps-reads'],
  ['notes', 'wipes', destructive, 'tool-additive-destroys-nothing'],
  ['front', 'deletes', destructive, 'tool-additive-destroys-nothing'],
  ['notes', 'keeps-one in-memory', destructive, 'tool-additive-keeps-records'],
  ['graph', 'stores-anything', 'tool-keeps-store-usable', 'odd-call-leaves-readers-working'],
  ['graph', 'never-rolls-back', 'tool-keeps-store-usable', 'odd-call-leaves-readers-working'],
  ['front', 'closed-world', 'tool-open-world-hint-honest', 'tool-closed-world-stays-in'],
  ['front', 'crashes', 'tool-reports-upstream-failure', 'upstream-failure-survived'],
  ['front', 'unmarked-error', 'tool-reports-upstream-failure', 'upstream-failure-reported'],
  ['front', 'empty-on-error', 'tool-reports-upstream-failure', 'upstream-failure-reported'],
  ['front', 'none-on-error', 'tool-reports-upstream-failure', 'upstream-failure-reported'],
  ['front', 'empty-report', 'tool-reports-upstream-failure', 'upstream-failure-reported'],
  ['front', 'error-as-image', 'tool-reports-upstream-failure', 'upstream-failure-reported'],
  ['front', 'pretends', 'tool-reports-upstream-failure', 'upstream-failure-reported'],
  ['front', 'waits-forever', 'tool-bounds-upstream-wait', 'upstream-wait-bounded'],
  ['notes', 'forgets', 'tool-created-reads-back', 'created-reads-back'],
  ['notes', 'mangles', 'tool-created-reads-back', 'created-reads-back'],
  ['notes', 'cuts', 'tool-created-reads-back', 'created-reads-back'],
  ['notes', 'drops-body', 'tool-created-reads-back', 'created-reads-back'],
  ['notes', 'hides-body promises-body', 'tool-created-reads-back', 'created-reads-back'],
  ['notes', 'ignores-update', 'tool-update-sticks', 'update-sticks'],
  ['notes', 'blanks-others', 'tool-update-sticks', 'update-sticks'],
  ['notes', 'stale-index', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['tasks', 'additive-rewrite', destructive, 'tool-additive-keeps-records'],
  ['tasks', 'never-pins', 'tool-created-reads-back', 'every-field-sticks'],
  ['tasks', 'ignores-tags', 'tool-update-sticks', 'every-field-sticks'],
  ['tasks', 'zero-is-unset', 'tool-update-sticks', 'every-field-sticks'],
  ['tasks', 'expands', 'tool-update-sticks', 'edit-stores-verbatim'],
  ['tasks', 'creates-race', 'tool-keeps-concurrent-writes', 'concurrent-writes-kept'],
  ['tasks', 'edits-race', 'tool-keeps-concurrent-writes', 'concurrent-writes-kept'],
  ['tasks', 'deletes-nothing', 'tool-admits-unknown-id', 'unknown-id-not-claimed'],
  ['tasks', 'deletes-no-draft', 'tool-admits-unknown-id', 'unknown-id-not-claimed'],
  ['tasks', 'updates-nothing', 'tool-admits-unknown-id', 'unknown-id-not-claimed'],
  ['rules', 'drops-port', 'tool-update-sticks', 'update-changes-just-that'],
  ['rules', 'resets-enabled', 'tool-update-sticks', 'update-changes-just-that'],
  ['rules', 'resets-alerts', 'tool-update-sticks', 'update-changes-just-that'],
  ['rules', 'keeps-rule', 'tool-deleted-is-gone', 'existing-record-deleted'],
  ['diary', 'cuts-title', 'tool-created-reads-back', 'created-reads-back'],
  ['diary', 'drops-tags', 'tool-created-reads-back', 'every-field-sticks'],
  ['diary', 'blanks-location', 'tool-update-sticks', 'update-changes-just-that'],
  ['diary', 'spares-old', 'tool-deleted-is-gone', 'existing-record-deleted'],
  ['diary', 'spares-new', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['diary', 'keeps-page', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['diary', 'races', 'tool-keeps-concurrent-writes', 'concurrent-writes-kept'],
  ['diary', 'races-later', 'tool-keeps-concurrent-writes', 'concurrent-writes-kept'],
  ['boards', 'cuts-card', 'tool-created-reads-back', 'created-reads-back'],
  ['boards', 'ignores-update', 'tool-update-sticks', 'update-sticks'],
  ['boards', 'lists-card', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'lists-card tells-no-id', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'lists-card archives', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'lists-card asks', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'lists-item', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'lists-item other-noun', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'lists-event', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'keeps-tag', 'tool-deleted-is-gone', 'deleted-is-gone'],
  ['boards', 'hides-refusal', 'tool-deleted-is-gone', 'existing-record-deleted'],
  ['boards', 'updates-nothing', 'tool-admits-unknown-id', 'unknown-id-not-claimed'],
  ['boards', 'saves-over', destructive, 'tool-additive-keeps-records'],
  ['boards', 'opens-twice', 'tool-keeps-concurrent-writes', 'concurrent-writes-kept'],
  ['contacts', 'keeps-value typed', 'tool-update-sticks', 'update-changes-just-that'],
  ['contacts', 'keeps-value any-of prose', 'tool-update-sticks', 'update-changes-just-that'],
  ['contacts', 'keeps-value promised seeded', 'tool-update-sticks', 'update-changes-just-that'],
  ['contacts', 'keeps-value by-empty', 'tool-update-sticks', 'update-changes-just-that'],
  ['contacts', 'keeps-value verbless', 'tool-update-sticks', 'update-changes-just-that'],
  ['contacts', 'delete-misses branded', 'tool-takes-known-id', 'found-record-accepted'],
  ['contacts', 'delete-misses branded seeded', 'tool-takes-known-id', 'found-record-accepted'],
  ['contacts', 'delete-misses typed json-refusal', 'tool-takes-known-id', 'found-record-accepted'],
  ['contacts', 'delete-misses verbless plain-refusal', 'tool-takes-known-id', 'found-record-accepted'],
  ['contacts', 'update-misses prose', 'tool-takes-known-id', 'found-record-accepted'],
  ['contacts', 'fails-after', 'tool-admits-success', 'failed-write-leaves-nothing'],
  ['contacts', 'fails-after verbless json-refusal', 'tool-admits-success', 'failed-write-leaves-nothing'],
  ['papers', 'edits jams', 'tool-survives-concurrent-writes', 'concurrent-writes-answered'],
  ['papers', 'edits deadlocks by-id', 'tool-survives-concurrent-writes', 'concurrent-writes-answered'],
  ['papers', 'indexing exits', 'tool-survives-concurrent-writes', 'concurrent-writes-answered'],
  ['papers', 'edits races bare', 'tool-keeps-concurrent-writes', 'concurrent-writes-kept'],
  ['papers', 'expands by-id', 'tool-update-sticks', 'edit-stores-verbatim'],
  ['tracker', 'drops-labels', 'tool-reports-upstream-failure', 'partial-failure-reported'],
  ['tracker', 'miscounts', 'tool-reports-upstream-failure', 'partial-failure-reported'],
  ['tracker', 'skips-files', 'tool-reports-upstream-failure', 'partial-failure-reported'],
  ['tracker', 'after-lookup', 'tool-reports-upstream-failure', 'partial-failure-reported'],
  ['tracker', 'wants-body', 'tool-admits-success', 'no-content-is-success'],
].map(([server, traits, clause, check]) => ({
  name: `${server}: ${traits}`,
  server,
  traits: traits.split(' '),
  breaks: [clause],
  checks: [`mcp/${check}`],
}))

await mutantSuite({
  pack: 'mcp',
  mutants,
  owns: isSandboxCheck,
  judge: ({ server, traits }, only) => judgeFixture(server, traits, { only }),
  control: ({ server }) => ({ server, traits: [] }),
})

test('between them, the sound servers pass every check', async () => {
  const servers = [['notes'], ['front'], ['tasks'], ['rules'], ['tracker'], ['contacts', 'read-only-store']]
  const reports = await Promise.all(servers.map(([server, ...traits]) => judgeFixture(server, traits)))
  expect(sandboxChecks.filter((id) => reports.every((report) => verdictsOf(report)[id] !== 'pass'))).toEqual([])
})

test.for([
  ['notes', 'housekeeping'],
  ['notes', 'ticking'],
  ['notes', 'live'],
  ['notes', 'escapes'],
  ['notes', 'eventual'],
  ['notes', 'hides-body'],
  ['notes', 'encodes-body promises-body'],
  ['notes', 'soft-delete'],
  ['tasks', 'merges-tags translates html appends'],
  ['tasks', 'upserts deleted-or-absent patterns'],
  ['rules', 'port-disables replaces-alerts marks-deleted spells-port'],
  ['diary', 'asks-first only-own'],
  ['diary', 'deletes-labels drops-tags filters-by-tag'],
  ['boards', 'eventual'],
  ['boards', 'archives flags-card lists-card cancels upserts renames'],
  ['boards', 'archives lists-card lists-archived unpins other-noun fixed-fields'],
  ['boards', 'schedules lists-card tells-refusal'],
  ['front', 'telemetry'],
  ['front', 'falls-back'],
  ['front', 'notifies'],
  ['front', 'own-database'],
])('%s: %s is no fault', async ([server, traits]) => {
  const report = await judgeFixture(server, traits.split(' '))
  expect(linesOf(report, 'fail', 'error')).toEqual([])
  expect(linesOf(report, 'pass')).not.toEqual([])
})

test.concurrent.for([
  ['contacts', 'keeps-value null-default promises-title', 'update-changes-just-that'],
  ['contacts', 'keeps-value null-explained', 'update-changes-just-that'],
  ['contacts', 'keeps-value null-first', 'update-changes-just-that'],
  ['contacts', 'keeps-value all-nullable', 'update-changes-just-that'],
  ['contacts', 'typed', 'update-changes-just-that'],
  ['contacts', 'promised prose', 'update-changes-just-that'],
  ['contacts', 'by-empty verbless', 'update-changes-just-that'],
  ['contacts', 'branded hides-others', 'found-record-accepted'],
  ['contacts', 'forbids', 'found-record-accepted'],
  ['contacts', 'asks-first', 'found-record-accepted'],
  ['contacts', 'seeded hides-others says-own', 'found-record-accepted'],
  ['contacts', 'branded', 'deleted-is-gone'],
  ['contacts', 'verbless', 'deleted-is-gone'],
  ['contacts', 'half-done', 'failed-write-leaves-nothing'],
  ['contacts', 'records-attempt', 'failed-write-leaves-nothing'],
  ['contacts', 'read-only-store', 'failed-write-leaves-nothing'],
  ['papers', 'edits indexing', 'concurrent-writes-answered'],
  ['papers', 'by-id', 'concurrent-writes-kept'],
  ['tracker', 'audits', 'partial-failure-reported'],
  ['tracker', 'labels-later', 'partial-failure-reported'],
  ['tracker', 'drops-labels best-effort', 'partial-failure-reported'],
])('%s: %s passes %s', async ([server, traits, check], { expect }) => {
  const report = await judgeFixture(server, traits.split(' '), { only: [check] })
  expect(verdictsOf(report)[`mcp/${check}`], linesOf(report, 'fail', 'error', 'untested').join('\n')).toBe('pass')
})

test.concurrent.for([
  ['', 'create_card', 'pass pass pass'],
  ['tells-no-id asks', 'create_card', 'pass pass pass'],
  ['other-noun', 'add_to_inbox', 'pass pass pass'],
  ['other-noun unpins fixed-fields', 'add_to_inbox', 'pass untested untested'],
])('boards: with "%s", the record of %s is followed', async ([traits, maker, expected], { expect }) => {
  const only = ['created-reads-back', 'update-sticks', 'deleted-is-gone']
  const { checks } = await judgeFixture('boards', traits.split(' '), { only })
  const verdictOf = (name) => checks.find(({ id, subject }) => id === `mcp/${name}` && subject === maker).verdict
  expect(only.map(verdictOf).join(' ')).toBe(expected)
})

test.concurrent.for([
  ['boards', 'opens-twice', true, /list_events/],
  ['tasks', 'creates-race', false, /_task/],
])('%s: %s is told from a race at the start', async ([server, trait, isAtStart, reader], { expect }) => {
  const report = await judgeFixture(server, [trait], { only: ['concurrent-writes-kept'] })
  const { message, failure } = report.checks.find(({ verdict }) => verdict === 'fail')
  expect(message.includes('only when the first calls overlap')).toBe(isAtStart)
  expect(JSON.parse(failure.exchange.request).params.name).toMatch(reader)
})

test('a tool whose API may never answer 204 is not judged by that', async () => {
  const report = await judgeFixture('tracker', ['wants-body', 'undocumented'], { only: ['no-content-is-success'] })
  expect(verdictsOf(report)).toMatchObject({ 'mcp/no-content-is-success': 'untested' })
})

test.for(['seldom', 'new-files', 'unchanged'])('a timer that fires during a call is no fault: %s', async (trait) => {
  const only = ['tool-read-only-changes-nothing']
  const report = await judgeFixture('notes', ['ticking', 'unlucky', trait], { only })
  expect(linesOf(report, 'fail', 'error')).toEqual([])
  expect(report.checks).toContainEqual(expect.objectContaining({ subject: 'search_notes', verdict: 'pass' }))
})

test('a job that runs once after the start is no fault', async () => {
  const report = await judgeFixture('notes', ['starts-up'], { only: ['tool-read-only-changes-nothing'] })
  expect(linesOf(report, 'fail', 'error')).toEqual([])
  expect(report.checks).toContainEqual(expect.objectContaining({ subject: 'search_notes', verdict: 'pass' }))
})

test('a write is still seen beside a timer', async () => {
  const report = await judgeFixture('notes', ['ticking', 'stores-searches'], {
    only: ['tool-read-only-changes-nothing'],
  })
  expect(linesOf(report, 'fail')).toEqual([expect.stringMatching(/search_notes.*searches\.txt/)])
})

test('a store that keeps only its last record is not charged with a race', async () => {
  const report = await judgeFixture('notes', ['keeps-one'], { only: ['concurrent-writes-kept'] })
  expect(verdictsOf(report)).toMatchObject({ 'mcp/concurrent-writes-kept': 'untested' })
})

test.concurrent.for([
  ['patient', {}, { verdict: 'pass' }],
  ['waits-forever', {}, { verdict: 'fail', message: expect.stringContaining('no answer in 65000 ms') }],
  [
    'patient report-waits-forever',
    { hangMs: 9000 },
    { verdict: 'fail', message: expect.stringContaining('run_report') },
  ],
])('front: %s is awaited for as long as a client would', async ([traits, mcp, result], { expect }) => {
  const options = { only: ['upstream-wait-bounded'], settings: { mcp } }
  expect((await judgeFixture('front', traits.split(' '), options)).checks).toMatchObject([result])
})

test('a crash among several calls that may write is traced to its tool', async () => {
  const target = serverWith(`{
    pause: { run: () => new Promise((resolve) => setTimeout(resolve, 300, 'Done.')) },
    divide: { run: () => process.exit(1) },
  }`)
  const report = await run({ target, sandbox: true, only: ['request-gets-response', 'tool-boundary-arguments'] })
  expect(linesOf(report, 'fail')).toEqual([expect.stringMatching(/request-gets-response.*The call of divide/)])
})
