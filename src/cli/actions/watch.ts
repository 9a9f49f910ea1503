import { UsageError } from '../../errors.js'
import { replay, watch } from '../../watch/watch.js'
import { interruption, present } from '../console.js'
import { type Flags, resolve, resolveOptions } from '../resolve.js'

export async function watchAction(words: string[], flags: Flags & { port?: number; record?: string }): Promise<void> {
  const { options, reports, evidence } = await resolve(words, flags)
  const { target, packs, only, failOn, settings, secrets, origin, ca, proxy } = options
  if (typeof target === 'function' || 'pipe' in target) throw new UsageError('`watch` takes a URL or a command.')
  const wrapping = 'command' in target
  if (wrapping && reports.some(({ path }) => path === '-'))
    throw new UsageError("Standard output is the client's. Write the report to a file.")
  const onListening = (url: string) => process.stdout.write(`${url}\n`)
  const judging = { packs, only, failOn, settings, secrets, origin, ca, proxy }
  const report = await watch({
    ...judging,
    target,
    port: flags.port,
    record: flags.record,
    signal: interruption(),
    onListening,
  })
  await present(report, { reports, evidence, verbose: flags.verbose, stdoutTaken: wrapping })
}

export async function replayAction(file: string, flags: Flags): Promise<void> {
  const { options, reports, evidence } = await resolveOptions(flags)
  const { packs, only, failOn, settings, origin } = options
  await present(await replay(file, { packs, only, failOn, settings, origin }), {
    reports,
    evidence,
    verbose: flags.verbose,
  })
}
