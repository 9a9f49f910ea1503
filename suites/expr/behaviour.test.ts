import fc from 'fast-check'
import { expect, test } from 'vitest'
import { answerOf, errorIn } from '../../src/behaviour/answer.js'
import { tableReads } from '../../src/behaviour/broader.js'
import { cluesFor, namedItemsIn, recordsIn } from '../../src/behaviour/clues.js'
import { asDemanded } from '../../src/behaviour/demands.js'
import { escapedTwiceIn } from '../../src/behaviour/escapes.js'
import { filtersOf } from '../../src/behaviour/filters.js'
import { contradictionOf, gistOf } from '../../src/behaviour/gist.js'
import { listingOf } from '../../src/behaviour/listing.js'
import { lookupsOf } from '../../src/behaviour/lookups.js'
import { asksFor } from '../../src/behaviour/optionals.js'
import { pagingOf } from '../../src/behaviour/paging.js'
import { parametersOf } from '../../src/behaviour/parameters.js'
import { schemaAgainst } from '../../src/behaviour/refusals.js'
import { sortsOf } from '../../src/behaviour/sorts.js'
import { identifiersIn } from '../../src/generate/identifiers.js'

const said = (text) => ({ content: [{ type: 'text', text }] })
const toolWith = (properties, description = '') => ({
  name: 'list_issues',
  description,
  inputSchema: { type: 'object', properties },
})

test.each([
  ['{"columns":["a","b","c"],"rows":[[1,2,3],[4,5,6]]}', 2],
  ['{"labels":[{"n":1},{"n":2},{"n":3}],"issues":[{"id":1},{"id":2}]}', 2],
  ['Found these: [{"id":1},{"id":2}]', 2],
  ['{"id":1}\n{"id":2}\n{"id":3}', 3],
  ['[FILE] a.txt\n[FILE] b.txt\n[DIR] c', 3],
  ['- Size: 12\n- Owner: Ada\n- Kind: text', undefined],
  ['| Field | Value |\n|---|---|\n| a | 1 |\n| b | 2 |', undefined],
  ['## Install\n\nRun it.\n\n## Use\n\nCall it.', undefined],
  ['id,title\n1,"Jam, again"\n2,Echo\n3,Lag', 3],
  [' name | role\n------+-----\n Ada  | admin\n Bo   | guest\n(2 rows)', 2],
  ['schema\ttable\npublic\torders\npublic\tusers', 2],
  ['NAME   AGE\nweb    4d\ndb     12d', 2],
  ['issues[2]{id,title}:\n  1,Jam\n  2,Echo', 2],
  ['total: 9\nissues:\n  - id: 1\n    state: open\n  - id: 2\n    state: open', 2],
  ['<issues>\n<issue id="1">\n<by>Ada</by>\n</issue>\n<issue id="2"/>\n</issues>', 2],
  ['**Jam**\nState: open\n\n**Echo**\nState: closed\n\nThat is all.', 2],
  ['ID: 1\nState: open\nID: 2\nState: open', 2],
  ['Found 3 issues:\nJam today\nEcho\nMouse lag\n\nAsk for details.', 3],
  ["[{'id': 1, 'by': \"O'Neil\", 'due': None}, {'id': 2, 'tags': ('a',)}]", 2],
  ['{\n  "id": 1\n}\n\n{\n  "id": 2\n}', 2],
  ['{"ok":true,"output":"1. Jam\\n2. Echo"}', 2],
  ['Found 7 issues:\nJam today\nEcho\nMouse lag', undefined],
  ['First, it rains.\nThen, at 5, it clears.\nLater, at 9, it is dark.', undefined],
  ['It is mild.', undefined],
  ['# Results\n\n## No Matching Results\n\nWhy:\n- A typo\n- It was deleted', undefined],
  ["Couldn't find any issue. Close ones:\n1. Jam\n2. Echo", undefined],
  ['The shelf is bare.\n\n**Next steps:**\n1. Add one\n2. Import some', undefined],
  ['Issues:\n- Jam\n- Echo\n\n### Tips\n- Sort them\n- Filter them\n- Page them', 2],
  ['1. Jam\nTips:\n- Pull\n2. Echo\n3. Lag', 3],
  ['1. Jam\n\nTips:\n- Pull\n\n2. Echo\n\n3. Lag', 3],
  ['- No results found on the search page\n- Echo', 2],
  ['{"found":[],"possible_reasons":["A typo","Deleted"]}', 0],
  ['{"open":[{"id":1},{"id":2}],"closed":[{"id":3}]}', 3],
  ['{"teams":{"a":{"issues":[{"id":1}]},"b":{"issues":[{"id":2}]},"c":{"issues":[]}}}', 2],
  ['{"items":[{"id":1},{"id":2}],"pinned":[{"id":3}]}', 2],
  ['{"people":[{"id":1,"age":3},{"id":2,"age":4}],"ties":[{"from":1,"to":2}]}', 2],
])('%j lists %s items', (text, count) => {
  expect(listingOf(said(text), { tool: 'list_issues' })?.items.length).toBe(count)
})

