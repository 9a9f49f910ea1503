import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadPack } from '../../src/index.js'
import { packOf, scratch } from '../support/scratch.js'

const check = (body) => `checks:\n  - id: t/a\n    says: A rule.\n    level: must\n${body.replace(/^/gm, '    ')}\n`
const step = (body) => check(`steps:\n  - ${body.replaceAll('\n', '\n    ')}`)
const complaintAbout = (path) =>
  loadPack(path).then(
    () => 'accepted',
    (error) => error.message.replaceAll(/^.*[\\/](?=\w+\.yaml:)/gm, ''),
  )

test.for([
  [step('rpc: ping\nexpct: true'), 't.yaml:10:9: Unknown key `expct`. Did you mean `expect`?'],
  [step('rpc: ping\nexpect: res.staus == 200'), 't.yaml:10:17: `res` has no `staus`. Did you mean `status`?'],
  [
    step('rpc: ping\nexpect: 1 == 1 && sise(res.text) > 0'),
    't.yaml:10:27: Unknown function `sise`. Did you mean `size`?',
  ],
  [step('rpc: ping\nas: pong\nexpect: has(pnog.result)'), 't.yaml:11:21: Unknown name `pnog`. Did you mean `pong`?'],
  [step('rpc: ping\nexpect: size(1, 2) > 0'), 't.yaml:10:17: `size` takes 1 argument(s), not 2.'],
  [step('rpc: ping\nexpect: res.status =='), 't.yaml:10:30: Unexpected token: EOF'],
  [step('rpc: ping\nexpect:\n  - !has(res.error) && true'), /^t.yaml:11:13: .*Quote a value that starts with `!`/],
  [step('rpc: ping\ncall: x\nexpect: true'), /^t.yaml:10:9: A step has one verb, but this has `rpc` and `call`/],
  [step('rpc: ping\nwithin: 5\nexpect: true'), 't.yaml:10:9: `within` does not go with `rpc`.'],
  [step('rpc: ping'), 't.yaml:5:5: This check has no `expect`, so it could never pass or fail.'],
  [step('expect: settings.x == 1'), 't.yaml:9:17: `settings` has no `x`.'],
  [step('use: nothing\nexpect: true'), "t.yaml:9:14: `nothing` is not among the pack's routines."],
  [check('on: true\nexpect: true\ncovers: [A1]'), 't.yaml:10:14: No clause has the id `A1`.'],
  [
    check('on: true\nexpect: true').replace('must', 'mustt'),
    't.yaml:7:12: `level`: Expected must or should or advisory. Did you mean `must`?',
  ],
  [check('on: true\nexpect: true').replace('    says: A rule.\n', ''), 't.yaml:5:5: `says` is missing.'],
  ['facts:\n  a:\n    steps: [{require: facts.a}]', 't.yaml:5:3: `facts.a` depends on itself.'],
  ['define:\n  a: 1\n  a: 2', /^t.yaml:6:3: Map keys must be unique/],
])('a fault is placed and named: %#', async ([yaml, expected]) => {
  expect(await complaintAbout(packOf(yaml))).toEqual(
    typeof expected === 'string' ? expected : expect.stringMatching(expected),
  )
})

test('a name may not stand in two files', async () => {
  const body = `spec: 1\n${check('on: true\nexpect: true')}`
  const folder = scratch({ 'pack.yaml': 'spec: 1\nname: t\nversion: 1', 'a.yaml': body, 'b.yaml': body })
  expect(await complaintAbout(folder)).toMatch(/^b.yaml:3:5: `t\/a` is also in .*a.yaml/s)
})

test('a pack saved on Windows is the same pack', async () => {
  const text = `spec: 1\nname: t\nversion: 6.50\n${check('on: true\nexpect: true')}`
  const load = (content) => loadPack(join(scratch({ 'pack.yaml': content }), 'pack.yaml'))
  const [clean, windows] = await Promise.all([load(text), load(`\ufeff${text.replaceAll('\n', '\r\n')}`)])
  expect(clean.version).toBe('6.50')
  expect({ ...windows, folder: '' }).toEqual({ ...clean, folder: '' })
})
