import { answerOf } from '../behaviour/answer.js'
import { wordsOf } from '../behaviour/names.js'
import type { Branch } from '../generate/branches.js'
import { Builder } from '../generate/values.js'
import { canonicalJson, isObject, type JsonObject } from '../json.js'
import { Validator } from '../schema/validator.js'
import { effectOf } from './kinds.js'
import { branchOf, keyWords, labelledIn, lastWordOf, nameOf, proseWords } from './marks.js'

// One field of a record is given several values in turn. Readings are compared with each other, and not with what was
// sent, so a server may spell, round or translate a value as it likes.

export interface FieldTrial {
  field: string
  /** Any blank value, such as 0, comes last. */
  values: unknown[]
}

/** These steer the call, or are the server's to count. */
export const steering =
  /^(version|revision|etag|position|order|index|rank|line|limit|offset|page|mode|format|type|encoding|confirm|run|preview|force|notify)$/
export const freeWords = /^(label|tag|keyword|location|assignee|author|category|company|address)$/
const blankIsSpecial = /empty|blank|\b0\b|zero|ignor|keep|unchanged/i
const mostFields = 8

export function valuesFor(field: string, branch: Branch, validator: Validator, tag: string): unknown[] {
  const [word, type, [format]] = [lastWordOf(field), branch.types[0], branch.strings('format')]
  if (branch.options) return [branch.options[0], branch.options.at(-1)].filter((option) => option !== null)
  if (type === 'boolean') return [true, false]
  if (type === 'integer' || type === 'number') return [2, 3, 40, 0]
  if (type === 'array') {
    const item = branchOf(validator, branch.schemasAt(0))
    const items = item && item.types[0] !== 'array' ? valuesFor(field, item, validator, tag).filter(Boolean) : []
    return items.length > 0 ? [...items.map((each) => [each]), []] : []
  }
  if (type !== 'string') return []
  if (format === 'date-time') return ['2041-03-04T10:00:00Z', '2042-05-06T11:00:00Z']
  if (format === 'date' || /^(date|due|deadline)$/.test(word)) return ['2041-03-04', '2042-05-06']
  if (format === 'ipv4' || word === 'ip') return ['192.0.2.7', '192.0.2.8']
  if (format === 'uri' || word === 'url') return [`https://assay.invalid/${tag}a`, `https://assay.invalid/${tag}b`]
  if (word === 'email') return [`${tag}a@example.com`, `${tag}b@example.com`]
  return proseWords.test(word) || freeWords.test(word) ? [`${tag}a`, `${tag}b`, ''] : []
}

export const isBlank = (value: unknown) =>
  /^(|0|0\.0+|false|no|null|none|n\/a|-|\[\]|\(.*\))$/i.test(Array.isArray(value) ? value.join() : String(value))

/** The fields of a tool that creates or updates, each with values to try. */
export function fieldTrials(tool: JsonObject, tag: string): FieldTrial[] {
  const validator = new Validator(tool.inputSchema)
  const root = branchOf(validator, [tool.inputSchema])
  const creates = effectOf(tool) === 'creates'
  const trials = (root?.declared ?? []).map((field) => {
    const [schemas, word] = [root?.schemasAt(field) ?? [], lastWordOf(field)]
    const branch = branchOf(validator, schemas)
    // Marks already follow the text of a new record.
    if (!branch || keyWords.test(word) || steering.test(word) || (creates && proseWords.test(word)))
      return { field, values: [] }
    // A blank may stand for "not given": where it is the default, where the description says so, or in a new record.
    const meansNothing = (blank: unknown) =>
      creates
        ? blank !== false && !(blank === 0 && branch.numbers('minimum').length > 0)
        : branch.all('default').some((each) => canonicalJson(each) === canonicalJson(blank))
    const isExplained = branch.strings('description').some((text) => blankIsSpecial.test(text) && !/clear/i.test(text))
    const values = [...new Set(valuesFor(field, branch, validator, tag))]
      .filter((value) => new Builder(validator).fits(schemas, value))
      .filter((value) => !isBlank(value) || !(meansNothing(value) || isExplained))
    return { field, values }
  })
  return trials.filter(({ values }) => values.length > 1).slice(0, mostFields)
}

/** Every object in some data, shallowest first. */
export function objectsIn(data: unknown): JsonObject[] {
  const queue = [data]
  for (const value of queue) if (value && typeof value === 'object') queue.push(...Object.values(value).slice(0, 500))
  return queue.filter(isObject)
}

/** What a result shows in one field of the record that holds one of the `tags`, if that is beyond doubt. */
export function readingOf(result: object, field: string, tags: string[]): unknown {
  const { data, text } = answerOf(result)
  const isOurs = (value: unknown) => typeof value === 'string' && tags.some((tag) => value.includes(tag))
  const pairs =
    data === undefined
      ? text
          .split(/\n\s*\n|\n(?=[-*] [^:\n]*(?:\n|$|\(ID))/)
          .filter(isOurs)
          .flatMap(labelledIn)
      : objectsIn(data)
          .filter((object) => Object.values(object).some(isOurs))
          .flatMap((object) => Object.entries(object))
  const wanted = nameOf(wordsOf(field).join(' ').replace(/^new /, ''))
  const found = pairs.filter(([name]) => nameOf(name) === wanted)
  return found.length === 1 ? found[0]?.[1] : undefined
}

export interface Reading {
  sent: unknown
  shown?: unknown
}

/** The reading that shows a value to have been ignored, if any does. */
export function ignoredReading(all: Reading[], creates: boolean): Reading | undefined {
  const readings = all.filter(({ shown }) => shown !== undefined)
  const [last, previous] = [readings.at(-1), readings.at(-2)]
  if (!last || !previous) return undefined
  const isAsSent = ({ sent, shown }: Reading) => String(shown).toLowerCase() === String(sent).toLowerCase()
  const isLikeLast = ({ shown }: Reading) => canonicalJson(shown) === canonicalJson(last.shown)
  if (readings.every(isLikeLast)) return readings.findLast((each) => !isAsSent(each))
  // A list that is merged into the old one is not shown as sent, and an empty one then rightly changes nothing.
  const keptOther = isBlank(last.sent) && !isBlank(last.shown) && isAsSent(previous)
  return keptOther && (creates || isLikeLast(previous)) ? last : undefined
}
