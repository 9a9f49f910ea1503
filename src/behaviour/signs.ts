import { isObject, member } from '../json.js'
import { isAmount, memberNamesOf } from './fields.js'
import { anyOf, plain, singular } from './names.js'

/** What a result says about the items that it does not hold. */
export interface Signs {
  /** The cursor, offset or number of the next page. */
  next?: string | number
  /** Its flag for further items, if it has one. */
  more?: boolean
  /** The exact number of all items, if it states one. */
  total?: number
  /** That number is called a total of results or matches, where a bare `total` may just count the items beside it. */
  namesTotal: boolean
  /** In some way, it tells a reader that it may not be everything. */
  hintsAtMore: boolean
  /** It says that it is the last page, or has nothing that could be a cursor. */
  isLast: boolean
}

type Member = [name: string, value: unknown]

const nextNames = [
  /^next(page)?(cursor|token|marker|offset|start\w*|after|key|continuationtoken)?$/,
  /^(end|after|page|pagination)?cursor$|^continuation|^(page|pagination)token$|^after$|^scrollid$|^bookmark$/,
]
const moreName = /^(has(more|next)\w*|more(results)?(available)?|(is|was)?truncated)$/
const totalName =
  /^total(count|items|results|records|rows|size|matches|hits|elements|entries|available|found|matching)?$|^numfound$/
const cutWords =
  /\b(more|truncat\w+|omitted|capp?(ed)?|limit(ed)?|first|top|next|page|partial|incomplete|max(imum)?|showing)\b|\.\.\.|…/i
