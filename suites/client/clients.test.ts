import { sharedWarehouse } from '../support/warehouse.js'
import { astratoClients } from './astrato.js'
import { lightdashClients } from './lightdash.js'
import { runner } from './runner.js'

// One file, so that one warehouse serves them all.
const warehouse = await sharedWarehouse()

await lightdashClients(warehouse)
await astratoClients(warehouse)
await runner(warehouse)
