import { canonicalJson, isObject, type JsonObject, listOf } from '../json.js'
import { codePoints } from '../text.js'
import { matchesPattern } from './patterns.js'
import { admittedTypes, typeOf } from './types.js'

/** Says what is wrong with the value, or gives something falsy. A malformed keyword asserts nothing. */
type Assertion = (expected: unknown, value: unknown, schema: JsonObject) => string | false

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && canonicalJson(a) === canonicalJson(b))
}

export function brief(value: unknown): string {
  const text = canonicalJson(value)
  return text.length > 80 ? `${text.slice(0, 77)}...` : text
}

/** Decimal steps are inexact in binary: 0.07 is a multiple of 0.01. */
function isMultiple(value: number, step: number): boolean {
  if (Number.isInteger(step)) return value % step === 0
  const times = value / step
  return Math.abs(times - Math.round(times)) <= Math.abs(times) * 1e-14
}

const numberOf = (value: unknown) => (typeof value === 'number' ? value : undefined)
const lengthOf = (value: unknown) => (typeof value === 'string' ? codePoints(value) : undefined)
const itemsIn = (value: unknown) => (Array.isArray(value) ? value.length : undefined)
const membersIn = (value: unknown) => (isObject(value) ? Object.keys(value).length : undefined)

const comparisons = {
  'at least': (size: number, limit: number) => size >= limit,
  'at most': (size: number, limit: number) => size <= limit,
  'more than': (size: number, limit: number) => size > limit,
  'less than': (size: number, limit: number) => size < limit,
}

function bound(measure: typeof numberOf, relation: keyof typeof comparisons, unit?: string): Assertion {
  return (limit, value) => {
    const size = measure(value)
    if (size === undefined || typeof limit !== 'number' || comparisons[relation](size, limit)) return false
    return unit ? `must have ${relation} ${limit} ${unit}, not ${size}` : `must be ${relation} ${limit}`
  }
}

/** In draft-04, `exclusiveMinimum: true` makes `minimum` exclusive. */
function flagged(flag: string, exclusive: Assertion, inclusive: Assertion): Assertion {
  return (limit, value, schema) => (schema[flag] === true ? exclusive : inclusive)(limit, value, schema)
}

const above = bound(numberOf, 'more than')
const below = bound(numberOf, 'less than')

/** The keywords that judge a value without looking at any subschema. */
export const assertions = new Map<string, Assertion>(
  Object.entries({
    type: (type, value, schema) => {
      const actual = typeOf(value)
      // OpenAPI's `nullable` is no keyword, but the validators in common clients honour it.
      if (type === actual || admittedTypes(type).includes(actual) || (value === null && schema.nullable === true))
        return false
      return `must be ${[type].flat().join(' or ')}, not ${actual}`
    },
    const: (only, value) => !sameJson(only, value) && `must be ${brief(only)}`,
    enum: (options, value) =>
      Array.isArray(options) &&
      !options.some((option) => sameJson(option, value)) &&
      `must be one of ${brief(options)}`,
    minimum: flagged('exclusiveMinimum', above, bound(numberOf, 'at least')),
    maximum: flagged('exclusiveMaximum', below, bound(numberOf, 'at most')),
    exclusiveMinimum: above,
    exclusiveMaximum: below,
    multipleOf: (step, value) =>
      typeof step === 'number' &&
      typeof value === 'number' &&
      step > 0 &&
      !isMultiple(value, step) &&
      `must be a multiple of ${step}`,
    minLength: bound(lengthOf, 'at least', 'characters'),
    maxLength: bound(lengthOf, 'at most', 'characters'),
    pattern: (pattern, value) =>
      typeof pattern === 'string' &&
      typeof value === 'string' &&
      !matchesPattern(pattern, value) &&
      `must match ${brief(pattern)}`,
    minItems: bound(itemsIn, 'at least', 'items'),
    maxItems: bound(itemsIn, 'at most', 'items'),
    uniqueItems: (unique, value) =>
      unique === true &&
      new Set(listOf(value).map(canonicalJson)).size < listOf(value).length &&
      'must not repeat items',
    minProperties: bound(membersIn, 'at least', 'members'),
    maxProperties: bound(membersIn, 'at most', 'members'),
  } satisfies Record<string, Assertion>),
)
