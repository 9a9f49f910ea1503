import { createParser } from 'eventsource-parser'
import { dig, member, parseJson } from '../json.js'
import { limits } from '../limits.js'
import { isTooDeep } from '../nesting.js'
import { eraOf, isRevision, newest, type Revision } from '../revisions.js'
import { kindOfMessage } from '../wire/message.js'
import { type Delivery, Received, type Said } from '../wire/received.js'
import type { Entry } from './entries.js'

const pathOf = (url: string) => url.replace(/\/?(\?.*)?$/, '')
const needsNoOther = ({ ending, status }: Received) => !ending || status === 405

/** All that one client sent, each with the server's reply. A proxy, a recording and a simulated server fill it alike. */
export class ClientLog {
  readonly received: Received[] = []
  readonly said: Said[] = []
  readonly #open = new Map<number, { got: Received; read?(text: string, at: number): void }>()
  #bytes = 0

  /** `played` is the revision of a simulated server, which sees its client from the very start. */
  constructor(
    private readonly endpoint: string | undefined,
    private readonly played?: Revision,
  ) {}

  /** Gives what the client sent, if the entry is that. */
  see(entry: Entry, process?: number): Received | undefined {
    const { at } = entry
    if (entry.type === 'client') {
      const { text, utf8, lines } = entry
      return text.trim() === '' ? undefined : this.add({ at, transport: 'stdio', text, utf8, lines, process })
    }
    if (entry.type === 'request') {
      const { verb, url, headers, text, utf8 } = entry
      // A preflight is the browser's, and cannot carry the client's headers.
      const atEndpoint = verb !== 'OPTIONS' && pathOf(url) === pathOf(this.endpoint ?? '')
      const got = this.add({ at, transport: 'http', verb, url, headers, text, utf8, atEndpoint })
      this.#open.set(entry.id, { got })
      return got
    }
    if (entry.type === 'server') this.#hear(entry.text, at, undefined, process)
    else if ('id' in entry) this.#reply(entry)
    return undefined
  }

  add(delivery: Delivery): Received {
    const got = new Received(delivery, this.received)
    got.hello = got.method === 'initialize' ? undefined : this.#helloOf(got)
    got.revision = this.#revisionOf(got)
    const isAnswered = ({ json, hello }: Said) =>
      hello === got.hello && kindOfMessage(json) === 'request' && member(json, 'id') === got.id
    if (got.kind === 'response') got.asked = this.said.findLast(isAnswered)?.json
    this.received.push(got)
    this.#bytes += got.text.length
    while (this.received.length > 1 && this.isFull && !this.played)
      this.#bytes -= this.received.shift()?.text.length ?? 0
    return got
  }

  get isFull(): boolean {
    return this.received.length > limits.keptArrivals || this.#bytes > limits.keptBytesPerConnection
  }

  #helloOf(got: Received): Received | undefined {
    const { headers, process } = got
    const session = headers['mcp-session-id']
    const greeted = this.received.filter(
      (each) => each.method === 'initialize' && each.process === process && member(each.reply, 'result'),
    )
    const own = greeted.findLast(({ replyHeaders }) => replyHeaders?.['mcp-session-id'] === session)
    if (own) return own
    const latest = greeted.at(-1)
    // A session that nobody was seen to open may be older than the watching.
    if (session !== undefined) return this.played ? latest : undefined
    return latest && this.#opensAnother(got, latest) ? undefined : latest
  }

  /** Whether a request without a session id is of a new connection, which may ping or listen before it initializes. */
  #opensAnother({ verb, method, headers }: Received, hello: Received): boolean {
    if (method !== 'ping' && (verb !== 'GET' || 'last-event-id' in headers)) return false
    const inSession = this.received.filter((each) => each.hello === hello && 'mcp-session-id' in each.headers)
    if (inSession.some((each) => each.verb === 'DELETE' || each.status === 404)) return true
    // Several clients may share a proxy, so there it is enough that the session needs no further stream.
    return !this.played && verb === 'GET' && inSession.some((each) => each.verb === 'GET' && needsNoOther(each))
  }

  #revisionOf({ method, meta, params, hello, headers, atEndpoint }: Received): Revision {
    const legacy = (version: unknown) => (isRevision(version) && eraOf(version) === 'legacy' ? version : undefined)
    if (!atEndpoint && this.played) return this.played
    if (method === 'initialize') return legacy(member(params, 'protocolVersion')) ?? newest.legacy
    if (member(meta, 'io.modelcontextprotocol/protocolVersion') !== undefined || method === 'server/discover')
      return newest.modern
    const named = headers['mcp-protocol-version']
    if (named === newest.modern && !this.played) return named
    if (hello) return legacy(dig(hello.reply, 'result', 'protocolVersion')) ?? hello.revision
    return this.played ?? legacy(named) ?? this.received.at(-1)?.revision ?? '2025-03-26'
  }

  #reply(entry: Entry & { id: number }): void {
    const open = this.#open.get(entry.id)
    if (!open) return
    const { got } = open
    if (entry.type === 'head') {
      Object.assign(got, { status: entry.status, replyHeaders: entry.headers })
      if (!/^text\/event-stream/i.test(entry.headers['content-type'] ?? '')) return
      let at = entry.at
      const parser = createParser({ onEvent: ({ data }) => this.#hear(data, at, got) })
      open.read = (text, now) => {
        at = now
        parser.feed(text)
      }
    } else if (entry.type === 'data') {
      if (open.read) open.read(entry.text, entry.at)
      else this.#hear(entry.text, entry.at, got)
    } else if (entry.type === 'end') {
      Object.assign(got, { ending: entry.how, endedAt: entry.at })
      this.#open.delete(entry.id)
    }
  }

  #hear(text: string, at: number, carrier: Received | undefined, process?: number): void {
    const json = isTooDeep(text) ? undefined : parseJson(text)
    const kind = kindOfMessage(json)
    if (kind === 'request' || kind === 'notification') {
      const hello = carrier ? carrier.hello : this.received.findLast((each) => each.process === process)?.hello
      const { id, method, params } = json as Record<string, unknown>
      // Notifications can be many and large, and only requests are looked back on while watching.
      if (id !== undefined || this.played) this.said.push({ at, json: { id, method, params, jsonrpc: '2.0' }, hello })
      if (this.said.length > limits.keptArrivals) this.said.shift()
    } else if (kind === 'response') {
      const awaits = (each: Received) =>
        each.kind === 'request' && each.id === member(json, 'id') && !each.reply && each.process === process
      const request = carrier?.kind === 'request' && !carrier.reply ? carrier : this.received.findLast(awaits)
      if (!request) return
      const isKept = this.played || ['initialize', 'server/discover', 'tools/list'].includes(request.method)
      const error = member(json, 'error')
      Object.assign(request, { reply: isKept || error ? json : { result: {} }, answeredAt: at })
    }
  }
}