test.each([
  ['{"items":[{"cost":5},{"cost":7}],"total":12}', undefined],
  ['{"items":[1,2],"total":12,"total_pages":6}', 12],
  ['{"hits":{"total":{"value":10000,"relation":"gte"},"hits":[1,2]}}', undefined],
  ['Found 12 issues (showing 2):\n1. a\n2. b', 12],
  ['Total issues: 12\nTotal votes: 80\n1. a\n2. b', 12],
  ['Found 2 issues:\n1. a\n2. b', undefined],
  ['{"items":[1,2],"totalCount":"12"}', 12],
  ['Showing 1-2 of 12\n\n1. a\n2. b', 12],
])('the total of %j is %s', (text, total) => {
  expect(listingOf(said(text), { tool: 'list_issues' }).total).toBe(total)
})

test.each([
  [
    { per_page: { type: 'number', description: 'Results per page (max 100)' } },
    { path: ['per_page'], least: 1, most: 100 },
  ],
  [
    { params: { type: 'object', properties: { maxIssues: { type: 'integer' } } } },
    { path: ['params', 'maxIssues'], least: 1, most: 250 },
  ],
  [{ limit: { anyOf: [{ type: 'integer', maximum: 50 }, { type: 'null' }] } }, { path: ['limit'], least: 1, most: 50 }],
  [{ limit: { type: 'integer', description: 'Rows. Fewer save tokens.' } }, { path: ['limit'], least: 1, most: 250 }],
  [{ size: { type: 'integer', description: 'Font size.' } }, undefined],
  [{ limit: { type: 'integer', description: 'Matches per file.' } }, undefined],
])('the limit of %j', (properties, limit) => {
  expect(pagingOf(toolWith(properties)).limit).toEqual(limit && expect.objectContaining(limit))
})

test.each([
  [{ result: [1, 2] }, '[1]', 'the list has 1 items in the text and 2 in structuredContent'],
  [{ count: 3, ok: true }, '{"count":2}', 'count is 2 in the text and 3 in structuredContent'],
  [{}, '{"count":2}', 'the text has data, and structuredContent is empty'],
  [{ rows: [1, 2, 3] }, '{"rows":[1],"truncated":true}', undefined],
  [{ price: 1.239, extra: 1 }, '{"price":1.24}', undefined],
  [{ count: 3 }, 'Three of them.', undefined],
])('%j beside %j', (structured, text, contradiction) => {
  expect(contradictionOf(structured, text)).toBe(contradiction)
})

test('a filter is given no address, query or long text from a result', () => {
  const items = ['example.com', "x'; DROP TABLE t", 'a'.repeat(61), '../up', 'plain'].map((team) => ({ team }))
  expect(filtersOf(toolWith({ team: { type: 'string' } }), {}, items).map(({ value }) => value)).toEqual(['plain'])
})

