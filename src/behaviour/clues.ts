import { identifiersIn, knownFor, stem } from '../generate/identifiers.js'
import { isObject, type JsonObject, listOf, member } from '../json.js'
import { answerOf } from './answer.js'
import { boundOf, wideDateFor } from './bounds.js'
import { assignedIn, examplesIn, mayBeTried } from './described-values.js'
import { listingOf } from './listing.js'
import { plain } from './names.js'
import { descriptionOf, entriesIn, isNumeric, type Parameter, parametersOf } from './parameters.js'
import { nounsOf } from './roles.js'
import { itemOf } from './text-items.js'

const mostListed = 20
const offer =
  /\b(?:available|valid|allowed|supported|known|registered|accepted|one of|did you mean|choose from)\b[\w ]{0,30}["']?:? ?\[?((?:["'`]?[\w.-]{1,60}["'`]?(?:, ?|(?=[\].)?\n]|$))){1,20})/i

const nounOf = (tool: string) => nounsOf({ name: tool.split(/[_-](?:for|in|of|by|from)[_-]/)[0] }).at(-1) ?? ''

/** The data in a result, under the noun of its tool: `list_clusters` may give clusters bare, or as `items`. */
export function recordsIn(tool: string, result: object): JsonObject {
  const { data } = answerOf(result)
  const listing = listingOf(result)
  if (data == null) return { [nounOf(tool)]: listing ? namedItemsIn(result).map(withBracketedId) : labelledIn(result) }
  return { [nounOf(tool)]: isObject(data) && listing ? [...listing.items.slice(0, 6), data] : data }
}

const isLabelled = (item: JsonObject, name: string) => Object.keys(item).some((key) => plain(key) === name)

/** A code in brackets is worth trying as an id, though a tool that does not know it is not at fault. */
function withBracketedId(item: JsonObject): JsonObject {
  const [, id] = /[([]((?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{3,60})[)\]]/i.exec(String(item.text ?? '')) ?? []
  return id && !isLabelled(item, 'id') ? { ...item, id } : item
}

/** A text about one record still labels its id. */
const labelledIn = (result: object) => itemOf(answerOf(result).text.slice(0, 4000).split('\n'), /^\W*\d+[.)] /)

/** The first items of a list in a text, each with the `path`, `id` or `name` that it starts with. */
export function namedItemsIn(result: object): JsonObject[] {
  const { text } = answerOf(result)
  const listing = listingOf(result)
  const lines = () => text.split('\n', mostListed).map((line) => ({ text: line.trim().slice(0, 200) }))
  const items: JsonObject[] = listing?.rough ? lines() : (listing?.items.slice(0, mostListed).filter(isObject) ?? [])
  // An item that is written out starts with what it is called.
  return items.map((item) => {
    const [, word = ''] =
      /^(?:\[(?:FILE|DIR)\] )?[[(]?([^\s\])]+?)(?::\d+)?:?(?:[\s\])]|$)/.exec(String(item.text ?? '')) ?? []
    const kind = /\/|\.\w{1,4}$/.test(word) ? 'path' : /\d/.test(word) ? 'id' : 'name'
    return word && !isLabelled(item, kind) ? { [kind]: word, ...item } : item
  })
}

/** Those of these values that may be sent, in each form that the argument takes. */
function fitted(parameter: Parameter, values: unknown[]): unknown[] {
  const { types } = parameter
  return values.flatMap((value) => {
    const number = /^-?\d{1,15}(\.\d+)?$/.test(`${value}`) ? [Number(value)] : []
    if (types.includes('array') && !types.includes('string')) return [`${value}`, ...number].map((each) => [each])
    if (isNumeric(parameter)) return types.includes('string') ? [value] : number
    return [types.includes('string') ? `${value}` : value]
  })
}

const examplesFor = ({ name }: Parameter, ...texts: string[]) =>
  texts.flatMap(examplesIn).filter((example) => mayBeTried(example, name))

/** The first example in the description of each argument that has one. */
export function describedExamples(tool: JsonObject): { path: string[]; value: unknown }[] {
  return parametersOf(tool).flatMap((parameter) =>
    fitted(parameter, examplesFor(parameter, parameter.description))
      .slice(0, 1)
      .map((value) => ({ path: parameter.path, value })),
  )
}

/** Values that work wherever such an argument is taken. */
function safeBets({ name, description }: Parameter, tool: JsonObject): unknown[] {
  if (name === 'sql' || (/query|statement/.test(name) && /\bsql\b|\bselect\b/i.test(description + descriptionOf(tool))))
    return ['SELECT 1']
  const listsFolder = /(^|_)(list|ls)(_|$)/.test(String(tool.name)) && /^(path|dir|directory|folder)(path)?$/.test(name)
  return listsFolder ? ['.'] : []
}

/** What the first few of these tools say of an argument of this name, in their schemas and their docstrings. */
function namesakesIn(tools: JsonObject[], { name }: Parameter): string[] {
  const namesakeOf = (tool: JsonObject) => parametersOf(tool).find((each) => each.name === name)
  return tools
    .filter(namesakeOf)
    .slice(0, 5)
    .flatMap((tool) => [
      namesakeOf(tool)?.description ?? '',
      ...entriesIn(descriptionOf(tool)).flatMap((entry) => (plain(entry.name) === name ? [entry.text] : [])),
    ])
}

/** Where a tool requires just one argument, an example in its first line is likely to be for that. */
function summaryFor(tool: JsonObject): string {
  const [firstLine = ''] = descriptionOf(tool).split('\n')
  return parametersOf(tool).filter(({ required }) => required).length === 1 ? firstLine : ''
}

/** Values that may do where nothing better is known. A range of dates is wide, so that it holds something. */
function lastResorts(parameter: Parameter, tool: JsonObject, others: JsonObject[]): unknown[] {
  const { name, path, offered = [] } = parameter
  const date = wideDateFor(parameter)
  const described = [...offered, ...assignedIn(descriptionOf(tool), path.at(-1) ?? '')]
  return [
    ...(date === undefined || !boundOf(parameter) ? [] : [date]),
    ...described.filter((value) => mayBeTried(value, name)),
    ...examplesFor(parameter, parameter.description),
    ...(date === undefined ? [] : [date]),
    ...examplesFor(parameter, ...namesakesIn([tool, ...others], parameter)),
    ...examplesFor(parameter, summaryFor(tool)),
  ]
}

/**
 * `known`, with better values first for each argument that the tool requires: what the tools that its description or
 * its last refusal point to have given, what that refusal offered, and the examples in the descriptions of any of the
 * `tools`. `results` are by tool name.
 */
export function cluesFor(
  tool: JsonObject,
  known: JsonObject,
  results: JsonObject,
  refusal: string,
  tools?: unknown,
): JsonObject {
  const required = parametersOf(tool).filter(
    ({ required, choices, types }) => required && !choices && !types.includes('object'),
  )
  const offered = Object.values(identifiersIn({ names: offer.exec(refusal)?.[1]?.match(/[\w.-]*\w/g) ?? [] }))[0] ?? []
  const clues = required.map((parameter) => {
    const name = parameter.path.at(-1) ?? ''
    const isBlamed = required.length === 1 || plain(refusal).includes(parameter.name.replace(/(?<=...)(name|id)$/, ''))
    const blame = isBlamed ? refusal : ''
    const pointedTo = `${parameter.description} ${blame}`.split(/[^\w-]+/).flatMap((word) => {
      const result = member(results, word)
      return isObject(result) ? knownFor(identifiersIn(recordsIn(word, result)), name, true) : []
    })
    const values = [
      ...safeBets(parameter, tool),
      ...pointedTo,
      ...(isBlamed ? offered : []),
      // The `id` of `get_note` is a note's.
      ...listOf(member(known, stem(nounOf(String(tool.name))) + stem(name))).slice(0, 2),
      // A tool that takes any name gets one more try, and the name of another kind of record would waste it.
      ...(name === 'name' && refusal === '' ? examplesFor(parameter, parameter.description, summaryFor(tool)) : []),
      ...(parameter.offered ? [] : knownFor(known, name).slice(0, 1)),
      ...lastResorts(parameter, tool, listOf(tools).filter(isObject)),
      ...examplesFor(parameter, blame),
      ...knownFor(known, name),
    ]
    return [name, fitted(parameter, [...new Set(values)])]
  })
  return { ...known, ...Object.fromEntries(clues) }
}
