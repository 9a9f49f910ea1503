import { Document, isMap, isNode, isSeq, type Node, visit, YAMLSeq } from 'yaml'
import { groupBy } from '../group-by.js'
import { blocks, keyOf } from '../report/outcome.js'
import type { Report } from '../report/schema.js'
import { applyGate, packOf, standingsOf } from './apply.js'
import type { Baseline, Waiver } from './baseline.js'

export interface UpdateOptions {
  /** For the waivers that are added. */
  reason?: string
  /** Also pin the checks of this run. */
  pin?: boolean
}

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
export function planUpdate(report: Report, baseline: Baseline, options: UpdateOptions): BaselineUpdate {
  const ranPacks = new Set(report.packs.map(({ name }) => name))
  const otherPins = Object.entries(baseline.pinned ?? {}).filter(([id]) => !ranPacks.has(packOf(id)))
  const pinned = options.pin
    ? Object.fromEntries([...otherPins, ...report.checks.map(({ id, level }) => [id, level] as const)])
    : undefined
  const standings = standingsOf(report, baseline.waivers ?? [])
  const expired = standings.flatMap(({ state, results }) => (state === 'expired' ? results.map(keyOf) : []))
  const gated = applyGate(report, { baseline: { ...baseline, pinned: pinned ?? baseline.pinned } })
  const reason = options.reason?.trim() || `Already failing on ${report.startedAt.slice(0, 10)}.`
  return {
    added: newWaivers(gated, new Set(expired), reason),
    removed: standings.flatMap(({ state }, index) => (state === 'stale' ? [index] : [])),
    pinned,
  }
}

/** Writes out in place each value that is borrowed from a node about to be dropped. */
function inlineAliases(document: Document, dropped: unknown[]): void {
  const anchored = new Set<Node>()
  for (const item of dropped.filter(isNode)) visit(item, { Node: (_, node) => void anchored.add(node) })
  visit(document, {
    Alias(_, alias) {
      const source = alias.resolve(document)
      return source && anchored.has(source) ? document.createNode(source.toJS(document)) : undefined
    },
  })
}

/** Edits the file's own document, so that its comments, order and line endings survive. */
export function updatedText(
  file: { document: Document; text: string } | undefined,
  { added, removed, pinned }: BaselineUpdate,
  as: 'json' | 'yaml',
): string {
  const document = file?.document ?? new Document()
  if (!isMap(document.contents)) document.contents = document.createNode({ format: 1 })
  const listed = document.get('waivers')
  const waivers = isSeq(listed) ? listed : new YAMLSeq()
  const dropped = new Set(removed.map((index) => waivers.items[index]))
  inlineAliases(document, [...dropped])
  waivers.items = [
    ...waivers.items.filter((item) => !dropped.has(item)),
    ...added.map((each) => document.createNode(each)),
  ]
  waivers.flow = waivers.items.length === 0
  document.set('waivers', waivers)
  if (pinned) document.set('pinned', document.createNode(pinned))
  const text = as === 'json' ? `${JSON.stringify(document, null, 2)}\n` : document.toString({ lineWidth: 0 })
  return file?.text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
}
