import type { PGlite } from '@electric-sql/pglite'
import { int32, message, split, stringAt, typeOf } from './messages.js'

/** What one connection would have to itself on a real server. */
export interface Guest {
  settings: [name: string, value: string][]
  /** Its Parse messages, by statement name. */
  statements: Map<string, Buffer>
  /** Whether it has sent a statement that can change a setting. */
  mayHaveSet?: boolean
  evict(reason: string): void
}

/** How long a connection may sit silent in a transaction while another waits. */
const patienceMs = 5_000
const reported = [
  'server_version',
  'server_encoding',
  'client_encoding',
  'DateStyle',
  'IntervalStyle',
  'TimeZone',
  'integer_datetimes',
  'standard_conforming_strings',
]
const sync = message('S')
const idle = message('Z', Buffer.from('I'))

/**
 * Shares PGlite's one session. A connection keeps it from its first message until it is idle outside a transaction, and
 * finds its own settings and prepared statements there whoever came between.
 */
export class SharedSession {
  readonly greeting: Buffer
  #holder?: Guest
  /** Whose settings and statements the session has now. */
  #resident?: Guest
  readonly #waiting: { guest: Guest; admit(): void }[] = []
  #eviction?: NodeJS.Timeout

  constructor(private readonly database: PGlite) {
    const [values = []] = this.#select(`select ${reported.map((name) => `current_setting('${name}')`)}`)
    this.greeting = Buffer.concat([
      message('R', int32(0)),
      ...reported.map((name, index) => message('S', name, values[index] ?? '')),
      message('K', int32(1), int32(1)),
      idle,
    ])
  }

  async acquire(guest: Guest): Promise<void> {
    this.#holder ??= guest
    if (this.#holder === guest) return
    await new Promise<void>((admit) => {
      if (this.#waiting.push({ guest, admit }) === 1) this.#watchHolder()
    })
  }

  exchange(guest: Guest, request: Buffer): Buffer {
    this.#moveIn(guest)
    const type = typeOf(request)
    if (type === 'Q' || type === 'P') guest.mayHaveSet ||= /\b(set|set_config)\b/i.test(request.toString('latin1', 5))
    if (type === 'Q') guest.statements.delete('')
    if (type === 'C' && typeOf(request.subarray(5)) === 'S') guest.statements.delete(stringAt(request, 6))
    // The client may have deallocated this name in SQL, and moving in has brought it back.
    if (type === 'P' && guest.statements.has(stringAt(request, 5))) this.#run(message('C', `S${stringAt(request, 5)}`))
    const ends = 'QSFcf'.includes(type)
    const replies = this.#run(request, ends)
    if (type === 'P' && replies.some((reply) => typeOf(reply) === '1'))
      guest.statements.set(stringAt(request, 5), request)
    if (replies.at(-1)?.equals(idle)) this.#release()
    else this.#watchHolder()
    return Buffer.concat(replies)
  }

  leave(guest: Guest): void {
    if (this.#holder !== guest) return
    // An error first, or Sync would commit what the client left unfinished.
    this.#run(message('E', 'no such portal', int32(0)))
    this.#run(sync)
    this.#select('rollback')
    this.#release()
  }

  #release(): void {
    const next = this.#waiting.shift()
    this.#holder = next?.guest
    this.#watchHolder()
    next?.admit()
  }

  #watchHolder(): void {
    clearTimeout(this.#eviction)
    if (this.#waiting.length === 0) return
    const reason = 'the embedded warehouse runs one transaction at a time, and this one sat idle while another waited'
    this.#eviction = setTimeout(() => this.#holder?.evict(reason), patienceMs)
  }

  #moveIn(guest: Guest): void {
    const previous = this.#resident
    if (previous === guest) return
    this.#resident = guest
    if (previous?.mayHaveSet) {
      const changed = this.#select("select name, setting from pg_settings where source = 'session'")
      previous.settings = changed.map(([name = '', value = '']) => [name, value])
    }
    this.#select('reset all; reset role; deallocate all')
    for (const setting of guest.settings) {
      this.#select(`select set_config(${setting.map((text) => `'${text.replaceAll("'", "''")}'`)}, false)`)
    }
    for (const parse of guest.statements.values()) {
      this.#run(parse)
      this.#run(sync)
    }
  }

  /** After an error PGlite says that it is ready at once, where Postgres waits for the end of the batch. */
  #run(request: Buffer, ends = false): Buffer[] {
    const chunks: Buffer[] = []
    // This runs to its end before it returns, and skips the parsing that PGlite's other calls do.
    void this.database.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
    })
    return [...split(Buffer.concat(chunks))].filter((reply) => ends || typeOf(reply) !== 'Z')
  }

  #select(sql: string): string[][] {
    return this.#run(message('Q', sql))
      .filter((reply) => typeOf(reply) === 'D')
      .map(fieldsOf)
  }
}

function fieldsOf(dataRow: Buffer): string[] {
  let end = 7
  return Array.from({ length: dataRow.readInt16BE(5) }, () => {
    const start = end + 4
    end = start + Math.max(0, dataRow.readInt32BE(end))
    return dataRow.toString('utf8', start, end)
  })
}
