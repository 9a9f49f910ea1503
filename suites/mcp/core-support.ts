import { basics } from '../../fixtures/mcp/features/basics.js'
import { ornaments } from '../../fixtures/mcp/features/ornaments.js'
import { progress } from '../../fixtures/mcp/features/progress.js'
import { prompts } from '../../fixtures/mcp/features/prompts.js'
import { resources } from '../../fixtures/mcp/features/resources.js'
import { tools } from '../../fixtures/mcp/features/tools.js'
import { startReference } from '../../fixtures/mcp/start.js'
import { loadPack, run } from '../../src/index.js'

export const pack = await loadPack('mcp')

/** The checks on messages, lifecycles, lists and transports. */
export const isCore = ({ at }) => /(^|\/)(core|http)\//.test(at.file)
export const coreIds = pack.checks.filter(isCore).map(({ id }) => id)

const features = [tools, basics, ornaments, progress, resources, prompts]
const slowCall = { tool: 'count', arguments: { steps: 5, everyMs: 50 }, ms: 250 }

/** Runs the pack on the reference server, with `change` applied. */
export async function judge(change, { settings, headers, ...options } = {}) {
  const server = await startReference({ features }, change)
  try {
    const mcp = { slowCall, patience: 5000, notifyingCall: { tool: 'count' }, ...settings }
    return await run({
      target: { ...server.target, ...(headers && { headers }) },
      packs: [pack],
      settings: { mcp },
      ...options,
    })
  } finally {
    await server.close()
  }
}
