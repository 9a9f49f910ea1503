import { expect, test } from 'vitest'
import { cluesFor } from '../../src/behaviour/clues.js'
import { narrowerSearches, punctuatedSearches } from '../../src/behaviour/further-searches.js'
import { listingOf } from '../../src/behaviour/listing.js'
import { requiredOptionals, schemaAgainst } from '../../src/behaviour/refusals.js'
import { tolerancesOf } from '../../src/behaviour/tolerances.js'
import { withheldItems } from '../../src/behaviour/withheld.js'
import { identifiersIn, knownFor } from '../../src/generate/identifiers.js'

const said = (text) => ({ content: [{ type: 'text', text }] })
const toolWith = (properties, description = '', more = {}) => ({
  name: 'search',
  description,
  inputSchema: { type: 'object', properties, ...more },
})

test.each([
  ['Default 10, max 50 (out-of-range falls back to the default)', 51],
  ['Clamped to 1-100.', 101],
  ['Values above 200 are capped.', 201],
  ['At most 1,000; larger values are reduced.', 1001],
  ['Silently capped at 25.', 26],
  ['Anything over 30 is treated as 30.', 31],
  ['Capped at 100.', undefined],
  ['From 1 to 50. Anything else out of range is an error.', undefined],
  ['Values below 5 are clamped.', undefined],
  ['Not clamped. At most 50.', undefined],
  ['Clamped to 100000.', undefined],
])('a limit described as %j puts up with %s', (description, value) => {
  expect(tolerancesOf(toolWith({ limit: { type: 'integer', description } }))[0]?.value).toBe(value)
})

test("a promise may be in the tool's description, or be of words, but a wait is not made longer", () => {
  const properties = {
    page_size: { type: 'integer' },
    tone: { type: 'string', description: 'Unknown values fall back to plain.' },
    timeout: { type: 'integer', description: 'Clamped to 60.' },
  }
  const tool = toolWith(properties, 'Searches 9000 notes. pageSize is clamped to 20.')
  expect(tolerancesOf(tool)).toEqual([
    { path: ['page_size'], value: 21 },
    { path: ['tone'], value: 'assay' },
  ])
  expect(schemaAgainst(tool, { tone: 'assay' }, 'Unknown tone')).toContain('`tone`')
  expect(schemaAgainst(tool, { page_size: 21 }, 'The maximum of calls was reached')).toBeUndefined()
})

test.each([
  [{ type: 'boolean', default: false }, true],
  [{ type: 'integer', description: 'Rows (default: 10)' }, true],
  [{ type: 'string', description: 'The branch. Defaults to main.' }, true],
  [{ type: 'string', description: 'A project. Use "default" for your own.' }, false],
  [{ type: 'string', description: 'An empty text defaults to main.' }, false],
  [{ type: 'string', default: '' }, false],
  [{ type: 'string', enum: ['note'], default: 'note' }, false],
  [{ type: ['integer', 'null'], default: 5 }, false],
])('%j should not be required: %s', (schema, isWrong) => {
  expect(requiredOptionals(toolWith({ n: schema }, '', { required: ['n'] }))).toEqual(isWrong ? ['n'] : [])
})

test('a strict schema may require an argument with a default', () => {
  const strict = { required: ['n'], additionalProperties: false }
  expect(requiredOptionals(toolWith({ n: { type: 'integer', default: 5 } }, '', strict))).toEqual([])
})

const films = [
  { id: 71, title: 'Iron Garden', kind: 'film' },
  { id: 72, title: 'Night Signal', kind: 'film' },
]

test.each([
  ['2 of 9 film(s).', 2],
  ['Found 9 matches for "Iron Garden".', 2],
  ['{"count":2}', 2],
  ['See structuredContent.', 2],
  ['OK', 2],
  ['2 films: iron garden, night signal', undefined],
  ['2 films: #71, #72', undefined],
  ['Both are worth seeing.', undefined],
  ['They run for 95 minutes on average.', undefined],
])('the text %j withholds %s items', (text, count) => {
  const result = { ...said(text), structuredContent: { films, total: 9 } }
  expect(withheldItems(result, { query: 'Iron Garden' })).toBe(count)
})

test.each([
  [{ pagination: { next_call: { params: { cursor: 'c2' } } } }, 'c2', false],
  [{ next: { arguments: { page_token: 'c2' } } }, 'c2', false],
  [{ resume: 'c2' }, undefined, false],
  [{ pagination: null, count: 2 }, undefined, true],
  [{ has_more: false, took: 4 }, undefined, true],
])('beside %j, the cursor is %s, and it is the last page: %s', (envelope, next, isLast) => {
  expect(listingOf(said(JSON.stringify({ films, ...envelope })))).toMatchObject({ next, isLast })
})

const search = (description = 'Finds notes.') => toolWith({ q: { type: 'string' } }, description)

test.each([
  [
    ['On-call rota', "O'Neil's desk", 'Follow-up'],
    ['On-call', "O'Neil's"],
  ],
  [
    ['Release v2.x1, final', 'snake_case names'],
    ['v2.x1', 'snake_case'],
  ],
  [['example.com', '10.0.0.1', '2024-01-05', '../up', 'a@b.c'], []],
])('of the titles %j, %j are searched for', (titles, terms) => {
  const result = said(JSON.stringify(titles.map((title) => ({ title }))))
  const sources = [{ tool: { name: 'list_notes' }, arguments: {}, result }]
  expect(punctuatedSearches(search(), {}, sources).map(({ term }) => term)).toEqual(terms)
  expect(punctuatedSearches(search('Finds notes by semantic similarity.'), {}, sources)).toEqual([])
})

test.each([
  ['An', ['Ana Baker', 'Anton Dahl'], '^An'],
  ['an', ['Ana Baker', 'Bo Anders'], '(?i)(^|\\s)an'],
  ['an', ['Ivan Baker', 'Hana Dahl'], 'an'],
  ['an', ['Ivan Baker', 'Bo Ito'], undefined],
])('a search for %j that gave %j should have found %j', (q, names, pattern) => {
  const items = names.map((name) => ({ name }))
  expect(narrowerSearches(search(), { q }, items)[0]?.pattern).toBe(pattern)
})

test.each([
  ['id', 'metrics/daily-revenue', true],
  ['full_name', 'octo/docs.site', true],
  ['node_id', 'MDQ6VXNlcjE=', true],
  ['sha', '9fceb02', true],
  ['owner_address', '0xd8dA6BF26964aF9D', true],
  ['address', 'localhost', false],
  ['id', 'example.com/a', false],
  ['id', 'localhost/a', false],
  ['id', 'a/../b', false],
  ['key', 'vault/secrets', false],
  ['password_hash', '9fceb02', false],
])('the %s %j is reused: %s', (name, value, isReused) => {
  expect(knownFor(identifiersIn({ [name]: value }), name)).toEqual(isReused ? [value] : [])
})

test("a tool that takes any name is given its own example before another record's name", () => {
  const tool = toolWith({ name: { type: 'string' } }, 'Resolves an alias, e.g. "ada".', { required: ['name'] })
  expect(cluesFor({ ...tool, name: 'resolve_alias' }, { name: ['Main'] }, {}, '').name).toEqual(['ada', 'Main'])
})
