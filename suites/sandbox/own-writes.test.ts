import { expect, test } from 'vitest'
import { run } from '../../src/index.js'
import { verdictsOf } from '../support/mutants.js'
import { judgeFixture, serverWith } from './support.js'

test('a reader that our own writes left with nothing to read has not stopped working', async () => {
  const target = serverWith(`{
    show_log: {
      takes: ['branch?'],
      hints: { readOnlyHint: true },
      run: () => (globalThis.isEmpty ? failure('There are no commits yet.') : 'First commit'),
    },
    reset_all: {
      takes: ['hard'],
      types: { hard: { type: 'boolean' } },
      run: ({ hard }) => ((globalThis.isEmpty ||= hard), 'Done.'),
    },
  }`)
  const report = await run({ target, sandbox: true, only: ['tool-*-arguments'] })
  expect(report.usage[0].succeeded).toBeLessThan(report.usage[0].calls)
  expect(report.unseen).toBeUndefined()
})

test.concurrent.for([
  ['.filter((task) => !priority || task.priority === priority).slice(0, limit)', 'pass', 'pass'],
  ['.filter((task) => !priority || task.priority === priority)', 'fail', 'pass'],
  ['.slice(0, limit)', 'pass', 'fail'],
])('a store that starts empty is filled, and its list judged: tasks%s', async ([cut, limit, filter], { expect }) => {
  const target = serverWith(`((tasks, priority = { type: 'string', enum: ['low', 'high'] }) => ({
    create_task: {
      takes: ['title', 'priority?'],
      types: { priority },
      run: ({ title, priority = 'low' }) => tasks[tasks.push({ id: 't' + tasks.length, title, priority }) - 1],
    },
    list_tasks: {
      takes: ['priority?', 'limit?'],
      types: { priority, limit: { type: 'integer' } },
      run: ({ priority, limit }) => ({ tasks: tasks${cut} }),
    },
  }))([])`)
  const report = await run({ target, sandbox: true, only: ['list-limit-holds', 'list-filter-holds'] })
  expect(verdictsOf(report)).toEqual({ 'mcp/list-limit-holds': limit, 'mcp/list-filter-holds': filter })
})

test.concurrent.for([
  ['can-be-emptied', 'pass'],
  ['can-be-locked', 'pass'],
  ['rolls-back-late', 'untested'],
])('a store that %s is not ruined by an odd call', async ([trait, verdict], { expect }) => {
  const report = await judgeFixture('graph', [trait], { only: ['odd-call-leaves-readers-working'] })
  expect(Object.values(verdictsOf(report))).toEqual([verdict])
})
