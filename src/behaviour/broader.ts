import { dig, isObject, type JsonObject, member } from '../json.js'
import { boundOf, wideDateFor } from './bounds.js'
import { namedItemsIn } from './clues.js'
import { listingOf } from './listing.js'
import { plain } from './names.js'
import { pagingOf } from './paging.js'
import { parametersOf, withArgument } from './parameters.js'
import { commonest } from './text-blocks.js'
import { textParameters } from './unusual-text.js'

// Other arguments for a call that found too little to be judged as a list.

/** The arguments with the commonest word of other results, and with no word. */
function otherWords(tool: JsonObject, args: JsonObject, texts: unknown[]): JsonObject[] {
  const query = textParameters(tool, args).find(
    ({ name, required }) => required && /^q$|query|search|keyword|term|pattern|text/.test(name),
  )
  if (!query) return []
  // A word before a colon is a label, and not data.
  const words = texts.slice(0, 50).flatMap(
    (text) =>
      String(text)
        .slice(0, 5000)
        .match(/\b[a-z]{4,15}\b(?!"?:)/gi) ?? [],
  )
  const common = commonest(words.filter((word) => !/^(true|false|null|https?)$/.test(word)))
  const anything = query.schema.size('Length').min === 0 ? '' : '*'
  return [anything, common ?? 'the'].map((word) => withArgument(args, query.path, word))
}

/** A range of dates that is left out is often just today, or this week. */
function widerDates(tool: JsonObject, args: JsonObject): JsonObject[] {
  const bounds = parametersOf(tool).filter((each) => boundOf(each) && wideDateFor(each) !== undefined)
  const [from, to] = ['from', 'to'].map((end) => bounds.find((each) => boundOf(each) === end))
  if (!from || !to || dig(args, ...from.path) === wideDateFor(from)) return []
  return [withArgument(withArgument(args, from.path, wideDateFor(from)), to.path, wideDateFor(to))]
}

export const broaderArguments = (tool: JsonObject, args: JsonObject, texts: unknown[]): JsonObject[] => [
  ...widerDates(tool, args),
  ...otherWords(tool, args, texts),
]

function tablesIn(result: object): string[] {
  const items = listingOf(result)?.items ?? []
  const records = items.every(isObject) ? namedItemsIn(result) : items.map((name) => ({ name }))
  const names = records.map((record) => {
    const keyFor = (wanted: string) => Object.keys(record).filter((key) => plain(key) === wanted)
    return member(record, ['table', 'tablename', 'name'].flatMap(keyFor)[0] ?? '')
  })
  return names.filter((name) => typeof name === 'string').filter((name) => /^[a-z]\w{0,60}$/i.test(name))
}

/**
 * For a tool that takes SQL and a limit: reads of a whole table that another tool has named. The first has the words
 * `limit` and `offset` as data, which a tool may mistake for clauses. `results` are by tool name.
 */
export function tableReads(tool: JsonObject, args: JsonObject, results: JsonObject): JsonObject[] {
  const sql = parametersOf(tool).find(({ path }) => dig(args, ...path) === 'SELECT 1')
  if (!sql || !pagingOf(tool).limit) return []
  const [table] = Object.entries(results).flatMap(([name, result]) =>
    /table|schema/i.test(name) && isObject(result) ? tablesIn(result) : [],
  )
  const conditions = table === undefined ? [] : [" WHERE 'limit' <> 'offset'", '']
  return conditions.map((condition) => withArgument(args, sql.path, `SELECT * FROM ${table}${condition}`))
}
