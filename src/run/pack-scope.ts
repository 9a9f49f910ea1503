import { Unmet } from '../errors.js'
import { Mismatch, NotReady, Supply } from '../expr/values.js'
import { member } from '../json.js'
import { limits } from '../limits.js'
import type { Pack, Routine, Setting } from '../spec/pack.js'
import { Frame } from './frame.js'
import { Collateral, Failed } from './interruptions.js'
import { Job } from './job.js'
import type { Stage } from './stage.js'
import { runRoutine } from './steps.js'

/** Things that the user provides under a name that the pack describes. */
class Provided extends Supply {
  constructor(
    private readonly values: object | undefined,
    readonly whyMissing: (name: string) => Unmet,
  ) {
    super()
  }

  find(name: string): unknown {
    return member(this.values, name)
  }
}

type Resolution = { pending: Promise<unknown> } | { value: unknown } | { error: unknown }

/** Values worked out on first reading, once. */
class Lazy extends Supply {
  readonly #resolutions = new Map<string, Resolution>()

  /** `work` gives the value or a promise of it, and throws Unmet when there is none. */
  constructor(private readonly work: (name: string) => unknown) {
    super()
  }

  find(name: string): unknown {
    const resolution = this.#resolutions.get(name) ?? this.#start(name)
    if ('pending' in resolution) throw new NotReady(resolution.pending)
    if ('value' in resolution) return resolution.value
    if (resolution.error instanceof Unmet) return undefined
    throw resolution.error
  }

  whyMissing(name: string): Unmet {
    return (this.#resolutions.get(name) as { error: Unmet }).error
  }

  #start(name: string): Resolution {
    const settle = (resolution: Resolution) => this.#resolutions.set(name, resolution).get(name) as Resolution
    const fail = (error: unknown) => {
      if (!(error instanceof Collateral)) return settle({ error })
      // Not the fact's own outcome: whoever reads it next tries again.
      this.#resolutions.delete(name)
      throw error
    }
    try {
      const value = this.work(name)
      if (!(value instanceof Promise)) return settle({ value })
      return settle({ pending: value.then((known) => settle({ value: known }), fail) })
    } catch (error) {
      return fail(error)
    }
  }
}

/** The global names of one pack in one revision. */
export class PackScope {
  readonly globals: Record<string, unknown>
  /** The deadline of the pack's steps. */
  readonly timeout: number
  readonly #given: Record<string, unknown>

  constructor(
    readonly stage: Stage,
    readonly pack: Pack,
  ) {
    const { options, examples, environment } = stage.run
    const provided = (kind: 'states' | 'links' | 'identities', noun: string, values: object | undefined) =>
      new Provided(
        values,
        (name) => new Unmet(`Needs the ${noun} \`${name}\` in the config: ${pack[kind][name]}`, [`${kind}.${name}`]),
      )
    const named = (values: object = {}) => Object.fromEntries(Object.keys(values).map((name) => [name, true]))
    const links = Object.entries(environment.links).map(([name, { protocol }]) => [name, { protocol }])
    const { warehouse } = environment
    this.#given = options.settings?.[pack.name] ?? {}
    this.timeout = options.timeout ?? pack.timeout ?? limits.timeoutMs
    this.globals = {
      server: stage.server,
      watched: stage.run.watched,
      run: { slow: options.slow ?? false, examples, timeout: this.timeout },
      identities: provided('identities', 'identity', named(options.identities)),
      states: provided('states', 'state', named(environment.states)),
      links: provided('links', 'link', Object.fromEntries(links)),
      warehouse: new Provided(
        warehouse && { dialect: warehouse.dialect, schema: warehouse.schema, scale: warehouse.scale },
        () => new Unmet('Needs a `warehouse` in the config.', ['warehouse']),
      ),
    }
    this.forget()
  }

  /** Has settings and facts worked out afresh. */
  forget(): void {
    this.globals.settings = new Lazy((name) => this.#setting(name, this.pack.settings[name] as Setting))
    this.globals.facts = new Lazy((name) => this.#fact(name, this.pack.facts[name] as Routine))
  }

  /** Why a need such as `settings.x` is not met, if it is not. Throws NotReady while that is being found out. */
  lack(need: string): Unmet | undefined {
    const [kind = '', ...name] = need.split('.')
    const supply = this.globals[kind] as Provided | Lazy
    const key = name.join('.') || 'dialect'
    return supply.find(key) === undefined ? supply.whyMissing(key) : undefined
  }

  #setting(name: string, setting: Setting): unknown {
    const orDefault = (value: unknown) => {
      const chosen = value ?? setting.default
      if (chosen !== undefined) return chosen
      throw new Unmet(`Needs the setting \`${this.pack.name}.${name}\`: ${setting.description.trim()}`, [
        `settings.${name}`,
      ])
    }
    const given = member(this.#given, name) ?? undefined
    if (given !== undefined || !setting.discover) return orDefault(given)
    const discovering = new Frame(new Job(this, `settings.${name}`)).value(setting.discover).catch((error) => {
      if (!(error instanceof Unmet)) throw error
      // Giving the value by hand would not help while the tools that it is for may not be called.
      if (error.needs.includes('--allow-tool') && setting.default === undefined) throw error
    })
    return discovering.then(orDefault)
  }

  async #fact(name: string, routine: Routine): Promise<unknown> {
    const job = new Job(this, `facts.${name}`)
    try {
      const value = await runRoutine(routine, new Frame(job))
      if (value instanceof Mismatch) throw new Unmet(`Could not establish \`${name}\`: ${value.where} ${value.reason}.`)
      if (value === undefined) throw new Unmet(`Could not establish \`${name}\` on this server.`)
      return value
    } catch (error) {
      throw error instanceof Failed ? new Unmet(`Could not establish \`${name}\`: ${error.message}`) : error
    } finally {
      await job.restore()
    }
  }
}
