import { isObject, member } from '../json.js'

/** The data does not have the shape that an expression assumed. Not an Error: it is common, and a stack is costly. */
export class Mismatch {
  /** The source of the innermost sub-expression, filled in by the evaluator. */
  where?: string
  constructor(readonly reason: string) {}
}

/** Evaluation needs something that is still loading; evaluate again once `ready` settles. */
export class NotReady {
  constructor(readonly ready: Promise<unknown>) {}
}

/** An engine object that expressions read in place, getters included. It is never copied, compared deeply or walked. */
export abstract class Live {
  abstract toJSON(): unknown
}

/** Named things that may be unavailable, such as settings: reading a missing one leaves the check untested. */
export abstract class Supply {
  abstract find(name: string): unknown
  abstract whyMissing(name: string): Error
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return isObject(value) && !(value instanceof Live) && !(value instanceof Supply)
}

export function kindOf(value: unknown): string {
  if (value === undefined) return 'absent'
  if (value === null) return 'null'
  return Array.isArray(value) ? 'array' : typeof value
}

/** The member or item, or undefined when there is none. */
export function lookUp(container: unknown, key: unknown): unknown {
  if (Array.isArray(container)) return typeof key === 'number' ? container[key] : undefined
  if (typeof key !== 'string' && typeof key !== 'number') return undefined
  if (container instanceof Supply) return container.find(String(key))
  if (!(container instanceof Live)) return member(container, String(key))
  const value: unknown = key === '__proto__' ? undefined : Reflect.get(container, key)
  return typeof value === 'function' ? undefined : value
}

export function keysOf(map: Record<string, unknown>): string[] {
  return Object.keys(map).filter((key) => map[key] !== undefined)
}

export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]))
  if (!isMap(a) || !isMap(b)) return false
  const keys = keysOf(a)
  return keys.length === keysOf(b).length && keys.every((key) => equal(a[key], member(b, key)))
}

/** Orders two numbers, two strings, two booleans, or two lists item by item. */
export function compare(a: unknown, b: unknown): number {
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let i = 0; i < Math.min(a.length, b.length); i++) {
      const order = compare(a[i], b[i])
      if (order !== 0) return order
    }
    return a.length - b.length
  }
  if (typeof a === 'string' && typeof b === 'string') return a < b ? -1 : a > b ? 1 : 0
  if (typeof a === typeof b && (typeof a === 'number' || typeof a === 'boolean')) return Number(a) - Number(b)
  throw new Mismatch(`cannot order ${kindOf(a)} and ${kindOf(b)}`)
}

/** Names in lexical order: the innermost binding comes first. */
export interface Scope {
  name: string
  value: unknown
  outer: Scope | undefined
}

export function bind(outer: Scope | undefined, names: Record<string, unknown>): Scope | undefined {
  let scope = outer
  for (const [name, value] of Object.entries(names)) scope = { name, value, outer: scope }
  return scope
}

export function bindingOf(scope: Scope | undefined, name: string): Scope | undefined {
  let binding = scope
  while (binding && binding.name !== name) binding = binding.outer
  return binding
}
