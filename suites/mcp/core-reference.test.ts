import { describe, expect, test } from 'vitest'
import { basics } from '../../fixtures/mcp/features/basics.js'
import { progress } from '../../fixtures/mcp/features/progress.js'
import { tools } from '../../fixtures/mcp/features/tools.js'
import { freedoms } from '../../fixtures/mcp/freedoms.js'
import { legacyRevisions, revisions } from '../../fixtures/mcp/types.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { coreIds, judge } from './core-support.js'

const passed = new Set()

async function expectSound(change, options) {
  const report = await judge(change, options)
  expect(report.problem).toBeUndefined()
  expect(linesOf(report, 'fail', 'error')).toEqual([])
  for (const [id, verdict] of Object.entries(verdictsOf(report))) if (verdict === 'pass') passed.add(id)
  return report
}

const configurations = [
  ['stdio', revisions],
  ['http', revisions],
  ...revisions.map((revision) => ['stdio', [revision]]),
  ...revisions.slice(1).map((revision) => ['http', [revision]]),
  ['sse', ['2024-11-05']],
  ['sse', legacyRevisions],
]

describe('the reference server has no fault', () => {
  test.for(configurations)('over %s, speaking %j', async ([transport, spoken]) => {
    const report = await expectSound({ options: { transport, revisions: spoken } }, { only: coreIds })
    expect(report.server.transport).toBe(transport)
    expect(report.server.revisions.at(-1)).toBe(spoken.at(-1))
  })

  test.for(freedoms.map((freedom) => [freedom.name, freedom]))('with this freedom: %s', ([, freedom]) =>
    expectSound(
      { ...freedom, options: { features: [tools, basics, progress], ...freedom.options } },
      { only: coreIds },
    ),
  )

  test('as a remote server that wants a token', () => {
    const httpRequest = ({ headers }) => (headers.authorization ? undefined : { status: 401 })
    return expectSound(
      { options: { transport: 'http' }, httpRequest },
      {
        only: ['mcp/http-authenticates', 'mcp/http-origin-policy'],
        headers: { Authorization: 'Bearer made-up-token' },
        settings: { local: false },
      },
    )
  })
})

test('every check has passed on one of them', () => {
  expect(coreIds.filter((id) => !passed.has(id))).toEqual([])
})
