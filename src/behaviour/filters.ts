import { dig, type JsonObject } from '../json.js'
import { boundedBy, boundOf, dateFor, goesByHiddenDate, hourMs, timeOfDayAmong } from './bounds.js'
import { conditionsFor } from './conditions.js'
import { type Field, fieldCalled, fieldsOf, isAmount } from './fields.js'
import { type Criterion, matchOf, type Trial } from './matching.js'
import { singular } from './names.js'
import { descriptionOf, isFreeText, isNumeric, type Parameter, parametersOf, withArgument } from './parameters.js'
import { isAscii, splittingValues } from './splitting.js'

/** A way to narrow a tool's list, with a value that some of its items meet and others do not. */
export interface Filter extends Criterion {
  arguments: JsonObject
  /** The argument, as the schema names it. */
  name: string
}

type Inference = (parameter: Parameter, fields: Field[], about: string) => Trial[]

const soundsLikeFilter = /^$|filter|\bonly\b|match|restrict|narrow|\bwith(in)?\b|\bby\b|\bto (list|return|show|get)\b/i
export const doesSomethingElse = /\b(exclud|except|omit|boost|prefer|prioriti[sz]|highlight|sort|group|ignor|deprecat)/i
export const isThreshold = /at least|or (higher|above|lower|below)|and above|minimum|maximum|threshold|includ/i
const isSetting =
  /lang|locale|currency|format|zone|unit|version|count|size|limit|page|score|depth|context|behalf|default|output|\bas\b/i
const personName = /assignee|author|user|owner|creator|reporter|member|sender/
const dayMs = 24 * hourMs

/** `state: open | closed` goes by a member `status` that holds just those words. */
function fieldHolding(choices: unknown[], fields: Field[]): Field | undefined {
  const offered = new Set(choices.map((choice) => `${choice}`.toLowerCase()))
  const found = fields.filter(
    ({ kind, values }) =>
      (kind === 'text' || kind === 'list') && values.flat().every((value) => offered.has(`${value}`.toLowerCase())),
  )
  return found.length === 1 ? found[0] : undefined
}

/** Where an item has one value and the argument takes several, an item with either belongs in the list. */
function withTwoValues([first, second, ...rest]: Trial[]): Trial[] {
  if (!first || !second || rest.length === 0) return [first, second].filter((trial) => trial !== undefined)
  const sent = [first.sent, second.sent].flat()
  return [
    { ...first, sent, alternative: second.value, others: first.others?.filter((other) => !sent.includes(other)) },
    first,
  ]
}

/** `days: 3` says how many to give, and is no filter on a member `day`. */
const saysHowMany = (parameter: Parameter) =>
  isNumeric(parameter) &&
  !parameter.types.includes('array') &&
  (singular(parameter.name) !== parameter.name || /number of|how many/i.test(parameter.description))

const equality: Inference = (parameter, fields) => {
  const { name, description, offered: choices, types, schema, required } = parameter
  if (saysHowMany(parameter)) return []
  const word = singular(name.replace(/^filter(by)?|filter$/g, ''))
  const spellings = [word, `is${word}`, ...['name', 'login', 'username', 'key', 'slug'].map((part) => word + part)]
  const field =
    spellings.flatMap((spelling) => fields.filter((each) => singular(each.name) === spelling))[0] ??
    (choices && /^(status|state|type|kind|category|)$/.test(word) ? fieldHolding(choices, fields) : undefined)
  const isFlag = types.includes('boolean')
  if (!field || field.kind === 'date' || /^(id|path|url|uri|text)$/.test(word) || doesSomethingElse.test(description))
    return []
  // An optional argument that is named like a member is a filter even if it does not say so.
  const isSure = choices !== undefined || soundsLikeFilter.test(description)
  const isShaped =
    schema.all('pattern').length > 0 || schema.strings('format').some((format) => !/uuid|int/.test(format))
  if ((!isSure && (required || isSetting.test(`${word} ${description}`))) || (!choices && isShaped)) return []
  const isRanked = /level|severity|priority/.test(word) || isThreshold.test(description)
  const takesOtherSpelling =
    !word.endsWith('id') && (personName.test(word) || /\b(ids?|slug|key|code|login|e-?mail)\b/i.test(description))
  const fits = (value: unknown) =>
    types.includes('array') ||
    types.includes(Number.isInteger(value) && types.includes('integer') ? 'integer' : typeof value)
  const trials = splittingValues(field).flatMap((value) => {
    const spelled = isAmount(value) ? [value, `${value}`, Number(value)] : [value]
    const sent = choices
      ? choices.find((choice) => `${choice}`.toLowerCase() === `${value}`.toLowerCase())
      : spelled.find(fits)
    if (sent === undefined || (isRanked && /^(trace|debug|verbose|info|low|\d+)$/i.test(`${value}`))) return []
    // `archived: true` may add the archived items, and `unread: false` may turn the filter off.
    if (
      isFlag &&
      (/includ/i.test(description) ||
        (value === false && /\bonly\b|if true/i.test(description) && !/false/i.test(description)))
    )
      return []
    return [
      {
        sent: types.includes('array') ? [sent] : sent,
        test: 'equals' as const,
        fields: [field.path],
        value,
        others: isRanked ? undefined : isFlag ? [!value] : choices?.filter((choice) => choice !== sent),
        keepsAll: choices !== undefined || (isSure && !takesOtherSpelling),
      },
    ]
  })
  return types.includes('array') && field.kind !== 'list' ? withTwoValues(trials) : trials
}

