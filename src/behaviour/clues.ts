import { identifiersIn, knownFor, stem } from '../generate/identifiers.js'
import { takesAddress } from '../generate/strings.js'
import { isObject, type JsonObject, listOf, member } from '../json.js'
import { answerOf } from './answer.js'
import { boundOf, wideDateFor } from './bounds.js'
import { advisedChoices } from './demands.js'
import { assignedIn, choicesIn, examplesIn, mayBeTried } from './described-values.js'
import { listingOf } from './listing.js'
import { plain } from './names.js'
import { defaultOf, descriptionOf, entriesIn, isNumeric, type Parameter, parametersOf } from './parameters.js'
import { nounsOf } from './roles.js'
import { itemOf } from './text-items.js'
import { isWorkplace, placesFor, usualValuesFor } from './usual-values.js'

const mostListed = 20
const offer =
  /\b(?:available|valid|allowed|supported|known|registered|accepted|one of|did you mean|choose from)\b[\w ]{0,30}["']?:? ?\[?(?<![\w.-])((?:["'`]?[\w.-]{1,60}["'`]?(?:, ?|(?=[\].)?\n]|$))){1,20})/i

/** The values that an error lists. A lone word at the end of its sentence, as in "not allowed here", is none. */
function offeredIn(error: string): unknown[] {
  const [found = '', list = ''] = offer.exec(error) ?? []
  const names = /[:[,"'`]|one of|you mean|choose from/i.test(found) ? (list.match(/[\w.-]*\w/g) ?? []) : []
  return Object.values(identifiersIn({ names }))[0] ?? []
}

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
  if (
    /^sql(query|text)?$/.test(name) ||
    (/query|statement|stmt/.test(name) && /\bsql\b|\bselect\b/i.test(description + descriptionOf(tool)))
  )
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

/** Those of the arguments that an error names. */
export const blamedBy = (error: string, parameters: Parameter[]) =>
  parameters.filter(({ name }) => plain(error).includes(name.replace(/(?<=...)(name|id)$/, '')))

const prose = /query|text|content|body|message|comment|note|title|description|summary|reason|prompt|search|^q$/
const saysUnknown = /not (be )?found|no such|unknown|(not|n't) exist|\b404\b/i

/** Identifiers of any kind, for an argument that names a record without saying by what: the `issue` of `get_issue`. */
function anyIdentifiers({ name, description }: Parameter, known: JsonObject, error: string): unknown[] {
  const namesRecord =
    /\b(id|identifier|key|slug)\b/i.test(description) || (saysUnknown.test(error) && !prose.test(name))
  if (!namesRecord || takesAddress(name) || /(id|path|file)s?$/.test(name)) return []
  return ['id', 'key', 'slug', 'ref', 'name'].flatMap((kind) => knownFor(known, kind).slice(0, 1))
}

const listsRecords = /^(list|ls|search|status|info|get_?all|overview)(?![a-z])/

/** What an error advises for an argument with few values. Failing that, a mode that lists needs the least. */
function choicesAfter(error: string, parameter: Parameter): unknown[] {
  const { choices = [], types } = parameter
  if (types.includes('boolean')) return /\btrue\b/i.test(error) ? [true] : []
  const advised = advisedChoices(parameter, error)
  const listing = choices.filter((choice) => listsRecords.test(String(choice))).slice(0, 1)
  return advised.length > 0 || listing.length === 0 ? advised : [defaultOf(parameter) ?? choices[0], ...listing]
}

/**
 * `known`, with better values first for each argument that the tool requires: what the tools that its description or
 * its last refusal point to have given, what that refusal offered, and the examples in the descriptions of any of the
 * `tools`. `results` are by tool name. After a refusal, usual values and the sandbox's `folder` count too.
 */
export function cluesFor(
  tool: JsonObject,
  known: JsonObject,
  results: JsonObject,
  refusal: string,
  tools?: unknown,
  folder?: unknown,
): JsonObject {
  const wanted = parametersOf(tool).filter(({ required, types }) => required && !types.includes('object'))
  const hasFewValues = ({ choices, types }: Parameter) => choices !== undefined || types.join() === 'boolean'
  const required = wanted.filter((parameter) => !hasFewValues(parameter))
  const blamed = required.length === 1 ? required : blamedBy(refusal, required)
  const offered = offeredIn(refusal)
  const clues = required.map((parameter) => {
    const name = parameter.path.at(-1) ?? ''
    const isBlamed = blamed.includes(parameter)
    const blame = isBlamed ? refusal : ''
    const pointedTo = `${parameter.description} ${blame}`.split(/[^\w-]+/).flatMap((word) => {
      const result = member(results, word)
      return isObject(result) ? knownFor(identifiersIn(recordsIn(word, result)), name, true) : []
    })
    // An error that names no argument may be about any.
    const suspicion = blamed.length === 0 ? refusal : blame
    const afterRefusal = (values: unknown[]) => (refusal === '' ? [] : values)
    const places = afterRefusal(placesFor(parameter, tool, typeof folder === 'string' ? folder : undefined))
    const values = [
      ...safeBets(parameter, tool),
      ...pointedTo,
      ...(isBlamed ? offered : []),
      ...(/already exists/i.test(blame) && !/ids?$/i.test(name)
        ? ['b', 'c'].filter((each) => mayBeTried(each, name))
        : []),
      ...(isWorkplace(parameter) ? places : []),
      // The `id` of `get_note` is a note's.
      ...listOf(member(known, stem(nounOf(String(tool.name))) + stem(name))).slice(0, 2),
      // A tool that takes any name gets one more try, and the name of another kind of record would waste it.
      ...(name === 'name' && refusal === '' ? examplesFor(parameter, parameter.description, summaryFor(tool)) : []),
      ...(parameter.offered ? [] : knownFor(known, name).slice(0, 1)),
      ...lastResorts(parameter, tool, listOf(tools).filter(isObject)),
      ...examplesFor(parameter, blame),
      ...(choicesIn(blame, '') ?? []).filter((value) => mayBeTried(value, name)),
      ...(suspicion === '' || takesAddress(name) ? [] : offered.slice(0, 2)),
      ...places,
      ...knownFor(known, name).slice(0, 2),
      ...afterRefusal(usualValuesFor(parameter, suspicion)),
      ...knownFor(known, name),
      ...afterRefusal(anyIdentifiers(parameter, known, suspicion)),
    ]
    return [name, fitted(parameter, [...new Set(values)])]
  })
  const chosen = (refusal === '' ? [] : wanted.filter(hasFewValues))
    .map((parameter) => [parameter.path.at(-1), fitted(parameter, choicesAfter(refusal, parameter))] as const)
    .filter(([, values]) => values.length > 0)
  return { ...known, ...Object.fromEntries([...clues, ...chosen]) }
}