test.each([
  ['Error: no such table', true],
  ['{"success":false,"message":"Not found"}', true],
  ['{"error":null,"status":"ok"}', false],
  ['{"id":7,"error":"The build failed"}', false],
  ['{"object":"error","code":"gone","message":"No such page"}', true],
  ['{"statusCode":404,"message":"Not Found"}', true],
  ['{"errors":[{"message":"Unknown field"}],"data":null}', true],
  ['{"status":200,"message":"Queued"}', false],
  ['{"errors":[],"success":true}', false],
  ['{"code":404,"message":"Room 404","floor":4}', false],
  ['Error occurred: Invalid arguments for tool plan: [{"code":"invalid_type","path":["summary"]}]', true],
  ['API Error: 404 - {"detail":"No such page","instance":"/pages/7"}', true],
  ['{"op":"today","error":"Command failed"}', true],
  ['Error details: {"id":7,"count":31}', false],
  ['Errors this week: 3', false],
  ['Shop API error (404): gone', true],
  [': Error - EISDIR: one of several files', false],
])('%j only reports an error: %s', (text, isError) => {
  expect(errorIn(said(text)) !== undefined).toBe(isError)
})

test.each([
  ['an example', { description: 'Table (e.g., "incident" or "task")' }, '', 'incident'],
  ['a bare example', { description: 'A query, e.g. project = PLAT' }, '', 'project = PLAT'],
  ['an example with quotes in it', { description: 'e.g. status = "open"' }, '', 'status = "open"'],
  ['what the error offers', {}, 'Unknown table. Available: orders, users', 'orders'],
  ['what the named tool gave', { description: 'From list_tables.' }, '', 'sales'],
  ['a value that the description lists', { description: 'One of: books, films or songs.' }, '', 'books'],
  ['an example in the error', {}, 'Use a span such as "7d".', '7d'],
  ['a date in the form that is asked for', { description: 'As YYYY-MM-DD.' }, '', '2001-01-01'],
  ['what the tool that the error names gave', {}, 'Call list_tables first.', 'sales'],
  ['a list, for a list', { type: 'array', description: 'From list_tables.' }, '', ['sales']],
  ['no example that writes', { description: 'e.g. "DROP TABLE users"' }, '', undefined],
  ['no example that names a host', { description: 'e.g. "https://example.com/a"' }, '', undefined],
])('the first clue for an argument is %s', (_, schema, refusal, value) => {
  const tool = {
    name: 'read',
    inputSchema: { required: ['source'], properties: { source: { type: 'string', ...schema } } },
  }
  expect(cluesFor(tool, {}, { list_tables: said('[{"name":"sales"}]') }, refusal).source[0]).toEqual(value)
})

test.each([
  ['Unsupported format: csv', 'offers "csv" for `format`'],
  ['format must be one of: json, xml', 'offers "csv" for `format`'],
  ['format must be one of: json, csv', undefined],
  ['Unknown csv dialect: a', undefined],
  ['team_id is required', 'has no `team_id`'],
  ['Missing required argument: team', 'has `team`, which was sent'],
  ['a'.repeat(200), undefined],
])('against the error %j, the schema %s', (error, against) => {
  const tool = toolWith({ format: { enum: ['json', 'csv'] }, team: { type: 'string' } })
  expect(schemaAgainst(tool, { format: 'csv', team: 'a' }, error)).toBe(against)
})

test.each([
  ['Status (open|closed)', ['open', 'closed']],
  ["'open' (the default) or 'closed'", undefined],
  ["Either 'open' (the default) or 'closed'.", ['open', 'closed']],
  ['Status (e.g., open, closed)', undefined],
  ['Status (optional, case-insensitive)', undefined],
  ['Status: open, closed, etc.', undefined],
])('%j offers %j', (description, offered) => {
  expect(parametersOf(toolWith({ status: { type: 'string', description } }))[0].offered).toEqual(offered)
})

