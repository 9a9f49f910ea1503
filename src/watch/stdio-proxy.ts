import type { Readable, Writable } from 'node:stream'
import { CannotJudge } from '../errors.js'
import { limits } from '../limits.js'
import { LineReader } from '../wire/lines.js'
import { type Command, startProcess } from '../wire/process.js'
import { within } from '../wire/timing.js'
import type { See } from './entries.js'

/** The client's end of a wrapped server. */
export interface ClientStreams {
  input: Readable
  output: Writable
  errors: Writable
}

/** Runs the server between the client's streams, unchanged, and shows a copy to `see`. Resolves once it has ended. */
export async function wrapCommand(
  command: Command,
  client: ClientStreams,
  signal: AbortSignal,
  see: See,
): Promise<void> {
  const server = startProcess(command)
  const tap = (type: 'client' | 'server', from: Readable) => {
    const reader = new LineReader(
      ({ text, utf8, lines }) => see({ at: performance.now(), type, text, utf8, lines }),
      () => see({ at: performance.now(), type: 'overflow' }),
    )
    from.on('data', (chunk: Buffer) => reader.feed(chunk)).on('end', () => reader.end())
  }
  server.stdin.on('error', () => {})
  client.input.pipe(server.stdin)
  server.stdout.pipe(client.output, { end: false })
  server.stderr?.pipe(client.errors, { end: false })
  tap('client', client.input)
  tap('server', server.stdout)

  const interrupted = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)))
  const parted = new Promise((resolve) => client.input.once('end', resolve)).then(() =>
    within(limits.partingMs, server.ended),
  )
  const ending = await Promise.race([server.ended, interrupted, parted.then(() => undefined)])
  const hungUp = client.input.readableEnded
  await server.stop()
  client.input.destroy()
  if (ending && 'failure' in ending) throw new CannotJudge(`The server did not start: ${ending.failure}`)
  if (ending && !(hungUp && ending.code === 0)) see({ at: performance.now(), type: 'exit', ...ending })
}
