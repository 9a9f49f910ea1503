import { limits } from '../limits.js'
import type { Check, Pack } from '../spec/pack.js'
import type { Connection } from '../wire/connection.js'
import { describeFailure, shakeHands } from '../wire/handshake.js'
import { PackScope } from './pack-scope.js'
import type { RunState } from './state.js'
import type { ServerView } from './survey.js'

export interface Planned {
  check: Check
  scope: PackScope
}

/** One revision of the server: what it lists, and the connection that checks share. */
export class Stage {
  readonly #scopes = new Map<Pack, PackScope>()
  readonly #everShared = new WeakSet<object>()
  #shared: Connection | undefined
  #reopening: Promise<Connection> | undefined
  #reconnects = 0

  constructor(
    readonly run: RunState,
    readonly server: ServerView,
    first?: Connection,
  ) {
    this.#shared = first
    if (first) this.#everShared.add(first)
  }

  scopeOf(pack: Pack): PackScope {
    const scope = this.#scopes.get(pack) ?? new PackScope(this, pack)
    this.#scopes.set(pack, scope)
    return scope
  }

  plan(selected: Map<Pack, Check[]>): Planned[] {
    return [...selected].flatMap(([pack, checks]) => checks.map((check) => ({ check, scope: this.scopeOf(pack) })))
  }

  /** Drops what was worked out from `server`, after that has changed. */
  forget(): void {
    for (const scope of this.#scopes.values()) scope.forget()
  }

  isShared(conn: object): boolean {
    return this.#everShared.has(conn)
  }

  /** Replaced when it has died or is stuck, so that one check's crash is not every check's. */
  shared(): Connection | Promise<Connection> {
    const { dialer } = this.run
    const conn = this.#shared as Connection
    const stuck = conn.transport !== 'http' && dialer.health.isStuck(conn)
    if (!conn.broken && !conn.expired && !stuck) return conn
    this.#reopening ??= this.#reopen(conn).finally(() => {
      this.#reopening = undefined
    })
    return this.#reopening
  }

  async #reopen(old: Connection): Promise<Connection> {
    const { dialer, giveUp, signal } = this.run
    const why = old.broken ?? (old.expired ? 'its session ended' : 'it stopped answering')
    // A check ends at its first crash, so those on generated calls are bounded already, however many tools there are.
    if (!old.brokeOnGenerated && ++this.#reconnects > limits.reconnects)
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
