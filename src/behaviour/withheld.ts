import { isComposite, type JsonObject } from '../json.js'
import { answerOf } from './answer.js'
import { listingOf } from './listing.js'

const longestNotice = 300
const saysNothing = /^\W*(ok|done|success\w*)?\W*$|structured ?(content|output|data|result)/i

const valuesIn = (value: unknown, depth = 0): unknown[] =>
  !isComposite(value) ? [value] : depth > 3 ? [] : Object.values(value).flatMap((inner) => valuesIn(inner, depth + 1))

/** How many items a result lists in its structured output, if its text only counts them or points there. */
export function withheldItems(result: JsonObject, args: JsonObject): number | undefined {
  const { text } = answerOf(result)
  const listing = text.length > longestNotice ? undefined : listingOf({ structuredContent: result.structuredContent })
  if (!listing || listing.items.length < 2) return undefined
  const counts = [listing.items.length, listing.total]
  const numbers = text.match(/\d+(\.\d+)?/g)?.map(Number) ?? []
  // Any other sentence may be the whole answer, with the list as its detail.
  const isNotice = saysNothing.test(text) || numbers.some((number) => counts.includes(number))
  if (!isNotice) return undefined
  const held = listing.items.slice(0, 250).map((item) => valuesIn(item))
  const asked = valuesIn(args).map((value) => String(value).toLowerCase())
  const names = held
    .flat()
    .filter((value) => typeof value === 'string')
    .filter((value) => value.length > 1 && !held.every((values) => values.includes(value)))
    .map((value) => value.toLowerCase())
    .filter((value) => !asked.includes(value))
  const showsName = names.some((name) => text.toLowerCase().includes(name))
  const ofPaging = [...counts, ...valuesIn(args), 0, 1]
  const showsNumber = numbers.some((number) => !ofPaging.includes(number) && held.flat().includes(number))
  return names.length > 0 && !showsName && !showsNumber ? listing.items.length : undefined
}
