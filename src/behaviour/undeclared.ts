import { type JsonObject, member } from '../json.js'
import { hasQueryLanguage } from './filters.js'
import { plain } from './names.js'
import { pagingOf } from './paging.js'
import { descriptionOf, entriesIn, parametersOf } from './parameters.js'

const section = /^\s*\**(?:Args|Arguments|Parameters|Params):\**\s*\n((?:.+(?:\n|$))+)/m
const inline = /\b(?:Args|Arguments|Parameters|Params|Filters): (.+?)(?:\.(?:\s|$)|$)/m
const pagingAdvice =
  /(?:^|[.\n] *)(?:Use|Set) (?:the )?`?(limit|offset|page|cursor|max_results|page_size|per_page)`?(?: parameter| argument)? (?:to|for) ([^.\n]*)/g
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

/** "Use limit to get more", unless that is about another tool. */
const advisedIn = (description: string) =>
  [...description.matchAll(pagingAdvice)].flatMap(([, name = '', rest = '']) =>
    /\w[_-]\w|tool/.test(rest) ? [] : [name],
  )

/**
 * The names that a description lists among the tool's arguments, and that its schema nowhere has. Absent if it lists
 * none that could be held against the schema.
 */
export function undeclaredArguments(tool: JsonObject): string[] | undefined {
  const lists = listsIn(descriptionOf(tool)).filter((names) => names.length > 1)
  const advised = advisedIn(descriptionOf(tool))
  if (lists.length + advised.length === 0 || member(tool.inputSchema, 'additionalProperties')) return undefined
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
  const said = [descriptionOf(tool), ...parameters.flatMap(({ name, description }) => [name, description])]
  // "Use limit" may be said of `max_results`, or of a clause in a query.
  const isCovered = Object.values(pagingOf(tool)).some(Boolean) || hasQueryLanguage(said.join(' '))
  const named = [...ofArguments.flat(), ...(isCovered ? [] : advised)]
  return named.length === 0 ? undefined : lackingOf(named).filter((name) => !noArgument.test(name))
}
