import { member } from '../json.js'
import type { Report, Result } from '../report/schema.js'
import type { Check, Pack } from '../spec/pack.js'
import { detect } from '../wire/detect.js'
import { conduct } from './conduct.js'
import type { RunOptions } from './options.js'
import { Schedule } from './schedule.js'
import { Stage } from './stage.js'
import type { RunState } from './state.js'
import { summarizeServer } from './summaries.js'
import { survey } from './survey.js'

/**
 * Judges a server. A server that cannot be reached, or a run cut short, gives a report marked incomplete.
 * Throws UsageError for a bad option or spec, before anything is sent.
 */
export async function run(options: RunOptions): Promise<Report> {
  const gated = options.baseline !== undefined || options.require || options.updateBaseline
  const gate = gated && (await import('../gate/prepare.js')).prepareGate(options, options)
  const report = await conduct(options, judge)
  return gate ? gate(report) : report
}

async function judge(state: RunState, selected: Map<Pack, Check[]>, report: Report): Promise<void> {
  const { dialer, invariants, options, signal } = state
  const record = (result: Result) => {
    report.checks.push(result)
    options.onEvent?.({ type: 'result', result })
  }
  signal.addEventListener('abort', () => dialer.abandon())
  try {
    const stages = await openStages(state)
    report.server = summarizeServer(
      stages.map(({ server }) => server),
      state.secrets,
    )
    options.onEvent?.({ type: 'connected', server: report.server })
    const planned = stages.flatMap((stage) => stage.plan(selected))
    await invariants.start(planned)
    await new Schedule(state, record).execute(planned)
    await invariants.idle()
  } finally {
    await dialer.close()
    if (dialer.notes.size > 0) report.notes = [...dialer.notes]
  }
  await invariants.idle()
  for (const result of invariants.results()) record(result)
}

/** Finds the revisions that the server speaks, and what it lists in each. */
export async function openStages(state: RunState): Promise<Stage[]> {
  const { dialer, gate, options } = state
  if (options.wait && 'url' in dialer.target) await (await import('./wait.js')).waitUntilUp(options.wait, state)
  const detection = await detect(dialer, options.revisions ?? [])
  const connections = detection.connections.toSorted((a, b) => (a.revision < b.revision ? -1 : 1))
  const stages = await Promise.all(
    connections.map(async (conn) => new Stage(state, await survey(dialer, conn, detection), conn)),
  )
  for (const { server } of stages) gate.learn(server.tools)
  for (const { server } of stages)
    server.callable = server.tools.filter((listed) => !gate.objection(member(listed, 'name')))
  return stages
}
