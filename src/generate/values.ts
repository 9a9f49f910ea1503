import { Unmet } from '../errors.js'
import { canonicalJson, isObject, listOf } from '../json.js'
import type { TypeName } from '../schema/types.js'
import { Validator } from '../schema/validator.js'
import { type Branch, branchesOf } from './branches.js'
import { knownFor } from './identifiers.js'
import { type Draw, drawNumber, pick } from './numbers.js'
import { drawStrings, leadsElsewhere } from './strings.js'

export interface Style {
  /** Omitted for the plainest value. */
  draw?: Draw
  /** Values to prefer, by member name. */
  known?: unknown
  /** Which of a member's known values to start from. */
  turn?: number
}

const maxDepth = 24
/** Past this depth, or this many parts, nothing optional is added, so that recursive schemas end. */
const leanDepth = 5
const leanCount = 200
const retries = 8
const maxGeneratedItems = 1000

export const plainest: Draw = (min) => min

/** A small fixed generator, so that values are repeatable without loading a library. */
function seededDraw(seed: number): Draw {
  let state = seed
  return (min, max) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0
    return min + Math.floor((mixed / 2 ** 32) * (max - min + 1))
  }
}

function rotated<T>(items: T[], draw: Draw): T[] {
  const start = draw(0, Math.max(0, items.length - 1))
  return [...items.slice(start), ...items.slice(0, start)]
}

/** Builds valid values for the parts of one schema. Undefined means that none was found. */
export class Builder {
  private readonly retryDraw = seededDraw(1)
  private readonly open: Branch[] = []
  private built = 0

  constructor(
    readonly validator: Validator,
    private readonly style: Style = {},
  ) {}

  fits(schemas: unknown[], value: unknown): boolean {
    return value !== undefined && schemas.every((schema) => this.validator.accepts(schema, value))
  }

  branchesOf(schemas: unknown[]): Branch[] {
    return branchesOf(this.validator, schemas)
  }

  build(schemas: unknown[], name = '', draw = this.style.draw ?? plainest): unknown {
    for (const branch of rotated(this.branchesOf(schemas), draw)) {
      const value = this.buildBranch(schemas, branch, name, draw)
      if (value !== undefined) return value
    }
    return undefined
  }

  buildBranch(schemas: unknown[], branch: Branch, name: string, draw = this.style.draw ?? plainest): unknown {
    const recursions = this.open.filter((outer) => outer.sameAs(branch)).length
    if (this.open.length > maxDepth || recursions > (draw === plainest ? 0 : 2)) return undefined
    this.open.push(branch)
    try {
      for (let attempt = 0; attempt <= retries; attempt++) {
        let tried = false
        for (const value of this.candidates(branch, name, attempt === 0 ? draw : this.retryDraw)) {
          this.built += 1
          this.validator.spend(10 + (typeof value === 'string' ? value.length : 0))
          if (this.fits(schemas, value)) return value
          tried ||= value !== undefined
        }
        if (!tried && !branch.types.includes('string')) break
      }
      return undefined
    } finally {
      this.open.pop()
    }
  }

  /** A list of exactly this length. */
  list(branch: Branch, name: string, length: number, draw = plainest): unknown[] | undefined {
    if (length > maxGeneratedItems) return undefined
    const unique = branch.all('uniqueItems').includes(true)
    const matching = branch.all('contains').length > 0 ? Math.max(1, ...branch.numbers('minContains')) : 0
    const seen = new Set<string>()
    const items: unknown[] = []
    for (let index = 0; index < length; index++) {
      const schemas = [...branch.schemasAt(index), ...(length - index <= matching ? branch.all('contains') : [])]
      let item = this.build(schemas, name, draw)
      for (let attempt = 0; unique && seen.has(canonicalJson(item)) && attempt < 50; attempt++)
        item = this.build(schemas, name, this.retryDraw)
      if (item === undefined) return undefined
      seen.add(canonicalJson(item))
      items.push(item)
    }
    return items
  }

  /** The object with these members, and those that they call for, added where a value can be found. */
  withMembers(branch: Branch, start: object, names: string[], draw = plainest): Record<string, unknown> {
    const members = new Map(Object.entries(start))
    const wanted = new Set(names)
    for (const name of wanted) {
      const value = members.has(name) ? members.get(name) : this.build(branch.schemasAt(name), name, draw)
      if (value === undefined) continue
      members.set(name, value)
      for (const companion of branch.companionsOf(name)) wanted.add(companion)
    }
    return Object.fromEntries(members)
  }

