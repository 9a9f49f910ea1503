import { answerOf } from '../behaviour/answer.js'
import { nounsOf, roleOf } from '../behaviour/roles.js'
import { isObject, type JsonObject } from '../json.js'
import { objectsIn } from './fields.js'
import { claimOf } from './kinds.js'
import { labelledIn, type Mark, nameOf } from './marks.js'

// What is known of a record that we made: its kind, and the values by which other tools may name it.

export interface Creation {
  tool: JsonObject
  arguments: unknown
  result: object
  marks: Mark[]
  /** The arguments that name its parents, by field. */
  inherited?: JsonObject
  /** Results of readers. One may show an id that the maker did not give. */
  seen?: object[]
}

export type Values = Map<string, unknown>

const idInProse = /\b(?:id\b\W{1,3}|#)([\w-]*\d[\w-]*)|^(?:created|added|saved) \w+ ([\w-]*\d[\w-]*)/i
export const prepositions = /^(to|into|in|on|for|from)$/

/** Each plain value with the name of its field, shallowest first. */
function leavesOf(source: unknown): [string, unknown][] {
  const queue: [string, unknown][] = [['', source]]
  for (const [field, value] of queue) {
    if (Array.isArray(value)) queue.push([field, value.at(-1)])
    else if (isObject(value)) queue.push(...Object.entries(value).slice(0, 100))
  }
  return queue.filter(([, value]) => value !== undefined && typeof value !== 'object')
}

/** The one object that holds a mark and has an id. */
function holderIn(result: object, marks: Mark[]): JsonObject | undefined {
  const isMarked = (value: unknown) => typeof value === 'string' && marks.some(({ tag }) => value.includes(tag))
  const holders = objectsIn(answerOf(result).data).filter(
    (object) => Object.values(object).some(isMarked) && Object.keys(object).some((name) => /id$/i.test(name)),
  )
  return holders.length === 1 ? holders[0] : undefined
}

/** The record's values by field name: those that were sent, then those that came back, then those that were read. */
export function valuesOf({ arguments: sent, result, marks, inherited, seen = [] }: Creation): Values {
  const { data, text } = answerOf(result)
  const [, labelled, bare] = idInProse.exec(text) ?? []
  const said = data ?? Object.fromEntries(labelledIn(text).filter(([, value]) => /^\S+$/.test(value)))
  // A reply may give the id of the parent. Numbers may also be equal by chance.
  const holder = holderIn(result, marks)
  const references = leavesOf(sent).filter(([field]) => / id$/.test(nameOf(field)))
  const parents = [...references, ...leavesOf(inherited)].map(([, value]) => String(value))
  const isParents = ([field, value]: [string, unknown]) =>
    parents.includes(String(value)) && (holder ? holder[field] !== value : inherited || /\D/.test(String(value)))
  const replied = [...leavesOf(said), ...leavesOf({ id: labelled ?? bare })].filter((leaf) => !isParents(leaf))
  const own = inherited ? leavesOf(holder) : []
  const listed = seen.flatMap((each) => leavesOf(holderIn(each, marks)))
  const leaves = [...leavesOf(sent), ...own, ...replied, ...listed]
  return new Map(leaves.reverse().map(([field, value]) => [nameOf(field), value]))
}

/** What a tool's name says that it makes: `add_task_to_board` a task, and `add_to_inbox` an inbox item. */
export function nounsNamedBy(maker: JsonObject): string[] {
  const nouns = nounsOf(maker)
  const at = nouns.findIndex((noun) => prepositions.test(noun))
  return at < 0 ? nouns : at > 0 ? nouns.slice(0, at) : [...nouns.slice(1), 'item']
}

/** What was made. A name with no verb does not say, but the one id that comes back does: `memory_id`. */
export function nounsMadeBy({ tool, arguments: sent }: Creation, values: Values): string[] {
  if (roleOf(tool) === 'creates') return nounsNamedBy(tool)
  const nouns = nounsOf(tool)
  const given = Object.keys(isObject(sent) ? sent : {}).map(nameOf)
  const [id, ...others] = [...values.keys()].filter((name) => /^(\w+ )?id$/.test(name) && !given.includes(name))
  const noun = (others.length === 0 ? id?.split(' ').at(-2) : undefined) ?? claimOf(tool).noun
  return noun && !nouns.includes(noun) ? [...nouns.slice(0, -1), noun] : nouns
}
