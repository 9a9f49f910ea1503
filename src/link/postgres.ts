import { once } from 'node:events'
import net, { type Socket } from 'node:net'
import { LRUCache } from 'lru-cache'
import { limits } from '../limits.js'
import { asksForEncryption, Framer, isHousekeeping, opening, type Piece, stringsOf } from './postgres-frames.js'
import type { Passage, Switchboard } from './switchboard.js'
import { hostOf } from './upstream.js'

export function postgresProxy(upstream: URL, board: Switchboard): net.Server {
  return net.createServer({ noDelay: true }, (client) => new Session(client, upstream, board))
}

/** One client's connection. Each Query message is a statement, and so is each Bind of the extended protocol. */
class Session {
  private database: Socket | undefined
  private readonly gone = new AbortController()
  private readonly prepared = new LRUCache<string, string>({ max: limits.keptAttempts })
  /** The database ends the opening, and each Query or Sync, with one ReadyForQuery: a round. */
  private roundsAsked = 0
  private roundsAnswered = 0
  private open: { passage: Passage; round: number; rows: number }[] = []
  /** A Parse waits for the message after it, so that a stalled statement holds nothing in the database. */
  private parse: Buffer | undefined
  private cutHere = false

  constructor(
    private readonly client: Socket,
    private readonly upstream: URL,
    private readonly board: Switchboard,
  ) {
    const framer = new Framer(true)
    let queue = Promise.resolve()
    let queued = 0
    // Reading goes on during a stall, or a client that hangs up would not be noticed.
    client.on('data', (chunk: Buffer) => {
      queued += chunk.length
      if (queued > 1 << 20) client.pause()
      queue = queue
        .then(async () => {
          for (const piece of framer.push(chunk)) await this.fromClient(piece)
          queued -= chunk.length
          if (queued === 0) client.resume()
        })
        .catch(() => this.cut())
    })
    client.on('error', () => {})
    client.once('close', () => {
      this.gone.abort()
      this.database?.destroy()
      for (const { passage } of this.open) passage.note({ doneAt: board.now(), abandoned: !this.cutHere })
    })
  }

  private async fromClient(piece: Piece): Promise<void> {
    if (this.client.destroyed) return
    // Declining encryption is what lets the link read the statements.
    if (asksForEncryption(piece)) return void this.client.write('N')
    const passage = this.begin(piece)
    if (passage) {
      this.open.push({ passage, round: this.roundsAsked, rows: 0 })
      if (passage.fault.refuse || passage.fault.reset === 'before') return this.cut()
      await passage.stall(this.gone.signal)
      if (this.client.destroyed) return
    }
    if ([opening, 'Q', 'S', 'F'].includes(piece.type ?? '')) this.roundsAsked++
    this.database ??= this.connect()
    if (this.parse) this.database.write(this.parse)
    this.parse = piece.type === 'P' ? piece.bytes : undefined
    if (!this.parse) this.database.write(piece.bytes)
    if (this.database.writableNeedDrain) await once(this.database, 'drain', { signal: this.gone.signal })
  }

  private begin(piece: Piece): Passage | undefined {
    if (piece.type === opening) return this.board.refusing ? this.board.begin({}) : undefined
    if (piece.type === 'P') this.prepared.set(...stringsOf(piece))
    if (piece.type !== 'Q' && piece.type !== 'B') return undefined
    const [first, second] = stringsOf(piece)
    const statement = piece.type === 'Q' ? first : this.prepared.get(second)
    if (statement === undefined) return this.board.begin({})
    return isHousekeeping(statement) ? undefined : this.board.begin({ statement })
  }

  private connect(): Socket {
    const database = net.connect({
      host: hostOf(this.upstream),
      port: Number(this.upstream.port || 5432),
      noDelay: true,
    })
    const framer = new Framer(false)
    database.on('data', (chunk: Buffer) => {
      this.client.cork()
      try {
        for (const piece of framer.push(chunk)) this.fromDatabase(piece)
      } catch {
        this.cut()
      }
      this.client.uncork()
      if (this.client.writableNeedDrain) database.pause()
    })
    this.client.on('drain', () => database.resume())
    database.on('error', () => {})
    database.once('close', () => this.hangUp())
    return database
  }

  private fromDatabase({ type, bytes }: Piece): void {
    if (this.cutHere) return
    const answering = this.open.filter(({ round }) => round === this.roundsAnswered)
    const broken = answering.find(({ passage }) => passage.fault.reset === 'during')
    // One whole row gets through, which tempts a server to pass off a part as the result.
    if (broken && (type === 'C' || type === 'E' || (type === 'D' && broken.rows++ > 0))) {
      this.client.write(bytes.subarray(0, bytes.length >> 1))
      this.hangUp()
      return
    }
    if (type === 'Z') {
      this.open = this.open.slice(answering.length)
      this.roundsAnswered++
      for (const { passage } of answering) passage.note({ doneAt: this.board.now() })
    }
    this.client.write(bytes)
  }

  private hangUp(): void {
    this.cutHere = true
    this.client.destroySoon()
  }

  private cut(): void {
    this.cutHere = true
    if (!this.client.destroyed) this.client.resetAndDestroy()
  }
}
