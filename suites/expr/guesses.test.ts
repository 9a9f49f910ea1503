import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cluesFor } from '../../src/behaviour/clues.js'
import { asDemanded } from '../../src/behaviour/demands.js'
import { guessesAfter } from '../../src/behaviour/guesses.js'
import { identifiersIn } from '../../src/generate/identifiers.js'
import { exampleOf } from '../../src/generate/values.js'

const text = (description = '') => ({ type: 'string', description })
const readOnly = { readOnlyHint: true }
const toolOf = (properties, more = {}, required = Object.keys(properties)) => ({
  name: 'inspect',
  inputSchema: { type: 'object', properties, required },
  ...more,
})

/** The guesses that follow this error to the tool's plainest call, or to what was `sent`. */
function guessesFor(tool, error, { known = {}, folder, sent = exampleOf(tool.inputSchema) } = {}) {
  const needed = asDemanded(tool, exampleOf(tool.inputSchema), error)
  return guessesAfter(needed, cluesFor(needed, known, {}, error, [], folder), sent, error)
}

test.each([
  ['expression', 'A cron schedule.', 'Bad input', '0 9 * * 1'],
  ['expression', 'Math expression to evaluate', 'Bad input', '1 + 2'],
  ['ip', '', 'Bad input', '192.0.2.1'],
  ['object', 'Git object to show', 'Bad input', 'HEAD'],
  ['input', '', 'Only digits are allowed here', '1'],
  ['stmt', 'SQL SELECT statement', 'Syntax error', 'SELECT 1'],
  ['zone', 'タイムゾーン（例: Asia/Tokyo）', 'エラー', 'Asia/Tokyo'],
  ['sort', '', 'sort must be "age" or "name"', 'age'],
])('`%s`, described as %j and refused with %j, gets %j', (name, description, error, value) => {
  expect(guessesFor(toolOf({ [name]: text(description) }), error)[0]).toEqual({ [name]: value })
})

test('a tool that took the plain call gets no usual value', () => {
  expect(cluesFor(toolOf({ color: text() }), {}, {}, '').color).toEqual([])
})

test.each(['host', 'server', 'url'])('`%s` gets no word that could name a machine', (name) => {
  const tool = toolOf({ [name]: text('The id or city of the repository folder'), other: text() })
  const clues = cluesFor(tool, { id: ['box7'] }, {}, 'Not found. Available: box8', [], '/work')
  expect(clues[name]).toEqual([])
  expect(clues.other).toEqual(['box8', 'box7'])
})

test.each([
  ['show_log', readOnly, 'repo_path', '/work', ['/work', '.']],
  ['commit', {}, 'repo_path', '/work', ['/work', '.']],
  ['scan', {}, 'directory', '/work', ['/work', '.']],
  ['read_page', {}, 'file', '/work', ['a.txt', 'README.md']],
  ['write_page', {}, 'file', '/work', ['a.txt']],
  ['write_all', {}, 'directory', '/work', []],
  ['delete_project', {}, 'project_path', '/work', []],
  ['clean', {}, 'repo_path', '/work', []],
  ['show_log', readOnly, 'repo_path', undefined, ['.']],
  ['read_page', readOnly, 'file', undefined, []],
  ['commit', {}, 'repo_path', undefined, []],
  ['show_log', {}, 'repo_path', undefined, []],
])('%s with the hints %j, for `%s` and the sandbox folder %s, gets %j', (name, annotations, key, folder, values) => {
  expect(cluesFor(toolOf({ [key]: text() }, { name, annotations }), {}, {}, 'No.', [], folder)[key]).toEqual(values)
})

test('an argument that names a record gets any identifier, and prose gets none', () => {
  const tool = toolOf({ target: text(), comment: text() })
  const [guess] = guessesFor(tool, 'Issue not found: a', { known: { key: ['ENG-1'] } })
  expect(guess).toEqual({ target: 'ENG-1', comment: 'a' })
})

test('a value that the error lets pass is kept while another argument changes', () => {
  const known = { projectid: ['p1', 'p2'], taskid: ['t1', 't2'] }
  const sent = { project_id: 'p1', task_id: 't1' }
  const guesses = guessesFor(toolOf({ project_id: text(), task_id: text() }), 'No such task.', { known, sent })
  expect(guesses.slice(0, 2)).toEqual([sent, { project_id: 'p1', task_id: 't2' }])
})

const list = (items) => ({ type: 'array', items })
const object = (properties, required = []) => ({ type: 'object', properties, required })

test.each([
  ['an advised choice', { format: { enum: ['zip', 'tar'], default: 'zip' } }, [], 'Use tar.', { format: 'tar' }],
  ['a flag', { force: { type: 'boolean', default: false } }, [], 'force must be set to true', { force: true }],
  ['a member of free form', { params: { type: 'object' } }, [], 'title is required', { params: { title: 'a' } }],
  ['an item', { ids: list(text()) }, ['ids'], 'No.', { ids: ['a'] }],
  ['an inner item', { to: list(object({ tags: list(text()) }, ['tags'])) }, ['to'], 'No.', { to: [{ tags: ['a'] }] }],
  ['a member', { start: object({ day: text('YYYY-MM-DD') }) }, ['start'], 'No.', { start: { day: '2001-01-01' } }],
  ['no item where none fits', { ids: { ...list(text()), maxItems: 0 } }, ['ids'], 'No.', { ids: [] }],
])('after a refusal, the next call has %s', (_, properties, required, error, guess) => {
  expect(guessesFor(toolOf(properties, {}, required), error)[0]).toEqual(guess)
})

test('a refused update gets something to change', () => {
  const tool = toolOf({ id: text(), parent_id: text(), title: text() }, { name: 'update_task' }, ['id'])
  expect(guessesFor(tool, 'No.')[0]).toEqual({ id: 'a', title: 'a' })
})

test('a mode that lists is tried early', () => {
  const tool = toolOf({ action: { enum: ['get', 'count', 'export', 'list'] } })
  expect(guessesFor(tool, 'No.').slice(0, 2)).toEqual([{ action: 'get' }, { action: 'list' }])
})

test('a call that the description shows is tried, unless it writes or names a host', () => {
  const samples = ['DROP TABLE a', 'https://example.com', 'tides'].map((topic) => `{ params: { topic: '${topic}' } }`)
  const tool = toolOf({ params: { type: 'object' } }, { description: samples.join('\n') })
  const topics = guessesFor(tool, 'No.').flatMap(({ params }) => params.topic ?? [])
  expect(topics).toEqual(['tides'])
})

test('a dotted name is reused where it names code, and not where it may name a host', () => {
  const items = ['shop.cart.add', 'shop.example.com'].map((name) => ({ qualified_name: name, slug: name }))
  const { qualifiedname, slug } = identifiersIn(items)
  expect([qualifiedname, slug]).toEqual([['shop.cart.add'], undefined])
})

test('any error and description can be read', () => {
  const words = fc.string({ unit: fc.constantFrom(...'{}\'":, a', 'use ', 'b is required', 'e.g. '), maxLength: 40 })
  fc.assert(
    fc.property(words, words, (description, error) => {
      const tool = toolOf({ path: text(description), params: { type: 'object' } }, { description })
      expect(guessesFor(tool, error).every((guess) => typeof guess.path === 'string')).toBe(true)
    }),
    { seed: 1, numRuns: 100 },
  )
})
