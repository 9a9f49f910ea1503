import { canonicalJson, dig, isObject, listOf, member } from '../json.js'
import { type Answer, answerOf } from './answer.js'
import { memberNamesOf } from './fields.js'
import { anyGroup, aroundGroups, groupedPath, groupsAt, holdsCountedLists } from './groups.js'
import { plain, singular, wordsOf } from './names.js'
import { type Signs, signsOf } from './signs.js'
import { textListOf } from './text-lists.js'

/** Where a result keeps its list, so that later results of the tool are read in the same way. */
export interface Layout {
  /** `json`, `records`, or a form of text. */
  form: string
  /** Where the list is in JSON, with `*` for the names of its groups; in a text, what its items were told apart by. */
  path: string[]
  /** The member that tells items apart. */
  key?: string
  /** The words for its items. */
  nouns: string[]
}

export interface Listing extends Signs {
  layout: Layout
  items: unknown[]
  /** What tells each item from the others. */
  keys: unknown[]
  /** Its count may be a little off, and its items may not be whole. */
  rough: boolean
  /** The sizes of the result's other lists that an argument might be about. */
  rivals: number[]
  /** The sizes of the groups that its items are spread over, if they are. */
  groups: number[]
}

export interface Clues {
  /** Its words hint at which of several lists is meant. */
  tool?: string
  items?: string
  key?: string
  /** An earlier listing of the same tool. */
  like?: Pick<Listing, 'layout' | 'items' | 'keys'>
}

interface Found extends Pick<Listing, 'items' | 'rough' | 'rivals'>, Pick<Layout, 'form' | 'path'> {
  prose: string
  groups?: number[]
}

const deepest = 4
const usualName = /^(items|results?|data|rows|records|entries|hits|matches|values?|list|edges|nodes|documents|objects)$/
const sideName =
  /^(columns?|fields?|headers?|errors?|warnings?|facets?|tags|labels|links|suggestions|hints|notes|filters?|sort|schema|types|aggregations|buckets|terms|keywords|nextsteps|nextactions|tips|help|\w*reasons|didyoumean|available\w*|included?|scopes|permissions)$/
const keyNames = ['id', 'uuid', 'key', 'sha', 'slug', 'path', 'uri', 'url', 'number', 'name', 'title', 'hash', 'text']
/** These change with an item's place in a result. */
const positional = /^(|no|rank|position|index|row|rownum|rownumber|cursor|score|relevance)$/

function listsIn(value: unknown, path: string[] = []): { path: string[]; items: unknown[] }[] {
  if (Array.isArray(value)) return [{ path, items: value }]
  if (!isObject(value) || path.length >= deepest) return []
  return Object.entries(value).flatMap(([key, inner]) => listsIn(inner, [...path, key]))
}

/** Rows that are lists, as records under the names of the columns beside them. */
function withColumns(rows: unknown[], holder: unknown): unknown[] {
  const columns = ['columns', 'headers', 'fields'].map((name) => member(holder, name)).find(Array.isArray)
  const names = columns?.map((column) => String(member(column, 'name') ?? column))
  if (!names || !rows.every((row) => Array.isArray(row) && row.length === names.length)) return rows
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, listOf(row)[i]])))
}

/** The text that may hold a list: beside data that holds none, or inside it as some command's output. */
function writtenIn({ data, text, prose }: Answer): string {
  if (data === undefined) return text
  const inside = ['result', 'results', 'output', 'stdout', 'data'].map((name) => member(data, name))
  return inside.find((value) => typeof value === 'string') ?? prose
}

const sizesOf = (lists: unknown[][]) => lists.map(({ length }) => length)

function inGroups({ data, prose }: Answer, path: string[], lists: unknown[][], like: Clues['like']): Found | undefined {
  const key = like?.layout.key
  const groups = groupsAt(data, path)
    .map(({ items }) => items)
    .filter((items) => key === undefined || items.every((item) => key in item))
  if (groups.length === 0) return undefined
  const items = groups.flat()
  // An item may be in several groups, and a limit may count it once.
  const rough = keyNameOf(items) === undefined
  const rivals = sizesOf(lists.filter((list) => !groups.some((group) => group === list)))
  return { form: 'json', path, items, rough, rivals, prose, groups: sizesOf(groups) }
}

