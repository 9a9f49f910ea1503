import { randomUUID } from 'node:crypto'
import { describe, expect, it, onTestFinished } from 'vitest'
import { connectSql, openWarehouse } from '../../src/warehouse/index.js'
import { nativeUrl, sharedWarehouse } from '../support/warehouse.js'
import { behavesAsAWarehouse } from '../warehouse/every-engine.js'
import { seedsWithCare } from '../warehouse/seeding.js'

const postgres = await sharedWarehouse('postgres')
const trino = await sharedWarehouse('trino')
const trinoInMemory = new URL('/memory', nativeUrl('trino')).href

describe.each([
  { warehouse: postgres, running: "pg_stat_activity where state = 'active'" },
  { warehouse: trino, running: "system.runtime.queries where state not in ('FINISHED', 'FAILED')" },
])('native $warehouse.dialect', ({ warehouse, running }) => {
  behavesAsAWarehouse(() => warehouse)
  seedsWithCare(warehouse.url)

  it('cancels an aborted query on the engine', async () => {
    const tag = `-- ${randomUUID()}`
    const count = async () =>
      (await warehouse.query(`select count(*) from ${running} and query like '${tag}%'`)).rows[0][0]
    const orders = [...'abcd'].map((alias) => `${warehouse.schema}.orders ${alias}`)
    const caller = new AbortController()
    const endless = warehouse.query(`${tag}\nselect max(a.id + b.id + c.id + d.id) from ${orders}`, caller)
    const rejection = expect(endless).rejects.toThrow('enough')
    try {
      await expect.poll(count, { timeout: 60_000 }).toBeGreaterThan(0)
    } finally {
      caller.abort(new Error('enough'))
    }
    await rejection
    await expect.poll(count, { timeout: 60_000 }).toBe(0)
  })
})

describe('a data set that Trino computed itself', async () => {
  const warehouse = await openWarehouse({ url: trinoInMemory, seed: true })
  behavesAsAWarehouse(() => warehouse)
})

it('lets several runs seed one Postgres at once', async () => {
  const config = { url: postgres.url, schema: `scratch_${process.pid}`, seed: true }
  const admin = await connectSql(postgres.url)
  onTestFinished(() => admin.execute(`drop schema ${config.schema} cascade`).then(admin.close))
  const counts = [1, 2, 3, 4].map(async () => {
    const warehouse = await openWarehouse(config)
    return (await warehouse.query(`select count(*) from ${config.schema}.orders`).finally(warehouse.close)).rows
  })
  expect((await Promise.all(counts)).flat(2)).toEqual([1000, 1000, 1000, 1000])
})
