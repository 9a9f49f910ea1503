import { type JsonObject, member } from '../json.js'
import { plain } from './names.js'
import { descriptionOf, entriesIn, parametersOf } from './parameters.js'

const section = /^\s*\**(?:Args|Arguments|Parameters|Params):\**\s*\n((?:.+(?:\n|$))+)/m
const inline = /\b(?:Args|Arguments|Parameters|Params|Filters): (.+?)(?:\.(?:\s|$)|$)/m
/** Frameworks fill these in themselves, and the others are headings. */
const noArgument = /^(ctx|context|self|cls|kwargs|args|request|none|returns?|raises|examples?|notes?)$|^[A-Z]/

/** The lists of arguments in a description: a section with a line for each, or a sentence of names. */
function listsIn(description: string): string[][] {
  const [lines = ''] = (section.exec(description)?.[1] ?? '').split(/^\s*\**[A-Z][\w ]*:\**\s*$/m)
  const entries = entriesIn(lines)
  const sentence = inline.exec(description)?.[1]?.replace(/ ?\([^)]*\)|`/g, '') ?? ''
  const names = sentence.split(/[,;] /)
  return [
    entries.filter(({ indent }) => indent === entries[0]?.indent).map(({ name }) => name),
    names.every((name) => /^[\w-]+$/.test(name)) ? names : [],
  ]
}

/**
 * The names that a description lists among the tool's arguments, and that its schema nowhere has. Absent if it lists
 * none that could be held against the schema.
 */
export function undeclaredArguments(tool: JsonObject): string[] | undefined {
  const lists = listsIn(descriptionOf(tool)).filter((names) => names.length > 1)
  if (lists.length === 0 || member(tool.inputSchema, 'additionalProperties')) return undefined
  const parameters = parametersOf(tool)
  // They may belong inside an object of free form.
  if (parameters.some(({ types, schema }) => types.includes('object') && schema.all('properties').length === 0))
    return undefined
  const declared = new Set(
    JSON.stringify(tool.inputSchema)
      .match(/"[\w$-]+"/g)
      ?.map(plain),
  )
  const lackingOf = (names: string[]) => names.filter((name) => !declared.has(plain(name)))
  // A list of mostly other names is about something else.
  const ofArguments = lists.filter((names) => lackingOf(names).length * 2 <= names.length)
  return ofArguments.length === 0 ? undefined : lackingOf(ofArguments.flat()).filter((name) => !noArgument.test(name))
}
