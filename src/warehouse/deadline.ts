/** Node 20 can collect an `AbortSignal.timeout` that only `AbortSignal.any` refers to, and then it never fires. */
export async function within<T>(
  ms: number,
  caller: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(new Error(`no answer within ${ms / 1000} s`)), ms)
  try {
    return await work(caller ? AbortSignal.any([caller, deadline.signal]) : deadline.signal)
  } finally {
    clearTimeout(timer)
  }
}
