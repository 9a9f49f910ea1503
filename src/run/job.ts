import { createHash } from 'node:crypto'
import type { Environment } from '../expr/evaluate.js'
import type { Scope } from '../expr/values.js'
import type { Level } from '../levels.js'
import type { Moment } from '../report/schema.js'
import type { Condition, Pack } from '../spec/pack.js'
import type { Connection } from '../wire/connection.js'
import type { Exchange } from '../wire/exchange.js'
import type { Revision } from '../wire/revisions.js'
import type { PackScope } from './pack-scope.js'
import type { RunState } from './state.js'

const maxMoments = 200

/** One run of one check, on one subject, in one revision; or the working out of one fact. */
export class Job implements Environment {
  readonly owner = Symbol()
  readonly startedAt = performance.now()
  readonly run: RunState
  readonly pack: Pack
  readonly revision: Revision
  readonly globals: Record<string, unknown>
  expectations = 0
  level: Level = 'must'
  /** Each witness met so far: whether it was ever true, and the names in scope when it was last tried. */
  readonly witnesses = new Map<Condition, { seen: boolean; names: Scope | undefined }>()
  /** Why the first case that was skipped or cut off did not run. */
  shortfall: Error | undefined
  /** The connections that it opened, and the exchanges that it left running. */
  readonly connections: Connection[] = []
  readonly background: Exchange[] = []
  /** Set by a step whose timing tells the story, such as polling. */
  showsTimeline = false
  readonly #moments = new Map<string, Moment>()
  readonly #undo: (() => unknown)[] = []
  readonly #inForce = new Map<string, () => unknown>()
  #draws = 0

  constructor(
    readonly scope: PackScope,
    readonly id: string,
    readonly subject?: string,
  ) {
    this.run = scope.stage.run
    this.pack = scope.pack
    this.revision = scope.stage.server.revision
    this.globals = scope.globals
  }

  /** Derived from the result's key and the run's seed alone, so that order and sharding change nothing. */
  randomBytes(): Buffer {
    const key = JSON.stringify([this.run.seed, this.id, this.subject, this.revision, this.#draws++])
    return createHash('sha256').update(key).digest().subarray(0, 16)
  }

  leaks(text: string): boolean {
    return this.run.secrets.leaks(text)
  }

  /** `at` is on the clock of `performance.now()`. */
  addMoment(lane: string, label: string, at: number, ms: number): void {
    // Two `fault` steps on one link record the same attempts.
    if (this.#moments.size < maxMoments)
      this.#moments.set(`${lane} ${at}`, { lane, label, atMs: Math.round(at - this.startedAt), ms: Math.round(ms) })
  }

  get timeline(): Moment[] | undefined {
    return this.showsTimeline ? [...this.#moments.values()].sort((a, b) => a.atMs - b.atMs) : undefined
  }

  /** How many faults and states this job has in force. */
  get disturbances(): number {
    return this.#inForce.size
  }

  /** Counts a fault or state as in force until `calm(key)` or the job's end, either of which runs `undo` once. */
  disturb(key: string, undo: () => unknown): void {
    this.#inForce.set(key, undo)
    this.onRestore(() => this.calm(key))
  }

  async calm(key: string): Promise<void> {
    const undo = this.#inForce.get(key)
    this.#inForce.delete(key)
    await undo?.()
  }

  /** Registers the way back from a fault or state. It runs when the job ends, however it ends. */
  onRestore(undo: () => unknown): void {
    this.#undo.push(undo)
  }

  /** Runs every undo, newest first, even if one throws. */
  async restore(): Promise<void> {
    const undo = this.#undo.pop()
    if (!undo) return
    try {
      await undo()
    } finally {
      await this.restore()
    }
  }

  /** Cancels what it left running and closes what it opened. The dialer waits for the closing when the run ends. */
  release(): void {
    for (const exchange of this.background.splice(0)) {
      const conn = exchange.conn as Connection
      if (!exchange.done && !this.run.signal.aborted) conn.cancel(exchange)
      if (exchange.outcome !== 'answered') conn.drop(exchange)
    }
    for (const conn of this.connections.splice(0)) void conn.close()
  }
}
