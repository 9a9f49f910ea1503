import { dig, isObject, type JsonObject } from '../json.js'
import { answerOf } from './answer.js'
import { boundOf, dateFor } from './bounds.js'
import { memberNamesOf } from './fields.js'
import { doesSomethingElse, filtersOf, isLiteral, isSearch, isThreshold } from './filters.js'
import { gistOf } from './gist.js'
import { listingOf } from './listing.js'
import { plain, singular, wordsOf } from './names.js'
import { pagingOf } from './paging.js'
import { descriptionOf, isFreeText, isNumeric, type Parameter, parametersOf, withArgument } from './parameters.js'

// Values of one argument that cannot rightly give the same answer. They need no knowledge of what the items hold.

export interface Contrast {
  /** The argument, as the schema names it. */
  name: string
  /** One value to hold against the first answer, or two to hold against each other. */
  values: unknown[]
  /** The arguments with each value. */
  calls: JsonObject[]
  /** It selects items, where others change how they are shown. */
  narrows: boolean
}

interface Answered {
  tool: JsonObject
  result: object
  items: unknown[]
}

type Inference = (parameter: Parameter, answered: Answered) => unknown[] | undefined

const wordOfNothing = 'zqxjkvw'
const saysFilter =
  /^\W*(optional\W+)?(only|restrict|narrow)\b|\bfilter(s|ed|ing)?\b|\bonly (return|show|include|list)|(return|show|include|list) only/i
const ranks = /\b(rank\w*|scor\w+|closest|nearest|best|hint|context|natural)\b/i

const filterName = /^(tag|label|assignee|author|category|creator)$/

/** Its own words or the tool's call it a filter. */
function isFilter({ name, description, required }: Parameter, tool: JsonObject): boolean {
  const listed = /\bfilter\w* by ([^.\n]{1,200})/i.exec(descriptionOf(tool))?.[1] ?? ''
  const isListed = wordsOf(listed)
    .map(singular)
    .includes(singular(name.replace(/ids?$/, '')))
  return (
    saysFilter.test(description) ||
    name.endsWith('filter') ||
    (!required && (isListed || filterName.test(singular(name))))
  )
}

const unheardId: Inference = (parameter, { tool }) => {
  const isId = /\wid$/.test(parameter.name) && !parameter.choices && !boundOf(parameter) && isFilter(parameter, tool)
  if (isId && parameter.schema.strings('format').includes('uuid')) return ['00000000-0000-4000-8000-00000000dead']
  return isId && isNumeric(parameter) && parameter.schema.numbers('maximum').every((most) => most > 1e9)
    ? [987_654_321]
    : undefined
}

const unheardWord: Inference = (parameter, { tool }) => {
  const { name, description, types, schema, offered } = parameter
  if (offered) return
  const isWords = types.includes('array') && dig(schema.all('items')[0], 'type') === 'string'
  const about = isSearch(parameter) ? `${descriptionOf(tool)} ${description}` : description
  const narrows = isSearch(parameter) || isFilter(parameter, tool)
  const isOther = /field|column|cursor|token|date|time|since|until|level|severity|priority|format|locale|lang/.test(
    name,
  )
  if (!narrows || isOther || !(isFreeText(parameter) || isWords) || !isLiteral(about) || ranks.test(about)) return
  if (/\bonly (used|appl|for|when|if|with|valid|need|requir)|\b(date|timestamp|json)\b/i.test(description)) return
  return schema.size('Length').max < wordOfNothing.length ? undefined : [isWords ? [wordOfNothing] : wordOfNothing]
}

/** Such a word matches nothing as a glob or a regular expression either. */
const unheardPattern: Inference = (parameter, { result }) => {
  const { name, description, offered } = parameter
  const isPattern = /^((file|name|filename|path|glob|search|filter|include)?(pattern|glob|regex)|grep|contains)$/.test(
    name,
  )
  const narrows =
    /filter|match|\bonly\b|search/i.test(description) &&
    !/\b(only (used|appl|for|when|if|with)|fuzzy)/i.test(description)
  // A pattern for files may leave the folders in.
  const seesFiles = !/file/i.test(name + description) || /\w\.[a-z]{1,4}\b/.test(answerOf(result).text)
  return isPattern && narrows && seesFiles && !offered && isFreeText(parameter) ? [wordOfNothing] : undefined
}

const farBound: Inference = (parameter) => {
  const bound = boundOf(parameter)
  const date = bound && dateFor(parameter, bound === 'from' ? '2099-01-02T00:00:00' : '1971-01-02T00:00:00')
  if (date || !isNumeric(parameter)) return date ? [date] : undefined
  const isFloor = parameter.name.startsWith('min') && parameter.schema.numbers('maximum').every((most) => most > 1e9)
  return isFloor && !/score|similar|confiden|result|count|item|page|minute/.test(parameter.name) ? [1e9] : undefined
}

const rivalStates: Inference = ({ name, offered: choices = [], description, types }, { items }) => {
  const narrow = choices.filter((choice) => !/^(all|any|both|default|auto|none|\*|)$/i.test(`${choice}`))
  const isState =
    /^(filter)?(status|state|category|kind)(filter)?$/.test(name) || /^filter by \w*type/i.test(description)
  if (!isState || narrow.length < 2 || items.length < 2 || isThreshold.test(description)) return
  return [narrow[0], narrow.at(-1)].map((choice) => (types.includes('array') ? [choice] : choice))
}

