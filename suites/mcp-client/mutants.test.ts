import { expect, test } from 'vitest'
import { adapterOf } from '../../fixtures/clients/mcp/adapter.js'
import { mutants } from '../../fixtures/clients/mcp/mutants/index.js'
import { replay } from '../../src/index.js'
import { greeting, having, judge, pack, recordingOf, revisions } from './support.js'

const checkOf = ({ breaks }) => pack.checks.find(({ id }) => id === `mcp-client/${breaks}`)
const revisionOf = (mutant) => mutant.revision ?? checkOf(mutant).revisions.at(-1)
const placeOf = ({ file, line, column }) => `${file.replace(/.*mcp-client\//, '')}:${line}:${column}`
const caught = new Set()

test.concurrent.for(revisions.flatMap((revision) => [true, false].map((scripts) => ({ revision, scripts }))))(
  'the reference client fails nothing in $revision (scripts: $scripts)',
  async ({ revision, scripts }) => {
    const report = await judge(adapterOf({}, { scripts }), { revisions: [revision] })
    expect([report.problem ?? [], having(report, 'fail', 'error')].flat()).toEqual([])
    expect(having(report, 'pass').length).toBeGreaterThan(35)
  },
)

test.concurrent.for(Object.entries(mutants))('a client that %s is caught', async ([, mutant]) => {
  const check = checkOf(mutant)
  const report = await judge(adapterOf(mutant), {
    only: [check.id],
    revisions: [revisionOf(mutant)],
    scenarios: check.invariant.scenarios && !mutant.in ? undefined : [mutant.in ?? 'plain'],
    // A mutant fails however soon it is given up on.
    settings: { 'mcp-client': { patienceMs: 1000 } },
  })
  const [{ verdict, message, failure }] = report.checks
  expect(verdict, `${message} ${report.problem}`).toBe('fail')
  expect(message).not.toMatch(/^Expected /)
  caught.add(placeOf(failure.at))
})

// A faulty client does not get through `awkward`, and is then judged in its parts.
const combined = pack.scenarios.filter(({ name, combines }) => name !== 'awkward' && combines.length > 0)
const partsOf = (name) =>
  combined.find((whole) => whole.name === name)?.combines.flatMap(partsOf) ?? [name, name.replace(/\/.*/, '')]
const scenariosOf = (mutant) => (mutant.in ? [mutant.in] : (checkOf(mutant).invariant.scenarios ?? []))
const isPartOf = (whole, scenarios = []) => scenarios.some((name) => partsOf(whole.name).includes(name))
const sharing = Object.entries(mutants).flatMap(([name, mutant]) =>
  combined
    .filter((whole) => whole.revisions.includes(revisionOf(mutant)) && isPartOf(whole, scenariosOf(mutant)))
    .slice(-1)
    .map((whole) => [name, mutant, whole]),
)

test.concurrent.for(sharing)('a client that %s is caught in a shared start too', async ([, mutant, whole]) => {
  const { id } = checkOf(mutant)
  const verdictWith = async (checks, scenarios) => {
    const report = await judge(adapterOf(mutant, { scripts: false }), {
      only: [id, ...checks.map((check) => check.id)],
      revisions: [revisionOf(mutant)],
      scenarios: ['login', ...scenarios, ...scenariosOf(mutant)],
      settings: { 'mcp-client': { patienceMs: 1000 } },
    })
    return report.checks.find((check) => check.id === id).verdict
  }
  const sharers = pack.checks.filter(({ invariant }) => isPartOf(whole, invariant.scenarios))
  const shared = await verdictWith(sharers, [whole.name])
  // Some mutants show only to a script.
  expect(shared).toBe(shared === 'fail' ? 'fail' : await verdictWith([], []))
})

test.concurrent.for(['heed the case of iss', 'heed a slash after iss', 'heed escapes in iss'])(
  'a whole run catches a client that does not %s',
  async (duty) => {
    const report = await judge(adapterOf({ omits: [duty] }, { scripts: false }), { revisions: ['2026-07-28'] })
    expect(having(report, 'fail')).toEqual([expect.stringContaining('auth-iss-not-normalized')])
  },
)

// A busy machine can make the client wait by accident.
test('a client that waits only before its first resumption is caught', { retry: 5 }, async () => {
  const report = await judge(adapterOf({ omits: ['wait for retry again'] }), { only: ['sse-retry-respected'] })
  expect(having(report, 'fail')).toEqual([expect.stringContaining('although retry was 80')])
})

test('a sample against its toolChoice is caught in a recording, since only a real model can show it', async () => {
  const params = { messages: [], maxTokens: 9, toolChoice: { mode: 'required' } }
  const sample = { role: 'assistant', model: 'm', content: { type: 'text', text: '5' } }
  const report = await replay(
    recordingOf([
      ...greeting('2025-11-25', { sampling: { tools: {} } }),
      ['server', { id: 'a', method: 'sampling/createMessage', params }],
      ['client', { id: 'a', result: sample }],
    ]),
    { only: ['sampling-tool-choice-respected'] },
  )
  expect(report.checks).toMatchObject([{ verdict: 'fail' }])
  caught.add(placeOf(report.checks[0].failure.at))
})

test('each expectation has caught a mutant', () => {
  const expectations = pack.checks.flatMap(({ invariant }) => invariant.expect.map(({ that }) => placeOf(that.at)))
  expect(expectations.filter((place) => !caught.has(place))).toEqual([])
})
