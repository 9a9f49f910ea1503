import { existsSync } from 'node:fs'
import type { LoadedConfig } from '../config/load.js'
import type { Config } from '../config/schema.js'
import { parseDuration } from '../duration.js'
import { UsageError } from '../errors.js'
import { type Destination, type Evidence, parseDestination } from '../report/formats.js'
import { wordsOf } from '../run/command-line.js'
import type { RunOptions } from '../run/options.js'
import { mergeHeaders } from '../wire/compose.js'
import type { Target } from '../wire/target.js'
import { type GateFlags, gateOptionsOf } from './gate-flags.js'
import { type HeaderFlags, headersOf, pairsOf } from './target-flags.js'

export interface Flags
  extends GateFlags,
    HeaderFlags,
    Pick<RunOptions, 'shard' | 'wait' | 'rate' | 'ca' | 'proxy'>,
    Pick<RunOptions, 'only' | 'seed' | 'tools' | 'timeout' | 'failOn' | 'examples' | 'slow' | 'concurrency'> {
  pack?: string[]
  config?: string
  serverFile?: string
  server?: string
  env?: string[]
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

type LooseTarget = NonNullable<Config['target']>

/** Combines the arguments with the config file. Flags win. */
export async function resolve(words: string[], flags: Flags): Promise<Resolved> {
  const given = givenIn(words, flags)
  if (flags.serverFile && words.length > 0) throw new UsageError('Give a target or --server-file, not both.')
  const { options, ...resolved } = await resolveOptions(flags, given)
  // A file named by flag replaces the config's whole target, credentials included.
  const { file = flags.serverFile, server, ...configured } = (!flags.serverFile && resolved.config.target) || {}
  if (flags.server && !file) throw new UsageError('--server names an entry of --server-file <file>.')
  const host =
    file && words.length === 0
      ? (await import('../config/host-file.js')).loadHostTarget(file, flags.server ?? server)
      : undefined
  const target = combine(host?.target ?? configured, given)
  return { ...resolved, options: { ...options, target, secrets: { ...options.secrets, ...host?.secrets } } }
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
    reports: (flags.report ?? Object.entries(reports).map((pair) => pair.join('='))).map(parseDestination),
    evidence: flags.evidence ?? evidence,
  }
}

/** The target that the arguments name, whatever a config file says. */
export function targetOf(words: string[], flags: Flags): Target {
  return combine({}, givenIn(words, flags))
}

function givenIn(words: string[], flags: Flags): LooseTarget {
  return { ...targetIn(words), headers: headersOf(flags).all, env: pairsOf('--env', flags.env) }
}

function defined<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>
}

function targetIn(words: string[]): LooseTarget {
  const [first] = words
  const dashes = process.argv.indexOf('--')
  if (first === undefined) return {}
  if (dashes >= 0 && process.argv.length - dashes - 1 === words.length) return { command: words }
  if (words.length === 1) return { url: first }
  throw new UsageError('Give one URL, or `--` and then a command.')
}

function combine(configured: LooseTarget, given: LooseTarget): Target {
  const url = given.url ?? (given.command ? undefined : configured.url)
  if (url !== undefined) {
    if (Object.keys(given.env ?? {}).length > 0)
      throw new UsageError('--env is for a command, but the target is a URL.')
    // The config's credentials belong to the config's own origin.
    const originOf = (text: string) => (URL.canParse(text) ? new URL(text).origin : text)
    const sameOrigin = configured.url === undefined || originOf(configured.url) === originOf(url)
    const { headers, oauth } = sameOrigin ? configured : {}
    return { url, headers: mergeHeaders(headers, given.headers), oauth }
  }
  const command = given.command ?? configured.command
  if (!command) throw new UsageError('Name a server: a URL, a command after `--`, or `target` in assay.yaml.')
  if (Object.keys(given.headers ?? {}).length > 0)
    throw new UsageError('Headers are for a URL, but the target is a command.')
  return { command, env: { ...configured.env, ...given.env }, cwd: given.command ? undefined : configured.cwd }
}
