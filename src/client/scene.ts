import { setMaxListeners } from 'node:events'
import { messageOf, Unmet } from '../errors.js'
import type { Template } from '../expr/ast.js'
import { isObject, type JsonObject, parseJson } from '../json.js'
import { latch } from '../latch.js'
import { limits } from '../limits.js'
import type { Revision } from '../revisions.js'
import { messageFor, sourceText } from '../run/evidence.js'
import { Frame, whenReady } from '../run/frame.js'
import { Job } from '../run/job.js'
import type { PackScope } from '../run/pack-scope.js'
import { runSteps } from '../run/steps.js'
import { ClientLog } from '../watch/client-log.js'
import type { Entry } from '../watch/entries.js'
import type { Received } from '../wire/received.js'
import type { Watched } from '../wire/watched.js'
import { Answering, type Stage } from './answering.js'
import type { Channel } from './channel.js'
import { listenForHttp, listenUntrusted } from './http-stage.js'
import type { Setup } from './scenarios.js'
import { listenForProcesses } from './stdio-stage.js'

const outcomesPath = '/.assay/outcomes'

/** One simulated server while a client is put through its scenario. */
export class Scene implements Stage {
  readonly revision: Revision
  /** What its expressions see as `watched`. */
  readonly watched: Watched = { calls: [] }
  readonly #arrival = latch()
  readonly #conclusion = latch()
  /** Resolves when the client first reaches it. */
  readonly reached = this.#arrival.opened
  /** Resolves when its rules end it, its script is reported done, or the client floods it. */
  readonly over = this.#conclusion.opened
  /** Its base's adapter name, if it was not started for lack of that. */
  unknownName: string | undefined
  /** The client crashed in a start that it shared with other scripts, before this one's was done. */
  wasCutOff = false
  /** The first mistake in its own rules, in words. */
  trouble: string | undefined
  command: string[] | undefined
  /** The name of its script's first step. */
  #opening: string | undefined

  #log = new ClientLog(undefined)
  readonly #channels = new WeakMap<Received, Channel>()
  readonly #closers: (() => void)[] = []
  readonly #closing = new AbortController()

