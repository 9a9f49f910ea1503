import { expect, test } from 'vitest'
import { startReference } from '../../../fixtures/mcp/start.js'
import { mergeReports, run } from '../../../src/index.js'
import { labelOf } from '../../../src/report/wording.js'

// The pack would discover these by timing, so a busy machine could give each run other values.
const slowCall = { tool: 'count', arguments: { steps: 20, everyMs: 100 }, ms: 2000 }
const settings = { mcp: { patience: 15_000, slowCall } }

const verdictsOf = ({ checks }) => checks.map((result) => `${labelOf(result)} ${result.verdict}`)

test.each(['http', 'stdio'])('the whole mcp pack over %s merges to the verdicts of one run', async (transport) => {
  async function runOne(shard) {
    const { target, close } = await startReference({ transport })
    return run({ target, shard, examples: 2, settings }).finally(close)
  }
  const shards = []
  for (const index of [1, 2, 3]) shards.push(await runOne({ index, count: 3 }))
  expect(verdictsOf(mergeReports(shards))).toEqual(verdictsOf(await runOne()))
})
