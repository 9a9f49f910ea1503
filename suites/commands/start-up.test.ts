import { join } from 'node:path'
import { expect, test } from 'vitest'
import { packagePath } from '../../src/package.js'
import { cli, scratch } from '../support/scratch.js'

const preload =
  "process.on('exit', () => require('node:fs').writeSync(2, `\\n${JSON.stringify(Object.keys(require.cache))}`))"
const env = { NODE_OPTIONS: `--require "${join(scratch({ 'loaded.cjs': preload }), 'loaded.cjs')}"` }

/** The names of the files that a command loads, without their hashes. */
async function chunksOf(...args) {
  const { stderr } = await cli(args, { env })
  return JSON.parse(stderr.split('\n').at(-1)).flatMap((path) => /dist.(.+?)(?:-[\w-]{8})?\.js$/.exec(path)?.[1] ?? [])
}

test.for([['--help'], ['list'], ['verify', 'none', '--key', 'none']])('%j does not load the runner', async (args) => {
  const chunks = await chunksOf(...args)
  expect(chunks).toContain('cli')
  expect(chunks).not.toContain('engine')
})

test('a run without a config or tool calls loads neither the spec compiler nor the generators', async () => {
  const chunks = await chunksOf(
    'run',
    '--tools',
    'none',
    '--',
    process.execPath,
    packagePath('suites/broken/server.mjs'),
    'stdio',
    'none',
  )
  expect(chunks).toContain('engine')
  expect(chunks.filter((name) => ['compile-pack', 'load', 'property', 'examples'].includes(name))).toEqual([])
})
