import { limits } from '../limits.js'
import type { Conversation } from './conversation.js'
import type { Exchange } from './exchange.js'

/** Tells a request that hangs from a server that has stopped answering, so that a run ends after a few deadlines. */
export class Health {
  /** When the newest request that was answered had been sent. */
  readonly #answeredUpTo = new WeakMap<Conversation, number>()
  /** The oldest request that timed out with nothing answered after it. */
  readonly #stuck = new WeakMap<Conversation, Exchange>()
  #silentDeadlines = 0
  #unsolicited = 0
  #lastSilenceAt = 0

  constructor(private readonly giveUp: (problem: string) => void) {}

  answered(exchange: Exchange): void {
    const { conn, sentAt } = exchange
    this.#answeredUpTo.set(conn, Math.max(sentAt, this.#answeredUpTo.get(conn) ?? 0))
    if (sentAt > (this.#stuck.get(conn)?.sentAt ?? 0)) this.#stuck.delete(conn)
    this.#unsolicited = Math.max(0, this.#unsolicited - limits.unsolicitedPerResponse)
    if (exchange !== conn.hello) this.#silentDeadlines = 0
  }

  /** True when the request may only have been waiting behind another check's. */
  timedOut(exchange: Exchange): boolean {
    const { conn, sentAt, owner } = exchange
    if ((this.#answeredUpTo.get(conn) ?? 0) > sentAt) return false
    const blocker = this.#stuck.get(conn) ?? conn.open.find((other) => other.asks && other.sentAt < sentAt)
    if (!this.#stuck.has(conn)) this.#stuck.set(conn, blocker ?? exchange)
    if (!exchange.generated && !exchange.deliberate && !exchange.disturbed) this.#countSilence(exchange)
    return blocker !== undefined && blocker.owner !== owner
  }

  isStuck(conn: Conversation): boolean {
    return this.#stuck.has(conn)
  }

  unsolicited(): void {
    if (++this.#unsolicited !== limits.unsolicitedMessages + 1) return
    this.giveUp(`The server sent more than the limit of ${limits.unsolicitedMessages} messages that answer no request.`)
  }

  /** Requests that waited side by side count as one deadline. */
  #countSilence(exchange: Exchange): void {
    if (exchange.sentAt < this.#lastSilenceAt) return
    this.#lastSilenceAt = performance.now()
    if (++this.#silentDeadlines < limits.silentDeadlines) return
    this.giveUp(`The server stopped answering: ${limits.silentDeadlines} deadlines in a row passed with no response.`)
  }
}
