import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { CannotJudge, messageOf } from '../../errors.js'
import { packagePath } from '../../package.js'
import type { Engine } from '../types.js'

/** PGlite blocks its thread while it works, so it gets its own. Being a thread, it cannot outlive this process. */
export async function startEmbedded(port = 0): Promise<Engine> {
  const worker = new Worker(packagePath('dist/warehouse-worker.mjs'), { workerData: { port }, execArgv: [] })
  try {
    const [listening] = await once(worker, 'message')
    // If it fails later, its clients see their connections close.
    worker.on('error', () => {})
    return {
      // Any password is accepted; some servers insist on being given one.
      url: `postgres://postgres:not-checked@127.0.0.1:${listening}/postgres?sslmode=disable`,
      stop: async () => void (await worker.terminate()),
    }
  } catch (error) {
    throw new CannotJudge(`The embedded warehouse did not start: ${messageOf(error)}`)
  }
}
