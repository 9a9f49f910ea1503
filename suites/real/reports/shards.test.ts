import { expect, test } from 'vitest'
import { startReference } from '../../../fixtures/mcp/start.js'
import { mergeReports, run } from '../../../src/index.js'
import { labelOf } from '../../../src/report/outcome.js'

const verdictsOf = ({ checks }) => checks.map((result) => `${labelOf(result)} ${result.verdict}`)

test.each(['http', 'stdio'])('the whole mcp pack over %s merges to the verdicts of one run', async (transport) => {
  async function runOne(shard) {
    const { target, close } = await startReference({ transport })
    // So that a busy machine does not make a tool look long-running in one run and not the other.
    return run({ target, shard, examples: 2, settings: { mcp: { patience: 3000 } } }).finally(close)
  }
  const shards = []
  for (const index of [1, 2, 3]) shards.push(await runOne({ index, count: 3 }))
  expect(verdictsOf(mergeReports(shards))).toEqual(verdictsOf(await runOne()))
})
