import { expect, test } from 'vitest'
import { mergeReports } from '../../src/gate/merge.js'
import { reportOf, result } from './reports.js'

function shard(index, checks = [], change = () => {}) {
  const report = reportOf(checks, { shard: { index, count: 2 } })
  change(report)
  return report
}

test.each([
  ['pass', 'untested', 'pass'],
  ['pass', 'fail', 'fail'],
  ['error', 'pass', 'error'],
  ['not-applicable', 'untested', 'untested'],
])('an invariant that gave %s and %s merges to %s', (first, second, merged) => {
  const shards = [first, second].map((verdict, at) => shard(at + 1, [result('shop/a', verdict, { invariant: true })]))
  expect(mergeReports(shards).checks).toMatchObject([{ verdict: merged }])
})

test.each([
  ['shard 2/2 is missing', [shard(1)]],
  ['shard 1/2 is given twice', [shard(1), shard(1), shard(2)]],
  ['with --shard', [shard(1), reportOf([])]],
  ['differing seeds', [shard(1), shard(2, [], (report) => report.seed++)]],
  ['differing packs', [shard(1), shard(2, [], (report) => Object.assign(report.packs[0], { digest: 'other' }))]],
  [
    'differing tool lists',
    [shard(1), shard(2, [], (report) => Object.assign(report.server, { toolsDigest: 'other' }))],
  ],
  ['differing selections', [shard(1), shard(2, [], (report) => report.only.push('shop/a'))]],
])('refuses: %s', (why, shards) => {
  expect(() => mergeReports(shards)).toThrow(why)
})

test('a shard that was cut short makes the whole incomplete', () => {
  const cut = shard(2, [], (report) =>
    Object.assign(report, { complete: false, problem: 'Refused.', server: undefined }),
  )
  expect(mergeReports([cut, shard(1)])).toMatchObject({
    complete: false,
    problem: 'Shard 2: Refused.',
    shard: undefined,
  })
})
