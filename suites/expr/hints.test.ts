import { expect, test } from 'vitest'
import { hintConflictsOf } from '../../src/safety/hint-conflicts.js'
import { natureOf } from '../../src/safety/writers.js'

const reader = (name, description, properties = {}) => ({
  name,
  description,
  annotations: { readOnlyHint: true },
  inputSchema: { type: 'object', properties },
})
const actions = (...choices) => ({ action: { enum: choices } })

test.for([
  reader('code_search', 'Searches code.\naction=reindex: rebuilds the index.', actions('grep', 'reindex')),
  reader('notes', 'Works with notes.', actions('list', 'get', 'create')),
  reader('cache', 'The cache of pages.', { operation: { enum: ['stats', 'clear'] } }),
  reader('get-anon-key', 'Generate an anonymous JWT token that never expires.'),
  reader('new_key', 'Issues a new API key for the account.'),
  reader('db_login', 'Rotates the database credentials.'),
])('$name is not read-only, and is not called', (tool) => {
  expect(hintConflictsOf(tool).map(({ hint }) => hint)).toEqual(['readOnlyHint: true'])
  expect(natureOf(tool).kind).toBe('writer')
})

test.for([
  reader('audit_trail', 'Who did what.', actions('read', 'create', 'delete')),
  reader('list_changes', 'Lists the changes: create, update or delete.', actions('view', 'create', 'delete')),
  reader('changes', 'The changes.', { action: { enum: ['read', 'delete'], description: 'Filter by action.' } }),
  reader('can_i', 'Tells whether the user may do it.', actions('get', 'delete')),
  reader('sdk', 'Shows an example call.', actions('list', 'create')),
  reader('notes', 'Works with notes, but cannot delete them.', actions('list', 'delete')),
  reader('code_search', 'Searches code. Use ctx_index to reindex.', actions('grep', 'search')),
  reader('sets', 'Works on two sets.', actions('union', 'update')),
  reader('new_key', 'Generates a random API key.'),
  reader('jwt', 'Generates an access token.', { payload: {}, secret: {} }),
  reader('usage', 'Generates an API key usage report.'),
  reader('outline', 'Generates the key points of a page.'),
  reader('get_key', 'Gets the API key. To generate an API key, use new_key.'),
])('$name, described as $description, may be read-only', (tool) => {
  expect(hintConflictsOf(tool)).toEqual([])
  expect(natureOf(tool).kind).toBe('read-only')
})

test.for([
  ['Creates or updates a source. Update is a full replace of its definition.', true],
  ['Writes a file, overwriting any existing content.', true],
  ['Stores a note. If it exists, it will be overwritten.', true],
  ['Uploads a file and replaces it if it already exists.', true],
  ['Sets the labels. Replaces all existing labels.', true],
  ['Saves a board. Omitted fields are cleared.', true],
  ['Adds a note. It never overwrites an existing one.', false],
  ["Adds a note, and won't replace the existing text.", false],
  ['Appends to a note instead of replacing the entire text.', false],
  ['Appends to a note. Use write_note to replace the entire text.', false],
  ['Appends to a note. write_note replaces the entire text.', false],
  ['Saves a page, replacing the existing text. Earlier versions are kept.', false],
  ['Picks a project, replacing the previous selection.', false],
  ['Compares two texts, and falls back to full replacement.', false],
])('%j contradicts destructiveHint: false: %s', ([description, isWrong]) => {
  const tool = { name: 'note', description, annotations: { destructiveHint: false } }
  expect(hintConflictsOf(tool).map(({ hint }) => hint)).toEqual(isWrong ? ['destructiveHint: false'] : [])
})
