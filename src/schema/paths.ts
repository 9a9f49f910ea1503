import { isObject, member } from '../json.js'

export type Path = (string | number)[]

/** A path as people write it: `filters[0].field`. */
export function dotted(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('')
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((parent, key) => (Array.isArray(parent) ? parent[Number(key)] : member(parent, `${key}`)), value)
}

/** Follows a JSON Pointer. Whatever stands before its first slash, such as `#`, is skipped. */
export function valueAtPointer(value: unknown, pointer: string): unknown {
  const [, ...keys] = pointer.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
  return valueAt(value, keys)
}

/** A copy with `inner` at the path; undefined removes the member or item. */
export function withValueAt(value: unknown, path: Path, inner: unknown): unknown {
  const [key, ...rest] = path
  if (key === undefined) return inner
  const child = withValueAt(valueAt(value, [key]), rest, inner)
  if (Array.isArray(value)) return value.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]))
  const members = Object.entries({ ...(isObject(value) ? value : {}), [key]: child })
  return Object.fromEntries(members.filter(([, kept]) => kept !== undefined))
}
