import { spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../errors.js'
import { limits } from '../limits.js'

interface Command {
  command: string[]
  env: Record<string, string>
  timeout: number
}

interface Request {
  url: string
  method: string
  headers: Record<string, string>
  body: string | undefined
  timeout: number
}

export type BoundAction = Command | Request

/** Gives the command's output or the reply's body, and rejects with the cause if the action failed. */
export function perform(action: BoundAction): Promise<string> {
  return 'command' in action ? runCommand(action) : sendRequest(action)
}

async function runCommand({ command: [program = '', ...args], env, timeout }: Command): Promise<string> {
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  })
  const stdout = collect(child.stdout)
  const stderr = collect(child.stderr)
  const closed = new Promise((resolve) => child.once('close', resolve))
  const deadline = AbortSignal.timeout(timeout)
  const [code, signal] = await once(child, 'exit', { signal: deadline }).catch((error) => {
    if (!deadline.aborted || !child.pid) throw new Error(`${program} could not be started (${messageOf(error)})`)
    process.kill(-child.pid, 'SIGKILL')
    throw new Error(`${program} did not finish within ${timeout} ms`)
  })
  // A service that the command started may keep these pipes open for good.
  await Promise.race([closed, sleep(200, undefined, { ref: false })])
  child.stdout.destroy()
  child.stderr.destroy()
  if (code !== 0) throw new Error(`${program} ended with ${signal ?? `code ${code}`}. ${stderr()}`.trim())
  return stdout()
}

function collect(stream: Readable): () => string {
  let text = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    if (text.length < limits.sideReplyBytes) text += chunk
  })
  return () => text
}

async function sendRequest({ url, timeout, ...init }: Request): Promise<string> {
  const { origin } = new URL(url)
  const signal = AbortSignal.timeout(timeout)
  const response = await fetch(url, { ...init, redirect: 'manual', signal }).catch((error: Error) => {
    throw new Error(
      `${origin} ${signal.aborted ? `did not answer within ${timeout} ms` : `could not be reached (${messageOf(error.cause ?? error)})`}`,
    )
  })
  let text = ''
  for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk
    if (text.length >= limits.sideReplyBytes) break
  }
  if (!response.ok) throw new Error(`${origin} answered ${response.status}`)
  return text
}
