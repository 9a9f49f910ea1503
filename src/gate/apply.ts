import { matchesCheck } from '../glob.js'
import { groupBy } from '../group-by.js'
import { reaches } from '../levels.js'
import { exercised } from '../report/outcome.js'
import type { GateProblem, Report, Result } from '../report/schema.js'
import { labelOf } from '../report/wording.js'
import { counted } from '../text.js'
import type { Baseline, Waiver } from './baseline.js'

export interface GateRules {
  baseline?: Baseline
  /** Globs over `<check>` or `<check>:<subject>`, with or without the pack's name. */
  require?: string[]
  now?: Date
}

export interface Standing {
  waiver: Waiver
  /** `dormant`: this run cannot tell whether it is still needed. `unknown`: its pack has no such check. */
  state: 'active' | 'expired' | 'stale' | 'dormant' | 'unknown'
  results: Result[]
}

export const packOf = (checkId: string) => checkId.replace(/\/.*/, '')

/** One part of a run may pass what another part fails. */
const isWhole = (report: Report) => report.complete && !report.shard

/** Where each waiver stands after this run. A waiver holds to the end of its last day, in UTC. */
export function standingsOf(report: Report, waivers: Waiver[], now = new Date()): Standing[] {
  const byCheck = groupBy(report.checks, (result) => result.id)
  const bySubject = groupBy(report.checks, (result) => `${result.id} ${result.subject}`)
  const today = now.toISOString().slice(0, 10)
  return waivers.map((waiver) => {
    const { check, subject, revision, expires } = waiver
    const named = (subject === undefined ? byCheck.get(check) : bySubject.get(`${check} ${subject}`)) ?? []
    const results = named.filter((result) => revision === undefined || revision === result.revision)
    const has = (verdict: Result['verdict']) => results.some((result) => result.verdict === verdict)
    const standing = (state: Standing['state']) => ({ waiver, state, results })
    if (isWhole(report) && has('pass') && !has('fail') && !has('error')) return standing('stale')
    if (byCheck.has(check) && expires !== undefined && expires < today) return standing('expired')
    if (has('fail')) return standing('active')
    const pack = report.packs.find(({ name }) => name === packOf(check))
    return standing(pack && !pack.checks.includes(check) ? 'unknown' : 'dormant')
  })
}

function waiverProblems({ waiver, state }: Standing): GateProblem[] {
  if (state !== 'expired' && state !== 'stale') return []
  const { check, subject } = waiver
  const label = labelOf({ ...waiver, id: check })
  const message =
    state === 'expired'
      ? `The waiver for ${label} expired on ${waiver.expires}. Fix the server, or give the waiver a later date.`
      : `The waiver for ${label} is stale: the check now passes. Remove it, or run with --update-baseline.`
  return [{ kind: state, check, subject, message }]
}

/** A waiver that names nothing is usually mistyped. */
function slipNotes({ waiver, state, results }: Standing, unwaived: Result[]): string[] {
  if (results.length > 0) return []
  const plain = (name = '') =>
    name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '')
  const meant = unwaived.find(
    ({ id, subject }) =>
      plain(id) === plain(waiver.check) && (waiver.subject === undefined || plain(subject) === plain(waiver.subject)),
  )
  const label = labelOf({ ...waiver, id: waiver.check })
  if (meant) return [`The waiver for ${label} matches nothing. Did you mean ${labelOf(meant)}?`]
  return state === 'unknown' ? [`The baseline waives ${waiver.check}, but its pack has no such check.`] : []
}

function requiredProblems(pattern: string, report: Report): GateProblem[] {
  const matches = (name: string) => matchesCheck(name, pattern)
  const named = report.checks.filter(
    ({ id, subject }) => matches(id) || (subject !== undefined && matches(`${id}:${subject}`)),
  )
  const untested = named.filter((result) => result.verdict === 'untested' && !result.unpinned)
  if (untested.length === 0 && !named.some(exercised)) {
    const why = named.length === 0 ? 'no such check ran' : `it was not exercised: ${named[0]?.message}`
    return [{ kind: 'required', check: pattern, message: `${pattern} is required, but ${why}` }]
  }
  return untested.map((result) => ({
    kind: 'required',
    check: result.id,
    subject: result.subject,
    message: `${labelOf(result)} is required, but untested: ${result.message}`,
  }))
}

/** Pins hold per pack, so a pack added to the gate later counts in full. */
function unpinnedTest(pinned: Baseline['pinned'] = {}, report: Report): (result: Result) => boolean {
  const pinnedPacks = new Set(Object.keys(pinned).map(packOf))
  return ({ id, pack, level }) => {
    const pinnedLevel = pinned[id]
    if (pinnedLevel === undefined) return pinnedPacks.has(pack)
    return reaches(level, report.failOn) && !reaches(pinnedLevel, report.failOn)
  }
}

/** The report with waived and unpinned results marked, and the gate's own problems listed. Verdicts never change. */
export function applyGate(report: Report, { baseline, require = [], now }: GateRules): Report {
  if (!baseline && require.length === 0) return report
  const standings = standingsOf(report, baseline?.waivers ?? [], now)
  const active = standings.filter(({ state }) => state === 'active')
  const waived = new Map(active.flatMap(({ waiver, results }) => results.map((result) => [result, waiver])))
  const isUnpinned = unpinnedTest(baseline?.pinned, report)
  const checks = report.checks.map((result): Result => {
    const waiver = result.verdict === 'fail' ? waived.get(result) : undefined
    return {
      ...result,
      waiver: waiver && { reason: waiver.reason, expires: waiver.expires },
      unpinned: isUnpinned(result) || undefined,
    }
  })
  const marked = { ...report, checks }
  const required = isWhole(report) ? require.flatMap((pattern) => requiredProblems(pattern, marked)) : []
  const unpinned = new Set(checks.filter((result) => result.unpinned).map((result) => result.id))
  const unwaived = checks.filter((result) => result.verdict === 'fail' && !result.waiver)
  const notes = standings.flatMap((standing) => slipNotes(standing, unwaived))
  if (unpinned.size > 0) notes.push(`${counted(unpinned.size, 'check')} outside the pinned set cannot block.`)
  return {
    ...marked,
    gate: { problems: [...standings.flatMap(waiverProblems), ...required], notes, baseline, require },
  }
}
