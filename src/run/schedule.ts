import { crc32 } from 'node:zlib'
import pLimit from 'p-limit'
import { Unmet } from '../errors.js'
import { type JsonObject, member } from '../json.js'
import type { Result } from '../report/schema.js'
import type { Check } from '../spec/pack.js'
import { ruleOut } from './applicability.js'
import { Frame, whenReady } from './frame.js'
import { Collateral } from './interruptions.js'
import { Job } from './job.js'
import { type Judgement, judgementOfError, judgementOfQuietJob, resultOf } from './judgement.js'
import type { Planned } from './stage.js'
import type { RunState } from './state.js'
import { runSteps } from './steps.js'

interface Subject {
  name?: string
  names: JsonObject
}

const concurrentJobs = 64

/** Runs the checks that have steps: the independent ones together, then the rest one at a time. */
export class Schedule {
  readonly #limit = pLimit(concurrentJobs)
  readonly #alone: (() => Promise<void>)[] = []
  #concurrent = true
  #done = 0
  #total = 0

  constructor(
    private readonly run: RunState,
    private readonly report: (result: Result) => void,
  ) {}

  async execute(planned: Planned[]): Promise<void> {
    const { shard } = this.run.options
    const active = planned.filter(({ check }) => !check.invariant || check.invariant.traffic.length > 0)
    const mine =
      shard && shard.count > 1
        ? active.filter(({ check }) => check.exclusive === (shard.index === shard.count))
        : active
    this.#total = mine.length
    await Promise.all(mine.filter(({ check }) => !check.exclusive).map((each) => this.#check(each)))
    this.#concurrent = false
    for (const again of this.#alone) await again()
    for (const each of mine.filter(({ check }) => check.exclusive)) await this.#check(each)
  }

  async #check(planned: Planned): Promise<void> {
    const { check, scope } = planned
    const head = new Job(scope, check.id)
    if (check.invariant) return this.#provoke(planned, head)
    const outcome = await this.#subjectsOf(check, head).catch((error) => {
      if (!(error instanceof Collateral && this.#concurrent)) return judgementOfError(error, head)
      this.#alone.push(() => this.#check(planned))
      return undefined
    })
    if (!outcome) return
    if (!Array.isArray(outcome)) {
      this.#finish(this.#inShard(planned) ? resultOf(check, head, outcome) : undefined)
      return
    }
    const subjects = outcome.filter(({ name }) => this.#inShard(planned, name))
    this.#total += subjects.length - 1
    if (this.#concurrent) await Promise.all(subjects.map((subject) => this.#limit(() => this.#job(planned, subject))))
    else for (const subject of subjects) await this.#job(planned, subject)
  }

  /** Brings about an invariant's traffic. Its verdict is given by what it sees, so a fact that fails is no result. */
  async #provoke(planned: Planned, job: Job): Promise<void> {
    const { check, scope } = planned
    const establish = async (fact: string) => {
      const lack = await whenReady(() => scope.lack(`facts.${fact}`))
      if (lack) this.run.invariants.excuse(planned, lack)
    }
    const ruledOut = await whenReady(() => ruleOut(check, new Frame(job))).catch(() => true)
    if (!ruledOut && this.#inShard(planned)) await Promise.allSettled(check.invariant?.traffic.map(establish) ?? [])
    this.#finish(undefined)
  }

  /** What the check runs on, or its verdict when it runs on nothing. */
  async #subjectsOf(check: Check, job: Job): Promise<Subject[] | Judgement> {
    const frame = new Frame(job)
    const ruledOut = await whenReady(() => ruleOut(check, frame))
    if (ruledOut) return ruledOut
    this.run.signal.throwIfAborted()
    // Whatever is worked out on first use must be, before the check disturbs anything.
    if (check.exclusive) for (const name of check.uses) await whenReady(() => job.scope.lack(name))
    if (!check.each) return [{ names: {} }]
    const [variable, list] = check.each
    const items = await frame.value(list)
    if (!Array.isArray(items) || items.length === 0) {
      throw new Unmet(
        String((await frame.value(check.otherwise)) ?? `The server has no ${variable} that this applies to.`).trim(),
      )
    }
    // Two items under one name would be two results under one key.
    const subjects = new Map(items.toReversed().map((item) => [nameOf(item), item]))
    return [...subjects].toReversed().map(([name, item]) => ({ name, names: { [variable]: item } }))
  }

  async #job(planned: Planned, subject: Subject): Promise<void> {
    const { check, scope } = planned
    const job = new Job(scope, check.id, subject.name)
    job.level = check.level
    let judgement: Judgement
    try {
      await perform(check, new Frame(job).bind(subject.names)).finally(() => {
        job.release()
        return job.restore()
      })
      judgement = await whenReady(() => judgementOfQuietJob(check, job))
    } catch (error) {
      if (error instanceof Collateral && this.#concurrent) {
        this.#alone.push(() => this.#job(planned, subject))
        return
      }
      judgement = judgementOfError(error, job)
    }
    this.#finish(resultOf(check, job, judgement))
  }

  #inShard({ check, scope }: Planned, subject?: string): boolean {
    const { shard } = this.run.options
    if (!shard || shard.count === 1 || check.exclusive) return true
    return (
      crc32(JSON.stringify([check.id, subject, scope.stage.server.revision])) % (shard.count - 1) === shard.index - 1
    )
  }

  #finish(result: Result | undefined): void {
    if (result) this.report(result)
    this.run.options.onEvent?.({ type: 'progress', done: ++this.#done, total: this.#total })
  }
}

function nameOf(item: unknown): string {
  const name = [item, ...['name', 'uri', 'uriTemplate'].map((key) => member(item, key))].find(
    (candidate) => typeof candidate === 'string',
  )
  return name ?? JSON.stringify(item)
}

async function perform(check: Check, frame: Frame): Promise<void> {
  const { run } = frame.job
  const once = async (inner: Frame) => {
    await runSteps(check.steps, inner)
    await whenReady(() => inner.judge([], check.witness, []))
  }
  await frame.let(check.let)
  if (!check.forAll) return once(frame)
  const schemas = (await frame.value(check.forAll.schemas)) as JsonObject
  const cases = Math.min(run.examples, Number((await frame.value(check.forAll.examples)) ?? run.examples))
  const { forAll } = await import('./property.js')
  await forAll(frame, schemas, cases, once)
}
