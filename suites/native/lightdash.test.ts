import { describe, test } from 'vitest'
import { expectFullPass, judge } from '../lightdash/judge.js'
import { sharedWarehouse } from '../support/warehouse.js'

describe.each(['postgres', 'trino'])('on %s', async (engine) => {
  const warehouse = await sharedWarehouse(engine)

  test('the Lightdash reference passes', async () => {
    expectFullPass(await judge({ warehouse }))
  })
})
