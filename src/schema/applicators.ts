import { isObject, type JsonObject, listOf, member } from '../json.js'
import { knows } from './dialects.js'
import type { Path } from './paths.js'
import { matchesPattern } from './patterns.js'
import type { Validator } from './validator.js'

export interface Problem {
  path: Path
  keyword: string
  complaint: string
}

/** One schema being applied to one value. */
export interface Visit {
  validator: Validator
  /** The schema as written, and its keywords that count in the dialect. */
  source: JsonObject
  schema: JsonObject
  value: unknown
  problems: Problem[]
  /** The members or items judged so far; kept only under an `unevaluated*` keyword. */
  evaluated: Set<string | number> | undefined
}

type Applicator = (argument: unknown, visit: Visit, keyword: string) => void

const maxProblems = 20

const keysOf = (value: unknown) => (isObject(value) ? Object.keys(value) : [])

function report({ problems }: Visit, found: Problem[]): void {
  if (found.length > 0) problems.push(...found.slice(0, Math.max(0, maxProblems - problems.length)))
}

function complain(visit: Visit, keyword: string, complaint: string, ...path: Path): void {
  report(visit, [{ path, keyword, complaint }])
}

function descend(visit: Visit, keyword: string, key: string | number, schema: unknown): void {
  visit.evaluated?.add(key)
  if (schema === false) complain(visit, keyword, 'is not allowed', key)
  else {
    const found = visit.validator.problems(schema, (visit.value as JsonObject)[key])
    for (const problem of found) problem.path.unshift(key)
    report(visit, found)
  }
}

/** Applies a subschema to the same value; what it evaluated counts only if it holds. */
function attempt(visit: Visit, schema: unknown): Problem[] {
  const evaluated = visit.evaluated && new Set<string | number>()
  const problems = visit.validator.problems(schema, visit.value, evaluated)
  if (problems.length === 0) for (const key of evaluated ?? []) visit.evaluated?.add(key)
  return problems
}

function conjoin(visit: Visit, schema: unknown): void {
  const evaluated = visit.evaluated && new Set<string | number>()
  report(visit, visit.validator.problems(schema, visit.value, evaluated))
  for (const key of evaluated ?? []) visit.evaluated?.add(key)
}

/** How badly a union's branch fits: the wrong type or tag outweighs any number of faults further in. */
function misfit(problems: Problem[]): number {
  const weights = problems.map(({ path, keyword }) => {
    if (path.length === 0 && ['type', 'const', 'enum', 'false'].includes(keyword)) return 10_000
    if (path.length === 1 && keyword === 'const') return 1000
    return path.length === 1 && keyword === 'enum' ? 3 : 1 + 1 / (path.length + 1)
  })
  return weights.reduce((sum, weight) => sum + weight, 0)
}

const union: Applicator = (branches, visit, keyword) => {
  const failures: Problem[][] = []
  let fitting = 0
  for (const branch of listOf(branches)) {
    const problems = attempt(visit, branch)
    if (problems.length > 0) failures.push(problems)
    else if (keyword === 'anyOf' && !visit.evaluated) return
    else fitting += 1
  }
  if (fitting === 0) report(visit, failures.sort((a, b) => misfit(a) - misfit(b))[0] ?? [])
  if (fitting > 1 && keyword === 'oneOf') complain(visit, keyword, `must fit exactly one branch, not ${fitting}`)
}

const demand: Applicator = (names, visit, keyword) => {
  if (!isObject(visit.value)) return
  for (const name of listOf(names))
    if (typeof name === 'string' && member(visit.value, name) === undefined)
      complain(visit, keyword, 'is missing', name)
}

const dependent: Applicator = (rules, visit, keyword) => {
  for (const name of keysOf(rules)) {
    if (member(visit.value, name) === undefined) continue
    const rule = member(rules, name)
    if (Array.isArray(rule)) demand(rule, visit, keyword)
    else conjoin(visit, rule)
  }
}

