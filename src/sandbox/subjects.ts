import { answerOf } from '../behaviour/answer.js'
import { isComplete, itemsOf, type Lookup, lookupOf, type Source } from '../behaviour/lookups.js'
import { parametersOf } from '../behaviour/parameters.js'
import { isObject, type JsonObject } from '../json.js'
import { objectsIn } from './fields.js'
import { areKin, claimOf, effectOf } from './kinds.js'
import { goAheadFor, labelledIn, lastWordOf, nameOf, searchWords } from './marks.js'

// A record that is there already, whether the server started with it or a plain call made it.

export interface Subject {
  /** The arguments that name it to the tool that writes. */
  arguments: JsonObject
  /** What it is known by. A tool about settings has none. */
  key?: unknown
  /** The call that shows it. `direct` is false for a list. */
  reader: { name: string; arguments: JsonObject; direct: boolean }
  /** Other records of its kind, whose values the server is known to take. */
  peers: JsonObject[]
}

/** The fields of a result that is about one record. */
function fieldsIn(result: object, key: unknown): JsonObject | undefined {
  const { data, text } = answerOf(result)
  if (data === undefined) return Object.fromEntries(labelledIn(text))
  const objects = objectsIn(data).slice(0, 50)
  const holders = objects.filter((object) => Object.values(object).some((value) => `${value}` === `${key}`))
  const widest = (some: JsonObject[]) => some.toSorted((a, b) => Object.keys(b).length - Object.keys(a).length)[0]
  return widest(holders) ?? objects[0]
}

/** The record as a result of its reader shows it. */
export function recordIn(result: object, { key, reader }: Subject): JsonObject | undefined {
  if (reader.direct) return fieldsIn(result, key)
  const isIt = (item: JsonObject) => Object.values(item).some((value) => `${value}`.replace(/^#/, '') === `${key}`)
  const [only, ...others] = itemsOf({ tool: { name: reader.name }, arguments: {}, result }).filter(isIt)
  return others.length === 0 ? only : undefined
}

/** The arguments `base`, and for a search also some that are likely to find whatever it holds. */
export function broadCalls(tool: JsonObject, base: JsonObject): JsonObject[] {
  const query = parametersOf(tool).find(
    ({ required, path, types }) =>
      required && path.length === 1 && types.includes('string') && searchWords.test(lastWordOf(path.join())),
  )
  const searches =
    query && effectOf(tool) === 'reads' ? ['the', 'e'].map((text) => ({ [query.path.join()]: text })) : []
  return [base, ...searches.map((search) => ({ ...base, ...search }))]
}

/** The arguments that name an item to a tool: its key, and what says of which type it is. */
export function namingOf(source: Source, item: JsonObject, tool: JsonObject): Lookup | undefined {
  const required = parametersOf(tool).filter(({ required, path }) => required && path.length === 1)
  const heldAs = (field: string) =>
    [Object.entries(item).find(([name]) => nameOf(name) === nameOf(field))?.[1]].flat()[0]
  const { noun } = claimOf(source.tool)
  const spelled = required.flatMap(({ path: [field = ''] }) => {
    const value = heldAs(field) ?? (noun && nameOf(field) === `${noun} id` ? item.id : undefined)
    return value === undefined ? [] : [[field, value] as const]
  })
  const lookup = lookupOf(source, { ...item, ...Object.fromEntries(spelled) }, tool)
  const types = required.flatMap(({ path: [field = ''], choices }) => {
    const value = choices?.length === 1 ? choices[0] : /^(type|kind)$/.test(lastWordOf(field)) && heldAs(field)
    return value ? [[field, value] as const] : []
  })
  return lookup && { ...lookup, arguments: { ...Object.fromEntries(types), ...lookup.arguments } }
}

/** A record for a tool to change, from the answers of tools about the same kind. `tools` are those that may read it. */
export function subjectFor(writer: JsonObject, sources: Source[], tools: JsonObject[]): Subject | undefined {
  const getters = tools.filter((tool) => effectOf(tool) === 'reads' && areKin(writer, tool))
  const subjects = sources.flatMap((source): Subject[] => {
    const reads = effectOf(source.tool) === 'reads'
    const isList = reads && /list|search|find|query|recall|s$/i.test(String(source.tool.name))
    const listed = isList ? itemsOf(source) : []
    const item = listed[0] ?? { ...source.arguments, ...fieldsIn(source.result, undefined) }
    const own = { name: String(source.tool.name), arguments: source.arguments, direct: listed.length === 0 }
    const lookup = namingOf(source, item, writer)
    if (!lookup) {
      const isSettings = reads && own.direct && isComplete(writer, {}) && isComplete(source.tool, {})
      return isSettings ? [{ arguments: goAheadFor(writer), reader: own, peers: [] }] : []
    }
    const [getter] = getters.flatMap((tool) => {
      const args = namingOf(source, item, tool)?.arguments
      return args && isComplete(tool, args) ? [{ name: String(tool.name), arguments: args, direct: true }] : []
    })
    const reader = getter ?? (reads ? own : undefined)
    const args = { ...lookup.arguments, ...goAheadFor(writer) }
    return reader ? [{ arguments: args, key: lookup.value, reader, peers: listed.slice(1).filter(isObject) }] : []
  })
  return subjects.find(({ peers }) => peers.length > 0) ?? subjects[0]
}
