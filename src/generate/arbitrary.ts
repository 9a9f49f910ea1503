import * as fc from 'fast-check'
import { canonicalJson, isObject } from '../json.js'
import { sameJson } from '../schema/assertions.js'
import { valueAt, withValueAt } from '../schema/paths.js'
import { Validator } from '../schema/validator.js'
import { samples } from './strings.js'
import { Builder, exampleOf } from './values.js'

function* smallerNumbers(value: number): Generator<number> {
  if (!Number.isInteger(value)) yield Math.trunc(value) + 0
  else for (let gap = value; gap !== 0; gap = Math.trunc(gap / 2)) yield value - gap
}

function* shorter<T>(items: T[]): Generator<T[]> {
  for (let cut = items.length; cut > 0; cut >>= 1)
    for (let start = 0; start + cut <= items.length && start < cut * 16; start += cut) yield items.toSpliced(start, cut)
}

/** Simpler values, the boldest first. `plain` is what the plainest example has in the same place. */
function* simpler(value: unknown, plain: unknown): Generator<unknown> {
  if (sameJson(value, plain)) return
  if (plain !== undefined) yield plain
  if (value === true) yield false
  if (typeof value === 'number') yield* smallerNumbers(value)
  // Cutting a formatted string would break its format, or turn a reserved host into a real one.
  if (typeof value === 'string' && !samples.has(value) && !/[.:@/]/.test(value)) {
    for (const characters of shorter([...value])) yield characters.join('')
    if (/[^a]/.test(value)) yield* [value.replace(/./gsu, 'a'), value.replace(/[^a]/u, 'a')]
  }
  if (Array.isArray(value)) yield* shorter(value)
  const keys = Array.isArray(value) ? [...value.keys()] : isObject(value) ? Object.keys(value) : []
  if (isObject(value)) for (const key of keys) yield withValueAt(value, [key], undefined)
  for (const key of keys)
    for (const inner of simpler(valueAt(value, [key]), valueAt(plain, [key]))) yield withValueAt(value, [key], inner)
}

class SchemaArbitrary extends fc.Arbitrary<unknown> {
  private readonly plain: unknown

  constructor(
    private readonly schema: unknown,
    private readonly known: unknown,
  ) {
    super()
    this.plain = exampleOf(schema, known)
  }

  generate(random: fc.Random): fc.Value<unknown> {
    const draw = (min: number, max: number) => {
      const favoursEdge = max - min > 20 && random.nextInt(0, 5) === 0
      return favoursEdge ? (random.nextBoolean() ? min : max) : random.nextInt(min, max)
    }
    const value = new Builder(new Validator(this.schema), { draw, known: this.known }).build([this.schema])
    return new fc.Value(value === undefined ? this.plain : value, undefined)
  }

  canShrinkWithoutContext(value: unknown): value is unknown {
    return new Validator(this.schema).accepts(this.schema, value)
  }

  /** The context is every value offered so far, so that shrinking neither repeats a call nor goes round in circles. */
  shrink(value: unknown, context: unknown): fc.Stream<fc.Value<unknown>> {
    const offered = context instanceof Set ? context : new Set([canonicalJson(value)])
    const isNew = (candidate: unknown) => offered.size < offered.add(canonicalJson(candidate)).size
    return fc
      .stream(simpler(value, this.plain))
      .filter((candidate) => isNew(candidate) && this.canShrinkWithoutContext(candidate))
      .map((candidate) => new fc.Value(candidate, offered))
  }
}

/** Valid, harmless values of a schema that shrink towards its plainest example. Throws Unmet if there are none. */
export function arbitraryOf(schema: unknown, known?: unknown): fc.Arbitrary<unknown> {
  return new SchemaArbitrary(schema, known)
}
