import { canonicalJson, isObject, type JsonObject, listOf } from '../json.js'
import { valueAtPointer } from '../schema/paths.js'
import { typeOf } from '../schema/types.js'

const allTypes = ['null', 'boolean', 'object', 'array', 'string', 'number']

/** A name that a server may have given as any JSON value. */
export const textOf = (name: unknown) => (typeof name === 'string' ? name : canonicalJson(name))

export const admits = (types: string[], type: string) =>
  types.includes(type) || (type === 'integer' && types.includes('number'))
export const numberOr = (value: unknown, absent: number) => (typeof value === 'number' ? value : absent)

export function valuesOf(schema: JsonObject): unknown[] | undefined {
  return 'const' in schema ? [schema.const] : Array.isArray(schema.enum) ? schema.enum : undefined
}

export function typesOf(schema: JsonObject): string[] {
  const declared = schema.type === undefined ? allTypes : [schema.type].flat().map(textOf)
  return [...new Set(valuesOf(schema)?.map(typeOf) ?? declared)]
}

/** The tightest bound on a number, scaled so that greater is tighter, and whether the bound itself is out. */
export function numericBound(schema: JsonObject, end: 'Minimum' | 'Maximum', whole: boolean): [number, boolean] {
  const sign = end === 'Minimum' ? 1 : -1
  const closed = sign * numberOr(schema[end.toLowerCase()], -sign * Infinity)
  const open = sign * numberOr(schema[`exclusive${end}`], -sign * Infinity)
  if (!whole) return [Math.max(closed, open), open >= closed && open > -Infinity]
  // Schema libraries state the range of safe integers or leave it out, as their versions go.
  return [Math.max(Math.ceil(closed), Math.floor(open) + 1, -Number.MAX_SAFE_INTEGER), false]
}

function conjoin(a: JsonObject, b: JsonObject): JsonObject {
  const properties = { ...(isObject(a.properties) && a.properties), ...(isObject(b.properties) && b.properties) }
  return { ...a, ...b, properties, required: [...new Set([...listOf(a.required), ...listOf(b.required)])] }
}

/** The schema as a list of alternatives, each free of local `$ref`, `allOf`, `anyOf` and `oneOf` at its top. */
export function alternatives(schema: unknown, root: unknown, known = new Map<unknown, JsonObject[]>()): JsonObject[] {
  if (schema === false) return []
  const earlier = known.get(schema)
  if (earlier || !isObject(schema)) return earlier ?? [{}]
  // Meanwhile, a reference that leads back here adds nothing.
  known.set(schema, [{}])
  const { $ref, allOf, anyOf, oneOf, ...own } = schema
  const local = typeof $ref === 'string' && $ref.startsWith('#')
  const choices = [
    ...(local ? [[valueAtPointer(root, $ref)]] : []),
    ...listOf(allOf).map((part) => [part]),
    anyOf,
    oneOf,
  ]
  const found = choices.filter(Array.isArray).reduce<JsonObject[]>(
    (sofar, branches) => {
      const options = branches.flatMap((branch) => alternatives(branch, root, known))
      return sofar.flatMap((base) => options.map((option) => conjoin(option, base))).slice(0, 500)
    },
    [own],
  )
  known.set(schema, found)
  return found
}

/** Patterns and formats get the benefit of the doubt. */
export function withinBounds(schema: JsonObject, value: unknown): boolean {
  if (typeof value === 'string') {
    const { length } = [...value]
    return length >= numberOr(schema.minLength, 0) && length <= numberOr(schema.maxLength, Infinity)
  }
  if (typeof value !== 'number') return true
  const above = value >= numberOr(schema.minimum, -Infinity) && value > numberOr(schema.exclusiveMinimum, -Infinity)
  const below = value <= numberOr(schema.maximum, Infinity) && value < numberOr(schema.exclusiveMaximum, Infinity)
  return above && below && isMultiple(value, schema.multipleOf)
}

export function isMultiple(value: number, step: unknown): boolean {
  return typeof step !== 'number' || Math.abs(value / step - Math.round(value / step)) < 1e-9
}
