import { levels } from '../levels.js'
import type { Result } from './schema.js'
import { labelOf } from './wording.js'

const causesOf = ({ pack, revision, failure }: Result) =>
  (failure?.causes ?? []).map((cause) => `${pack} ${revision} ${cause}`)

/** An invariant sees a fault whichever check provokes it, so it is the steadier one to name in a baseline. */
const rankOf = ({ level, invariant }: Result) => 2 * levels.indexOf(level) + (invariant ? 0 : 1)

/**
 * One cause is reported once: by the strongest check that saw it. That failure takes over the clauses of the others,
 * which become `untested`. A failure with any cause of its own stays.
 */
export function foldRepeats(results: Result[]): Result[] {
  const reporters = new Map<string, Result>()
  const changed = new Map<Result, Result>()
  const failures = results.filter(({ failure }) => failure?.causes)
  for (const result of failures.sort((a, b) => rankOf(a) - rankOf(b))) {
    const causes = causesOf(result)
    const reporter = reporters.get(causes[0] ?? '')
    if (reporter && causes.every((cause) => reporters.has(cause))) {
      reporter.covers = [...new Set([...reporter.covers, ...result.covers])]
      const message = `${result.message} (reported by ${labelOf({ ...reporter, revision: undefined })})`
      changed.set(result, { ...result, verdict: 'untested', message, failure: undefined, repeats: reporter.id })
      continue
    }
    const kept = { ...result }
    changed.set(result, kept)
    for (const cause of causes) if (!reporters.has(cause)) reporters.set(cause, kept)
  }
  return results.map((result) => changed.get(result) ?? result)
}
