import { isIdentifier } from '../generate/identifiers.js'
import { isObject, type JsonObject } from '../json.js'
import { answerOf } from './answer.js'
import { namedItemsIn } from './clues.js'
import { fieldsOf } from './fields.js'
import { isLiteral, isSearch, titleAmong } from './filters.js'
import { listingOf } from './listing.js'
import { plain, singular, wordsOf } from './names.js'
import { pagingOf } from './paging.js'
import { descriptionOf, isNumeric, type Parameter, parametersOf } from './parameters.js'
import { nounsOf, topicOf } from './roles.js'
import { isHarmless } from './splitting.js'

// How one tool is asked for what another has listed.

/** A call that was answered. */
export interface Source {
  tool: JsonObject
  arguments: JsonObject
  result: object
}

export interface Lookup {
  arguments: JsonObject
  /** The item's member that names it, and its value. */
  member: string
  value: unknown
  /** The tools are about one kind of record, so the item must be found. */
  sure: boolean
  /** The words for the part of the record that the tool gets, which an item may lack: `recipe` of a pattern. */
  part: string[]
  /** The last word for the records. */
  noun: string
}

const keyWord = /^(id|uuid|key|slug|number|name|path|sku|code)$/
const requiredBy = (tool: JsonObject) =>
  parametersOf(tool).filter(({ required, path }) => required && path.length === 1)

export function itemsOf({ tool, result }: Source): JsonObject[] {
  if (answerOf(result).data === undefined) return namedItemsIn(result)
  return listingOf(result, { tool: String(tool.name) })?.items.filter(isObject) ?? []
}

/** The member of an item that an argument stands for: `note_id` is a note's `id`. */
function memberFor({ path, name }: Parameter, item: JsonObject, nouns: string[]): string | undefined {
  const words = wordsOf(path[0] ?? '').map(singular)
  const [word = '', owner] = [words.at(-1), words.at(-2)]
  const isOwn = keyWord.test(word) && (owner === undefined || nouns.includes(owner) || word === 'path')
  const names = Object.keys(item)
  const exact = keyWord.test(word) || name.endsWith('id') ? names.find((each) => plain(each) === name) : undefined
  return exact ?? (isOwn ? names.find((each) => plain(each) === word) : undefined)
}

const heldHere = /\b(downloaded|cached|installed|loaded|indexed|imported|subscribed|running|active|published)\b/gi
const keptHere = /\b(stored|saved|local)(?:ly)?\b/gi

/** The tool reads only those records that were fetched or kept, while the source may show others too. */
function readsFewer(tool: JsonObject, source: JsonObject): boolean {
  const nameOf = (each: JsonObject) => wordsOf(String(each.name)).join(' ')
  const [summary] = descriptionOf(tool).split(/\.\s|\n/)
  const own = [nameOf(tool), summary, ...requiredBy(tool).map((each) => each.description)].join(' ')
  const other = `${nameOf(source)} ${descriptionOf(source)}`.toLowerCase()
  const looksAfar = /\b(search|find|browse|discover|available|remote|registry|catalog)/.test(other)
  const words = [...own.matchAll(heldHere), ...(looksAfar ? own.matchAll(keptHere) : [])]
  return words.some(([, word = '']) => !other.includes(word.toLowerCase()))
}

/** What the tool's name adds to the source's kind of record, if it starts with that. */
function partOf(tool: JsonObject, source: JsonObject): string[] | undefined {
  const [own, listed] = [topicOf(tool), topicOf(source)]
  if (own === listed) return []
  return own.startsWith(`${listed} `) ? own.slice(listed.length + 1).split(' ') : undefined
}

/** A getter that takes one of several keys requires none of them. */
function keysOf(tool: JsonObject, item: JsonObject, nouns: string[]): Parameter[] {
  const required = requiredBy(tool)
  const gets = wordsOf(String(tool.name)).some((word) => /^(get|describe|show|read)$/.test(word))
  if (required.length > 0 || !gets || pagingOf(tool).limit || String(tool.name).endsWith('s')) return required
  return parametersOf(tool)
    .filter((each) => each.path.length === 1 && !/filter/i.test(each.description) && memberFor(each, item, nouns))
    .slice(0, 1)
}

