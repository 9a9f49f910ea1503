import { test } from 'vitest'
import { expectFullCoverage } from '../astrato/support.js'
import { sharedWarehouse } from '../support/warehouse.js'

for (const engine of ['postgres', 'trino']) {
  const warehouse = await sharedWarehouse(engine)
  test(`the Astrato reference passes on ${engine}`, { timeout: 900_000 }, () => expectFullCoverage(warehouse, 4))
}
