import { isFreeText, itemMembersOf, type Parameter, parametersOf, withArgument } from '../behaviour/parameters.js'
import { dig, isObject, type JsonObject, listOf } from '../json.js'
import { Validator } from '../schema/validator.js'
import { freeWords, steering } from './fields.js'
import { goAheadFor, keyWords, lastWordOf, proseWords } from './marks.js'

// Each part of a call gets a word of its own, which shows where that part went.

export interface Tracer {
  field: string
  word: string
}

/** Two items that differ, so that one of them can fail. */
function itemsFor(
  tool: JsonObject,
  parameter: Parameter,
  old: unknown,
  words: string[],
  numbers: number[],
): unknown[][] {
  const text = itemMembersOf(tool, parameter).find((member) => member.required && isFreeText(member))
  const objects = text ? [words.map((word) => withArgument(isObject(old) ? old : {}, text.path, word))] : []
  return [...objects, words, words.map((word) => `${word}@example.com`), numbers]
}

/** The arguments `base` with a tracer in each text and list that takes one. `keepsKeys` spares what names a record. */
export function tracedArguments(tool: JsonObject, base: JsonObject, tag: string, keepsKeys: boolean) {
  const validator = new Validator(tool.inputSchema)
  const tracers: Tracer[] = []
  let traced = { ...base, ...goAheadFor(tool) }
  for (const [i, parameter] of parametersOf(tool).entries()) {
    const { path, types, choices } = parameter
    const [old, word] = [dig(traced, ...path), lastWordOf(path.join(' '))]
    const isList = types.includes('array')
    const isText = isFreeText(parameter) && (old !== undefined || proseWords.test(word) || freeWords.test(word))
    const isReference = keyWords.test(word) && (word !== 'name' || path.at(-1) !== 'name')
    if (choices || steering.test(word) || (keepsKeys && isReference) || !(isList || isText)) continue
    const [words, numbers] = [[`${tag}${i}a`, `${tag}${i}b`], [1, 2].map((n) => 98_760_000 + 10 * i + n)]
    const offers = isList ? itemsFor(tool, parameter, listOf(old)[0], words, numbers) : words
    const value = offers.find((offer) => validator.accepts(tool.inputSchema, withArgument(traced, path, offer)))
    if (value === undefined) continue
    traced = withArgument(traced, path, value)
    tracers.push({ field: path.join('.'), word: String(isList ? (value === numbers ? numbers : words)[1] : value) })
  }
  return { arguments: traced, tracers }
}