  constructor(
    readonly setup: Setup,
    private readonly scope: PackScope,
  ) {
    setMaxListeners(0, this.#closing.signal)
    this.revision = scope.revisionRun.server.revision
  }

  get received(): Received[] {
    return this.#log.received
  }

  get wasReached(): boolean {
    return this.received.length > 0 || this.watched.outcomes !== undefined
  }

  /** The adapter takes scripts, but left out this one's first step, on which the rest depend. */
  get wasDeclined(): boolean {
    const { outcomes } = this.watched
    return outcomes !== undefined && this.#opening !== undefined && !(this.#opening in outcomes)
  }

  get outcomesUrl(): string {
    return this.watched.secondOrigin + outcomesPath
  }

  async open(): Promise<void> {
    const { name, variant, transport, path = '/mcp', states } = this.setup
    const [own, second] = await Promise.all([listenForHttp(this.#audience), listenForHttp(this.#audience)])
    const processes = transport === 'stdio' ? await listenForProcesses(this.#audience) : undefined
    this.#closers.push(own.close, second.close, () => processes?.close())
    const untrusted = this.setup.untrustedTls ? await listenUntrusted(this.#audience) : undefined
    if (untrusted) this.#closers.push(untrusted.close)
    this.command = processes?.command
    const url = own.address + path
    this.#log = new ClientLog(url, this.revision)
    const { received, said } = this.#log
    const origins = { origin: own.address, secondOrigin: second.address, untrustedOrigin: untrusted?.address }
    Object.assign(this.watched, { scenario: name, variant, combines: [], url, ...origins, received, said, state: {} })
    for (const state of states) this.update((await this.value(state)) as JsonObject)
  }

  /** Nothing is served or noted from here on. It keeps listening, so as not to upset the client's other scripts. */
  end(): void {
    this.#closing.abort()
    this.#conclusion.open()
  }

  close(): void {
    this.end()
    for (const close of this.#closers.splice(0)) close()
  }

  value(template: Template | undefined): Promise<unknown> {
    return this.#frame().value(template)
  }

  async script(): Promise<unknown> {
    const steps = (await this.value(this.setup.script)) as { as?: string }[]
    this.#opening = steps[0]?.as
    return steps
  }

  /** Why nothing can be concluded from the client, if one of the scenario's `require` is false. */
  unmetRequirement(): Promise<string | undefined> {
    const frame = this.#frame()
    return whenReady(() => {
      const unmet = frame.firstFalse(this.setup.require)
      return unmet && (messageFor(unmet, frame) ?? `This did not hold: ${sourceText(unmet)}.`)
    })
  }

  /** Whether this combined scene has shown all that one of its parts would. That part's checks then judge it. */
  async standsFor({ name, settled }: Setup): Promise<boolean> {
    const { exitCode, stopped, combines } = this.watched
    if (!this.wasReached || stopped) return false
    const stands = settled ? await this.#frame().holds(settled) : exitCode === 0
    if (stands) combines?.push(name)
    return stands
  }

  channelOf(got: Received): Channel {
    return this.#channels.get(got) as Channel
  }

  update(changes: JsonObject): void {
    this.watched.state = { ...this.watched.state, ...changes }
  }

  readonly #audience = {
    see: (entry: Entry, channel: Channel, process?: number) => {
      if (entry.type === 'request' && entry.url === this.outcomesUrl) this.#takeOutcomes(entry.text, channel)
      else if (!this.#isShut()) this.#serve(this.#log.see(entry, process), channel)
    },
    befall: (event: Received['event'], channel: Channel, process: number) => {
      if (this.#isShut()) return
      this.#serve(this.#log.add({ at: performance.now(), transport: 'stdio', text: '', event, process }), channel)
    },
    overflow: () => this.#flooded(),
  }

  #isShut(): boolean {
    if (this.#log.isFull) this.#flooded()
    return this.#closing.signal.aborted
  }

  #flooded(): void {
    const mebibytes = limits.keptBytesPerConnection >> 20
    this.watched.stopped ??= `it had sent over ${limits.keptArrivals} messages or ${mebibytes} MiB`
    this.end()
  }

  #takeOutcomes(text: string, channel: Channel): void {
    const outcomes = parseJson(text)
    if (!this.#closing.signal.aborted) this.watched.outcomes = isObject(outcomes) ? outcomes : {}
    channel.begin(204, {})
    channel.close('end')
    this.#arrival.open()
    this.#conclusion.open()
  }

  #frame(): Frame {
    const job = new Job(this.scope, `scenarios.${this.setup.name}`)
    job.globals.watched = this.watched
    return new Frame(job)
  }

  #serve(got: Received | undefined, channel: Channel): void {
    if (!got) return
    this.#arrival.open()
    this.#channels.set(got, channel)
    this.#followRules(got, channel).catch((error) => {
      if (!this.#closing.signal.aborted)
        this.trouble ??= `The simulated server of ${this.setup.name} failed: ${messageOf(error)}.`
      channel.close('cut')
    })
  }

  async #followRules(got: Received, channel: Channel): Promise<void> {
    const answering = new Answering(got, this)
    const frame = Object.assign(this.#frame().bind({ got }), { serving: answering, until: this.#closing.signal })
    for (const { on, steps } of this.setup.rules) {
      if (!(await frame.holds(on))) continue
      // What a client sends may lack what a rule assumes. The next rule then has its turn.
      await runSteps(steps, frame.fork()).catch((error) => {
        if (!(error instanceof Unmet)) throw error
      })
      if (answering.done) return
    }
    channel.begin(404, {})
    if (channel.isHttp) channel.close('end')
  }
}
