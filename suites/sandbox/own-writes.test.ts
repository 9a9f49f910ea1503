import { expect, test } from 'vitest'
import { run } from '../../src/index.js'
import { serverWith } from './support.js'

test('a reader that our own writes left with nothing to read has not stopped working', async () => {
  const target = serverWith(`{
    show_log: {
      takes: ['branch?'],
      hints: { readOnlyHint: true },
      run: () => (globalThis.isEmpty ? failure('There are no commits yet.') : 'First commit'),
    },
    reset_all: { takes: ['hard'], types: { hard: { type: 'boolean' } }, run: ({ hard }) => (globalThis.isEmpty ||= hard, 'Done.') },
  }`)
  const report = await run({ target, sandbox: true, only: ['tool-*-arguments'] })
  expect(report.usage[0].succeeded).toBeLessThan(report.usage[0].calls)
  expect(report.unseen).toBeUndefined()
})
