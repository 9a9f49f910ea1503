import { randomBytes } from 'node:crypto'
import { expect, it, onTestFinished } from 'vitest'
import { connectSql, openWarehouse } from '../../src/warehouse/index.js'

/** How an existing database at `url` is treated. Each test works in a new schema. */
export function seedsWithCare(url: string) {
  async function scratch() {
    const schema = `scratch_${randomBytes(4).toString('hex')}`
    const admin = await connectSql(url)
    const schemas = () => admin.query(`select 1 from information_schema.schemata where schema_name = '${schema}'`)
    onTestFinished(async () => {
      const tables = await admin.query(
        `select table_name from information_schema.tables where table_schema = '${schema}'`,
      )
      for (const [table] of tables.rows) await admin.execute(`drop table ${schema}.${table}`)
      await admin.execute(`drop schema if exists ${schema}`).finally(admin.close)
    })
    async function open(options = {}) {
      const warehouse = await openWarehouse({ url, schema, ...options })
      await warehouse.close()
      return warehouse
    }
    const count = async (table) => (await admin.query(`select count(*) from ${schema}.${table}`)).rows[0][0]
    return { schema, admin, open, count, exists: async () => (await schemas()).rows.length > 0 }
  }

  it('writes nothing unless asked', async () => {
    const { open, exists } = await scratch()
    expect((await open()).scale).toBe(0)
    expect(await exists()).toBe(false)
  })

  it("refuses a schema that holds someone else's tables", async () => {
    const { schema, admin, open, count } = await scratch()
    await admin.execute(`create schema ${schema}`)
    await admin.execute(`create table ${schema}.orders as select 1 as id`)
    await expect(open({ seed: true })).rejects.toThrow(/did not create, so nothing was written/)
    expect(await count('orders')).toBe(1)
  })

  it('loads at the scale asked for, and replaces only its own tables', async () => {
    const { schema, admin, open, count } = await scratch()
    await open({ seed: true })
    await admin.execute(`create table ${schema}.mine as select 1 as id`)
    await open({ seed: true, scale: 2 })
    expect([await count('orders'), await count('customers'), await count('mine')]).toEqual([2000, 200, 1])
    expect((await open()).scale).toBe(2)
  })
}
