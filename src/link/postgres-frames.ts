import { limits } from '../limits.js'
import { encryptionRequests } from '../warehouse/embedded/messages.js'

/** A message's start, with its `type`, or a later part of a long message, with none. */
export interface Piece {
  type?: string
  bytes: Buffer
}

/** The type given to the messages that open a connection, which have no type byte. */
export const opening = 'opening'

export function asksForEncryption({ type, bytes }: Piece): boolean {
  return type === opening && encryptionRequests.includes(bytes.readInt32BE(4))
}

/** Cuts one direction of a Postgres connection into pieces, holding no more than the start of one message. */
export class Framer {
  private buffered: Buffer = Buffer.alloc(0)
  private owed = 0

  constructor(private untyped: boolean) {}

  *push(chunk: Buffer): Generator<Piece> {
    this.buffered = this.buffered.length > 0 ? Buffer.concat([this.buffered, chunk]) : chunk
    for (let piece = this.next(); piece; piece = this.next()) yield piece
  }

  private next(): Piece | undefined {
    if (this.buffered.length === 0) return undefined
    if (this.owed > 0) return { bytes: this.take(Math.min(this.owed, this.buffered.length)) }
    const typeBytes = this.untyped ? 0 : 1
    if (this.buffered.length < typeBytes + 4) return undefined
    const length = this.buffered.readInt32BE(typeBytes)
    // Postgres has the same bounds. Without them, a TLS or HTTP greeting would read as the start of a huge message.
    if (this.untyped ? length < 8 || length > 10_000 : length < 4) throw new Error('Not the Postgres protocol.')
    const start = Math.min(typeBytes + length, limits.keptAttemptBytes)
    if (this.buffered.length < start) return undefined
    this.owed = typeBytes + length
    const piece = { type: this.untyped ? opening : this.buffered.toString('latin1', 0, 1), bytes: this.take(start) }
    this.untyped = asksForEncryption(piece)
    return piece
  }

  private take(count: number): Buffer {
    const taken = this.buffered.subarray(0, count)
    this.buffered = this.buffered.subarray(count)
    this.owed -= count
    return taken
  }
}

/** The first two NUL-terminated strings of a typed message. */
export function stringsOf({ bytes }: Piece): [string, string] {
  const [first = '', second = ''] = bytes.toString('utf8', 5).split('\0', 2)
  return [first, second]
}

const commentsAndQuotes = /--.*|\/\*[\s\S]*?(\*\/|$)|'[^']*('|$)|"[^"]*("|$)/g
const sessionCommand =
  /^(begin|start|commit|end|rollback|abort|savepoint|release|set|reset|show|discard|deallocate|close|unlisten)\b|^$/i

/** True if the SQL only sets up a session or a transaction. Drivers send such statements as they please. */
export function isHousekeeping(sql: string): boolean {
  const statements = sql.replace(commentsAndQuotes, ' ').split(';')
  return statements.every((statement) => sessionCommand.test(statement.trim()))
}
