import { anyOf } from '../behaviour/names.js'
import { descriptionOf, type Parameter } from '../behaviour/parameters.js'
import type { JsonObject } from '../json.js'

// Which value empties a field. To many servers, null only means that an argument was not given.

const spellings: [RegExp, unknown][] = [
  [/\bnull\b/i, null],
  [/empty string|""|''/i, ''],
  [/empty (array|list)|\[\]/i, []],
]
const clears = /\b(clear|unset|remov|unassign|eras|delet)/i
const keeps = /\b(ignor|keep|unchanged|leav|preserv|skip|same as|no change|no effect|cannot|not|never)|n't/i
const nullIsNothing = anyOf(
  /\b(null|none)\b[^.;]{0,60}\b(ignor|keep|unchanged|leav|preserv|skip|omit|no )/,
  /(ignor|keep|unchanged|leav|omit)[^.;]{0,60}\b(null|none)\b/,
  /non-null/,
)
const anyField = /\b(a|any|each|every) (field|property|attribute)\b|\b(fields|properties|attributes)\b/i

const takesNull = ({ types }: Parameter) => types.includes('null')

/**
 * Python, Rust and C# let every optional argument be null, Go (which writes null first) every pointer, and strict
 * schemas every required one. It is the author's own choice only beside optional text that may not be null.
 */
function isNullChosen(parameter: Parameter, settable: Parameter[]): boolean {
  const hasNoDefault = ({ schema }: Parameter) => schema.all('default').length === 0
  const isPlain = (each: Parameter) => !each.required && hasNoDefault(each)
  const isBeside = ({ path }: Parameter) => path.slice(0, -1).join() === parameter.path.slice(0, -1).join()
  const isPointer = parameter.schema.all('type').some((type) => Array.isArray(type) && type[0] === 'null')
  const refusesNull = (each: Parameter) => isBeside(each) && isPlain(each) && each.types.join() === 'string'
  return takesNull(parameter) && isPlain(parameter) && !isPointer && settable.some(refusesNull)
}

/** The values that the tool says will empty the field, or else null, if its schema singles the field out for that. */
export function blanksFor(tool: JsonObject, parameter: Parameter, settable: Parameter[]): unknown[] {
  const promisesIn = (text: string) => text.split(/[.;,]\s/).filter((part) => clears.test(part) && !keeps.test(part))
  // What the tool says of one field is no promise for another.
  const isGeneral = (part: string) => anyField.test(part) && takesNull(parameter)
  const promises = [
    ...promisesIn(parameter.description),
    ...promisesIn(descriptionOf(tool)).filter((part) => part.includes(parameter.path.at(-1) ?? '') || isGeneral(part)),
  ]
  const promised = spellings.filter(([spelling]) => promises.some((part) => spelling.test(part)))
  if (promised.length > 0) return promised.map(([, blank]) => blank)
  const isExplained = nullIsNothing.test(`${parameter.description}. ${descriptionOf(tool)}`)
  return !isExplained && isNullChosen(parameter, settable) ? [null] : []
}
