import { setTimeout as sleep } from 'node:timers/promises'

/** Gives out turns in order, evenly spaced. Once the signal is aborted nobody waits. */
export function turnsAt(perSecond: number, signal: AbortSignal): () => Promise<void> {
  let queue = Promise.resolve()
  let nextAt = 0
  const waitForTurn = async () => {
    while (performance.now() < nextAt && !signal.aborted)
      await sleep(nextAt - performance.now(), undefined, { signal }).catch(() => {})
    nextAt = performance.now() + 1000 / perSecond
  }
  return () => {
    queue = queue.then(waitForTurn)
    return queue
  }
}
