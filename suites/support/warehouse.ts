import { afterAll } from 'vitest'
import { openWarehouse, type Warehouse } from '../../src/warehouse/index.js'

/** The native servers that `.ci/warehouses` starts. Its Trino reads its Postgres. */
export function nativeUrl(engine: 'postgres' | 'trino'): string {
  const variable = `ASSAY_${engine.toUpperCase()}_URL`
  const url = process.env[variable]
  if (!url) throw new Error(`${variable} is not set. Run this suite as: .ci/warehouses npm run test:native`)
  return url
}

/**
 * One warehouse for all the tests of a file: await it at the top level, and it closes after the last test. A run uses it
 * without starting another when its config says `warehouse: { url: warehouse.url }`.
 */
export async function sharedWarehouse(engine: 'embedded' | 'postgres' | 'trino' = 'embedded'): Promise<Warehouse> {
  let warehouse = await openWarehouse(engine === 'embedded' ? {} : { url: nativeUrl('postgres'), seed: true })
  if (engine === 'trino') warehouse = await warehouse.close().then(() => openWarehouse({ url: nativeUrl('trino') }))
  afterAll(() => warehouse.close())
  return warehouse
}
