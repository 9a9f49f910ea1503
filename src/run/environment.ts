import { realpathSync } from 'node:fs'
import { unescape as decoded } from 'node:querystring'
import { CannotJudge, messageOf, UsageError } from '../errors.js'
import { dig, mapStrings, member } from '../json.js'
import type { LinkConfig } from '../link/config.js'
import type { Link } from '../link/link.js'
import type { Secrets } from '../safety/secrets.js'
import type { Sandbox } from '../sandbox/cell.js'
import type { StatesConfig } from '../state/config.js'
import { suggest } from '../suggest.js'
import type { Warehouse } from '../warehouse/types.js'
import { isInProcess, type Target, targetFor } from '../wire/target.js'
import type { Addresses, RunOptions } from './options.js'

const placeholder = /\$(\$?)\{((?:warehouse|links)\.[^}]*)\}/g

const parts: Record<string, (url: URL, text: string) => string> = {
  url: (_, text) => text,
  host: (url) => url.hostname,
  port: (url) => url.port || ({ 'http:': '80', 'https:': '443' }[url.protocol] ?? '5432'),
  user: (url) => decoded(url.username),
  password: (url) => decoded(url.password),
  database: (url) => decoded(url.pathname.slice(1)),
}

/** What a run sets up around the server: warehouse, links, states and sandbox. Each loads only if configured. */
export class RunEnvironment {
  warehouse: Warehouse | undefined
  sandbox: Sandbox | undefined
  /** The server's working folder there. */
  sandboxFolder: string | undefined
  readonly links: Record<string, Link> = {}
  states: StatesConfig = {}
  /** States that could not be left, which the user must hear of however the run ends. */
  readonly problems: string[] = []
  readonly #interceptions: { end(): void }[] = []

  /** Gives the options with every address filled in. Call `close` afterwards, even if this throws. */
  async open(options: RunOptions, secrets: Secrets, signal: AbortSignal): Promise<RunOptions & { target: Target }> {
    const { target, identities, warehouse, links = {}, states = {} } = options
    secrets.addFrom([warehouse, Object.values(links).map(({ to }) => ({ to })), states])
    for (const action of Object.values(states).flatMap(Object.values)) {
      secrets.addHeaders(action?.headers)
      secrets.addCommand(action?.command ?? [])
    }
    checkReferences(options)
    if (options.sandbox) refuseWaysOut(options)
    if (warehouse) this.warehouse = await (await import('../warehouse/index.js')).openWarehouse(warehouse, { signal })
    for (const [name, config] of Object.entries(links)) await this.#openLink(name, config, isInProcess(target))
    const addresses: Addresses = {
      warehouse: this.warehouse && { url: this.warehouse.url },
      links: Object.fromEntries(Object.entries(this.links).map(([name, { url }]) => [name, { url }])),
    }
    const fill = <T>(value: T) => mapStrings(value, (text) => fillIn(text, addresses)) as T
    this.states = fill(states)
    if (this.#interceptions.length > 0) this.states = (await import('../link/own-traffic.js')).identified(this.states)
    const started = typeof target === 'function' ? await start(target, addresses) : fill(await start(target, addresses))
    if (options.sandbox) {
      if (!('command' in started)) throw new UsageError(needsCommand)
      this.sandbox = await (await import('../sandbox/open.js')).openSandbox(started)
      this.sandboxFolder = realpathSync(started.cwd ?? '.')
    }
    return { ...options, target: started, identities: fill(identities) }
  }

  async #openLink(name: string, { to, port, intercept }: LinkConfig, inProcess: boolean): Promise<void> {
    const { openLink } = await import('../link/link.js')
    const upstream = to === 'warehouse' ? (this.warehouse as Warehouse).url : to
    const link = await openLink(name, { to: upstream, port }, () => performance.now())
    this.links[name] = link
    const through = intercept ?? (inProcess && link.protocol === 'http' && port === undefined)
    if (!through) return
    const { interceptFor } = await import('../link/intercept.js')
    // The path of a warehouse's URL names a catalog, not a place on the server.
    const scope = to === 'warehouse' ? new URL('/', upstream) : new URL(upstream)
    this.#interceptions.push(await interceptFor(name, link, scope, through))
  }

  async close(): Promise<void> {
    for (const interception of this.#interceptions.splice(0)) interception.end()
    await Promise.all(Object.values(this.links).map((link) => link.close()))
    await this.sandbox?.close()
    await this.warehouse?.close()
  }
}

const needsCommand = '--sandbox can confine only a server that it starts. Put its command after `--`.'

/** Nothing in a sandbox can reach these, and a state's action would run outside it. */
function refuseWaysOut({ target, warehouse, links = {}, states = {}, origin }: RunOptions): void {
  if ('url' in target) throw new UsageError(needsCommand)
  const configured = { links: Object.keys(links).length, states: Object.keys(states).length, warehouse }
  const [key] = Object.entries(configured).find(([, given]) => given) ?? []
  const message = `A sandboxed server reaches nothing outside, so \`${key}\` cannot be used with --sandbox.`
  if (key) throw new UsageError(origin?.complaint?.([key], message) ?? message)
}

async function start(target: RunOptions['target'], addresses: Addresses): Promise<Target> {
  try {
    return await targetFor(typeof target === 'function' ? await target(addresses) : target)
  } catch (error) {
    throw new CannotJudge(`The target could not be started: ${messageOf(error)}`)
  }
}

function fillIn(text: string, addresses: Addresses): string {
  return text.replace(placeholder, (whole, escaped: string, name: string) => {
    if (escaped) return whole.slice(1)
    const path = name.split('.')
    const read = member(parts, path.pop() ?? '') as (typeof parts)[string]
    const url = String(dig(addresses, ...path, 'url'))
    return read(new URL(url), url)
  })
}

/** A slip is reported before a database has been started for nothing. */
function checkReferences({ target, identities, warehouse, links = {}, states, origin }: RunOptions): void {
  const complain = (path: string[], message: string) => {
    throw new UsageError(origin?.complaint?.(path, message) ?? message)
  }
  for (const [name, { to }] of Object.entries(links)) {
    if (to === 'warehouse' && !warehouse)
      complain(
        ['links', name, 'to'],
        `The link \`${name}\` leads to the warehouse, but the config has no \`warehouse\`.`,
      )
  }
  const owners = [...(warehouse ? ['warehouse'] : []), ...Object.keys(links).map((name) => `links.${name}`)]
  const known = owners.flatMap((owner) => Object.keys(parts).map((part) => `${owner}.${part}`))
  // The objects of a server in this process are not ours to walk.
  for (const [key, value] of Object.entries({ target: isInProcess(target) ? {} : target, identities, states })) {
    mapStrings(value, (text) => {
      for (const [whole, escaped, name = ''] of text.matchAll(placeholder)) {
        if (escaped || known.includes(name)) continue
        complain([key], `${whole} names nothing that the config sets up.${suggest(name, known)}`)
      }
    })
  }
}
