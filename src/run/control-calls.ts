import { endingOf } from '../calls/endings.js'
import { Unmet } from '../errors.js'
import { dig } from '../json.js'
import type { Connection } from '../wire/connection.js'
import type { Exchange } from '../wire/exchange.js'
import type { RunContext } from './context.js'
import type { RevisionRun } from './revision-run.js'

const controls = 2

/**
 * A tool that ends the run refusing everything may dislike the made-up values, or have lost its upstream's token.
 * Repeating a call that had worked tells which.
 */
export async function repeatCallsThatWorked(
  { usage, permits, options }: RunContext,
  revisionRuns: RevisionRun[],
): Promise<void> {
  // In a sandbox no upstream has a token to lose, and our own writes may have removed what a call had read.
  if (options.sandbox && usage.writes.length > 0) return
  let made = 0
  for (const worked of permits.doubts.callsToRepeat()) {
    const revisionRun = revisionRuns.find(({ server }) => server.revision === worked.conn.revision)
    const control = revisionRun && (await repeat(worked, revisionRun))
    if (!control) continue
    if (['refusal', 'credentials'].includes(endingOf(control).kind)) return usage.noteStoppedWorking(control)
    if (++made === controls) return
  }
}

/** Gives nothing if the tool's budget is spent, or the tool may no longer be called. */
async function repeat({ toolName: name = '', req }: Exchange, { run, budget, shared }: RevisionRun) {
  const params = { name, arguments: dig(req, 'params', 'arguments') }
  const tags = { timeout: run.sender.dialer.timeout, deliberate: true }
  try {
    await budget.take({ budget: 1, runsLast: true }, name)
    return await run.sender.send(
      shared as Connection,
      (conn, circumstances) => conn.request('tools/call', params, { ...tags, ...circumstances }),
      { moves: 'always', permit: async () => ({}) },
    )
  } catch (error) {
    if (error instanceof Unmet) return undefined
    throw error
  }
}
