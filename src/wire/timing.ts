/** Like setTimeout, but pending input is read first, so that a stall of our own never counts against the server. */
export function afterReading(ms: number, action: () => void): () => void {
  let immediate: NodeJS.Immediate | undefined
  const timer = setTimeout(() => {
    immediate = setImmediate(action)
  }, ms)
  return () => {
    clearTimeout(timer)
    clearImmediate(immediate)
  }
}

/** Whether the promise settled in time. */
export function within(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const stop = afterReading(ms, () => resolve(false))
    const settled = () => {
      stop()
      resolve(true)
    }
    promise.then(settled, settled)
  })
}

/** Writes each chunk on its own, far enough apart for the peer to read them separately. */
export function writeApart(
  chunks: (string | Buffer)[],
  write: (chunk: string | Buffer) => void,
  done: () => void,
): void {
  const [chunk, ...rest] = chunks
  if (chunk !== undefined) write(chunk)
  if (rest.length === 0) done()
  else setTimeout(() => writeApart(rest, write, done), 10)
}

/** Whether the condition came true in time. */
export async function until(ms: number, condition: () => boolean | Promise<boolean>): Promise<boolean> {
  const deadline = performance.now() + ms
  for (let pause = 1; !(await condition()); pause = Math.min(pause + 1, 10)) {
    if (performance.now() >= deadline) return false
    await new Promise<void>((resolve) => afterReading(pause, resolve))
  }
  return true
}
