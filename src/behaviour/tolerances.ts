import type { JsonObject } from '../json.js'
import { anyOf, plain } from './names.js'
import { descriptionOf, isFreeText, isNumeric, type Parameter, parametersOf } from './parameters.js'

// Wrong values that a description promises to put up with.

export interface Tolerance {
  path: string[]
  value: number | string
}

const mends = /(falls?|fall?ing) back|clamp|capp?ed|reduced|lowered|truncated|treated as|ignored|defaults? to/.source
const takesTooMuch = anyOf(
  /\bclamp(ed|s)\b|\b(silently|automatically) (capped|reduced|limited)/,
  new RegExp(`\\b(out.of.(range|bounds)|outside|above|over|larger|higher|greater|exceed\\w*)\\b[^.;]{0,40}(${mends})`),
)
const takesUnknown = new RegExp(
  `\\b(unknown|unrecogni[sz]ed|invalid|unsupported|any other)\\b[^.;]{0,30}(${mends})`,
  'i',
)
const refuses = /\b(errors?|reject\w*|refus\w+|fails?|not|never)\b/i
const onlyBelow = /\b(below|under|less|negative|smaller|at least|minimum)\b/i
/** A large value of these makes a call slow. */
const isTime = /time|wait|delay|duration|second|interval|ms$/
const largestSent = 1001

/** Its own description, and the sentences of the tool's that name it. */
function saidOf({ name, description }: Parameter, tool: JsonObject): string {
  const namesIt = (sentence: string) => sentence.split(/[^\w]+/).some((word) => plain(word) === name)
  const sentences = descriptionOf(tool).split(/\.\s|\n/)
  return [description, ...sentences.filter(namesIt)].join('. ')
}

function valueFor(parameter: Parameter, tool: JsonObject): Tolerance['value'] | undefined {
  const said = saidOf(parameter, tool)
  if (refuses.test(said)) return undefined
  if (isFreeText(parameter)) return takesUnknown.test(said) ? 'assay' : undefined
  if (!isNumeric(parameter) || parameter.choices || isTime.test(parameter.name)) return undefined
  if (!takesTooMuch.test(said) || (onlyBelow.test(said) && !/max|above|larger|at most/i.test(said))) return undefined
  const numbers = said.match(/\d[\d,]*\d|\d/g)?.map((number) => Number(number.replace(/,(?=\d{3})/g, ''))) ?? []
  const value = Math.max(0, ...numbers.filter(Number.isFinite)) + 1
  return value > 2 && value <= largestSent ? value : undefined
}

/** For each argument that is said to be clamped or to fall back: a value that calls for it. */
export function tolerancesOf(tool: JsonObject): Tolerance[] {
  return parametersOf(tool).flatMap((parameter) => {
    const value = valueFor(parameter, tool)
    return value === undefined ? [] : [{ path: parameter.path, value }]
  })
}
