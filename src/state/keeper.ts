// A process of its own that holds one state. It leaves the state when told to, and also when the harness is gone.
import { messageOf } from '../errors.js'
import { type BoundAction, perform } from './perform.js'

export interface Orders {
  enter: BoundAction | undefined
  leave: BoundAction
}

export type Outcome = { text: string } | { problem: string }

async function attempt(action: BoundAction | undefined): Promise<void> {
  const outcome: Outcome = await (action ? perform(action) : Promise.resolve('')).then(
    (text) => ({ text }),
    (error) => ({ problem: messageOf(error) }),
  )
  await new Promise((resolve) => process.send?.(outcome, resolve))
}

process.once('message', async ({ enter, leave }: Orders) => {
  const released = new Promise((resolve) => {
    for (const event of ['message', 'disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, resolve)
    if (!process.connected) resolve(undefined)
  })
  await attempt(enter)
  await released
  await attempt(leave)
  process.exit()
})
