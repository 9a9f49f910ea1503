import { Unmet } from '../errors.js'
import { isObject, type JsonObject, member } from '../json.js'
import { limits } from '../limits.js'
import { applicators, applyUnevaluated, type Problem, type Visit } from './applicators.js'
import { assertions, brief } from './assertions.js'
import { type Dialect, dialectOf, knows, predates } from './dialects.js'
import { dotted, type Path } from './paths.js'
import { referencesOf } from './references.js'

export interface Violation {
  path: Path
  keyword: string
  message: string
}

export interface Reading {
  /** Overrides `$schema`. */
  dialect?: Dialect
  /** Makes `format` an assertion. */
  fitsFormat?(format: string, text: string): boolean
}

const tooCostly = new WeakSet<object>()

export function knownDialect(schema: unknown): Dialect {
  const dialect = dialectOf(schema)
  if (dialect !== 'unknown') return dialect
  throw new Unmet(`The schema dialect ${brief(member(schema, '$schema'))} is not supported.`)
}

/**
 * Interprets one schema document. Unlike compiled validation it starts at once, and it can be stopped: a few lines of
 * `$ref`s can ask for more work than any machine could do. All uses of one instance share one budget.
 */
export class Validator {
  readonly dialect: Dialect
  private stepsLeft: number
  private depth = 0
  private readonly deadline = performance.now() + limits.schemaMs
  private readonly effective = new Map<JsonObject, JsonObject>()

  constructor(
    readonly root: unknown,
    private readonly reading: Reading = {},
  ) {
    this.dialect = reading.dialect ?? knownDialect(root)
    this.stepsLeft = isObject(root) && tooCostly.has(root) ? 0 : limits.schemaSteps
  }

  /** Time for open-ended work to stop, while there is still budget to finish. */
  get halfSpent(): boolean {
    return this.stepsLeft < limits.schemaSteps / 2
  }

  spend(steps: number): void {
    const looksAtClock = this.stepsLeft % 64 < steps
    this.stepsLeft -= steps
    if (this.stepsLeft > 0 && !(looksAtClock && performance.now() > this.deadline)) return
    if (isObject(this.root)) tooCostly.add(this.root)
    throw new Unmet(
      `The schema takes more than ${limits.schemaSteps} steps or ${limits.schemaMs / 1000} s to evaluate.`,
    )
  }

  /** The keywords of a subschema that count in this dialect. */
  keywordsOf(schema: JsonObject): JsonObject {
    if (this.dialect === '2020-12') return schema
    const refHidesSiblings = '$ref' in schema && predates(this.dialect, '2019-09')
    if (!this.effective.has(schema)) {
      const counts = (keyword: string) => (refHidesSiblings ? keyword === '$ref' : knows(this.dialect, keyword))
      const kept = Object.entries(schema).filter(([keyword]) => counts(keyword))
      this.effective.set(schema, Object.fromEntries(kept))
    }
    return this.effective.get(schema) ?? schema
  }

  follow(from: JsonObject, keyword: string): unknown {
    const target = referencesOf(this.root as JsonObject).target(from, keyword)
    if (target !== undefined) return target
    throw new Unmet(`The schema refers to ${brief(from[keyword])}, which cannot be resolved within it.`)
  }

  accepts(schema: unknown, value: unknown): boolean {
    return this.problems(schema, value).length === 0
  }

  problems(source: unknown, value: unknown, evaluated?: Visit['evaluated']): Problem[] {
    if (source === false) return [{ path: [], keyword: 'false', complaint: 'is not allowed' }]
    if (!isObject(source)) return []
    this.spend(1 + (Array.isArray(source.enum) ? source.enum.length >> 4 : 0))
    if (++this.depth > limits.schemaReferenceDepth)
      throw new Unmet('The schema refers to itself without end, or the value is too deep.')
    const schema = this.keywordsOf(source)
    const closes = 'unevaluatedProperties' in schema || 'unevaluatedItems' in schema
    const tracked = evaluated ?? (closes ? new Set() : undefined)
    const visit: Visit = { validator: this, source, schema, value, problems: [], evaluated: tracked }
    for (const keyword of Object.keys(schema)) {
      const complaint = assertions.get(keyword)?.(schema[keyword], value, schema)
      if (complaint) visit.problems.push({ path: [], keyword, complaint })
      applicators.get(keyword)?.(schema[keyword], visit, keyword)
    }
    if (typeof value === 'string' && this.reading.fitsFormat?.(`${schema.format}`, value) === false)
      visit.problems.push({ path: [], keyword: 'format', complaint: `is not in the format ${schema.format}` })
    if (closes) applyUnevaluated(visit)
    this.depth -= 1
    return visit.problems
  }
}

export function violationOf({ path, keyword, complaint }: Problem): Violation {
  return { path, keyword, message: `${dotted(path) || 'The value'} ${complaint}` }
}

export function violations(schema: unknown, value: unknown, reading?: Reading): Violation[] {
  return new Validator(schema, reading).problems(schema, value).map(violationOf)
}
