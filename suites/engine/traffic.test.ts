import { expect, test } from 'vitest'
import { startReference } from '../../fixtures/mcp/start.js'
import { run } from '../../src/index.js'
import { verdictsOf } from '../support/mutants.js'
import { packOf } from '../support/scratch.js'

const pack = packOf(`
settings:
  name: { description: Whom to greet., schema: true }
facts:
  named: { steps: [{ call: greet, with: =settings.name }] }
  greeted: { steps: [{ call: greet }] }
  impossible: { steps: [{ require: false }] }
checks:
  - { id: t/idle, says: s, level: must, on: &call "req.method == 'tools/call'", expect: has(res.text) }
  - { id: t/fed, says: s, level: must, traffic: [impossible, greeted], on: *call, expect: has(res.text) }
  - { id: t/starved, says: s, level: must, traffic: [named], on: *call, expect: has(res.text) }
  - { id: t/ruled-out, says: s, level: must, when: false, traffic: [greeted], on: *call, expect: has(res.text) }
`)

test.for([
  [['idle'], { 't/idle': 'untested' }],
  [['fed'], { 't/fed': 'pass' }],
  [['idle', 'ruled-out'], { 't/idle': 'untested', 't/ruled-out': 'not-applicable' }],
])('an invariant brings about its traffic only if it names it and applies: %j', async ([only, verdicts]) => {
  const { target } = await startReference({ revisions: ['2025-11-25'] })
  expect(verdictsOf(await run({ target, packs: [pack], only }))).toEqual(verdicts)
})

test('an invariant whose traffic could not be brought about names what would unlock it', async () => {
  const { target } = await startReference({ revisions: ['2025-11-25'] })
  const { checks } = await run({ target, packs: [pack], only: ['starved'] })
  expect(checks).toMatchObject([{ verdict: 'untested', needs: ['settings.name'] }])
})
