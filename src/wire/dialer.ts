import { setTimeout as sleep } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import { messageOf } from '../errors.js'
import { limits } from '../limits.js'
import { isSecretName, type Secrets } from '../safety/secrets.js'
import type { ToolGate } from '../safety/tool-gate.js'
import { mergeHeaders } from './compose.js'
import { Connection, type ConnectOptions } from './connection.js'
import type { Observer } from './conversation.js'
import type { Exchange } from './exchange.js'
import { Health } from './health.js'
import { HttpTransport } from './http.js'
import { HttpClient } from './http-client.js'
import { TokenSource } from './oauth.js'
import { startPipe, startProcess } from './process.js'
import { turnsAt } from './rate.js'
import type { TransportName } from './revisions.js'
import type { Route } from './route.js'
import { StdioTransport } from './stdio.js'
import { type Identity, isLocal, type Target } from './target.js'
import type { Transport } from './transport.js'

export interface DialerOptions {
  target: Target
  identities: Record<string, Identity>
  gate: ToolGate
  observer: Observer
  timeout: number
  startupTimeout: number
  concurrency: number | undefined
  rate: number | undefined
  route: Route
  secrets: Secrets
  signal: AbortSignal
  /** The run cannot go on. */
  giveUp(problem: string): void
}

/** Opens connections to one target, and paces what they send. */
export class Dialer {
  readonly gate: ToolGate
  readonly observer: Observer
  readonly timeout: number
  readonly startupTimeout: number
  readonly health: Health
  /** What the user should know of the run, though it changes no verdict. */
  readonly notes = new Set<string>()
  readonly secrets: Secrets
  target: Target
  transport: TransportName
  /** Once true, a refused connection means that the server went away. */
  reached = false
  redirected = false
  /** Bounds how many further connections open at once: on stdio, each is a process starting up. */
  readonly starting: LimitFunction
  /** Under a rate limit: resolves when one more request may go. */
  readonly turn: (() => Promise<void>) | undefined
  readonly #token: TokenSource | undefined
  readonly #options: DialerOptions
  readonly #connections = new Set<Connection>()
  readonly #http: HttpClient | undefined
  readonly #inFlight: LimitFunction
  #notBefore = 0

  constructor(options: DialerOptions) {
    this.#options = options
    this.target = options.target
    this.gate = options.gate
    this.observer = options.observer
    this.timeout = options.timeout
    this.startupTimeout = options.startupTimeout
    this.secrets = options.secrets
    this.health = new Health(options.giveUp)
    this.transport = 'url' in this.target ? 'http' : 'stdio'
    this.#http = 'url' in this.target ? new HttpClient(new URL(this.target.url), options.route) : undefined
    if ('url' in this.target && this.target.oauth)
      this.#token = new TokenSource(this.target.oauth, { ...options, targetUrl: this.target.url })
    this.turn = options.rate ? turnsAt(options.rate, options.signal) : undefined
    this.starting = pLimit('command' in this.target ? 4 : 32)
    this.#inFlight = pLimit(options.concurrency ?? (isLocal(this.target) ? 32 : 8))
  }

  /** A connection on which nothing has been said yet. */
  dial(options: ConnectOptions): Connection {
    this.#options.signal.throwIfAborted()
    for (const old of this.#connections) if (old.closed) this.#connections.delete(old)
    const connection = new Connection(this, this.transport, options)
    this.#connections.add(connection)
    return connection
  }

  /** Sends when there is room, waits for the outcome, and sends again after a pause that the server asked for. */
  async exchange(send: () => Exchange): Promise<Exchange> {
    for (let retries = 0; ; retries++) {
      const exchange = await this.#inFlight(async () => {
        await this.pace()
        const sent = send()
        await sent.settled
        return sent
      })
      this.#options.signal.throwIfAborted()
      if (!exchange.throttled || retries === limits.throttledRetries) return exchange
    }
  }

  /** Resolves when a request may go: its turn has come, any Retry-After has passed and its token is fresh. */
  async pace(): Promise<void> {
    const { signal } = this.#options
    if (this.#http?.ready) await this.#http.ready
    do {
      while (performance.now() < this.#notBefore)
        await sleep(this.#notBefore - performance.now() + 1, undefined, { signal })
      if (this.#token) await this.#refresh(this.#token)
      if (this.turn) await this.turn()
    } while (!signal.aborted && performance.now() < this.#notBefore)
    signal.throwIfAborted()
  }

  async #refresh(token: TokenSource): Promise<void> {
    try {
      await token.refresh()
    } catch (error) {
      if (this.reached) this.#options.giveUp(messageOf(error))
      throw error
    }
  }

  urlFor(identity: string | undefined): string | undefined {
    if (!('url' in this.target)) return undefined
    const url = new URL(this.target.url)
    if (identity !== undefined)
      for (const name of [...url.searchParams.keys()].filter(isSecretName)) url.searchParams.delete(name)
    return url.href
  }

  headersFor(identity: string | undefined): Record<string, string> | undefined {
    if (identity !== undefined) return this.#options.identities[identity]?.headers
    if (!('url' in this.target)) return undefined
    return this.#token ? mergeHeaders(this.target.headers, this.#token.headers) : this.target.headers
  }

  transportFor(conn: Connection): Transport {
    const { target } = this
    const broke = (cause: string) => conn.break(cause)
    if ('pipe' in target) return new StdioTransport(conn, startPipe(target.pipe), broke)
    if ('command' in target) {
      const env = { ...target.env, ...this.#options.identities[conn.identity ?? '']?.env }
      return new StdioTransport(conn, startProcess({ ...target, env }), broke)
    }
    return new HttpTransport(conn, this.#http as HttpClient, {
      broke,
      heard: (exchange) => this.#heard(conn, exchange),
      unreachable: (cause) => this.reached && this.#options.giveUp(`The server went away during the run: ${cause}.`),
    })
  }

  /** Stops waiting for everything that is under way. */
  abandon(): void {
    for (const connection of this.#connections)
      for (const exchange of connection.unfinished()) connection.drop(exchange)
  }

  async close(): Promise<void> {
    await Promise.all([...this.#connections].map((connection) => connection.close()))
    this.#http?.close()
  }

  /** A reply that only says "not now" or "not you" is no evidence about the clause being checked. */
  #heard(conn: Connection, exchange: Exchange): void {
    const { status, headers = {}, deliberate, disturbed } = exchange
    const sessionId = headers['mcp-session-id']
    if (sessionId) this.secrets.addSessionId(sessionId)
    if (sessionId && exchange.method === 'initialize' && exchange === conn.hello) conn.sessionId = sessionId
    if (disturbed) return
    if (status === 404 && !deliberate && conn.noticeExpiry(exchange)) return
    exchange.throttled = status === 429 || (status === 503 && !deliberate && 'retry-after' in headers)
    exchange.refused = !deliberate && (status === 401 || status === 403)
    exchange.disturbed = exchange.throttled || exchange.refused
    if (!exchange.throttled) return
    const pause = retryAfterMs(headers['retry-after'] ?? '')
    if (pause <= limits.retryAfterMs) this.#notBefore = Math.max(this.#notBefore, performance.now() + pause)
    else
      this.#options.giveUp(
        `The server asked for a pause of ${Math.round(pause / 1000)} s, more than the limit of ${limits.retryAfterMs / 1000} s.`,
      )
  }
}

function retryAfterMs(header: string): number {
  const ms = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()
  return Number.isNaN(ms) ? 1000 : ms
}
