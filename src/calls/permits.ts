import { Unmet } from '../errors.js'
import { canonicalJson, type JsonObject } from '../json.js'
import { limits } from '../limits.js'
import type { ToolPolicy } from '../safety/tool-policy.js'
import type { Exchange } from '../wire/exchange.js'
import type { Pacer } from '../wire/pacer.js'
import type { Permit } from '../wire/sender.js'
import { Brake, type Release } from './brake.js'
import { BudgetSpent, type Refund } from './budget.js'
import { Doubts } from './doubts.js'
import { endingOf, wasCancelledEarly } from './endings.js'

export interface WantedCall {
  tool: JsonObject
  args: unknown
  /** Takes the call from its budget. Absent for a call that a pack wrote out, which has none. */
  spend: (() => Refund | Promise<Refund>) | undefined
  /** Its pack did not write it out, so if the tool writes, this call must not go out twice in the run. */
  madeUp: boolean
  /** The run of the check that wants it. */
  owner: { startedAt: number; place: object | undefined }
  /** It has no deadline, so no other call may wait for it. */
  background: boolean
  /** Asked for a call that will reach the tool: whether it should go apart from all others. */
  isSuspect(): boolean
}

/** Decides how often tools are called. Whether they may be called at all is the policy's business. */
export class Permits {
  readonly doubts = new Doubts()
  readonly #brake = new Brake()
  readonly #sentToWriters = new Set<string>()
  readonly #invalidCalls = new WeakMap<object, number>()

  constructor(
    private readonly policy: ToolPolicy,
    private readonly pacer: Pacer,
  ) {}

  /** Throws if the call may not be made. */
  async grant({ tool, args, spend, madeUp, owner, background, isSuspect }: WantedCall): Promise<Permit> {
    const name = String(tool.name)
    const isCounted = spend !== undefined && !this.policy.isBulk(name)
    const faultyNames = isCounted ? await membersAtFault(tool.inputSchema, args) : undefined
    if (faultyNames) this.#countInvalid(owner, name)
    const key = canonicalJson([name, args ?? {}])
    const once = madeUp && this.policy.isGuardedWriter(name)
    if (once && this.#sentToWriters.has(key))
      throw new Unmet(`\`${name}\` writes, so it gets each call once. To repeat calls, name it with --bulk-tool.`, [
        '--bulk-tool',
      ])
    if (once) this.#sentToWriters.add(key)
    let refund: Refund | undefined
    let release: Release | undefined
    try {
      if (isCounted) {
        refund = await spend()
        const invalid = faultyNames !== undefined
        release = await this.#brake.admit(name, key, { invalid, background, place: owner.place })
      }
    } catch (error) {
      refund?.('all')
      this.#sentToWriters.delete(key)
      throw error
    }

    const ended = (call: Exchange | undefined) => {
      const ending = call && endingOf(call, faultyNames)
      const isFree = ending === undefined || ending.kind === 'free'
      if (isFree) this.#sentToWriters.delete(key)
      if (isFree || call?.disturbed) refund?.(isFree ? 'all' : 'share')
      const isCutOff = call?.blame === 'other-request' || call?.blame === 'our-giving-up'
      const isOurDoing = call && (call.circumstances.underFault || isCutOff || wasCancelledEarly(call))
      if (call && ending && madeUp && !faultyNames) this.doubts.note(call, ending, owner.startedAt)
      release?.(isOurDoing ? undefined : ending)
      if (ending?.kind === 'rate-limit' && !isOurDoing) this.pacer.pause(limits.rateLimitPauseMs)
    }
    return { ended, apart: !faultyNames && isSuspect() }
  }

  #countInvalid(owner: object, tool: string): void {
    const count = this.#invalidCalls.get(owner) ?? 0
    if (count >= limits.invalidCalls) throw new BudgetSpent(tool)
    this.#invalidCalls.set(owner, count + 1)
  }
}

/** The names of the members that break the schema, or undefined if none does or that cannot be told. */
async function membersAtFault(schema: unknown, args: unknown): Promise<string[] | undefined> {
  const { violations } = await import('../schema/validator.js')
  try {
    const found = violations(schema, args ?? {})
    return found.length > 0 ? found.flatMap(({ path }) => path.filter((key) => typeof key === 'string')) : undefined
  } catch (error) {
    if (error instanceof Unmet) return undefined
    throw error
  }
}
