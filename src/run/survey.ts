import { CannotJudge } from '../errors.js'
import { dig, isObject, listOf, member } from '../json.js'
import { limits } from '../limits.js'
import type { Connection } from '../wire/connection.js'
import type { Detection } from '../wire/detect.js'
import type { Dialer } from '../wire/dialer.js'
import type { Exchange } from '../wire/exchange.js'
import { type Era, eraOf, type Revision, type TransportName } from '../wire/revisions.js'
import { isLocal } from '../wire/target.js'

export const lists = {
  tools: { method: 'tools/list', key: 'tools', capability: undefined },
  prompts: { method: 'prompts/list', key: 'prompts', capability: 'prompts' },
  resources: { method: 'resources/list', key: 'resources', capability: 'resources' },
  templates: { method: 'resources/templates/list', key: 'resourceTemplates', capability: 'resources' },
}
export type ListName = keyof typeof lists

/** What the server says of itself in one revision; `server` in expressions. */
export interface ServerView extends Record<ListName, unknown[]> {
  revision: Revision
  era: Era
  transport: TransportName
  url: string | undefined
  local: boolean
  authenticated: boolean
  eras: Era[]
  info: unknown
  capabilities: object
  hello: Exchange | undefined
  probes: Detection['probes']
  pages: Record<ListName, Exchange[]>
  /** Filled in once the gate has seen the tools of every revision. */
  callable: unknown[]
}

export async function survey(dialer: Dialer, conn: Connection, { eras, probes }: Detection): Promise<ServerView> {
  const greeting = conn.hello?.result
  const declared = member(greeting, 'capabilities')
  const capabilities = isObject(declared) ? declared : {}
  const fetch = async (name: ListName) => {
    const { capability, method } = lists[name]
    return capability === undefined || capability in capabilities ? pagesOf(dialer, conn, method) : []
  }
  const [tools, prompts, resources, templates] = await Promise.all([
    fetch('tools'),
    fetch('prompts'),
    fetch('resources'),
    fetch('templates'),
  ])
  const pages = { tools, prompts, resources, templates }
  const items = (name: ListName) => pages[name].flatMap(({ result }) => listOf(member(result, lists[name].key)))
  return {
    revision: conn.revision,
    era: eraOf(conn.revision),
    transport: conn.transport,
    url: dialer.urlFor(undefined),
    local: isLocal(dialer.target),
    authenticated:
      Object.keys(dialer.headersFor(undefined) ?? {}).length > 0 ||
      dialer.urlFor('anonymous') !== dialer.urlFor(undefined),
    eras,
    info: infoIn(greeting),
    capabilities,
    hello: conn.hello,
    probes,
    pages,
    tools: items('tools'),
    prompts: items('prompts'),
    resources: items('resources'),
    templates: items('templates'),
    callable: [],
  }
}

export function infoIn(greeting: unknown): unknown {
  return member(greeting, 'serverInfo') ?? dig(greeting, '_meta', 'io.modelcontextprotocol/serverInfo')
}

/** Follows a list to its end, or until a cursor comes round again. */
async function pagesOf(dialer: Dialer, conn: Connection, method: string): Promise<Exchange[]> {
  const pages: Exchange[] = []
  const cursors = new Set<unknown>()
  let bytes = 0
  let cursor: unknown
  do {
    cursors.add(cursor)
    const params = cursor === undefined ? undefined : { cursor }
    const page = await dialer.exchange(() => conn.request(method, params, { timeout: dialer.timeout }))
    bytes += page.raw?.length ?? 0
    pages.push(page)
    cursor = member(page.result, 'nextCursor')
    const excess = pages.length > limits.listPages || bytes > limits.listBytes
    // Any other list may be sampled, but the gate and the tool surface need every tool.
    if (method === 'tools/list') refuseUnreadable(page, excess)
    if (excess) break
  } while (typeof cursor === 'string' && !cursors.has(cursor))
  return pages
}

function refuseUnreadable({ outcome, cause, refused, throttled, status }: Exchange, excess: boolean): void {
  if (refused) throw new CannotJudge(`The server refused the credentials for tools/list (HTTP ${status}).`)
  if (throttled) throw new CannotJudge(`The server kept asking for a pause (HTTP ${status}).`)
  if (outcome === 'too-large') throw new CannotJudge(`The reply to tools/list cannot be read: ${cause}.`)
  if (!excess) return
  throw new CannotJudge(
    `tools/list does not end within the limit of ${limits.listPages} pages or ${limits.listBytes >> 20} MiB.`,
  )
}
