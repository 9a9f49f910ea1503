import { dig, isObject, type JsonObject, listOf } from '../json.js'
import { memberNamesOf } from './fields.js'

// One list whose items are spread over groups, as in `{open: […], closed: […]}` or `{light: {entities: […]}, …}`.

/** In a path, it stands for the name of each group. */
export const anyGroup = '*'

export interface Group {
  name: string
  items: JsonObject[]
}

/** The lists of records at a path with `anyGroup` in it. */
export function groupsAt(data: unknown, path: string[]): Group[] {
  const at = path.indexOf(anyGroup)
  const holder = dig(data, ...path.slice(0, at))
  return Object.entries(isObject(holder) ? holder : {}).flatMap(([name, group]) => {
    const items = dig(group, ...path.slice(at + 1))
    return Array.isArray(items) && items.every(isObject) ? [{ name, items }] : []
  })
}

function areAlike(groups: Group[]): boolean {
  const [first = [], ...others] = groups.map(({ items }) => memberNamesOf(items)).filter(({ length }) => length > 0)
  const sharesMost = (names: string[]) =>
    names.filter((name) => first.includes(name)).length * 2 > Math.max(names.length, first.length)
  return others.every(sharesMost)
}

/** The path of all the groups, if the list at this path is one of several with the same kind of records. */
export function groupedPath(data: unknown, path: string[]): string[] | undefined {
  if (!isObject(listOf(dig(data, ...path))[0])) return undefined
  return path
    .map((_, i) => path.with(i, anyGroup))
    .findLast((widened) => {
      const groups = groupsAt(data, widened)
      // An empty list just beside it may be of anything.
      const telling = widened.at(-1) === anyGroup ? groups.filter(({ items }) => items.length > 0) : groups
      return telling.length > 1 && areAlike(groups)
    })
}

/** The data without its groups, whose own totals and cursors are not those of the whole list. */
export function aroundGroups(data: unknown, path: string[]): unknown {
  const [step = '', ...rest] = path
  if (!isObject(data)) return data
  if (step !== anyGroup) return { ...data, [step]: aroundGroups(dig(data, step), rest) }
  return Object.fromEntries(Object.entries(data).filter(([, group]) => !Array.isArray(dig(group, ...rest))))
}

/** Each item holds a list, and a number beside them counts what those hold: they are groups, and not what is paged. */
export function holdsCountedLists(items: unknown[], around: unknown): boolean {
  const numbersIn = (value: unknown, depth: number): unknown[] =>
    isObject(value) && depth > 0 ? Object.values(value).flatMap((inner) => numbersIn(inner, depth - 1)) : [value]
  return memberNamesOf(items).some((name) => {
    const inner = items.map((item) => dig(item, name))
    const count = inner.flatMap(listOf).filter(isObject).length
    return inner.every(Array.isArray) && count > items.length && numbersIn(around, 2).includes(count)
  })
}
