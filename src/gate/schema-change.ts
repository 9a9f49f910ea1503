import { canonicalJson, dig, isObject, type JsonObject, listOf } from '../json.js'
import { typeOf } from '../schema/types.js'
import {
  admits,
  alternatives,
  isMultiple,
  numberOr,
  numericBound,
  textOf,
  typesOf,
  valuesOf,
  withinBounds,
} from './schema-parts.js'

/**
 * `input`: what callers could send must still be accepted. `output`: what the tool may now give must have been
 * promised. Both ask whether every value of one schema (`inner`) fits another (`outer`).
 */
export type Side = 'input' | 'output'

const maxDepth = 64

/** For each type: keyword, the direction in which it tightens, and its value when absent. */
const bounds: Record<string, [keyword: string, tighter: 1 | -1, absent: number][]> = {
  string: [
    ['minLength', 1, 0],
    ['maxLength', -1, Infinity],
  ],
  array: [
    ['minItems', 1, 0],
    ['maxItems', -1, Infinity],
  ],
  object: [
    ['minProperties', 1, 0],
    ['maxProperties', -1, Infinity],
  ],
}

/** Compared as text: any other value of these may refuse something. */
const opaque: Record<string, string[]> = {
  string: ['pattern', 'format'],
  array: ['contains', 'prefixItems'],
  object: ['dependentRequired', 'dependentSchemas', 'dependencies', 'patternProperties'],
}

class Comparison {
  /** Pairs already compared, or being compared further up: a recursive schema is judged once. */
  private readonly seen = new Map<unknown, Map<unknown, string[]>>()

  constructor(
    private readonly side: Side,
    private readonly innerRoot: unknown,
    private readonly outerRoot: unknown,
  ) {}

  /** Each finding begins with its path below these schemas, then a colon. */
  compare(inner: unknown, outer: unknown, depth = 0): string[] {
    const known = this.seen.get(inner) ?? new Map<unknown, string[]>()
    this.seen.set(inner, known)
    const earlier = known.get(outer)
    if (earlier || depth > maxDepth) return earlier ?? []
    known.set(outer, [])
    const outers = alternatives(outer, this.outerRoot)
    const found = alternatives(inner, this.innerRoot).flatMap((branch) => this.branch(branch, outers, depth))
    const distinct = [...new Set(found)].slice(0, 50)
    known.set(outer, distinct)
    return distinct
  }

  private lost(what: string): string {
    return this.side === 'input' ? `: no longer accepts ${what}` : `: may now be ${what}`
  }

  private changed(keyword: string, inner: unknown, outer: unknown): string {
    const [before, after] = this.side === 'input' ? [inner, outer] : [outer, inner]
    const show = (value: unknown) => (value === undefined ? 'none' : canonicalJson(value))
    return `: ${keyword} went from ${show(before)} to ${show(after)}`
  }

  private branch(inner: JsonObject, outers: JsonObject[], depth: number): string[] {
    return typesOf(inner).flatMap((type) => {
      const candidates = outers.filter((outer) => admits(typesOf(outer), type))
      const values = valuesOf(inner)?.filter((value) => typeOf(value) === type)
      if (values) {
        const kept = new Set(candidates.flatMap((outer) => valuesOf(outer)?.map(canonicalJson) ?? []))
        const open = candidates.filter((outer) => !valuesOf(outer))
        const lost = values.filter(
          (value) => !kept.has(canonicalJson(value)) && !open.some((outer) => withinBounds(outer, value)),
        )
        return lost.map((value) => this.lost(canonicalJson(value)))
      }
      const attempts = candidates.map((outer) => this.sameType(type, inner, outer, depth))
      return attempts.sort((a, b) => a.length - b.length)[0] ?? [this.lost(type)]
    })
  }

  private sameType(type: string, inner: JsonObject, outer: JsonObject, depth: number): string[] {
    const found: string[] = []
    const note = (keyword: string) => found.push(this.changed(keyword, inner[keyword], outer[keyword]))
    const listed = valuesOf(outer)
    const listsAll = type === 'null' || (type === 'boolean' && listed?.includes(true) && listed.includes(false))
    if (listed && !listsAll) found.push(this.changed('enum', undefined, listed))
    for (const [keyword, tighter, absent] of bounds[type] ?? []) {
      if (tighter * numberOr(outer[keyword], absent) > tighter * numberOr(inner[keyword], absent)) note(keyword)
    }
    for (const keyword of [...(opaque[type] ?? []), 'not', 'then', 'else']) {
      if (keyword in outer && canonicalJson(outer[keyword]) !== canonicalJson(inner[keyword])) note(keyword)
    }
    if (type === 'number' || type === 'integer') {
      for (const end of ['Minimum', 'Maximum'] as const) {
        const [from, fromOpen] = numericBound(inner, end, type === 'integer')
        const [to, toOpen] = numericBound(outer, end, type === 'integer')
        if (to > from || (to === from && toOpen && !fromOpen))
          note(toOpen || !(end.toLowerCase() in outer) ? `exclusive${end}` : end.toLowerCase())
      }
      if (!isMultiple(numberOr(inner.multipleOf, type === 'integer' ? 1 : NaN), outer.multipleOf)) note('multipleOf')
    }
    if (type === 'array') {
      if (outer.uniqueItems === true && inner.uniqueItems !== true) note('uniqueItems')
      found.push(...this.compare(inner.items, outer.items, depth + 1).map((text) => `[]${text}`))
    }
    return type === 'object' ? [...found, ...this.members(inner, outer, depth)] : found
  }

  private members(inner: JsonObject, outer: JsonObject, depth: number): string[] {
    const namesOf = ({ properties }: JsonObject) => (isObject(properties) ? Object.keys(properties) : [])
    const input = this.side === 'input'
    const required = new Set(listOf(inner.required))
    const missing = new Set(listOf(outer.required).filter((name) => !required.has(name)))
    const found = [...missing].map((name) => `.${textOf(name)}: ${input ? 'is now required' : 'may now be absent'}`)
    for (const name of new Set([...namesOf(inner), ...namesOf(outer)])) {
      const [from, to] = [dig(inner, 'properties', name), dig(outer, 'properties', name)]
      const below = (a: unknown, b: unknown) => this.compare(a, b, depth + 1).map((text) => `.${name}${text}`)
      if (from !== undefined && to !== undefined) found.push(...below(from, to))
      // An open object still allows an undeclared member, but the tool no longer reads or writes it.
      else if ((input ? to : from) === undefined) found.push(...(missing.has(name) ? [] : [`.${name}: was removed`]))
      else if (!input && outer.additionalProperties === false)
        found.push(`.${name}: is new, where no other member was allowed`)
    }
    if (outer.additionalProperties !== false) {
      return [
        ...found,
        ...this.compare(inner.additionalProperties, outer.additionalProperties, depth + 1).map((text) => `.*${text}`),
      ]
    }
    if (inner.additionalProperties === false) return found
    return [...found, this.changed('additionalProperties', inner.additionalProperties, false)]
  }
}

/** How the change from one schema to the next can break a caller, as `path: what` lines. */
export function breakingChanges(side: Side, before: unknown, after: unknown): string[] {
  const [inner, outer] = side === 'input' ? [before, after] : [after, before]
  return new Comparison(side, inner, outer).compare(inner, outer).map((text) => `${side}${text}`)
}
