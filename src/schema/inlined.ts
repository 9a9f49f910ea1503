import { isObject, type JsonObject } from '../json.js'
import { valueAt } from './paths.js'
import { referencesOf } from './references.js'
import { childrenOf } from './subschemas.js'

const maxSubschemas = 5000

interface Pending {
  source: JsonObject
  copy: JsonObject
  ancestors: JsonObject[]
}

/** The schemas that a chain of `$ref`s passes through, ending with one that has none. Empty if it dangles or loops. */
function chainFrom(source: JsonObject, root: JsonObject): JsonObject[] {
  const chain = [source]
  for (let last = source; '$ref' in last; chain.push(last)) {
    const target = referencesOf(root).target(last, '$ref')
    if (!isObject(target) || chain.includes(target)) return []
    last = target
  }
  return chain
}

/**
 * A copy in which each `$ref` is replaced by its target, so that every part can stand alone. Where a schema recurs,
 * dangles or grows past the limit, the copy accepts anything. It is built level by level, so the limit cuts the deepest.
 */
export function inlined(root: JsonObject): JsonObject {
  const whole: JsonObject = {}
  const queue: Pending[] = [{ source: root, copy: whole, ancestors: [] }]
  for (const [index, { source, copy, ancestors }] of queue.entries()) {
    if (index === maxSubschemas) break
    const chain = chainFrom(source, root)
    if (chain.some((schema) => ancestors.includes(schema))) continue
    const { $ref, $defs, definitions, ...own } = Object.assign({}, ...chain.toReversed()) as JsonObject
    for (const [keyword, value] of Object.entries(own)) {
      copy[keyword] = Array.isArray(value) ? [...value] : isObject(value) ? { ...value } : value
    }
    const lineage = [...ancestors, ...chain]
    for (const { path, schema } of childrenOf(own)) {
      const child = {}
      Reflect.set(valueAt(copy, path.slice(0, -1)) as object, path.at(-1) as PropertyKey, child)
      queue.push({ source: schema, copy: child, ancestors: lineage })
    }
  }
  return whole
}