  /** Names for members that the schema allows without declaring them. */
  freeNames(branch: Branch, count: number, draw = plainest): string[] {
    const patterns = branch.all('patternProperties').filter(isObject).flatMap(Object.keys)
    const rules = [...branch.all('propertyNames'), ...patterns.slice(0, 1).map((pattern) => ({ pattern }))]
    const names = Array.from({ length: Math.min(count, maxGeneratedItems) }, (_, index) =>
      rules.length === 0
        ? `extra${index || ''}`
        : this.build([{ type: 'string' }, ...rules], '', index ? this.retryDraw : draw),
    )
    return names.filter((name) => typeof name === 'string')
  }

  private *candidates(branch: Branch, name: string, draw: Draw): Generator<unknown> {
    if (draw(0, 3) === 0) {
      yield* rotated(
        knownFor(this.style.known, name),
        (min, max) => (draw(min, max) + (this.style.turn ?? 0)) % (max + 1),
      )
      const suggested = [...branch.all('default'), ...branch.all('examples').flatMap(listOf), ...branch.all('example')]
      yield* rotated(
        suggested.filter((one) => one !== null && !leadsElsewhere(one, name)),
        draw,
      )
    }
    if (branch.options) yield* rotated(branch.options, draw)
    else for (const type of rotated(branch.types, draw)) yield* this.ofType(type, branch, name, draw)
  }

  private ofType(type: TypeName, branch: Branch, name: string, draw: Draw): Iterable<unknown> {
    const lean = this.open.length > leanDepth || this.built > leanCount
    if (type === 'string') return drawStrings(branch, name, draw)
    if (type === 'boolean') return rotated([false, true], draw)
    if (type === 'null') return [null]
    if (type === 'object') return [this.object(branch, lean ? plainest : draw, draw)]
    if (type !== 'array') return [drawNumber(branch, type === 'integer', draw)]
    const { min, max } = branch.size('Items')
    const least = Math.max(min, branch.tupleLength, ...branch.numbers('minContains'), branch.all('contains').length)
    const length = Math.min(max, lean ? least : draw(least, least + 4))
    return [this.list(branch, name, length, draw) ?? this.list(branch, name, min, draw)]
  }

  private object(branch: Branch, include: Draw, draw: Draw): unknown {
    const { required, declared } = branch
    const optional = declared.filter((name) => !required.includes(name))
    const rarity = pick(include, [2, 1, 5]) ?? 1
    const chosen = optional.filter(() => include(0, rarity) === 1)
    const names = new Set([
      ...required,
      ...chosen,
      ...this.freeNames(branch, branch.isMap && declared.length === 0 ? include(0, 3) : 0, draw),
    ])
    const { min } = branch.size('Properties')
    for (const name of [...optional, ...this.freeNames(branch, min, draw)]) if (names.size < min) names.add(name)
    const built = this.withMembers(branch, {}, [...names], draw)
    return required.every((name) => Object.hasOwn(built, name)) ? built : undefined
  }
}

/** The plainest valid value: only what is required, with `known` values, defaults and examples where they fit. */
export function exampleOf(schema: unknown, known?: unknown): unknown {
  const value = new Builder(new Validator(schema), { known }).build([schema])
  if (value === undefined) throw new Unmet('No harmless value that satisfies the schema could be generated.')
  return value
}

/** A few different valid values that a server is likely to accept, for finding one that it does. */
export function likelyValues(schema: unknown, known: unknown, count: number): unknown[] {
  const validator = new Validator(schema)
  const branches = branchesOf(validator, [schema]).slice(0, count)
  const guesses = Array.from({ length: count }, (_, turn) => new Builder(validator, { known, turn })).flatMap(
    (builder) =>
      branches.flatMap((branch) => {
        const plain = builder.buildBranch([schema], branch, '')
        const familiar = branch.declared.filter((name) => knownFor(known, name).length > 0)
        const fuller = isObject(plain) ? [builder.withMembers(branch, plain, familiar)] : []
        return [plain, ...fuller].filter((value) => builder.fits([schema], value))
      }),
  )
  const random = Array.from({ length: count }, (_, seed) =>
    new Builder(validator, { known, draw: seededDraw(seed) }).build([schema]),
  )
  const values = [exampleOf(schema, known), ...guesses, ...random].filter((value) => value !== undefined)
  return [...new Map(values.map((value) => [canonicalJson(value), value])).values()].slice(0, count)
}
