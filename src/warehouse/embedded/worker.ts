import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { parentPort, workerData } from 'node:worker_threads'
import { serveConnection } from './connection.js'
import { openDatabase } from './database.js'
import { SharedSession } from './session.js'

const session = new SharedSession(await openDatabase())
const server = createServer({ noDelay: true }, (socket) => serveConnection(socket, session))
await once(server.listen(workerData.port, '127.0.0.1'), 'listening')
parentPort?.postMessage((server.address() as AddressInfo).port)
