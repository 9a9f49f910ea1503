import { dig, type JsonObject } from '../json.js'
import { singular, wordsOf } from './names.js'

export type Role = 'creates' | 'reads' | 'updates' | 'deletes' | 'other'

const verbs = Object.entries({
  creates: 'create add insert save store write put set upsert remember new post append register upload send',
  reads: 'get list read search find fetch query show view lookup recall retrieve open describe browse',
  updates: 'update edit modify patch change',
  deletes: 'delete remove forget destroy erase drop',
}).flatMap(([role, list]) => list.split(' ').map((verb) => [verb, role as Role] as const))
const roles = new Map(verbs)

/** What a tool does to records, by the first verb in its name, or else by its hint. */
export function roleOf(tool: JsonObject): Role {
  const named = wordsOf(String(tool.name)).flatMap((word) => roles.get(word) ?? [])[0]
  if (dig(tool, 'annotations', 'readOnlyHint') === true) return 'reads'
  return named ?? 'other'
}

const undoing =
  /^(clear|clean|purge|prune|wipe|reset|rollback|revert|move|rename|archive|trash|close|cancel|disconnect)$/

/** It takes away what other tools may need. */
export function undoes(tool: JsonObject): boolean {
  const role = roleOf(tool)
  return role === 'deletes' || (role === 'other' && wordsOf(String(tool.name)).some((word) => undoing.test(word)))
}

/** What it acts on: `create_notes` and `deleteNote` both give `note`. */
export function nounsOf(tool: JsonObject): string[] {
  return wordsOf(String(tool.name))
    .filter((word) => !roles.has(word) && !['by', 'id'].includes(word))
    .map(singular)
}

const aspects = /^(all|detail|info|full|single|one|config|configuration|record|tool)$/

/** The kind of record that it is about: the same for `list_notes` and `get_note_details`, and empty for `search`. */
export function topicOf(tool: JsonObject): string {
  const nouns = nounsOf(tool)
  const telling = nouns.filter((noun) => !aspects.test(noun))
  return (telling.length > 0 ? telling : nouns).join(' ')
}
