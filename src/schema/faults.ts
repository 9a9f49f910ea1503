import { type JsonObject, member } from '../json.js'
import { referenceKeywords } from './applicators.js'
import { brief } from './assertions.js'
import { type Dialect, knows, predates } from './dialects.js'
import { referencesOf } from './references.js'
import { schemaListKeywords, schemaMapKeywords, singleSchemaKeywords, subschemas } from './subschemas.js'
import { typeNames } from './types.js'
import { knownDialect, Validator, type Violation, violationOf } from './validator.js'

const all = (keywords: string[], rule: unknown) => keywords.map((keyword): [string, unknown] => [keyword, rule])

/** What each keyword's value must look like: one level of the dialect's meta-schema. */
function keywordRules(dialect: Dialect): JsonObject {
  const oldest = dialect === 'draft-04'
  const modern = !predates(dialect, '2019-09')
  const schemaOrFlag = { type: ['object', 'boolean'] }
  const schema = oldest ? { type: 'object' } : schemaOrFlag
  const schemas = { type: 'array', minItems: 1, items: schema }
  const names = { type: 'array', uniqueItems: true, items: { type: 'string' }, minItems: oldest ? 1 : 0 }
  const mapOf = (values: unknown) => ({ type: 'object', additionalProperties: values })
  const sizes = ['Length', 'Items', 'Properties', 'Contains'].flatMap((size) => [`min${size}`, `max${size}`])
  const rules = Object.entries({
    ...Object.fromEntries([
      ...all(singleSchemaKeywords, schema),
      ...all(schemaListKeywords, schemas),
      ...all(schemaMapKeywords, mapOf(schema)),
      ...all(sizes, { type: 'integer', minimum: 0 }),
      ...all(['minimum', 'maximum'], { type: 'number' }),
      ...all(['exclusiveMinimum', 'exclusiveMaximum'], { type: oldest ? 'boolean' : 'number' }),
      ...all(['uniqueItems', 'deprecated', 'readOnly', 'writeOnly'], { type: 'boolean' }),
      ...all([...referenceKeywords, '$schema', '$comment', 'title', 'description'], { type: 'string' }),
      ...all(['pattern', 'format', 'contentEncoding', 'contentMediaType'], { type: 'string' }),
      ...all(['$anchor', '$dynamicAnchor'], { type: 'string', pattern: '^[A-Za-z_][-A-Za-z0-9.:_]*$' }),
    ]),
    $id: modern ? { type: 'string', pattern: '^[^#]*#?$' } : { type: 'string' },
    $defs: modern ? mapOf(schema) : true,
    type: { anyOf: [{ enum: typeNames }, { ...names, minItems: 1, items: { enum: typeNames } }] },
    enum: oldest ? { type: 'array', minItems: 1, uniqueItems: true } : { type: 'array' },
    examples: { type: 'array' },
    multipleOf: { type: 'number', exclusiveMinimum: 0 },
    required: names,
    dependentRequired: mapOf(names),
    dependencies: mapOf({ anyOf: [names, schema] }),
    items: dialect === '2020-12' ? schema : { anyOf: [schema, schemas] },
    additionalItems: dialect === '2020-12' ? true : schemaOrFlag,
    additionalProperties: schemaOrFlag,
  })
  return { properties: Object.fromEntries(rules.filter(([keyword]) => knows(dialect, keyword))) }
}

const rulesByDialect = new Map<Dialect, JsonObject>()

/** Where a schema is invalid for its dialect, and each local `$ref` that leads nowhere. */
export function schemaFaults(root: unknown): Violation[] {
  const dialect = knownDialect(root)
  const rules = rulesByDialect.get(dialect) ?? keywordRules(dialect)
  rulesByDialect.set(dialect, rules)
  const validator = new Validator({})
  const problems = validator.problems({ type: ['object', 'boolean'] }, root)
  for (const { path, schema } of subschemas(root)) {
    for (const problem of validator.problems(rules, schema))
      problems.push({ ...problem, path: [...path, ...problem.path], keyword: `${problem.path[0]}` })
    const reference = member(schema, '$ref')
    if (typeof reference !== 'string') continue
    const references = referencesOf(root as JsonObject)
    if (references.isLocal(schema, reference) && references.target(schema, '$ref') === undefined)
      problems.push({ path: [...path, '$ref'], keyword: '$ref', complaint: `leads nowhere: ${brief(reference)}` })
  }
  return problems.map(violationOf)
}