/** Where no flag is named so, the word may be an item's state. */
function switchByWord(verb: string, word: string, fields: Field[]): Trial[] {
  const sent = !/include|show/.test(verb)
  return fields
    .filter(({ name }) => /^(status|state|badges)$/.test(name))
    .flatMap((field) =>
      splittingValues(field)
        .filter((value) => `${value}`.toLowerCase() === word)
        .map((value) => ({
          sent,
          test: verb === 'only' ? 'equals' : 'lacks',
          fields: [field.path],
          value,
          keepsAll: false,
        })),
    )
}

/** `include_archived: false`, `exclude_drafts: true` and `unread_only: true`. */
const switchOver: Inference = ({ name, types }, fields) => {
  const [, verb = 'only', noun = '', alone = ''] = /^(include|show|exclude|hide|only)(.+)$|^(.+)only$/.exec(name) ?? []
  const word = singular(noun || alone)
  const flagFor = (state: string) =>
    fields.find((each) => each.kind === 'boolean' && [state, `is${state}`].includes(singular(each.name)))
  const field = flagFor(word) ?? flagFor(word.replace(/^(un|in)/, ''))
  if (!types.includes('boolean')) return []
  if (!field) return switchByWord(verb, word, fields)
  if (new Set(field.values).size < 2) return []
  const value = (verb === 'only') === (field === flagFor(word))
  return [
    { sent: !/include|show/.test(verb), test: 'equals', fields: [field.path], value, others: [!value], keepsAll: true },
  ]
}

const range: Inference = (parameter, fields, about) => {
  const { description } = parameter
  const [rest, test] = [boundedBy(parameter), boundOf(parameter)]
  if (!test || doesSomethingElse.test(description) || parameter.choices) return []
  const named = fieldCalled(rest, fields)
  const inclusive = /(?<!not |non-)inclusive|on or (before|after)|at (least|most)|[<>]=/i.test(description)
  const middleOf = ({ values }: Field, rank: (value: unknown) => number) => {
    const sorted = [...new Set(values.filter((value) => value !== null && value !== undefined))].sort(
      (a, b) => rank(a) - rank(b),
    )
    return sorted.length > 2 ? sorted[sorted.length >> 1] : undefined
  }
  if (isNumeric(parameter) && (named?.kind === 'number' || !/unix|epoch/i.test(description))) {
    // A score or a length is often worked out for each request, or cut and not filtered.
    const value =
      named?.kind === 'number' && !/score|length|depth|size|count/.test(rest) ? middleOf(named, Number) : undefined
    return named && value !== undefined
      ? [{ sent: Number(value), test, fields: [named.path], value, margin: 0, inclusive, keepsAll: true }]
      : []
  }
  const dates = fields.filter(({ kind }) => kind === 'date')
  const meant = named?.kind === 'date' ? [named] : dates
  const exact = timeOfDayAmong(meant, parameter, about)
  const middle = exact ?? (meant[0] && middleOf(meant[0], (value) => Date.parse(`${value}`)))
  const sent = middle === undefined ? undefined : dateFor(parameter, new Date(String(middle)).toISOString())
  if (sent === undefined || goesByHiddenDate(parameter, meant)) return []
  // Time zones blur a bound, and the other end of a range may have a default that moves with it.
  return [
    {
      sent,
      test,
      fields: meant.map((field) => field.path),
      value: typeof sent === 'string' ? sent : middle,
      margin: /^\d{4}-..-..$/.test(`${sent}`) ? 2 * dayMs : exact ? hourMs : dayMs,
      inclusive,
      keepsAll: !/default/i.test(about),
    },
  ]
}

