import { namesRealHost } from '../generate/strings.js'
import { dig, type JsonObject } from '../json.js'
import { escapeRegExp } from '../text.js'
import { fieldsOf } from './fields.js'
import { isLiteral, ranksByMeaning, titleAmong } from './filters.js'
import { itemsOf, type Source } from './lookups.js'
import { descriptionOf, withArgument } from './parameters.js'
import { topicOf } from './roles.js'
import { plainSearchOf } from './unusual-text.js'

// Searches for words of titles that were seen, where the tool's own answers show what it ought to find.

const titlesOf = (items: unknown[]) =>
  (titleAmong(fieldsOf(items))?.values ?? []).filter((title) => typeof title === 'string')
const termsOf = (title: string) => title.slice(0, 200).split(/[\s,;:()]+/)

export interface PunctuatedSearch {
  term: string
  arguments: JsonObject
  /** The arguments with a space for each mark. */
  spaced: JsonObject
}

const compound = /^(?=.*\p{L})[\p{L}\p{N}]{1,20}(?:[-_.'][\p{L}\p{N}]{1,20}){1,2}$/u

/** Searches for two terms of listed titles, each with another mark inside: `on-call`, `v2.1`, `O'Neil`. */
export function punctuatedSearches(tool: JsonObject, args: JsonObject, sources: Source[]): PunctuatedSearch[] {
  const query = plainSearchOf(tool)
  if (!query || ranksByMeaning(`${descriptionOf(tool)} ${query.description}`)) return []
  const terms = sources
    .filter((source) => [topicOf(source.tool), ''].includes(topicOf(tool)))
    .flatMap((source) => titlesOf(itemsOf(source)).flatMap(termsOf))
    .filter((term) => compound.test(term) && !namesRealHost(term))
  const oneOfEach = [..."-'._"].flatMap((mark) => terms.find((term) => term.includes(mark)) ?? [])
  return [...new Set(oneOfEach)].slice(0, 2).map((term) => ({
    term,
    arguments: withArgument(args, query.path, term),
    spaced: withArgument(args, query.path, term.replace(/[-_.']/g, ' ')),
  }))
}

export interface NarrowerSearch {
  arguments: JsonObject
  /** The member with an item's title, and a pattern for the titles that the wide search should have found. */
  field: string[]
  pattern: string
}

/** For a search that may have been cut: searches for words of its own titles, which can bring the rest to light. */
export function narrowerSearches(tool: JsonObject, args: JsonObject, items: unknown[]): NarrowerSearch[] {
  const [query, field] = [plainSearchOf(tool), titleAmong(fieldsOf(items))]
  const sent = query && dig(args, ...query.path)
  const about = `${descriptionOf(tool)} ${query?.description}`
  if (!query || !field || typeof sent !== 'string' || !isLiteral(about) || /\b(top|best|suggest\w*)\b/i.test(about))
    return []
  const titles = titlesOf(items)
  const textFields = fieldsOf(items).filter(({ kind }) => kind === 'text')
  const texts = items.map((_, i) => textFields.map(({ values }) => String(values[i] ?? '').slice(0, 1000)))
  const text = sent === '*' ? '' : escapeRegExp(sent)
  // The strictest way of matching that explains every item which came.
  const pattern = [`^${text}`, `(^|\\s)${text}(\\s|$)`, `(^|\\s)${text}`, text]
    .flatMap((source) => [
      { source, flags: '' },
      { source, flags: 'i' },
    ])
    .find(({ source, flags }) => texts.every((ofItem) => ofItem.some((value) => new RegExp(source, flags).test(value))))
  if (!pattern) return []
  const wordsIn = (title = '') => termsOf(title).filter((word) => /^\p{L}{3,30}$/u.test(word) && word !== sent)
  // A cut by name parts the titles that start as the last does. Any cut parts those that share a later word.
  const words = [wordsIn(titles.at(-1))[0], wordsIn(titles[0]).at(-1)].filter((word) => word !== undefined)
  return [...new Set(words)].map((word) => ({
    arguments: withArgument(args, query.path, word),
    field: field.path,
    pattern: (pattern.flags && '(?i)') + pattern.source,
  }))
}
