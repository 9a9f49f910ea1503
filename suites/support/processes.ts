import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'

/** The ids of the processes whose command line holds `tag`. */
export function processesTagged(tag) {
  return spawnSync('pgrep', ['-f', tag], { encoding: 'utf8' }).stdout.split('\n').filter(Boolean)
}

export async function firstLine(stream) {
  const [line] = await once(createInterface({ input: stream }), 'line')
  return line
}

/** Starts a Node script for the rest of the test, and gives the URL in its first line of output. */
export async function serverAt(args, options = {}) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'], ...options })
  onTestFinished(() => child.kill('SIGKILL'))
  return /http:\S+/.exec(await firstLine(child.stdout))[0]
}
