import { levels, reaches, type Verdict } from '../levels.js'
import type { Failure, Report, Result } from './schema.js'

/** A verdict as a reader sees it: a failure that the baseline admits is `waived`. */
export type Status = Verdict | 'waived'

/** In the order that a reader wants them. */
export const statuses: readonly Status[] = ['fail', 'error', 'waived', 'untested', 'pass', 'not-applicable']

export const statusWords: Record<Status, string> = {
  fail: 'failed',
  error: 'in error',
  waived: 'waived',
  untested: 'untested',
  pass: 'passed',
  'not-applicable': 'not applicable',
}

export function statusOf(result: Pick<Result, 'verdict' | 'waiver'>): Status {
  return result.verdict === 'fail' && result.waiver ? 'waived' : result.verdict
}

export function exercised(result: Pick<Result, 'verdict'>): boolean {
  return result.verdict === 'pass' || result.verdict === 'fail'
}

export function blocks(result: Result, report: Report): boolean {
  return statusOf(result) === 'fail' && !result.unpinned && reaches(result.level, report.failOn)
}

type Keyed = Pick<Result, 'id' | 'subject' | 'revision'>

export function keyOf({ id, subject, revision }: Keyed): string {
  return JSON.stringify([id, subject, revision])
}

export function labelOf({ id, subject, revision }: Keyed): string {
  return `${id}${subject === undefined ? '' : ` [${subject}]`}${revision ? ` @${revision}` : ''}`
}

export function inPackOrder(results: Result[], checkIds: string[]): Result[] {
  const rank = new Map(checkIds.map((id, index) => [id, index]))
  const rest = ({ subject = '', revision }: Result) => `${subject}\0${revision}`
  return results.sort((a, b) => (rank.get(a.id) ?? 0) - (rank.get(b.id) ?? 0) || (rest(a) < rest(b) ? -1 : 1))
}

export function groupBy<Item, Key>(items: Item[], keyFor: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>()
  for (const item of items) {
    const key = keyFor(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** "2 failed, 40 passed". */
export function tallyText(results: Pick<Result, 'verdict' | 'waiver'>[]): string {
  const groups = groupBy(results, statusOf)
  const parts = statuses.flatMap((status) => {
    const group = groups.get(status)
    return group ? [`${group.length} ${statusWords[status]}`] : []
  })
  return parts.join(', ') || 'no results'
}

/** Why the run supports no judgement, if it does not. */
export function whyNotJudged(report: Report): string | undefined {
  if (!report.complete) return `The run is incomplete. ${report.problem ?? ''}`.trim()
  const errors = report.checks.filter((result) => result.verdict === 'error' && !result.unpinned)
  if (errors.length > 0) return `The harness could not finish ${counted(errors.length, 'check')}.`
  if (report.packs.length === 0) return 'No pack was run.'
  // A shard may rightly hold nothing of a pack; the merged report answers for it.
  if (report.shard) return undefined
  const idle = report.packs.find((pack) => !report.checks.some((each) => each.pack === pack.name && exercised(each)))
  return idle && `Nothing in the ${idle.name} pack was exercised.`
}

export interface Outcome {
  state: 'passed' | 'failed' | 'not judged'
  reason: string
}

export function outcomeOf(report: Report): Outcome {
  const gate = { must: ' at must level', should: ' at must or should level', advisory: '' }[report.failOn]
  const blocking = report.checks.filter((result) => blocks(result, report)).length
  const problems = report.gate?.problems.length ?? 0
  const doubt = whyNotJudged(report)
  if (blocking + problems > 0) {
    const reasons = [
      blocking > 0 && `${counted(blocking, 'check')} failed${gate}.`,
      problems > 0 && `The gate has ${counted(problems, 'unmet condition')}.`,
      doubt,
    ]
    return { state: 'failed', reason: reasons.filter(Boolean).join(' ') }
  }
  if (doubt) return { state: 'not judged', reason: doubt }
  const admitted = report.checks.filter((result) => result.verdict === 'fail' && reaches(result.level, report.failOn))
  const exception = admitted.length > 0 ? `, other than ${admitted.length} that the baseline admits` : ''
  return { state: 'passed', reason: `No check failed${gate}${exception}.` }
}

/** Failures and errors: those that block first, then the strongest level. */
export function findingsOf(report: Report): Result[] {
  const rank = (result: Result) =>
    (blocks(result, report) ? 0 : 3 * (1 + statuses.indexOf(statusOf(result)))) + levels.indexOf(result.level)
  const findings = report.checks.filter(({ verdict }) => verdict === 'fail' || verdict === 'error')
  return findings.sort((a, b) => rank(a) - rank(b))
}

/** Why a failure does not block, if it does not. */
export function excuseOf(result: Result, report: Report): string | undefined {
  const { waiver } = result
  if (waiver) return `Waived${waiver.expires ? ` until ${waiver.expires}` : ''}: ${waiver.reason}`
  if (result.unpinned) return 'Does not block: newer than the pinned set of checks.'
  if (result.verdict !== 'fail' || blocks(result, report)) return undefined
  return `Does not block: ${result.level} is below the gate's level.`
}

export function positionText({ file, line, column }: Failure['at']): string {
  return `${file}:${line}:${column}`
}

/** The message says no more than the evidence beside it does. */
export function restatesEvidence({ message, failure }: Result): boolean {
  return failure !== undefined && message.startsWith(`Expected ${failure.expression.slice(0, 100)}`)
}

/** A failure's evidence as plain lines, for formats that have no structure for it. */
export function evidenceLines({ says, message, failure }: Result): string[] {
  const lines = [message, `Rule: ${says}`]
  if (!failure) return lines
  lines.push(`Expected: ${failure.expression}`, ...failure.values.map((each) => `  ${each.expression} = ${each.value}`))
  if (failure.input !== undefined) lines.push(`Input: ${failure.input}`)
  if (failure.occurrences > 1) lines.push(`Seen ${failure.occurrences} times`)
  if (failure.exchange) lines.push(`Request: ${failure.exchange.request}`, `Response: ${failure.exchange.response}`)
  return [...lines, `At: ${positionText(failure.at)}`, `Reproduce: ${failure.reproduce}`]
}

export function serverTitle({ server, target, side }: Report): string {
  return server?.name && !side ? [server.name, server.version].filter(Boolean).join(' ') : target
}