/** The schemas that one object schema gives a member. */
export function memberSchemas(schema: JsonObject, name: string): { keyword: string; schema: unknown }[] {
  const found = keysOf(schema.patternProperties)
    .filter((pattern) => matchesPattern(pattern, name))
    .map((pattern) => ({ keyword: 'patternProperties', schema: member(schema.patternProperties, pattern) }))
  const declared = member(schema.properties, name)
  if (declared !== undefined) found.push({ keyword: 'properties', schema: declared })
  if (found.length > 0 || schema.additionalProperties === undefined) return found
  return [{ keyword: 'additionalProperties', schema: schema.additionalProperties }]
}

/** An array schema's leading items and the rest, in either the old or the new spelling. */
export function itemSchemas(schema: JsonObject): { leading: unknown[]; rest: unknown } {
  if (Array.isArray(schema.items)) return { leading: schema.items, rest: schema.additionalItems }
  return { leading: listOf(schema.prefixItems), rest: schema.items }
}

const members: Applicator = (_, visit, keyword) => {
  const first = ['properties', 'patternProperties', 'additionalProperties'].find((name) => name in visit.schema)
  if (keyword !== first) return
  for (const name of keysOf(visit.value))
    for (const rule of memberSchemas(visit.schema, name)) descend(visit, rule.keyword, name, rule.schema)
}

const items: Applicator = (_, visit, keyword) => {
  if (keyword === 'prefixItems' && 'items' in visit.schema) return
  const { leading, rest } = itemSchemas(visit.schema)
  for (const index of listOf(visit.value).keys()) {
    const schema = leading[index] ?? rest
    if (schema !== undefined) descend(visit, 'items', index, schema)
  }
}

const reference: Applicator = (_, visit, keyword) => conjoin(visit, visit.validator.follow(visit.source, keyword))

export const referenceKeywords = ['$ref', '$dynamicRef', '$recursiveRef']

/** The keywords that look at members, items or subschemas. */
export const applicators = new Map<string, Applicator>(
  Object.entries({
    ...Object.fromEntries(referenceKeywords.map((keyword) => [keyword, reference])),
    allOf: (parts, visit) => {
      for (const part of listOf(parts)) conjoin(visit, part)
    },
    anyOf: union,
    oneOf: union,
    not: (schema, visit) => {
      if (visit.validator.accepts(schema, visit.value)) complain(visit, 'not', 'is ruled out by "not"')
    },
    if: (condition, visit) =>
      conjoin(visit, attempt(visit, condition).length === 0 ? visit.schema.then : visit.schema.else),
    required: demand,
    dependencies: dependent,
    dependentRequired: dependent,
    dependentSchemas: dependent,
    properties: members,
    patternProperties: members,
    additionalProperties: members,
    propertyNames: (schema, visit, keyword) => {
      for (const name of keysOf(visit.value))
        if (!visit.validator.accepts(schema, name)) complain(visit, keyword, 'is not an allowed name', name)
    },
    prefixItems: items,
    items,
    contains: (schema, visit, keyword) => {
      const { value, validator } = visit
      if (!Array.isArray(value)) return
      const hits = [...value.keys()].filter((index) => validator.accepts(schema, value[index]))
      if (knows(validator.dialect, 'prefixItems')) for (const index of hits) visit.evaluated?.add(index)
      const { minContains = 1, maxContains = value.length } = visit.schema
      if (hits.length < Number(minContains) || hits.length > Number(maxContains))
        complain(visit, keyword, `has the wrong number of matching items (${hits.length})`)
    },
  } satisfies Record<string, Applicator>),
)

/** Runs last, since it needs to know what every other keyword evaluated. */
export function applyUnevaluated(visit: Visit): void {
  const keyword = Array.isArray(visit.value) ? 'unevaluatedItems' : 'unevaluatedProperties'
  const schema = visit.schema[keyword]
  if (schema === undefined) return
  for (const key of Array.isArray(visit.value) ? visit.value.keys() : keysOf(visit.value))
    if (!visit.evaluated?.has(key)) descend(visit, keyword, key, schema)
}
