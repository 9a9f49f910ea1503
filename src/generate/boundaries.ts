import { canonicalJson, isObject } from '../json.js'
import type { Problem } from '../schema/applicators.js'
import { sameJson } from '../schema/assertions.js'
import { dotted, type Path, valueAt, withValueAt } from '../schema/paths.js'
import { type TypeName, typeOf } from '../schema/types.js'
import { Validator } from '../schema/validator.js'
import { Branch } from './branches.js'
import { combinations, type Edge } from './pairs.js'
import { legal, type Probe, probesOf } from './probes.js'
import { Builder, exampleOf } from './values.js'

export interface BoundaryCase {
  label: string
  value: unknown
  valid: boolean
  path: Path
  keyword: string
  lenient: boolean
  /** How many unions lie on the way to `path`. */
  branches: number
  /** Its fault is one that a draft-07 validator would not see. */
  newer: boolean
  contrast?: unknown
}

/** A place inside a valid whole value. */
interface Site {
  path: Path
  schemas: unknown[]
  whole: unknown
  unions: number
  optional: boolean
  ancestors: Branch[]
}

const maxCases = 1000
const leadingKeywords = ['example', 'properties', 'required', 'type', 'enum', 'maximum', 'minimum', 'pairs']
const edgeKeywords = /^(min|max|exclusive|enum)/

/** Each kind of probe gets a turn before any gets a second, so that a handful of calls says the most. */
function mostTellingFirst(cases: BoundaryCase[]): BoundaryCase[] {
  const turns = new Map<string, number>()
  const ranked = cases.map((one) => {
    const kind = `${one.keyword} ${one.valid} ${one.lenient}`
    const turn = turns.get(kind) ?? 0
    turns.set(kind, turn + 1)
    const lead = leadingKeywords.indexOf(one.keyword)
    return { one, rank: turn * 100 + (one.lenient ? 50 : 0) + (lead < 0 ? leadingKeywords.length : lead) }
  })
  return ranked.sort((a, b) => a.rank - b.rank).map(({ one }) => one)
}

class Survey {
  readonly cases: BoundaryCase[] = []
  private readonly edges: Edge[] = []
  private readonly seen = new Map<string, BoundaryCase>()
  private readonly validator: Validator
  private readonly builder: Builder
  private readonly older: Validator

  constructor(private readonly schema: unknown) {
    this.validator = new Validator(schema)
    this.builder = new Builder(this.validator)
    this.older = new Validator(schema, { dialect: 'draft-07' })
  }

  /** Breadth first, so that a limit cuts off the deepest places. */
  run(base: unknown): void {
    const root: Site = { path: [], schemas: [this.schema], whole: base, unions: 0, optional: false, ancestors: [] }
    this.add(root, legal('example', 'plain', base))
    const sites = [root]
    for (const site of sites) {
      if (this.cases.length >= maxCases || this.validator.halfSpent) break
      sites.push(...this.visit(site))
    }
    for (const row of combinations(base, this.edges, this.isValid))
      this.add(root, legal('pairs', 'with boundary values together', row))
  }

  private readonly isValid = (whole: unknown) => this.builder.fits([this.schema], whole)

  private isNewer(value: unknown, [fault]: Problem[]): boolean {
    if (!fault || this.validator.dialect.startsWith('draft')) return false
    return !this.older.problems(this.schema, value).some((problem) => sameJson(problem, fault))
  }

  private *visit(site: Site): Generator<Site> {
    const name = site.path.findLast((key) => typeof key === 'string') ?? ''
    const branches = this.builder.branchesOf(site.schemas)
    const unions = site.unions + (branches.length > 1 ? 1 : 0)
    for (const [index, branch] of branches.entries()) {
      if (site.ancestors.filter((outer) => outer.sameAs(branch)).length > 1 || this.validator.halfSpent) continue
      for (const type of typesToVisit(branch)) {
        const narrowed = new Branch([...branch.parts, ...(type ? [{ type }] : [])])
        const own = narrowed.parts.map(
          ({
            $ref,
            $dynamicRef,
            $recursiveRef,
            anyOf,
            oneOf,
            allOf,
            unevaluatedProperties,
            unevaluatedItems,
            ...plain
          }) => plain,
        )
        const current = valueAt(site.whole, site.path)
        const value = this.builder.fits(own, current)
          ? current
          : this.builder.buildBranch([...site.schemas, ...own], narrowed, name)
        const here = {
          ...site,
          unions,
          whole: withValueAt(site.whole, site.path, value),
          ancestors: [...site.ancestors, branch],
        }
        if (value === undefined || !this.isValid(here.whole)) continue
        const label = branches.length > 1 ? `in branch ${index + 1}` : `present as ${typeOf(value)}`
        this.add(here, legal(branches.length > 1 ? 'anyOf' : 'properties', label, value))
        for (const probe of probesOf(
          { builder: this.builder, branch, name, value, optional: site.optional },
          typeOf(value),
        ))
          this.add(here, probe)
        if (!branch.options) yield* this.children(here, branch, name, value)
      }
    }
  }

