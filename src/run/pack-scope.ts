import { namesSpelledOut, settingsHoldCall } from '../calls/written.js'
import { Unmet } from '../errors.js'
import { Mismatch } from '../expr/values.js'
import { member } from '../json.js'
import { limits } from '../limits.js'
import type { Pack, Routine, Setting } from '../spec/pack.js'
import type { Exchange } from '../wire/exchange.js'
import { failedRequest, MissingResult } from './broken-steps.js'
import { Frame } from './frame.js'
import { Failed, Inconclusive } from './interruptions.js'
import type { Job } from './job.js'
import type { RevisionRun } from './revision-run.js'
import { runRoutine } from './steps.js'
import { LazyValues, NotEstablished, Provided } from './supplies.js'

/** The global names of one pack in one revision. */
export class PackScope {
  /** The deadline of the pack's steps. */
  readonly timeout: number
  readonly #globals: Record<string, unknown>
  #given: Record<string, unknown>
  readonly #settings = new LazyValues((name, reader) => this.#setting(name, reader))
  /** The last exchange of each fact, as evidence for the checks that read it. */
  readonly factExchanges = new Map<string, Exchange>()
  readonly #facts = new LazyValues((name, reader) => this.#fact(name, reader))
  #spelledOut: Set<string> | undefined

  constructor(
    readonly revisionRun: RevisionRun,
    readonly pack: Pack,
  ) {
    const { options, examples, environment } = revisionRun.run
    const provided = (kind: 'states' | 'links' | 'identities', noun: string, values: object | undefined) =>
      new Provided(
        values,
        (name) => new Unmet(`Needs the ${noun} \`${name}\` in the config: ${pack[kind][name]}`, [`${kind}.${name}`]),
      )
    const named = (values: object = {}) => Object.fromEntries(Object.keys(values).map((name) => [name, true]))
    const links = Object.entries(environment.links).map(([name, { protocol }]) => [name, { protocol }])
    const { warehouse, sandbox, sandboxFolder: folder = null } = environment
    const disposable = !options.warehouse?.url
    this.#given = options.settings?.[pack.name] ?? {}
    this.timeout = options.timeout ?? pack.timeout ?? limits.timeoutMs
    this.#globals = {
      server: revisionRun.server,
      watched: revisionRun.run.watched,
      run: { slow: options.slow ?? false, examples, timeout: this.timeout, sandbox: sandbox?.kind ?? null, folder },
      identities: provided('identities', 'identity', named(options.identities)),
      states: provided('states', 'state', named(environment.states)),
      links: provided('links', 'link', Object.fromEntries(links)),
      warehouse: new Provided(
        warehouse && { dialect: warehouse.dialect, schema: warehouse.schema, scale: warehouse.scale, disposable },
        () => new Unmet('Needs a `warehouse` in the config.', ['warehouse']),
      ),
    }
  }

  /** A fact or setting is worked out on behalf of the first job that reads it. */
  globalsFor(reader: Job): Record<string, unknown> {
    return { ...this.#globals, settings: this.#settings.readBy(reader), facts: this.#facts.readBy(reader) }
  }

  /** Has settings and facts worked out afresh. */
  forget(): void {
    this.#settings.clear()
    this.#facts.clear()
  }

  /** Takes these settings as given, so that what is discovered from here on builds on them. */
  adopt(settings: Record<string, unknown>): void {
    this.#given = { ...settings, ...this.#given }
    this.forget()
  }

  /** Whether a person wrote out this call, in the pack or in its settings. */
  isWritten(tool: string, args: unknown): boolean {
    return this.pack.calls === 'made-up' ? settingsHoldCall(this.#given, tool, args) : this.#means(tool)
  }

  /** The tools that may write and that this pack would be let to call. */
  get writers(): string[] {
    const { tools } = this.revisionRun.run
    const names = this.revisionRun.server.callable.map((tool) => String(member(tool, 'name')))
    return names.filter((name) => tools.mayWrite(name) && (!tools.isGuardedWriter(name) || this.#means(name)))
  }

  #means(tool: string): boolean {
    if (this.pack.calls === 'made-up') return JSON.stringify(this.#given).includes(JSON.stringify(tool))
    this.#spelledOut ??= namesSpelledOut(this.pack, this.#given)
    return this.#spelledOut.has(tool) || this.revisionRun.run.tools.isAllowedByName(tool)
  }

  #setting(name: string, reader: Job): unknown {
    const setting = this.pack.settings[name] as Setting
    const orDefault = (value: unknown, heldUpBy: string[] = []) => {
      const chosen = value ?? setting.default
      if (chosen !== undefined) return chosen
      throw new Unmet(`Needs the setting \`${this.pack.name}.${name}\`: ${setting.description.trim()}`, [
        `settings.${name}`,
        ...heldUpBy,
      ])
    }
    const given = member(this.#given, name) ?? undefined
    if (given !== undefined || !setting.discover) return orDefault(given)
    // With the setting that its discovery lacked, it may be found after all.
    let heldUpBy: string[] = []
    const discovering = new Frame(reader.onItsBehalf(`settings.${name}`)).value(setting.discover).catch((error) => {
      if (error instanceof Failed && setting.default === undefined) throw new NotEstablished(name, error)
      if (!(error instanceof Unmet || error instanceof Failed)) throw error
      // Giving the value by hand would not help while the tools that it is for may not be called.
      if (error instanceof Unmet && error.needs.includes('--allow-tool') && setting.default === undefined) throw error
      if (error instanceof Unmet) heldUpBy = error.needs.filter((need) => need.startsWith('settings.'))
    })
    return discovering.then((value) => orDefault(value, heldUpBy))
  }

  async #fact(name: string, reader: Job, tries = 1): Promise<unknown> {
    const routine = this.pack.facts[name] as Routine
    const job = reader.onItsBehalf(`facts.${name}`, routine.budget)
    const frame = new Frame(job)
    try {
      const value = await job.conclude(runRoutine(routine, frame)).finally(() => job.restore())
      // Other checks would judge what it gives, and could not tell that it was spoiled.
      if (job.spoiled) throw new Inconclusive(`Could not establish \`${name}\`: ${job.spoiled}`)
      if (value instanceof MissingResult) throw failedRequest(value, frame)
      if (value instanceof Mismatch) throw new Unmet(`Could not establish \`${name}\`: ${value.where} ${value.reason}.`)
      if (value === undefined) throw new Unmet(`Could not establish \`${name}\` on this server.`)
      if (frame.latest) this.factExchanges.set(name, frame.latest)
      return value
    } catch (error) {
      if (error instanceof Failed) throw new NotEstablished(name, error)
      if (!(error instanceof Inconclusive)) throw error
      job.release()
      if (!job.mayRepeat || tries >= limits.triesOfCheck) throw new Unmet(error.message)
      return this.#fact(name, reader, tries + 1)
    }
  }
}