const rivalForms: Inference = ({ name, offered: choices = [] }, { result }) => {
  const { text } = answerOf(result)
  const pair = (...patterns: RegExp[]) => {
    const found = patterns.flatMap((pattern) => choices.filter((choice) => pattern.test(`${choice}`)).slice(0, 1))
    return found.length === 2 ? found : undefined
  }
  if (/^(output|response|result)?format$/.test(name) && text.length > 80)
    return pair(/^json$/i, /^(markdown|md|csv|yaml|xml|table)$/i)
  return /^(temperature)?units?$/.test(name) && /°|degree|temp/i.test(text) && /\d/.test(text)
    ? pair(/^(metric|celsius|c)$/i, /^(imperial|fahrenheit|f)$/i)
    : undefined
}

const fewerMembers: Inference = ({ name, types, choices, description }, { items, result }) => {
  const members = memberNamesOf(items)
  const selects = /\bto (return|include|fetch|select|retrieve)/i.test(description)
  if (!/^(fields|select|columns)$/.test(name) || choices || !selects || members.length < 4) return
  if (/addition|extra|search|always|default|custom/i.test(description) || answerOf(result).data === undefined) return
  const member = members.find((each) => /^(title|name)$/.test(each))
  return member === undefined ? undefined : [types.includes('array') ? [member] : member]
}

/** `include_comments`, where the answer has comments. */
const optionalPart: Inference = ({ name, types, description }, { result }) => {
  const part = singular(/^(?:include|with)(.+)$/.exec(name)?.[1] ?? '')
  const holds = (value: unknown, depth: number): boolean =>
    depth < 5 &&
    typeof value === 'object' &&
    Object.entries(value ?? {})
      .slice(0, 50)
      .some(([key, inner]) => (singular(plain(key)) === part && isFilled(inner)) || holds(inner, depth + 1))
  const isFilled = (value: unknown) => (Array.isArray(value) || isObject(value)) && Object.keys(value).length > 0
  const addsDetail = /\b(full|detail\w*|expand\w*|all|addition\w*|nested|sub\w+)\b/i.test(description)
  return part && types.includes('boolean') && !addsDetail && holds(gistOf(result), 0) ? [true, false] : undefined
}

/** Most of a long text is asked for, so that the cut is likely to pass over a buffer's end or through a character. */
const excerpt: Inference = ({ name, description, types, schema }, { result }) => {
  const { text, data } = answerOf(result)
  if (data !== undefined || !types.some((type) => /integer|number/.test(type))) return
  const lines = text.trim().split('\n').length
  const isLines = /^(head|tail|maxlines)$/.test(name) && /\blines\b/i.test(`${name} ${description}`) && lines >= 20
  const isLength = /^max(length|chars|characters|bytes)$/.test(name) && !/\b(per|each)\b/i.test(description)
  const size = isLines ? Math.floor(lines * 0.7) : isLength && text.length > 600 ? (text.length >> 2) | 1 : undefined
  const fits = (count: number) =>
    schema.numbers('minimum').every((least) => count >= least) &&
    schema.numbers('maximum').every((most) => count <= most)
  return size !== undefined && fits(size) ? [size] : undefined
}

/** The contrasts that a tool offers beside this call, but for the arguments whose effect `filtersOf` can judge. */
export function contrastsOf(tool: JsonObject, args: JsonObject, result: object): Contrast[] {
  const listing = listingOf(result, { tool: String(tool.name) })
  const answered = { tool, result, items: listing?.items ?? [] }
  const isUnreadList =
    !listing &&
    /list|search|find/i.test(String(tool.name)) &&
    answerOf(result).data === undefined &&
    answerOf(result).text.split('\n').filter(Boolean).length >= 6
  // Of several lists, an argument may narrow another.
  const narrowing =
    (answered.items.length > 0 && listing?.rivals.length === 0) || isUnreadList
      ? [unheardId, unheardWord, unheardPattern, farBound, rivalStates]
      : []
  const shaping = listing?.items.length === 0 ? [] : [rivalForms, fewerMembers, optionalPart, excerpt]
  const judged = new Set(listing?.rough ? [] : filtersOf(tool, args, answered.items).map(({ name }) => name))
  const { cursor } = pagingOf(tool)
  return parametersOf(tool).flatMap((parameter) => {
    const name = parameter.path.join('.')
    if (judged.has(name) || name === cursor?.path.join('.') || doesSomethingElse.test(parameter.description)) return []
    const firstOf = (inferences: Inference[]) =>
      inferences.reduce<unknown[] | undefined>((found, infer) => found ?? infer(parameter, answered), undefined)
    const narrow = firstOf(narrowing)
    const offered = narrow ?? firstOf(shaping) ?? []
    // The first answer already stands for the value that it was given.
    const values = offered.filter((value) => value !== dig(args, ...parameter.path))
    const calls = values.map((value) => withArgument(args, parameter.path, value))
    return calls.length > 0 ? [{ name, values: offered, calls, narrows: narrow !== undefined }] : []
  })
}
