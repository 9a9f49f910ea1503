import { dig, type JsonObject } from '../json.js'
import { wordsOf } from './names.js'
import { type Parameter, parametersOf, withArgument } from './parameters.js'

// A made-up 1 for `seconds` or `steps` gives a call that is over before anything can be seen of it.

const waits = /^(sleep|wait|delay|delayed|slow|long|progress)$/
const duration = /^(duration|delay|sleep|wait|interval|s|secs?|seconds|ms|millis|milliseconds)$/
const steps = /^(steps|count|iterations|ticks|total|n)$/

function longerValue({ path, description }: Parameter, sent: number, ranMs: number, reports: number) {
  const word = wordsOf(path.at(-1) ?? '').at(-1) ?? ''
  if (steps.test(word)) return reports > 0 ? 3 : undefined
  if (!duration.test(word) || /timeout|minute|hour|day/i.test(`${path} ${description}`)) return undefined
  // Where no unit is given, a quick call shows that it is not seconds.
  const unit = /\bms\b|millis|\b(s|secs?|seconds)\b/i.exec(`${word} ${description}`)?.[0]
  const isMilliseconds = unit ? /^m/i.test(unit) : sent >= 1 && ranMs < 250
  return isMilliseconds ? 400 : 2
}

/** Arguments for a call of a second or two, from those of one that ran for `ranMs` and reported progress so often. */
export function longerArguments(tool: JsonObject, args: JsonObject, ranMs: number, reports: number) {
  if (reports === 0 && !wordsOf(String(tool.name)).some((word) => waits.test(word))) return undefined
  const longer = parametersOf(tool).reduce((changed, parameter) => {
    const sent = dig(args, ...parameter.path)
    if (typeof sent !== 'number') return changed
    const value = Math.min(longerValue(parameter, sent, ranMs, reports) ?? sent, ...parameter.schema.numbers('maximum'))
    return value > sent ? withArgument(changed, parameter.path, value) : changed
  }, args)
  return longer === args ? undefined : longer
}
