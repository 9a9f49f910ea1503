import { singular, wordsOf } from '../behaviour/names.js'
import { descriptionOf, type Parameter, parametersOf } from '../behaviour/parameters.js'
import { nounsOf, type Role, roleOf, topicOf } from '../behaviour/roles.js'
import { dig, type JsonObject } from '../json.js'

// What a tool does and to which kind of record, where its name alone does not tell.

const openings = Object.entries({
  creates: /^(store|save|remember|persist|create|add|insert|register|capture|ingest)$/,
  reads: /^(get|list|search|read|retrieve)$/,
  updates: /^(update|edit|modify)$/,
  deletes: /^(delete|remove|forget|erase)$/,
}) as [Role, RegExp][]
const opening = /^\W*(?:permanently )?(\w+) /
const qualifiers = /(?:(?:an?|the|all|one|or|more|new|specific|single|given|stored|existing) )*/
/** The noun must end its phrase: "Delete a note's tags" and "Remove a note from a board" leave the note. */
const wholeNoun = /(?:(\w+)(?:[.,;]|$| (?:by|with|permanently)\b))?/
const firstWords = new RegExp(opening.source + qualifiers.source + wholeNoun.source, 'i')
const storesNothing = /preview|plan(?!ning)|simulat|generat|render|prepar|convert|export|archiv|trash|cancel/i
const selecting = /^(action|operation|op|command|method)$/

/** The argument that says what a call is to do. */
export function selectorOf(tool: JsonObject): Parameter | undefined {
  return parametersOf(tool).find(({ name, path, choices }) => path.length === 1 && selecting.test(name) && choices)
}

/** What the opening of its description says: "Deletes one note by id" gives `deletes` and `note`. */
export function claimOf(tool: JsonObject): { role?: Role; noun?: string } {
  const [, verb = '', noun] = firstWords.exec(descriptionOf(tool).toLowerCase()) ?? []
  const [role] = openings.find(([, verbs]) => verbs.test(singular(verb))) ?? []
  return role ? { role, noun: noun && singular(noun) } : {}
}

/** The kind of record that a tool says it acts on, if all that it requires is the id of one. */
function kindTakenBy(tool: JsonObject): string | undefined {
  const { noun } = claimOf(tool)
  const required = parametersOf(tool).filter(({ required }) => required)
  const takes = required.flatMap(({ path }) => wordsOf(path.join(' ')).map(singular)).join(' ')
  return takes === `${noun} id` ? noun : undefined
}

/** What a tool does to records, by its name, or failing that by its description. */
export function effectOf(tool: JsonObject): Role {
  const named = roleOf(tool)
  if (named !== 'other' || selectorOf(tool) || storesNothing.test(String(tool.name))) return named
  const { role = named } = claimOf(tool)
  if (role === 'reads') return dig(tool, 'annotations', 'readOnlyHint') === false ? named : role
  return role === 'deletes' && !kindTakenBy(tool) ? named : role
}

const hasNoVerb = (tool: JsonObject) => roleOf(tool) !== effectOf(tool)

/** The kind of record that a tool acts on. A name may hold more, as `note_admin_delete` does, or less. */
export function kindOf(tool: JsonObject): string {
  const nouns = nounsOf(tool)
  const noun = effectOf(tool) === 'deletes' ? kindTakenBy(tool) : hasNoVerb(tool) ? claimOf(tool).noun : undefined
  if (!noun) return topicOf(tool)
  // `brain_forget` takes what `brain_get_memory` does.
  return nouns.includes(noun) ? noun : [...(hasNoVerb(tool) ? nouns.slice(0, -1) : nouns), noun].join(' ')
}

/** Whether `other` is about the records that `writer` acts on. */
export function areKin(writer: JsonObject, other: JsonObject): boolean {
  const nouns = nounsOf(other)
  // Its first or its last word is a verb that we do not know.
  const stems = hasNoVerb(other) && effectOf(other) === 'creates' ? [nouns.slice(1), nouns.slice(0, -1)] : []
  const kinds = [topicOf(other), ...stems.map((stem) => stem.join(' '))]
  return kinds.includes(topicOf(writer)) || kinds.includes(kindOf(writer))
}
