import type { Unmet } from '../errors.js'
import { bind } from '../expr/values.js'
import { limits } from '../limits.js'
import type { Result } from '../report/schema.js'
import type { Conversation, Observer } from '../wire/conversation.js'
import type { Exchange } from '../wire/exchange.js'
import type { Message } from '../wire/message.js'
import { LiveInvariant, type Sighting } from './invariant.js'
import type { Planned } from './stage.js'

/** Judges all traffic as it passes. What comes before the revisions are known is held until they are. */
export class Invariants implements Observer {
  readonly #all: LiveInvariant[] = []
  readonly #active = new Map<string, LiveInvariant[]>()
  readonly #reporters = new WeakMap<Exchange, string>()
  #held: Sighting[] | undefined = []

  /** Adds these invariants, and looks again at any that did not apply before. Traffic is held meanwhile. */
  async start(checks: Planned[]): Promise<void> {
    this.#held ??= []
    for (const { check, scope } of checks) {
      if (check.invariant) this.#all.push(new LiveInvariant(check, check.invariant, scope, this.#reporters))
    }
    const waiting = this.#all.filter(({ active }) => !active)
    await Promise.all(waiting.map((live) => live.start()))
    for (const live of waiting.filter(({ active }) => active)) {
      const { revision, transport } = live.scope.stage.server
      const key = live.invariant.over + revision + transport
      if (!this.#active.get(key)?.push(live)) this.#active.set(key, [live])
    }
    const held = this.#held ?? []
    this.#held = undefined
    for (const sighting of held) this.#show(sighting)
  }

  message(msg: Message, conn: Conversation): void {
    this.#show({ over: 'messages', conn, seen: msg, exchange: msg.res, names: bind(undefined, { conn, msg }) })
  }

  exchange(res: Exchange): void {
    const { conn, req } = res
    this.#show({ over: 'exchanges', conn, seen: res, exchange: res, names: bind(undefined, { conn, req, res }) })
  }

  connection(conn: Conversation): void {
    this.#show({ over: 'connections', conn, seen: conn, exchange: undefined, names: bind(undefined, { conn }) })
  }

  /** A client that the harness started has ended by itself, and this was its last call. */
  exit(last: Exchange): void {
    this.#show({ over: 'exits', conn: last.conn, seen: last, exchange: undefined, names: undefined })
  }

  /** Notes why an invariant's traffic could not be brought about, to say so if it sees nothing. */
  excuse(planned: Planned, lack: Unmet): void {
    this.#all.find(({ check, scope }) => check === planned.check && scope === planned.scope)?.excuse(lack)
  }

  /** The invariant that has already failed on this exchange, if one has. */
  reporterOf(exchange: Exchange): string | undefined {
    return this.#reporters.get(exchange)
  }

  /** Resolves once everything seen so far has been judged. */
  async idle(): Promise<void> {
    for (let busy = this.#all.find(({ idle }) => idle); busy; busy = this.#all.find(({ idle }) => idle)) await busy.idle
  }

  results(): Result[] {
    return this.#all.flatMap((live) => live.results())
  }

  #show(sighting: Sighting): void {
    if (this.#held) {
      if (this.#held.length < limits.heldSightings) this.#held.push(sighting)
      return
    }
    const { revision, transport } = sighting.conn
    sighting.memo = new Map()
    for (const live of this.#active.get(sighting.over + revision + transport) ?? []) live.see(sighting)
    sighting.memo = undefined
  }
}
