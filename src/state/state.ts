import { fork } from 'node:child_process'
import { on } from 'node:events'
import { messageOf, Unmet } from '../errors.js'
import { type JsonObject, parseJson } from '../json.js'
import { packagePath } from '../package.js'
import { bind } from './bind.js'
import type { StateConfig } from './config.js'
import type { Orders, Outcome } from './keeper.js'
import { perform } from './perform.js'

export interface State {
  enter(): Promise<{ text: string; json?: unknown }>
  /** Waits for `enter`, however that ends. Later calls give the first one's outcome. */
  leave(): Promise<void>
}

/** Nothing happens until `enter`, so that the caller can first make sure of `leave`. */
export function prepareState(name: string, config: StateConfig, values: JsonObject): State {
  const blame = (what: string, error: unknown) =>
    error instanceof Unmet
      ? new Unmet(`states.${name}: ${error.message}`, [`states.${name}`])
      : new Error(`Could not ${what} the state ${name}: ${messageOf(error)}`)
  let restore: (() => unknown) | undefined
  let entering: Promise<string> | undefined
  let leaving: Promise<void> | undefined

  async function begin(): Promise<string> {
    const enter = typeof config.enter === 'function' ? config.enter : bind(config.enter, values)
    const { leave } = config
    if (typeof leave === 'function') restore = () => leave(values)
    else if (leave) {
      const keeper = startKeeper({ enter: typeof enter === 'function' ? undefined : enter, leave: bind(leave, values) })
      restore = keeper.leave
      const text = await keeper.entered
      if (typeof enter !== 'function') return text
    }
    return typeof enter === 'function' ? (JSON.stringify(await enter(values)) ?? '') : perform(enter)
  }

  async function end(): Promise<void> {
    await entering?.catch(() => {})
    await restore?.()
  }

  return {
    async enter() {
      entering = begin()
      const text = await entering.catch((error) => Promise.reject(blame('enter', error)))
      const json = parseJson(text)
      return { text, ...(json !== undefined && { json }) }
    },
    leave() {
      leaving ??= end().catch((error) => Promise.reject(blame('leave', error)))
      return leaving
    },
  }
}

/** The keeper has its own process group, so it outlives a Ctrl-C, a crash or a kill for long enough to leave. */
function startKeeper(orders: Orders): { entered: Promise<string>; leave(): Promise<string> } {
  const keeper = fork(packagePath('dist/state-keeper.mjs'), { detached: true, stdio: 'ignore', execArgv: [] })
  const outcomes = on(keeper, 'message')
  const lost = new Promise<undefined>((resolve) => keeper.once('disconnect', () => resolve(undefined)))
  async function ask(message: Orders | 'leave'): Promise<string> {
    keeper.send(message, () => {})
    const outcome: Outcome | undefined = (await Promise.race([outcomes.next(), lost]))?.value[0]
    if (!outcome) throw new Error('the process that held it was ended')
    if ('problem' in outcome) throw new Error(outcome.problem)
    return outcome.text
  }
  return { entered: ask(orders), leave: () => ask('leave') }
}