function inData(answer: Answer, { tool = '', items: given, like }: Clues): Found | undefined {
  const { data, prose } = answer
  const nouns = wordsOf(tool).map(singular)
  const scored = listsIn(data).map((list) => {
    const name = list.path.at(-1) ?? 'items'
    const isNamed = wordsOf(name).some((word) => nouns.includes(singular(word)))
    const byName = isNamed ? 4 : usualName.test(plain(name)) ? 3 : sideName.test(plain(name)) ? -9 : 0
    return { ...list, byName, score: byName + (isObject(list.items[0]) ? 2 : 0) }
  })
  const candidates = scored.filter(({ score }) => score >= 0)
  const [best] = candidates.toSorted((a, b) => b.score - a.score || b.items.length - a.items.length)
  const path = like?.layout.path ?? given?.split('.').filter(Boolean) ?? best?.path
  if (!path) return undefined
  const items = dig(data, ...path)
  const grouped = path.includes(anyGroup) ? path : given === undefined ? groupedPath(data, path) : undefined
  // A list that is named as the answer is no group among those beside it, as `items` beside `pinned`.
  const isMain = grouped?.at(-1) === anyGroup && scored.some((list) => list.items === items && list.byName > 0)
  const others = (given === undefined ? candidates : []).map((other) => other.items)
  if (grouped && !isMain) return inGroups(answer, grouped, others, like)
  if (!Array.isArray(items)) return undefined
  return {
    form: 'json',
    path,
    items: withColumns(items, dig(data, ...path.slice(0, -1))),
    rough: holdsCountedLists(items, data),
    rivals: sizesOf(others.filter((other) => other !== items)),
    prose,
  }
}

function find(answer: Answer, clues: Clues): Found | undefined {
  const form = clues.like?.layout.form
  const { records, data, prose } = answer
  if (form === 'records' || (form === undefined && records && records === data))
    return records && { form: 'records', path: [], items: records, rough: false, rivals: [], prose }
  const inJson = form === 'json' || (form === undefined && data !== undefined) ? inData(answer, clues) : undefined
  if (inJson || form === 'json') return inJson
  const list = textListOf(writtenIn(answer), form, clues.like?.layout.path[0])
  return list && { ...list, path: list.anchor ? [list.anchor] : [], rivals: [], prose: list.rest }
}

/** Servers word an empty or one-item list in their own way, so the items seen before are looked for by name. */
function reworded({ text }: Answer, like: NonNullable<Clues['like']>): Found | undefined {
  if (text.length > 300) return undefined
  const items = like.items.filter((_, i) => String(like.keys[i]).length > 3 && text.includes(String(like.keys[i])))
  return { ...like.layout, items, rough: false, rivals: [], prose: text }
}

function keyNameOf(items: unknown[]): string | undefined {
  const names = memberNamesOf(items)
  const ranked = [
    ...names.filter((name) => plain(name) === 'id'),
    ...names.filter((name) => wordsOf(name).at(-1) === 'id'),
    ...keyNames.flatMap((wanted) => names.filter((name) => plain(name) === wanted)),
  ]
  return ranked.find((name) => {
    const values = items.map((item) => member(item, name))
    return values.every((value) => ['string', 'number'].includes(typeof value)) && new Set(values).size === items.length
  })
}

function wholeKeyOf(item: unknown): unknown {
  if (!isObject(item)) return Array.isArray(item) ? canonicalJson(item) : item
  return canonicalJson(Object.fromEntries(Object.entries(item).filter(([name]) => !positional.test(plain(name)))))
}

function signsOfGroups(data: unknown, { path, items, prose }: Found, nouns: string[]): Signs {
  const signs = signsOf(aroundGroups(data, path), prose, items, nouns)
  const holder = dig(data, ...path.slice(0, path.indexOf(anyGroup)))
  const isCut = groupsAt(data, path).some(
    (group) => signsOf(member(holder, group.name), '', group.items, []).hintsAtMore,
  )
  return isCut ? { ...signs, hintsAtMore: true, isLast: signs.more === false } : signs
}

/** The list that a tool's result holds, in JSON or written out for people, if it holds one. */
export function listingOf(result: object, clues: Clues = {}): Listing | undefined {
  const answer = answerOf(result)
  const found = find(answer, clues) ?? (clues.like && reworded(answer, clues.like))
  if (!found) return undefined
  const { form, path, items, rough, rivals, prose, groups = [] } = found
  const key = clues.like ? clues.like.layout.key : (clues.key ?? keyNameOf(items))
  const keys = items.map((item) => (key === undefined ? undefined : member(item, key)) ?? wholeKeyOf(item))
  const named = form === 'json' ? path.slice(-1).map(plain) : []
  const nouns = clues.like?.layout.nouns ?? [...named, ...wordsOf(clues.tool ?? '').slice(-1)].map(singular)
  const signs =
    groups.length > 0
      ? signsOfGroups(answer.data, found, nouns)
      : signsOf(dig(answer.data, ...path.slice(0, -3)), prose, items, nouns)
  // A total that is short of them all may be of one, with the others as extras.
  const hasExtras = groups.length > 0 && (signs.total ?? items.length) < items.length
  return { layout: { form, path, key, nouns }, items, keys, rough: rough || hasExtras, rivals, groups, ...signs }
}
