import { existsSync } from 'node:fs'
import type { LoadedConfig } from '../config/load.js'
import type { Config } from '../config/schema.js'
import { parseDuration } from '../duration.js'
import { type Destination, destinationsOf, type Evidence } from '../report/formats.js'
import { wordsOf } from '../run/command-line.js'
import type { RunOptions } from '../run/options.js'
import type { Target } from '../wire/target.js'
import { type GateFlags, gateOptionsOf } from './gate-flags.js'
import { chooseTarget, givenIn, type LooseTarget, type TargetFlags } from './target.js'
import { headersOf } from './target-flags.js'

export interface Flags
  extends GateFlags,
    TargetFlags,
    Pick<RunOptions, 'shard' | 'wait' | 'rate' | 'ca' | 'proxy'>,
    Pick<RunOptions, 'only' | 'seed' | 'tools' | 'timeout' | 'failOn' | 'examples' | 'slow' | 'concurrency'> {
  pack?: string[]
  config?: string
  revision?: RunOptions['revisions']
  allowTool?: string[]
  bulkTool?: string[]
  report?: string[]
  evidence?: Evidence
  verbose?: boolean
}

export interface Resolved<Options = RunOptions> {
  options: Options
  config: Config
  reports: Destination[]
  evidence: Evidence | undefined
}

/** Combines the arguments with the config file. Flags win. */
export async function resolve(words: string[], flags: Flags): Promise<Resolved> {
  const { options, ...resolved } = await resolveOptions(flags, givenIn(words, flags))
  const { target, secrets, foreign } = await chooseTarget(words, flags, resolved.config.target)
  const identities = foreign ? undefined : options.identities
  return { ...resolved, options: { ...options, target, identities, secrets: { ...options.secrets, ...secrets } } }
}

/** The same, for a command that has no target or chooses its own. */
export async function resolveOptions(
  flags: Flags,
  given: LooseTarget = {},
): Promise<Resolved<Omit<RunOptions, 'target'>>> {
  const path = flags.config ?? ['assay.yaml', 'assay.yml'].find((name) => existsSync(name))
  const loaded: LoadedConfig | undefined =
    path === undefined ? undefined : (await import('../config/load.js')).loadConfig(path)
  const config = loaded?.config ?? {}
  const { reports = {}, evidence, format: _format, target: _target, wait: patience, ...configured } = config
  const { only, seed, tools, timeout, failOn, examples, slow, concurrency, shard, rate, ca, proxy } = flags
  const renamed = {
    packs: flags.pack,
    revisions: flags.revision,
    allowTools: flags.allowTool,
    bulkTools: flags.bulkTool,
  }
  const flagged: Partial<RunOptions> = defined({
    only,
    seed,
    tools,
    timeout,
    failOn,
    examples,
    slow,
    concurrency,
    shard,
    rate,
    ca,
    proxy,
    wait: flags.wait ?? (patience === undefined ? undefined : parseDuration(patience)),
    ...gateOptionsOf(flags),
    ...renamed,
  })
  const { typed, words } = headersOf(flags)
  const files = { '--config': flags.config, '--server-file': flags.serverFile, '--server': flags.server }
  const named = Object.entries(defined(files)).flat() as string[]
  const origin = {
    words: wordsOf({ ...flagged, target: { ...given, headers: typed } as Target }, [...named, ...words]),
    complaint: loaded?.complaint,
  }
  return {
    options: {
      ...configured,
      ...flagged,
      secrets: loaded?.secrets,
      origin,
    },
    config,
    reports: destinationsOf(flags.report ?? Object.entries(reports).map((pair) => pair.join('='))),
    evidence: flags.evidence ?? evidence,
  }
}

function defined<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>
}
