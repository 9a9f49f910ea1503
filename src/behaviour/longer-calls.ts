import { dig, type JsonObject } from '../json.js'
import { wordsOf } from './names.js'
import { type Parameter, parametersOf, withArgument } from './parameters.js'

// Some tools take as long as they are told to. A made-up 1 gives too short a call to watch, and a maximum too long.

const waits = /^(sleep|wait|delay|delayed|slow|long|progress)$/
const duration = /^(duration|delay|sleep|wait|interval|s|secs?|seconds|ms|millis|milliseconds)$/
const steps = /^(steps|count|iterations|ticks|total|n)$/

const isNamedAsWaiting = (tool: JsonObject) => wordsOf(String(tool.name)).some((word) => waits.test(word))

/** What an argument measures. `time` has no stated unit. */
function unitOf({ path, description }: Parameter): 'steps' | 'seconds' | 'ms' | 'time' | undefined {
  const word = wordsOf(path.at(-1) ?? '').at(-1) ?? ''
  if (steps.test(word)) return 'steps'
  if (!duration.test(word) || /timeout|minute|hour|day/i.test(`${path} ${description}`)) return undefined
  const stated = /\bms\b|millis|\b(s|secs?|seconds)\b/i.exec(`${word} ${description}`)?.[0]
  return stated === undefined ? 'time' : /^m/i.test(stated) ? 'ms' : 'seconds'
}

/** Arguments for a call of a second or two, from those of one that ran for `ranMs` and reported progress so often. */
export function longerArguments(tool: JsonObject, args: JsonObject, ranMs: number, reports: number) {
  if (reports === 0 && !isNamedAsWaiting(tool)) return undefined
  const longer = parametersOf(tool).reduce((changed, parameter) => {
    const [sent, unit] = [dig(args, ...parameter.path), unitOf(parameter)]
    if (typeof sent !== 'number' || !unit) return changed
    // A quick call shows that a time is not in seconds.
    const wanted = { steps: reports > 0 ? 3 : sent, seconds: 2, ms: 400, time: sent >= 1 && ranMs < 250 ? 400 : 2 }
    const value = Math.min(wanted[unit], ...parameter.schema.numbers('maximum'))
    return value > sent ? withArgument(changed, parameter.path, value) : changed
  }, args)
  return longer === args ? undefined : longer
}

const longestAsked = { steps: 5, seconds: 2, ms: 2000, time: 2 }

/** Whether the arguments tell a tool that waits to do so for long. */
export function asksToWait(tool: JsonObject, args: unknown): boolean {
  return (
    isNamedAsWaiting(tool) &&
    parametersOf(tool).some((parameter) => {
      const unit = unitOf(parameter)
      return unit !== undefined && Number(dig(args, ...parameter.path)) > longestAsked[unit]
    })
  )
}