export const isSearch = (parameter: Parameter) =>
  isFreeText(parameter) &&
  /^(q|query|filter|search(term|text|query|string)?|keywords?|term|(name|title)(contains|filter|pattern))$/.test(
    parameter.name,
  )

export const ranksByMeaning = (about: string) => /semantic|similar|vector|embedding/i.test(about)
export const hasQueryLanguage = (about: string) =>
  /\b\w{0,4}ql\b|odata| eq |syntax|regex|glob|expression|(?<!natural.)language|encoded|[=:]\S/i.test(about)

/** Nothing in these words suggests a loose match, or a language of queries. */
export const isLiteral = (about: string) =>
  !ranksByMeaning(about) && !hasQueryLanguage(about) && !/fuzzy|relevan|natural.language/i.test(about)

export const titleAmong = (fields: Field[]): Field | undefined =>
  ['title', 'name', 'summary', 'subject'].flatMap((name) =>
    fields.filter((each) => each.name === name && each.kind === 'text'),
  )[0]

const search: Inference = (parameter, fields, about) => {
  const field = titleAmong(fields)
  if (!isSearch(parameter) || !isLiteral(about) || !field) return []
  const searched = [parameter.path.join(' '), parameter.description, ...about.split(/\b(?:by|in|against)\b/).slice(1)]
  const keepsAll =
    searched
      .flatMap((text) => text.toLowerCase().split(/[^a-z]+/))
      .map(singular)
      .includes(field.name) && !/prefix|start|exact/i.test(about)
  const words = field.values.map((text) => [
    ...new Set(
      String(text)
        .split(/\s+/)
        .filter((word) => /^\p{L}{4,}$/u.test(word)),
    ),
  ])
  const [value] = [...splittingValues({ ...field, values: words }), ...splittingValues(field)]
  if (value === undefined) return []
  const ignoresCase = /case.insensitiv|ignor\w+ case|regardless of case/i.test(about) && isAscii(value)
  const spellings = ignoresCase ? [value, String(value).toUpperCase()] : [value]
  return spellings.map((sent) => ({ sent, test: 'mentions', fields: [field.path], value, keepsAll }))
}

/** The filters that a tool offers and whose effect its items would show, each argument once before any comes twice. */
export function filtersOf(tool: JsonObject, args: JsonObject, items: unknown[]): Filter[] {
  const fields = fieldsOf(items)
  const parameters = parametersOf(tool)
  const conditions: Inference = (parameter) => conditionsFor(parameter, fields, tool)
  const trials = parameters.map((parameter) => {
    const partners = parameters.filter(
      (other) =>
        other === parameter || other.schema.strings('format').length > 0 || /date|time|since|until/.test(other.name),
    )
    const about = [descriptionOf(tool), ...partners.map(({ description }) => description)].join(' ')
    const found = [equality, switchOver, range, conditions, search]
      .map((infer) => infer(parameter, fields, about))
      .find((all) => all.length > 0)
    return (found ?? []).map(({ sent, ...criterion }) => ({
      ...criterion,
      name: parameter.path.join('.'),
      arguments: withArgument(args, parameter.path, sent),
    }))
  })
  return [0, 1].flatMap((round) => trials.flatMap((ofOne) => ofOne[round] ?? []))
}

const rivalry =
  /\b(overrid\w+|preced\w+|ignored|instead|exclusive|cannot be (used|combined)|either|any of the filters)\b/i

/** Two filters that each keep some item which the other rules out, and the arguments that ask for both. */
export function filterPairOf(tool: JsonObject, filters: Filter[], items: unknown[]) {
  const parameters = parametersOf(tool)
  if (rivalry.test([descriptionOf(tool), ...parameters.map(({ description }) => description)].join(' ')))
    return undefined
  const differs = (kept: Filter, other: Filter) =>
    items.some((item) => matchOf(kept, item) === 'yes' && /no|unlikely/.test(matchOf(other, item)))
  const [pair] = filters.flatMap((first, i) =>
    filters
      .slice(i + 1)
      .filter((second) => `${first.fields}` !== `${second.fields}` && differs(first, second) && differs(second, first))
      .map((second) => ({ first, second })),
  )
  const path = parameters.find((each) => each.path.join('.') === pair?.second.name)?.path
  if (!pair || !path) return undefined
  const both = withArgument(pair.first.arguments, path, dig(pair.second.arguments, ...path))
  return { filters: [pair.first, pair.second], arguments: both }
}
