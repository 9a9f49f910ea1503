import { limits } from '../limits.js'
import type { Pack } from '../spec/pack.js'
import type { Connection } from '../wire/connection.js'
import { describeFailure, shakeHands } from '../wire/handshake.js'
import { PackScope } from './pack-scope.js'
import type { RunState } from './state.js'
import type { ServerView } from './survey.js'

/** One revision of the server: what it lists, and the connection that checks share. */
export class Stage {
  readonly #scopes = new Map<Pack, PackScope>()
  readonly #everShared = new WeakSet<object>()
  #shared: Connection
  #reopening: Promise<Connection> | undefined
  #reconnects = 0

  constructor(
    readonly run: RunState,
    readonly server: ServerView,
    first: Connection,
  ) {
    this.#shared = first
    this.#everShared.add(first)
  }

  scopeOf(pack: Pack): PackScope {
    const scope = this.#scopes.get(pack) ?? new PackScope(this, pack)
    this.#scopes.set(pack, scope)
    return scope
  }

  isShared(conn: object): boolean {
    return this.#everShared.has(conn)
  }

  /** Replaced when it has died or is stuck, so that one check's crash is not every check's. */
  shared(): Connection | Promise<Connection> {
    const conn = this.#shared
    const stuck = conn.transport !== 'http' && this.run.dialer.health.isStuck(conn)
    if (!conn.broken && !conn.expired && !stuck) return conn
    this.#reopening ??= this.#reopen().finally(() => {
      this.#reopening = undefined
    })
    return this.#reopening
  }

  async #reopen(): Promise<Connection> {
    const { dialer, giveUp, signal } = this.run
    const old = this.#shared
    const why = old.broken ?? (old.expired ? 'its session ended' : 'it stopped answering')
    if (++this.#reconnects > limits.reconnects)
      giveUp(`The connection was lost more than ${limits.reconnects} times: ${why}.`)
    const conn = dialer.dial({ revision: this.server.revision })
    const failed = await shakeHands(dialer, conn, 'full', { timeout: dialer.timeout, disturbed: true })
    if (failed) giveUp(`The server was lost during the run (${why}), and did not come back: ${describeFailure(failed)}`)
    signal.throwIfAborted()
    this.#shared = conn
    this.#everShared.add(conn)
    return conn
  }
}
