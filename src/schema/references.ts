import { isObject, type JsonObject, member } from '../json.js'
import { dialectOf } from './dialects.js'
import { valueAtPointer } from './paths.js'
import { childrenOf, subschemas } from './subschemas.js'

/** Stands for the address of a document that has no `$id`. Nothing is ever fetched. */
const rootAddress = 'https://schema.invalid/root'

function locate(reference: string, base: string): { resource: string; fragment: string } | undefined {
  try {
    const { href, hash } = new URL(reference, base)
    return { resource: href.replace(/#.*/, ''), fragment: decodeURIComponent(hash.slice(1)) }
  } catch {
    return undefined
  }
}

/** Finds what the `$ref`s of one schema document point at. */
class References {
  private readonly bases = new Map<JsonObject, string>()
  private readonly named = new Map<string, JsonObject>()
  private readonly targets = new Map<JsonObject, unknown>()
  private readonly idKeyword: string
  private readonly refHidesSiblings: boolean

  constructor(private readonly root: JsonObject) {
    const dialect = dialectOf(root)
    this.idKeyword = dialect === 'draft-04' ? 'id' : '$id'
    this.refHidesSiblings = dialect.startsWith('draft')
    this.named.set(rootAddress, root)
    for (const { schema } of subschemas(root)) {
      const base = this.register(schema)
      for (const child of childrenOf(schema)) this.bases.set(child.schema, base)
    }
  }

  /** Undefined when the reference dangles or leaves the document. */
  target(from: JsonObject, keyword: string): unknown {
    if (keyword !== '$ref') return this.dynamicTarget(from, `${from[keyword]}`)
    if (!this.targets.has(from)) this.targets.set(from, this.lookUp(from, `${from.$ref}`))
    return this.targets.get(from)
  }

  isLocal(from: JsonObject, reference: string): boolean {
    return reference.startsWith('#') || this.named.has(locate(reference, this.baseOf(from))?.resource ?? '')
  }

  private baseOf(schema: JsonObject): string {
    return this.bases.get(schema) ?? this.bases.get(this.root) ?? rootAddress
  }

  private register(schema: JsonObject): string {
    const id = '$ref' in schema && this.refHidesSiblings ? undefined : schema[this.idKeyword]
    const own = typeof id === 'string' ? locate(id, this.baseOf(schema)) : undefined
    const base = own?.resource ?? this.baseOf(schema)
    this.bases.set(schema, base)
    if (own && !own.fragment && !this.named.has(base)) this.named.set(base, schema)
    for (const anchor of [own?.fragment, schema.$anchor, schema.$dynamicAnchor])
      if (anchor && typeof anchor === 'string') this.named.set(`${base}#${anchor}`, schema)
    return base
  }

  private lookUp(from: JsonObject, reference: string): unknown {
    const place = locate(reference, this.baseOf(from))
    if (!place) return undefined
    const { resource, fragment } = place
    if (fragment && !fragment.startsWith('/')) return this.named.get(`${resource}#${fragment}`)
    const found = valueAtPointer(this.named.get(resource), fragment)
    return isObject(found) || typeof found === 'boolean' ? found : undefined
  }

  /** The root is the outermost dynamic scope, so its anchor wins. A contest among inner scopes is left unresolved. */
  private dynamicTarget(from: JsonObject, reference: string): unknown {
    const nearest = this.lookUp(from, reference)
    const keyword = reference === '#' ? '$recursiveAnchor' : '$dynamicAnchor'
    const anchor = member(nearest, keyword)
    if (anchor !== true && !reference.endsWith(`#${anchor}`)) return nearest
    const rivals = [...this.bases.keys()].filter((schema) => schema[keyword] === anchor)
    return rivals.length === 1 ? nearest : rivals.find((rival) => this.baseOf(rival) === this.baseOf(this.root))
  }
}

const indexed = new WeakMap<JsonObject, References>()

export function referencesOf(root: JsonObject): References {
  const references = indexed.get(root) ?? new References(root)
  indexed.set(root, references)
  return references
}