test.each([
  [{ type: 'string', description: `Such as "state eq 'new'".` }, ["state eq 'open'"]],
  [{ type: 'object', description: 'Field-value pairs.' }, [{ state: 'open' }]],
  [{ type: 'string', description: 'Such as "owner:ada".' }, []],
  [{ type: 'object', description: 'In the syntax of the API.' }, []],
])('the filter %j is given %j', (filter, sent) => {
  const filters = filtersOf(toolWith({ filter }), {}, [{ state: 'open' }, { state: 'closed' }])
  expect(filters.map((each) => each.arguments.filter)).toEqual(sent)
})

test.each([
  ['most_votes', 'votes', 'desc'],
  ['price_low_to_high', 'price', 'asc'],
  ['alphabetical', 'title', undefined],
  ['high_score', 'high_score', undefined],
])('the sort %s goes by %s', (value, field, direction) => {
  const items = [1, 2].map((n) => ({ title: `t${n}`, votes: n, high_score: n, price: `${n}.50` }))
  expect(sortsOf(toolWith({ sort: { enum: [value] } }), {}, items)).toMatchObject([{ field, direction }])
})

test("another tool's example serves for an argument of the same name", () => {
  const tool = { name: 'run', inputSchema: { required: ['topic'], properties: { topic: { type: 'string' } } } }
  const help = toolWith({ topic: { type: 'string', description: 'A topic.' } }, "Args:\n  topic: Such as 'pods'")
  expect(cluesFor(tool, {}, {}, '', [help]).topic).toEqual(['pods'])
})

test('of two arguments that an error asks for, either will do', () => {
  const tool = toolWith({ id: { type: 'string' }, slug: { type: 'string' }, lang: { type: 'string' } })
  expect(asDemanded(tool, {}, 'Either id or slug must be provided').inputSchema.required).toEqual(['id'])
})

test('a table that another tool names is read by a tool with a limit', () => {
  const results = { list_tables: said('["orders","x; y"]') }
  const reads = (more) => tableReads(toolWith({ sql: { type: 'string' }, ...more }), { sql: 'SELECT 1' }, results)
  expect(reads({ limit: { type: 'integer' } }).at(-1)).toEqual({ sql: 'SELECT * FROM orders' })
  expect(reads({})).toEqual([])
})

test('the last of many results still gives its identifiers', () => {
  expect(identifiersIn([...Array(30).fill({}), recordsIn('teams_list', said('[{"id":7}]'))]).teamid).toEqual([7])
})

test('a labelled id outranks a first word, and a code in brackets is only tried', () => {
  const listed = said('1. 3D printer\n   ID: p7\n2. Lamp (v2-beta)')
  expect(namedItemsIn(listed).map((item) => item.id)).toEqual([undefined, undefined])
  expect(identifiersIn(recordsIn('list_parts', listed)).id).toEqual(['p7', 'v2-beta'])
})

test('paths are reused, but no dot file, key or way up', () => {
  const listed = said(['src/main.rs', '.env', '../up.txt', 'certs/server.key', 'README.md'].join('\n'))
  expect(identifiersIn(recordsIn('list_files', listed)).path).toEqual(['src/main.rs', 'README.md'])
})

test('JSON that is nested too deeply is plain text', () => {
  const result = said('['.repeat(20_000) + ']'.repeat(20_000))
  expect([listingOf(result), gistOf(result)]).toEqual([undefined, []])
})