/** The arguments that name an item of the source to a tool. They hold only the keys that could be filled. */
export function lookupOf(source: Source, item: JsonObject, tool: JsonObject): Lookup | undefined {
  const nouns = nounsOf(source.tool)
  const args: JsonObject = {}
  let own: Omit<Lookup, 'arguments'> | undefined
  for (const parameter of keysOf(tool, item, nouns)) {
    const [field = ''] = parameter.path
    const member = memberFor(parameter, item, nouns)
    const held = member === undefined ? undefined : item[member]
    // A table may write an id as "#12".
    const value = typeof held === 'string' ? held.replace(/^#(?=\d+$)/, '') : held
    if (member === undefined || !isIdentifier(value, parameter.name)) {
      if (Object.hasOwn(source.arguments, field) && member === undefined) args[field] = source.arguments[field]
      continue
    }
    const sent = isNumeric(parameter) && /^\d{1,15}$/.test(`${value}`) ? Number(value) : `${value}`
    if (typeof sent === 'string' && !parameter.types.includes('string')) continue
    args[field] = parameter.types.includes('string') && typeof value === 'string' ? value : sent
    const meansAnother = Object.keys(item).some(
      (other) => other !== member && keyWord.test(other) && wordsOf(parameter.description).includes(other),
    )
    // A word that merely opens a line, or a path, may not be the whole of what the tool wants.
    const isGuess = /path$/.test(parameter.name) || (typeof item.text === 'string' && member === 'name')
    const part = partOf(tool, source.tool)
    const sure = part !== undefined && !meansAnother && !isGuess && !readsFewer(tool, source.tool)
    own = { member, value, sure, part: part ?? [], noun: topicOf(source.tool).split(' ').at(-1) ?? '' }
  }
  return own && { ...own, arguments: args }
}

export const isComplete = (tool: JsonObject, args: JsonObject) =>
  requiredBy(tool).every(({ path: [field = ''] }) => Object.hasOwn(args, field))

/** Items with gaps or unusual characters are the likeliest to trip a tool. */
function oddityOf(item: JsonObject): number {
  const filled = Object.values(item).filter((value) => value !== null && value !== '').length
  return Number(/[^ -~]/.test(JSON.stringify(item))) - filled
}

/** A list may show what was put away, which a getter need not find. */
const isGone = (item: JsonObject) =>
  Object.entries(item).some(([name, value]) =>
    /^(is)?(deleted|archived|trashed|removed|expired)(at)?$/.test(
      plain(/^(status|state)$/.test(name) ? String(value) : value ? name : ''),
    ),
  )

/** By result, since every tool is offered the same sources. */
const samples = new WeakMap<object, JsonObject[]>()

/** The oddest item, and those at the ends and in the middle. */
function samplesOf(source: Source): JsonObject[] {
  const known = samples.get(source.result)
  if (known) return known
  const items = itemsOf(source).filter((item) => !isGone(item))
  const oddities = items.map(oddityOf)
  const oddest = oddities.indexOf(oddities.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY))
  const picked = [...new Set([oddest, items.length - 1, 0, items.length >> 1])].map((i) => items[i]).filter(isObject)
  samples.set(source.result, picked)
  return picked
}

/** Calls of a tool for some items of the source that suits it best. */
export function lookupsOf(tool: JsonObject, sources: Source[]): (Lookup & { source: string })[] {
  const offers = sources
    .filter((source) => source.tool.name !== tool.name)
    .map((source) =>
      samplesOf(source)
        .flatMap((item) => lookupOf(source, item, tool) ?? [])
        .filter((lookup) => isComplete(tool, lookup.arguments))
        .map((lookup) => ({ ...lookup, source: String(source.tool.name) })),
    )
  const sure = offers.filter(([first]) => first?.sure)
  // A search may reach further than the store that a list and a getter share.
  const rankOf = ([first]: (typeof offers)[number]) =>
    (first?.part.length ?? 0) * 2 + Number(!/list/i.test(first?.source ?? ''))
  const [best] = sure.sort((a, b) => rankOf(a) - rankOf(b))
  return best ?? offers.find(([first]) => plain(first?.member ?? '') === 'path') ?? []
}

export interface Search {
  arguments: JsonObject
  text: string
  /** It has a hyphen, a dot or a letter beyond ASCII. */
  unusual: boolean
  /** The tool says that it searches the member that the text is from. */
  promised: boolean
  source: string
}

/** Searches for words of the titles that a tool about the same records has listed. */
export function searchesOf(tool: JsonObject, sources: Source[]): Search[] {
  const query = parametersOf(tool).find((each) => each.required && each.path.length === 1 && isSearch(each))
  const about = `${descriptionOf(tool)} ${query?.description}`
  if (!query || !isLiteral(about) || /\b(web|internet|online|registry|exact\w*)\b/i.test(about)) return []
  const isKin = (other: JsonObject) => other.name !== tool.name && [topicOf(other), ''].includes(topicOf(tool))
  const offers = sources
    .filter((source) => isKin(source.tool))
    .map((source) => {
      const field = titleAmong(fieldsOf(itemsOf(source)))
      const shared = requiredBy(tool).flatMap(({ path: [name = ''] }) =>
        Object.hasOwn(source.arguments, name) ? [[name, source.arguments[name]]] : [],
      )
      const argumentsFor = (text: string) => ({ ...Object.fromEntries(shared), [query.path.join()]: text })
      // A search that names no kind of record is hardly one of the names of projects or folders.
      const isSearched = field && (topicOf(tool) !== '' || field.name === 'title')
      if (!isSearched || !isComplete(tool, argumentsFor(''))) return []
      const titles = field.values.filter((title) => typeof title === 'string')
      const words = titles.flatMap((title) => title.split(/\s+/)).filter(isHarmless)
      const openers = titles.map((title) => title.split(/\s+/)[0] ?? '').filter((word) => /^[a-z]{4,20}$/i.test(word))
      const longest = words.filter((word) => /^[a-z]{5,20}$/i.test(word)).sort((a, b) => b.length - a.length)
      const usual = [...new Set([...openers.slice(0, 1), ...longest])].slice(0, 2)
      const odd = [/^\p{L}+[-.]\p{L}+$/u, /^(?=.*[^ -~])\p{L}{3,}$/u].flatMap(
        (shape) => words.find((word) => shape.test(word)) ?? [],
      )
      const promised = wordsOf(about).map(singular).includes(field.name) && !/prefix|start/i.test(about)
      return [...usual, ...(promised && usual.length > 0 ? odd : [])].map((text) => ({
        arguments: argumentsFor(text),
        text,
        unusual: odd.includes(text),
        promised,
        source: String(source.tool.name),
      }))
    })
  return offers.find((searches) => searches.length > 1) ?? []
}
