import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, it, onTestFinished } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { connectSql, UpstreamError } from '../../src/warehouse/index.js'
import { cli, scratch } from '../support/scratch.js'

async function up(args, options?) {
  const running = cli(['warehouse', 'up', ...args], options)
  onTestFinished(() => void running.child.kill('SIGKILL'))
  const [url] = await once(createInterface(running.child.stdout), 'line')
  const client = await connectSql(url)
  onTestFinished(client.close)
  return { running, url, count: async (table) => (await client.query(`select count(*) from ${table}`)).rows[0][0] }
}

it('serves the data set, can be seeded by URL, and ends on Ctrl-C', async () => {
  const cwd = scratch({ 'assay.yaml': 'warehouse: { scale: 3, schema: shop }' })
  const { running, url, count } = await up(['--config', 'assay.yaml', '--scale', '2'], { cwd })
  expect(await count('shop.orders')).toBe(2000)

  const seeding = await cli(['warehouse', 'seed', url])
  expect(seeding).toEqual({ code: 0, stdout: 'The data set is in the schema assay, at scale 1.\n', stderr: '' })
  expect(await count('assay.orders')).toBe(1000)

  const second = await cli(['warehouse', 'up', '--port', new URL(url).port])
  expect(second).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining('address already in use') })

  running.child.kill('SIGINT')
  expect(await running).toMatchObject({ code: 0, stdout: `${url}\n` })
  await expect(count('shop.orders')).rejects.toBeInstanceOf(UpstreamError)
})

it('replaces a damaged cache, and is gone once its process is killed', async () => {
  const cache = scratch()
  const name = `pglite-${manifest.dependencies['@electric-sql/pglite']}.tar.gz`
  mkdirSync(join(cache, 'mcp-assay'))
  writeFileSync(join(cache, 'mcp-assay', name), 'damaged')
  const { running, count } = await up([], { env: { XDG_CACHE_HOME: cache } })
  expect(await count('assay.orders')).toBe(1000)
  expect(readdirSync(join(cache, 'mcp-assay'))).toEqual([name])
  expect(readFileSync(join(cache, 'mcp-assay', name)).length).toBeGreaterThan(1_000_000)

  running.child.kill('SIGKILL')
  await running
  await expect(count('assay.orders')).rejects.toBeInstanceOf(UpstreamError)
})