test('any result and schema can be read', () => {
  const text = fc.oneof(
    fc.json(),
    fc.string({ unit: fc.constantFrom(...'|-#*1.:[]{} \na', '\n- ', '\n## ', '\n|--|') }),
  )
  fc.assert(
    fc.property(text, fc.jsonValue(), fc.jsonValue(), (words, structuredContent, schema) => {
      const tool = toolWith({ limit: schema, sort: schema, name: schema })
      for (const result of [said(words), { structuredContent }]) {
        const listing = listingOf(result)
        expect(listing?.keys.length).toBe(listing?.items.length)
        expect(gistOf(result)).toEqual(gistOf(structuredClone(result)))
        expect([
          ...filtersOf(tool, {}, listing?.items ?? []),
          ...sortsOf(tool, {}, listing?.items ?? []),
        ]).not.toContain(undefined)
      }
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.for(['id', 'note_id'])('the `%s` of get_note is first tried with the items of list_notes', (name) => {
  const listed = (noun) => said(JSON.stringify({ items: [1, 2, 3].map((n) => ({ id: `${noun}_${n}` })), total: 3 }))
  const known = identifiersIn(['issue', 'note'].map((noun) => recordsIn(`list_${noun}s`, listed(noun))))
  const inputSchema = { type: 'object', properties: { [name]: { type: 'string' } }, required: [name] }
  expect(cluesFor({ name: 'get_note', inputSchema }, known, {}, '')[name][0]).toBe('note_1')
})

test.each([
  ['blank lines', '\n'],
  ['escaped quotes', '\\"'],
])('a long run of %s in a string that never closes is no data', (_, unit) => {
  expect(answerOf({ content: [{ type: 'text', text: `['${unit.repeat(200_000)}]` }] }).data).toBeUndefined()
})

test.for([
  ['days', '', 0],
  ['day', 'The number of days ahead', 0],
  ['day', '', 2],
])('a number `%s`, described as %j, gives %i filters on a member `day`', ([name, description, count]) => {
  const items = [1, 2, 3].map((day) => ({ day }))
  expect(filtersOf(toolWith({ [name]: { type: 'integer', description } }), {}, items)).toHaveLength(count)
})

test.for([
  ['Caf\\u00e9 menu', true],
  ['\\u5411\\u91cf', true],
  ['name = "Caf\\u00e9"', false],
  ['C:\\users\\uface1', false],
  ['Write \\u00e9 for it', false],
  ['a\\u003cb', false],
])('the parsed value %j was escaped twice: %s', ([value, isDamaged]) => {
  expect(escapedTwiceIn(said(JSON.stringify({ value }))) !== undefined).toBe(isDamaged)
})

test.for([
  ['list_papers', 'get_paper', 'Gets a paper.', ['paper_id'], true],
  ['list_papers', 'get_paper', 'Gets a paper by its id or its title.', [], true],
  ['list_papers', 'get_paper_abstract', 'Gets the abstract.', ['paper_id'], true],
  ['list_papers', 'get_paper', 'Reads a stored paper.', ['paper_id'], true],
  ['search_papers', 'get_paper', 'Reads a stored paper.', ['paper_id'], false],
  ['list_papers', 'get_paper', 'Reads a cached paper.', ['paper_id'], false],
  ['list_cached_papers', 'get_cached_paper', 'Reads a cached paper.', ['paper_id'], true],
  ['list_papers', 'get_author', 'Gets an author.', ['paper_id'], false],
])('what %s gives, %s (%j, requiring %j) must find: %s', ([lister, name, description, required, isDue]) => {
  const tool = { name, description, inputSchema: { properties: { paper_id: { type: 'string' } }, required } }
  const source = { tool: { name: lister }, arguments: {}, result: said('[{"id":"p1"},{"id":"p2"}]') }
  expect(lookupsOf(tool, [source]).length > 0).toBe(isDue)
})

test('the lone item of a last page is read like the others, though its id looks like JSON', () => {
  const pageOf = (...ids) => said(`Inbox\n\n${ids.map((id) => `[${id}] Letter\n  From: lena`).join('\n\n')}`)
  const like = listingOf(pageOf(103, 102, 101))
  expect(listingOf(pageOf(101), { like }).keys).toEqual(like.keys.slice(2))
})

test("a database's words for a missing parameter ask for it", () => {
  expect(asksFor("Procedure 'Find' expects parameter '@firstName', which was not supplied.", 'firstName')).toBe(true)
})

test.each([
  ['', 'YXQ6Mg==', 'YXQ6Mg=='],
  ['', '', undefined],
  ['YXQ6MQ==', 'YXQ6Mg==', undefined],
])('the cursors %j and %j in a column lead on to %j', (first, last, next) => {
  expect(listingOf(said(`ID,Name,Cursor\nC1,tea,${first}\nC2,milk,${last}\n`)).next).toBe(next)
})