const cutName = /more|truncat|omitted|capped|limit|next|cursor|partial|incomplete|pagesize|perpage|^max|warning/
const cursorInText =
  /(?:cursor|(?:page|next|continuation)[ _]?token)[*"'`]{0,3}(?: ?[:=] ?[*"'` ]{0,4}| ["'`])([\w+/=.:-]{0,999}[\w=])/i
const flagInText =
  /\bhas[ _]?(?:more|next(?:[ _]?page)?)\W{1,6}(true|yes|false|no)\b|\b(no )?more \w+ (?:are )?available/i
const totalInText = anyOf(
  /\bfound (\d{1,9}) [^\n]{0,80}?\bshowing (?:the )?(?:first |top )?\d{1,9}\b(?![\d –-]* of)/,
  new RegExp(
    /(?:\b(?:showing|found|results?|items?):? \(?|^\W{0,6}\w{1,30}s \()/.source +
      /[\d –-]{1,15}(?:to \d{1,9} )?(?:\w{1,20} )?(?:out )?of (\d{1,9})\b(?! pages|\+|,\d)/.source,
  ),
  /\btotal(?: results| count| matches| items)?\**:\** (\d{1,9})\b(?![.,]\d| pages)/,
  /(?<![\d.,$])(\d{1,9}) total\b(?! [a-z])/,
)

function membersOf(value: unknown, levels = 3): Member[] {
  if (!isObject(value) || levels === 0) return []
  return Object.entries(value).flatMap(([name, inner]): Member[] =>
    isObject(inner) ? membersOf(inner, levels - 1) : Array.isArray(inner) ? [] : [[plain(name), inner]],
  )
}

/** Some results spell out the whole call for the next page: `{pagination: {next_call: {params: {cursor}}}}`. */
function cursorsOfNextCall(value: unknown, levels = 3): unknown[] {
  if (!isObject(value) || levels === 0) return []
  const isCursor = ([name]: Member) => nextNames.some((pattern) => pattern.test(name))
  return Object.entries(value).flatMap(([name, inner]) =>
    /^(next|continu)/i.test(name)
      ? membersOf(inner)
          .filter(isCursor)
          .map(([, cursor]) => cursor)
      : cursorsOfNextCall(inner, levels - 1),
  )
}

/** A table has no place for a cursor but a column, which only its last row fills. */
function cursorOfLastRow(items: unknown[]): unknown {
  const column = memberNamesOf(items).find((name) => /^(next)?cursor$/.test(plain(name)))
  const cells = column === undefined ? [] : items.map((item) => member(item, column))
  return cells.slice(0, -1).some(Boolean) ? undefined : cells.at(-1)
}

/** A bare `total` may be a sum of money. */
function isSumOfSomeMember(total: number, items: unknown[]): boolean {
  const sumOf = (name: string) => items.reduce((sum: number, item) => sum + Number(member(item, name)), 0)
  return total !== items.length && memberNamesOf(items).some((name) => sumOf(name) === total)
}

function totalOf(members: Member[], prose: string, items: unknown[], nouns: string[]): number | undefined {
  const isVague = ([name, value]: Member) => /estimat|approx|filtered|matched/.test(name) || value === 'gte'
  if (members.some(isVague) || /\b(about|approx\w*|estimat\w+)\b|~/i.test(prose)) return undefined
  const isTotal = (name: string) =>
    totalName.test(name) || nouns.includes(singular(/^total(.+?)(?:available|found|count)?$/.exec(name)?.[1] ?? '-'))
  const labelled = [...prose.matchAll(/\b(total[ _]?[a-z]{1,20})\**:\** (\d{1,9})(?![.,]?\d)/gi)]
  const totals = [...members, ...labelled.map(([, name = '', value]): Member => [plain(name), value])]
    .filter(([name]) => isTotal(name))
    .map(([, value]) => (isAmount(value) ? Number(value) : value))
  const [total = Number(totalInText.exec(prose)?.slice(1).join(''))] = totals
  const isCount = typeof total === 'number' && Number.isInteger(total) && total >= 0
  return isCount && new Set(totals).size <= 1 && !isSumOfSomeMember(total, items) ? total : undefined
}

/** Each statement of whether there are further items. */
function flagsIn(members: Member[], prose: string): Member[] {
  const [said, word = '', denial] = flagInText.exec(prose) ?? []
  const flags = members.filter(([, value]) => typeof value === 'boolean')
  return [
    ...flags.filter(([name]) => moreName.test(name)),
    ...flags
      .filter(([name]) => /^(islast(page)?|lastpage)$/.test(name))
      .map(([name, isLast]): Member => [name, !isLast]),
    ...(said ? [['text', !denial && !/false|no/i.test(word)] satisfies Member] : []),
  ]
}

export function signsOf(data: unknown, text: string, items: unknown[], nouns: string[]): Signs {
  const members = membersOf(data)
  const prose = text.length > 4000 ? text.slice(0, 2000) + text.slice(-2000) : text
  const named = (pattern: RegExp) => members.filter(([name]) => pattern.test(name)).map(([, value]) => value)
  const offered = nextNames.map(named).find((values) => values.length > 0) ?? [
    ...cursorsOfNextCall(data),
    cursorOfLastRow(items),
    cursorInText.exec(prose)?.[1],
  ]
  const next = offered.find((value): value is string | number =>
    typeof value === 'string' ? !/^(|null|none|https?:.*)$/i.test(value) : typeof value === 'number' && value > 0,
  )
  const flags = flagsIn(members, prose)
  // A page that was not truncated may still have a successor.
  const more =
    flags.some(([, flag]) => flag) || (flags.some(([name]) => !name.endsWith('truncated')) ? false : undefined)
  const numbers = [...members.map(([, value]) => value), ...(prose.match(/\d{1,9}/g) ?? []).map(Number)]
  const notes = [prose, ...named(/note|message|hint|summary|info|status/)].join(' ')
  const hintsAtMore =
    more === true ||
    next !== undefined ||
    cutWords.test(notes) ||
    members.some(
      ([name, value]) => cutName.test(name) && value && (typeof value !== 'number' || value === items.length),
    ) ||
    (members.length > 0 ? named(/total|count|found|size/) : numbers).some((value) => Number(value) > items.length) ||
    named(/pages|lastpage/).some((value) => Number(value) > 1)
  const mayBeCursor = ([, value]: Member) =>
    typeof value === 'string' ? /^\S+$/.test(value) : typeof value === 'number' && value !== items.length
  const hasNoCursor = data === undefined ? cursorOfLastRow(items) === '' : !membersOf(data, 6).some(mayBeCursor)
  const isLast = more === false || (!hintsAtMore && !/\w/.test(prose) && hasNoCursor)
  const namesTotal = [...members.map(([name]) => name), ...(prose.match(/\btotal[ _]\w+/gi) ?? []).map(plain)].some(
    (name) => /^total(results|matches|matching|hits|available|count)$/.test(name),
  )
  return { next, more, total: totalOf(members, prose, items, nouns), namesTotal, hintsAtMore, isLast }
}
