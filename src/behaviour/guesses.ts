import { knownFor } from '../generate/identifiers.js'
import { likelyValues } from '../generate/values.js'
import { canonicalJson, isObject, type JsonObject, member } from '../json.js'
import { Validator } from '../schema/validator.js'
import { blamedBy } from './clues.js'
import { mayBeTried, sampleObjectsIn } from './described-values.js'
import { descriptionOf, parametersOf } from './parameters.js'

const mostGuesses = 6

/** The whole calls that a tool's description shows. */
function sampleCalls(tool: JsonObject): JsonObject[] {
  const declared = parametersOf(tool).flatMap(({ path }) => (path.length === 1 ? path : []))
  const isCall = (sample: JsonObject) =>
    Object.entries(sample).every(([name, value]) => declared.includes(name) && mayBeTried(value, name))
  const samples = sampleObjectsIn(descriptionOf(tool)).filter(isCall)
  return samples.filter((sample) => new Validator(tool.inputSchema).accepts(tool.inputSchema, sample)).slice(0, 2)
}

/** The known values that were sent, and that an error about another argument has let pass. */
function acceptedIn(tool: JsonObject, known: JsonObject, sent: JsonObject, error: string): JsonObject {
  const parameters = parametersOf(tool).filter(({ path, required }) => required && path.length === 1)
  const blamed = blamedBy(error, parameters)
  const accepted = parameters
    .filter((parameter) => blamed.length > 0 && !blamed.includes(parameter))
    .map(({ path: [name = ''] }) => [name, member(sent, name)] as const)
  return Object.fromEntries(accepted.filter(([name, value]) => knownFor(known, name).includes(value)))
}

/** Arguments to try after `sent` got this error, the likeliest first. */
export function guessesAfter(tool: JsonObject, known: JsonObject, sent: JsonObject, error: string): unknown[] {
  const likely = likelyValues(tool.inputSchema, known, mostGuesses)
  const accepted = acceptedIn(tool, known, sent, error)
  const validator = new Validator(tool.inputSchema)
  const mended = (Object.keys(accepted).length > 0 ? likely.slice(0, 3).filter(isObject) : [])
    .map((guess) => ({ ...guess, ...accepted }))
    .filter((guess) => validator.accepts(tool.inputSchema, guess))
  const guesses = [...mended, ...likely.slice(0, 1), ...sampleCalls(tool), ...likely]
  return [...new Map(guesses.map((guess) => [canonicalJson(guess), guess])).values()]
}
