import { expect, test } from 'vitest'
import { mergeReports } from '../../src/gate/merge.js'
import { judge, scripted } from '../support/scripted.js'

const failing = (id, cause) => `
  - id: ${id}
    steps: [{ expect: { that: "false", else: Broken., cause: ${cause} } }]`
const verdictsIn = ({ checks }) => checks.map(({ id, verdict, repeats }) => [id, verdict, repeats].join(' ').trim())

test('failures with one cause are reported once, and a null cause is none', async () => {
  const causes = ['same', "\"='sa' + 'me'\"", 'other', '=null', '=null']
  const { report } = await judge(`checks:${causes.map((cause, index) => failing(`c${index}`, cause)).join('')}`)
  expect(verdictsIn(report)).toEqual(['t/c0 fail', 't/c1 untested t/c0', 't/c2 fail', 't/c3 fail', 't/c4 fail'])
})

test('an invariant that met a further cause is no repeat', async () => {
  const invariant = (id, on) => `
  - id: ${id}
    on: ${on}
    expect: { that: "false", else: Broken., cause: =req.method }`
  const { report } = await judge(
    `checks:${invariant('first', "req.method == 'initialize'")}${invariant('both', 'has(req.id)')}`,
  )
  expect(verdictsIn(report)).toEqual(['t/first fail', 't/both fail'])
})

test('shards merge into the verdicts of the whole run', async () => {
  const yaml = `checks:${['a', 'b', 'c', 'd', 'e'].map((id) => failing(id, 'same')).join('')}`
  const shards = await Promise.all([1, 2, 3].map((index) => judge(yaml, scripted(), { shard: { index, count: 3 } })))
  const verdicts = ({ checks }) => checks.map(({ verdict }) => verdict)
  expect(shards.filter(({ report }) => verdicts(report).includes('fail'))).toHaveLength(2)
  expect(verdicts(mergeReports(shards.map(({ report }) => report)))).toEqual(verdicts((await judge(yaml)).report))
})
