import { Unmet } from '../errors.js'
import { isObject, type JsonObject } from '../json.js'
import { limits } from '../limits.js'
import type { Path } from './paths.js'

export interface Subschema {
  path: Path
  schema: JsonObject
}

export const singleSchemaKeywords = [
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames', 'contentSchema'],
  ...['items', 'additionalItems', 'unevaluatedItems', 'contains', 'not', 'if', 'then', 'else'],
]
export const schemaListKeywords = ['allOf', 'anyOf', 'oneOf', 'prefixItems']
export const schemaMapKeywords = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']

/** The subschemas directly under a schema, with paths relative to it. */
export function childrenOf(schema: JsonObject): Subschema[] {
  const children = Object.entries(schema).flatMap(([keyword, value]): { path: Path; schema: unknown }[] => {
    if (Array.isArray(value) && (keyword === 'items' || schemaListKeywords.includes(keyword)))
      return value.map((item, index) => ({ path: [keyword, index], schema: item }))
    if (isObject(value) && (keyword === 'dependencies' || schemaMapKeywords.includes(keyword)))
      return Object.entries(value).map(([name, item]) => ({ path: [keyword, name], schema: item }))
    return singleSchemaKeywords.includes(keyword) ? [{ path: [keyword], schema: value }] : []
  })
  return children.filter((child): child is Subschema => isObject(child.schema))
}

const walked = new WeakMap<JsonObject, Subschema[]>()

/** The root and every object that stands where a schema belongs, parents first. `$ref`s are not followed. */
export function subschemas(root: unknown): Subschema[] {
  if (!isObject(root)) return []
  const known = walked.get(root)
  if (known) return known
  const found: Subschema[] = []
  const visit = (schema: JsonObject, path: Path, depth: number): void => {
    if (depth > limits.schemaDepth) throw new Unmet(`The schema is nested more than ${limits.schemaDepth} levels deep.`)
    if (found.push({ path, schema }) > limits.subschemas)
      throw new Unmet(`The schema has more than ${limits.subschemas} subschemas.`)
    for (const child of childrenOf(schema)) visit(child.schema, [...path, ...child.path], depth + 1)
  }
  visit(root, [], 0)
  walked.set(root, found)
  return found
}