  private *children(site: Site, branch: Branch, name: string, value: unknown): Generator<Site> {
    const child = (key: string | number, parent: unknown): Site => ({
      ...site,
      path: [...site.path, key],
      schemas: branch.schemasAt(key),
      optional: typeof key === 'string' && !branch.required.includes(key),
      whole: withValueAt(site.whole, site.path, parent),
    })
    if (isObject(value)) {
      const free = branch.isMap ? this.builder.freeNames(branch, 1) : []
      for (const key of [...branch.declared, ...free]) yield child(key, this.builder.withMembers(branch, value, [key]))
    }
    for (let index = 0; Array.isArray(value) && index <= branch.tupleLength; index++) {
      const list = index < value.length ? value : this.builder.list(branch, name, index + 1)
      if (list) yield child(index, list)
    }
  }

  /** Keeps the first of a probe's values that has just the intended fault, or failing that, faults in one place only. */
  private add(site: Site, { values, member, contrast, ...probe }: Probe): void {
    if (site.path.length === 0 && probe.keyword === 'type' && isObject(site.whole)) return
    const judged = values
      .filter((inner) => inner !== undefined)
      .map((inner) => withValueAt(site.whole, site.path, inner))
      .map((value) => ({ value, problems: this.validator.problems(this.schema, value) }))
    const places = (problems: Problem[]) => new Set(problems.map(({ path }) => dotted(path))).size
    const faults = probe.valid || probe.keyword === 'format' ? 0 : 1
    const chosen =
      judged.find(({ problems }) => problems.length === faults) ??
      judged.find(({ problems }) => faults > 0 && problems.length > 0 && (site.unions > 0 || places(problems) === 1))
    if (!chosen) return
    const path = member === undefined ? site.path : [...site.path, member]
    if (probe.valid && path.length > 0 && (edgeKeywords.test(probe.keyword) || typeof values[0] === 'boolean'))
      this.edges.push({ path, value: chosen.value, keyword: probe.keyword })
    const label = `${dotted(path) || 'the value'}: ${probe.label}`
    const newer = this.isNewer(chosen.value, chosen.problems)
    const found: BoundaryCase = {
      lenient: false,
      newer,
      ...probe,
      label,
      value: chosen.value,
      path,
      branches: site.unions,
    }
    const twin = contrast === undefined ? undefined : withValueAt(site.whole, site.path, contrast)
    const key = canonicalJson(chosen.value)
    this.validator.spend(key.length >> 3)
    if (this.isValid(twin) && canonicalJson(twin) !== key) found.contrast = twin
    const earlier = this.seen.get(key)
    // A value that one reading excuses is excused.
    if (earlier) earlier.lenient ||= found.lenient && earlier.valid === found.valid
    else {
      this.seen.set(key, found)
      this.cases.push(found)
    }
  }
}

/** One turn for each type that a branch names; a branch that names none, or lists its values, gets a single turn. */
function typesToVisit(branch: Branch): (TypeName | undefined)[] {
  const { types } = branch
  if (branch.options || branch.all('type').length === 0) return [undefined]
  return types.filter((type) => type !== 'integer' || !types.includes('number'))
}

const surveyed = new WeakMap<object, Map<string, BoundaryCase[]>>()

/** Every constraint at every depth, on both sides of its boundary, as variations of one valid value. */
export function boundaryCases(schema: unknown, base: unknown = exampleOf(schema)): BoundaryCase[] {
  const byBase = (isObject(schema) && surveyed.get(schema)) || new Map<string, BoundaryCase[]>()
  if (isObject(schema)) surveyed.set(schema, byBase)
  const key = canonicalJson(base)
  if (!byBase.has(key)) {
    const survey = new Survey(schema)
    survey.run(base)
    byBase.set(key, mostTellingFirst(survey.cases))
  }
  return byBase.get(key) ?? []
}
