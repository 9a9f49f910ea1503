import { isObject, listOf } from '../json.js'
import { namesRealHost } from './strings.js'

const identifying = /(id|key|slug|name|code|sku|handle|number|ref)$/
const secret = /secret|token|password|credential|apikey|accesskey|privatekey|session|host|server|domain/
/** One word: no spaces, slashes or quotes, so never prose, a query, a path or an address. */
const oneWord = /^[\p{L}\p{N}][\p{L}\p{N}_.:-]{0,79}$/u

const maxNodes = 20_000
const maxPerName = 6

/** `order_ids`, `orderId` and `OrderID` are one name. */
function stem(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]|s$/g, '')
}

function isIdentifier(value: unknown): boolean {
  return Number.isSafeInteger(value) || (typeof value === 'string' && oneWord.test(value) && !namesRealHost(value))
}

/** The identifiers in some data, by name. `{orders: [{id: 7}]}` offers 7 as `id` and as `orderid`. */
export function identifiersIn(data: unknown): Record<string, unknown[]> {
  const found = new Map<string, Set<unknown>>()
  const queue = [{ value: data, name: '', parent: '', listed: false }]
  for (const { value, name, parent, listed } of queue) {
    const room = maxNodes - queue.length
    for (const item of listOf(value).slice(0, Math.min(room, 20)))
      queue.push({ value: item, name, parent, listed: true })
    for (const [key, inner] of isObject(value) ? Object.entries(value).slice(0, room) : [])
      queue.push({ value: inner, name: stem(key), parent: name, listed: false })
    const named = identifying.test(name) || (listed && typeof value === 'string')
    if (!named || secret.test(parent + name) || !isIdentifier(value)) continue
    for (const key of [name, parent + name]) {
      const values = found.get(key) ?? new Set()
      if (values.size < maxPerName) found.set(key, values.add(value))
    }
  }
  return Object.fromEntries([...found].map(([name, values]) => [name, [...values]]))
}

const byStem = new WeakMap<object, Map<string, unknown[]>>()

/** The known values that may suit a member, the closest name first: `orderId` also takes any `id`. */
export function knownFor(known: unknown, name: string): unknown[] {
  if (!isObject(known) || name === '') return []
  const index = byStem.get(known) ?? new Map(Object.entries(known).map(([key, values]) => [stem(key), listOf(values)]))
  byStem.set(known, index)
  const wanted = stem(name)
  const kind = identifying.exec(wanted)?.[0] ?? ''
  const names = [wanted, `${wanted}id`, `${wanted}name`, wanted.slice(0, -kind.length), kind]
  const alike = wanted === kind ? [...index.keys()].filter((key) => key.endsWith(kind)) : []
  return [...new Set([...names, ...alike].filter(Boolean).flatMap((key) => index.get(key) ?? []))]
}
