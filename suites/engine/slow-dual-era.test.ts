import { expect, test } from 'vitest'
import { startReference } from '../../fixtures/mcp/start.js'
import { run } from '../../src/index.js'
import { verdictsOf } from '../support/mutants.js'
import { packOf } from '../support/scratch.js'

const pack = packOf(`
checks:
  - { id: t/lists, says: s, level: must, revisions: modern, steps: [{ rpc: tools/list, expect: has(res.result) }] }
`)

test('a dual-era process that was slow to answer the probe is not judged after it has seen initialize', async () => {
  const slowAnswers = []
  const { target } = await startReference(
    {},
    {
      wrap: {
        async '*'(_, { request: { method }, modern, peer }, next) {
          if (modern && peer.revision) throw new Error('This process serves the legacy era')
          if (method === 'server/discover' && slowAnswers.length === 0) await new Promise((go) => slowAnswers.push(go))
          if (method === 'initialize' && peer.running.size > 1) slowAnswers[0]()
          return next()
        },
      },
    },
  )
  expect(verdictsOf(await run({ target, packs: [pack] }))).toEqual({ 't/lists': 'pass' })
})
