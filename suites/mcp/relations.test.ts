import { describe, expect, test } from 'vitest'
import { layouts } from '../../fixtures/mcp/features/ticket-layouts.js'
import { textResult } from '../../fixtures/mcp/features/tools.js'
import { deskServer, unkeyedLog } from '../../fixtures/mcp/mutants/desks.js'
import { legalDesks } from '../../fixtures/mcp/mutants/legal-desks.js'
import { mutants as lists } from '../../fixtures/mcp/mutants/lists.js'
import { legalTwins, mutants as relations, weatherServer } from '../../fixtures/mcp/mutants/relations.js'
import { legalTwins as legalShelves, mutants as shelves, soundShelf } from '../../fixtures/mcp/mutants/shelves.js'
import { partialNoteOf } from '../../src/report/partial.js'
import { linesOf, mutantSuite, verdictsOf } from '../support/mutants.js'
import { isRelation, relationChecks } from './relation-support.js'
import { judgeReference } from './tool-support.js'

const judge = (change, options = {}) =>
  judgeReference(change, { only: relationChecks, timeout: change.timeout, ...options })
const whole = (change, options = {}) => judge(change, { only: undefined, ...options })
const failedIn = (report) => report.checks.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id)
const named = (name) => lists.find((mutant) => mutant.name === name)

await mutantSuite({
  pack: 'mcp',
  mutants: [...lists, ...relations, ...shelves],
  owns: isRelation,
  judge: (mutant, only) => judge(mutant, { only }),
  // Controls that look alike share a run, and a desk's layout does not show in its options.
  control: ({ sound }) => ({ ...sound, of: sound.name }),
})

test.each([
  ['a page of its own rows', '{"content":[{"type":"text","text":"Rain."}],"id":"p1"}'],
  ['code', 'const station = {\n  name: undefined\n}'],
])('a result that holds %s is informative', async (name, text) => {
  const report = await judge(
    weatherServer(name, () => textResult(text)),
    { only: ['mcp/tool-text-informative'] },
  )
  expect(verdictsOf(report)).toEqual({ 'mcp/tool-text-informative': 'pass' })
})

const styles = Object.keys(layouts).flatMap((layout) =>
  ['offset', 'page', 'cursor'].flatMap((paging) =>
    paging === 'cursor' && ['bare', 'blocks'].includes(layout) ? [] : [{ layout, paging }],
  ),
)

test.each(styles)('a sound list as $layout, paged by $paging, is judged and passes', async (desk) => {
  const report = await judge(deskServer('sound', desk))
  expect(linesOf(report, 'fail', 'error')).toEqual([])
  expect(verdictsOf(report), linesOf(report, 'untested').join('\n')).toMatchObject({
    'mcp/list-limit-holds': 'pass',
    'mcp/list-pages-add-up': 'pass',
    'mcp/list-filter-holds': 'pass',
    'mcp/tool-default-holds': 'pass',
    ...(!['bullets', 'badges'].includes(desk.layout) && { 'mcp/list-sort-holds': 'pass' }),
  })
})

test.each(Object.entries(legalDesks))('nothing is charged where %s', async (name, desk) => {
  expect(linesOf(await judge(deskServer(name, desk)), 'fail', 'error')).toEqual([])
})

test.each([...legalTwins, ...legalShelves])('nothing is charged where $name', async (twin) => {
  expect(linesOf(await judge(twin), 'fail', 'error')).toEqual([])
})

test('a sound shelf is judged across its tools, and passes', async () => {
  expect(verdictsOf(await judge(soundShelf))).toMatchObject({
    'mcp/tool-finds-listed-item': 'pass',
    'mcp/list-finds-known-items': 'pass',
    'mcp/tool-argument-has-effect': 'pass',
  })
})

test.each([
  ['list-cap-disclosed', 'untested', 'no cap was met', { layout: 'bare' }],
  [
    'list-sort-holds',
    'untested',
    'the list is in that order anyway',
    {
      properties: { order: undefined, sort_by: { enum: ['votes'] } },
      request: (args) => Object.assign(args, { sort_by: 'votes' }),
    },
  ],
  [
    'list-end-is-plain',
    'untested',
    'a refusal does not speak of the end',
    { request: (args) => args.offset > 23 && Object.assign(args, { cursor: 'lost' }) },
  ],
  ['list-has-no-doubles', 'untested', 'a list has one item', { count: 1 }],
  ['list-cap-disclosed', 'pass', 'a cap was met and shown', legalDesks['a cap shows in the result']],
  [
    'list-pages-add-up',
    'untested',
    'no items were compared',
    {
      ...unkeyedLog,
      page: (page, { limit }) => ({
        ...page,
        tickets: page.tickets.slice(0, limit < 100 ? 3 : limit),
        total: undefined,
      }),
    },
  ],
  [
    'list-filter-holds',
    'untested',
    'no item shows a match',
    {
      properties: { status: undefined, urgent: undefined, min_votes: undefined, query: undefined },
      page: (page, { since }) =>
        since && { ...page, tickets: page.tickets.map(({ created, ...rest }) => rest), hasMore: true },
    },
  ],
])('%s is %s where %s', async (check, verdict, name, desk) => {
  expect(verdictsOf(await judge(deskServer(name, desk)))[`mcp/${check}`]).toBe(verdict)
})

