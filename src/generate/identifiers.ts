import { isObject, listOf } from '../json.js'
import { leadsElsewhere, namesRealHost } from './strings.js'

const identifying =
  /(id|identifier|key|slug|name|code|sku|handle|number|counter|ref|path|file|hash|sha|symbol|address)$/
const secret = /secret|token|password|credential|apikey|accesskey|privatekey|session|host|server|domain/
/** One word: no spaces, slashes or quotes, so never prose, a query, a path or an address. */
const oneWord = /^[\p{L}\p{N}][\p{L}\p{N}_.:-]{0,79}$/u

/** No dot file, no way up, and nothing that is named like a key. */
const plainPath =
  /^(?!.*(?:secret|credential|password|token|id_rsa|\.pem|\.key))\/?\w[\w.-]{0,79}(?:\/\w[\w.-]{0,79}){0,9}$/i

/** Base64, as the ids of GraphQL and of mail are. */
const encoded = /^\w[\w+-]{7,199}={0,2}$/

const maxNodes = 20_000
const maxPerName = 6

/** `order_ids`, `orderId` and `OrderID` are one name. */
export function stem(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]|(?<!s)s$/g, '')
}

/** A key in parts, such as `team/handbook`, or an encoded id. */
function isLongKey(value: string, name: string): boolean {
  if (!value.includes('/')) return name.endsWith('id') && encoded.test(value)
  return (
    /(id|key|slug|name|ref)$/.test(name) &&
    /^[\w-]+\//.test(value) &&
    plainPath.test(value) &&
    !/^localhost/i.test(value)
  )
}

/** A name in code or in a database, such as `sales.orders`, is spelt like a host's. */
const isQualified = (value: string, name: string) =>
  /(qualified|table|class|module|method|function|symbol)(name|id)?$/.test(name) &&
  /^[a-z_]\w{0,40}(\.\w{1,60}){1,7}$/i.test(value) &&
  !leadsElsewhere(value, name)

/** Whether a value from a result may be sent back, as a member of this lower-case name. */
export function isIdentifier(value: unknown, name: string): boolean {
  if (/(path|file|filename)$/.test(name)) return typeof value === 'string' && plainPath.test(value)
  // An account on a blockchain is the one address that names no machine.
  if (name.endsWith('address')) return typeof value === 'string' && /^0x[\da-f]{8,64}$/i.test(value)
  if (typeof value === 'string' && (isLongKey(value, name) || isQualified(value, name))) return true
  return Number.isSafeInteger(value) || (typeof value === 'string' && oneWord.test(value) && !namesRealHost(value))
}

/** The identifiers in some data, by name. `{orders: [{id: 7}]}` offers 7 as `id` and as `orderid`. */
export function identifiersIn(data: unknown): Record<string, unknown[]> {
  const found = new Map<string, Set<unknown>>()
  // Each of several results counts, however many there are. Of a list inside one, the first items do.
  const queue = [data].flat().map((value) => ({ value, name: '', parent: '', listed: Array.isArray(data) }))
  for (const { value, name, parent, listed } of queue) {
    const room = maxNodes - queue.length
    for (const item of listOf(value).slice(0, Math.min(room, 20)))
      queue.push({ value: item, name, parent, listed: true })
    for (const [key, inner] of isObject(value) ? Object.entries(value).slice(0, room) : [])
      queue.push({ value: inner, name: stem(key), parent: name, listed: false })
    const named = identifying.test(name) || (listed && typeof value === 'string')
    if (!named || secret.test(parent + name) || !isIdentifier(value, name)) continue
    for (const key of [name, parent + name]) {
      const values = found.get(key) ?? new Set()
      if (values.size < maxPerName) found.set(key, values.add(value))
    }
  }
  // Any real identifier should work, and those with unusual characters are the likeliest not to.
  const isUsual = (value: unknown) => Number(/^[\w/.-]*$/.test(String(value)))
  return Object.fromEntries(
    [...found].map(([name, values]) => [name, [...values].sort((a, b) => isUsual(a) - isUsual(b))]),
  )
}

const byStem = new WeakMap<object, Map<string, unknown[]>>()

/** The known values that may suit a member, the closest name first: `orderId` also takes any `id`. With `orAny`, so do all others. */
export function knownFor(known: unknown, name: string, orAny = false): unknown[] {
  if (!isObject(known) || name === '') return []
  const index = byStem.get(known) ?? new Map(Object.entries(known).map(([key, values]) => [stem(key), listOf(values)]))
  byStem.set(known, index)
  const wanted = stem(name)
  const kind = identifying.exec(wanted)?.[0] ?? ''
  // `table_database_name` is a `database_name`, and `issueIdOrKey` an `issue_id`.
  const endings = [...index.keys()].filter(
    (key) => key.length > kind.length && (wanted.endsWith(key) || wanted.startsWith(`${key}or`)),
  )
  const names = [
    wanted,
    `${wanted}id`,
    `${wanted}name`,
    ...endings,
    wanted.slice(0, -kind.length),
    kind,
    kind === 'path' ? 'file' : '',
    /file(name)?$/.test(wanted) ? 'path' : '',
  ]
  const alike = wanted === kind ? [...index.keys()].filter((key) => key.endsWith(kind)) : []
  return [
    ...new Set(
      [...names, ...alike, ...(orAny ? index.keys() : [])].filter(Boolean).flatMap((key) => index.get(key) ?? []),
    ),
  ]
}
