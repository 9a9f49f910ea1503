import { isSeq, parseDocument } from 'yaml'
import { blocks, groupBy, keyOf } from '../report/outcome.js'
import type { Report } from '../report/schema.js'
import { applyGate, packOf, standingsOf } from './apply.js'
import type { Baseline, Waiver } from './baseline.js'

export interface BaselineUpdate {
  added: Waiver[]
  /** Positions in the old list of waivers. */
  removed: number[]
  pinned?: Baseline['pinned']
}

function newWaivers(report: Report, excluded: Set<string>, reason: string): Waiver[] {
  const groups = groupBy(report.checks, ({ id, subject }) => JSON.stringify([id, subject]))
  return [...groups.values()].flatMap((results) => {
    const [{ id: check, subject }] = results
    const failing = results.filter((result) => blocks(result, report) && !excluded.has(keyOf(result)))
    // A revision on which the check passes stays guarded.
    if (results.some(({ verdict }) => verdict === 'pass'))
      return failing.map(({ revision }) => ({ check, subject, revision, reason }))
    return failing.length > 0 ? [{ check, subject, reason }] : []
  })
}

/** Waives what blocks and drops what is stale. An expired waiver stays, for a person to renew. */
export function planUpdate(
  report: Report,
  baseline: Baseline,
  options: { reason?: string; pin?: boolean },
): BaselineUpdate {
  const ranPacks = new Set(report.packs.map(({ name }) => name))
  const otherPins = Object.entries(baseline.pinned ?? {}).filter(([id]) => !ranPacks.has(packOf(id)))
  const pinned = options.pin
    ? Object.fromEntries([...otherPins, ...report.checks.map(({ id, level }) => [id, level] as const)])
    : undefined
  const standings = standingsOf(report, baseline.waivers ?? [])
  const expired = standings.flatMap(({ state, results }) => (state === 'expired' ? results.map(keyOf) : []))
  const gated = applyGate(report, { baseline: { ...baseline, pinned: pinned ?? baseline.pinned } })
  const reason = options.reason ?? `Already failing on ${report.startedAt.slice(0, 10)}.`
  return {
    added: newWaivers(gated, new Set(expired), reason),
    removed: standings.flatMap(({ state }, index) => (state === 'stale' ? [index] : [])),
    pinned,
  }
}

/** Edits the file's own text, so that its comments and order survive. */
export function updatedText(text: string, { added, removed, pinned }: BaselineUpdate, as: 'json' | 'yaml'): string {
  const document = parseDocument(text)
  if (!isSeq(document.get('waivers'))) document.set('waivers', document.createNode([]))
  const waivers = document.get('waivers')
  if (isSeq(waivers)) {
    const dropped = new Set(removed)
    waivers.items = [
      ...waivers.items.filter((_, index) => !dropped.has(index)),
      ...added.map((each) => document.createNode(each)),
    ]
    waivers.flow = waivers.items.length === 0
  }
  if (pinned) document.set('pinned', document.createNode(pinned))
  return as === 'json' ? `${JSON.stringify(document, null, 2)}\n` : document.toString({ lineWidth: 0 })
}