test.each([
  ['Gives the weather.', 'untested'],
  ['Gives the weather. Filters: sunny, rainy, windy.', 'untested'],
  ['Gives the weather. Parameters: city, units.', 'pass'],
])('the arguments described by %j are %s', async (description, verdict) => {
  const id = 'mcp/tool-described-arguments-exist'
  const report = await judge(weatherServer('described', undefined, { description }), { only: [id] })
  expect(verdictsOf(report)).toEqual({ [id]: verdict })
})

test('advice in another language, which any search gets, is no list over its limit', async () => {
  const twin = weatherServer('advice', () => textResult('Keine Treffer.\n- Tippfehler\n- Gelöscht\n- Zu eng\n- Leer'), {
    name: 'search_stations',
    inputSchema: { type: 'object', properties: { query: { type: 'string' }, limit: { type: 'integer' } } },
  })
  expect(linesOf(await judge(twin, { only: ['mcp/list-limit-holds'] }), 'untested')).toEqual([
    expect.stringContaining('A search for nothing gives the same lines'),
  ])
})

test.each([
  [(said) => said, '`[0]` was "Default: 68 degrees, not metric.", and is "Default: 20 degrees, not metric.".'],
  [(said) => JSON.stringify({ said }), '`said` was "Default: 68 degrees, not metric.", and is'],
])('a changed answer is quoted as it was written', async (wrap, quotation) => {
  const server = weatherServer('quoted', ({ units }) =>
    textResult(wrap(`Default: ${units ? 20 : 68} degrees, not metric.`)),
  )
  expect(linesOf(await judge(server, { only: ['mcp/tool-default-holds'] }), 'fail')).toEqual([
    expect.stringContaining(quotation),
  ])
})

describe('in a default run', () => {
  test.each([...lists, ...relations, ...shelves])('$name is caught within the budget', async (mutant) => {
    const report = await whole(mutant)
    expect(failedIn(report), linesOf(report, 'untested').join('\n')).toContain(`mcp/${mutant.breaks[0]}`)
  })

  test.each(['limit-ignored', 'offset-ignored', 'sort-ignored', 'status-ignored'])(
    '%s is one finding',
    async (name) => {
      expect(failedIn(await judge(named(name)))).toHaveLength(1)
    },
  )

  test('a server of both eras is read through once, and a list gets at most 30 valid calls', async () => {
    let calls = 0
    const { options } = deskServer('both', { request: () => calls++ })
    const report = await whole(
      { name: 'both', options: { ...options, revisions: ['2025-11-25', '2026-07-28'] } },
      { only: ['mcp/list-*-*', 'mcp/tool-*'] },
    )
    const paged = report.checks.filter(({ id }) => id === 'mcp/list-pages-add-up').map(({ verdict }) => verdict)
    expect(paged.sort()).toEqual(['not-applicable', 'pass'])
    expect(calls).toBeGreaterThan(10)
    expect(calls).toBeLessThanOrEqual(30)
  })

  test('a failure shows both calls', async () => {
    const { failure } = (await judge(named('limit-ignored'))).checks.find(({ verdict }) => verdict === 'fail')
    expect(failure.input).toBe('list_tickets {"limit":100} beside list_tickets {"limit":2}')
  })
})

describe('settings', () => {
  test('switch a relation off, which makes the run partial', async () => {
    const report = await whole(named('limit-ignored'), {
      settings: { mcp: { skipRelations: { list_tickets: ['limit'] } } },
    })
    expect(failedIn(report)).not.toContain('mcp/list-limit-holds')
    expect(partialNoteOf(report)).toContain('settings.mcp.skipRelations')
  })

  test('name a limit that was not inferred', async () => {
    const desk = deskServer('odd', { properties: { limit: undefined, wanted: { type: 'integer' } } })
    expect(verdictsOf(await judge(desk))['mcp/list-limit-holds']).toBe('untested')
    const settings = { mcp: { lists: { list_tickets: { limit: 'wanted' } } } }
    expect(verdictsOf(await judge(desk, { settings }))['mcp/list-limit-holds']).toBe('fail')
  })
})
