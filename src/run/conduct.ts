import { setMaxListeners } from 'node:events'
import { CannotJudge, UsageError } from '../errors.js'
import { tool } from '../package.js'
import { inPackOrder } from '../report/outcome.js'
import { foldRepeats } from '../report/repeats.js'
import type { Report } from '../report/schema.js'
import type { Secrets } from '../safety/secrets.js'
import { loadPacks, shippedPackNames } from '../spec/load.js'
import type { Check, Pack } from '../spec/pack.js'
import { shellLine } from './command-line.js'
import { RunEnvironment } from './environment.js'
import { excerpt } from './evidence.js'
import { defaults, type RunOptions } from './options.js'
import { checkSettings, select } from './plan.js'
import { RunState, secretsOf } from './state.js'
import { summarizePack } from './summaries.js'

/** Fills in the report's `server` and `checks`. */
export type Judge = (state: RunState, selected: Map<Pack, Check[]>, report: Report) => Promise<void>

/** Everything around the judging itself: loading packs, the environment, interruption, and the report's frame. */
export async function conduct(options: RunOptions, judge: Judge): Promise<Report> {
  const started = performance.now()
  const packs = await loadPacks(options.packs ?? [...defaults.packs])
  const selected = select(packs, options.only ?? [])
  await checkSettings(packs, options, shippedPackNames())
  const secrets = secretsOf(options)
  const report: Report = {
    format: 1,
    tool,
    target: describeTarget(options.target, secrets),
    startedAt: new Date().toISOString(),
    ms: 0,
    seed: options.seed ?? defaults.seed,
    complete: true,
    failOn: options.failOn ?? defaults.failOn,
    only: options.only ?? [],
    options: optionsOf(options),
    shard: options.shard,
    packs: [...selected.keys()].map((pack) => summarizePack(pack, secrets.redactData(options.settings?.[pack.name]))),
    checks: [],
  }

  const ending = new AbortController()
  setMaxListeners(0, ending.signal)
  const giveUp = (problem: string) => ending.abort(new CannotJudge(problem))
  const interrupt = () => giveUp('The run was interrupted.')
  if (options.signal?.aborted) interrupt()
  options.signal?.addEventListener('abort', interrupt)
  const environment = new RunEnvironment()
  try {
    const filled = await environment.open(options, secrets, ending.signal)
    await judge(new RunState(filled, filled.target, secrets, ending.signal, giveUp, environment), selected, report)
  } catch (error) {
    if (error instanceof CannotJudge) ending.abort(error)
    if (error instanceof UsageError) throw new UsageError(secrets.redact(error.message))
    if (!ending.signal.aborted) throw error
  } finally {
    options.signal?.removeEventListener('abort', interrupt)
    await environment.close()
  }
  const problems = new Set([ending.signal.reason?.message, ...environment.problems])
  const problem = ending.signal.aborted ? excerpt([...problems].join(' '), secrets, 'body') : undefined
  const ordered = inPackOrder(
    report.checks,
    report.packs.flatMap((pack) => pack.checks),
  )
  const checks = foldRepeats(ordered)
  return { ...report, complete: problem === undefined, problem, ms: Math.round(performance.now() - started), checks }
}

function describeTarget(target: RunOptions['target'], secrets: Secrets): string {
  if ('url' in target) return secrets.redact(target.url)
  return 'command' in target ? shellLine(target.command, secrets) : 'in-process server'
}

/** What a reader of the verdicts should know of how they were reached. */
function optionsOf(options: RunOptions): Report['options'] {
  const { tools = defaults.tools, examples = defaults.examples, allowTools, bulkTools, timeout, slow } = options
  return { tools, allowTools, bulkTools, examples, timeout, slow }
}
