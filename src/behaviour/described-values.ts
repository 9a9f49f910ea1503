import { leadsElsewhere } from '../generate/strings.js'
import { isObject, type JsonObject } from '../json.js'
import { parseEmbeddedJson } from '../nesting.js'
import { anyOf } from './names.js'

// The values that a text names for an argument, where its schema names none.

/** An example of a statement that writes is not tried, even on a tool that says it only reads. */
const writes = /\b(insert|update|delete|drop|create|alter|truncate|merge|grant|set|rm|mutation)\b/i
const introduction = anyOf(
  /\b(?:e\.g\b\.?|eg\b|for example|for instance|examples?\b|such as|like\b)/,
  /\b(?:z\. ?b\.|p\. ?ej\.|par exemple|por e[jx]emplo)|например|例如|例えば|比如|示例|[例如예](?=[:：])/,
)
const quotation = /"([^"\n]{1,120})"|`([^`\n]{1,120})`|(?<!\w)'([^'\n]{1,120})'/g

export const mayBeTried = (value: unknown, name: string) =>
  value !== '' && !writes.test(JSON.stringify(value)) && !leadsElsewhere(value, name)

/** What follows "e.g." and its like. */
export function examplesIn(text: string): string[] {
  if (!introduction.test(text)) return []
  const rest = text.slice(text.search(introduction)).replace(introduction, '')
  const quoted = [...rest.matchAll(quotation)].map((match) => match.slice(1).join(''))
  const opening = rest.replace(/^[\s,:：，、]+/, '')
  const isStatement = /^[A-Z]{3,} (?!or )\S/.test(opening)
  const [bare = ''] = opening.split(isStatement ? /\n|\.(?:\s|$)/ : /[,;\n)，、；。）]|\.(?:\s|$)| or /)
  // Quotes after its start are part of the example: `status = "open"`.
  return quoted.length > 0 && !isStatement && !/^[^"'`:]*[=~<>]/.test(bare) ? quoted : [bare.trim()]
}

/** The values that sample calls give an argument: `table="orders"`, or `"table": "orders"`. */
export function assignedIn(text: string, name: string): string[] {
  const pairs = text.matchAll(
    /(?:\b([\w-]{1,40}) ?=|"([\w-]{1,40})":) ?(?:"([^"\n]{1,120})"|'([^'\n]{1,120})'|(\d{1,9})\b)/g,
  )
  return [...pairs].flatMap(([, bare, key, ...value]) => ((bare ?? key) === name ? [value.join('')] : []))
}

const literalPart = /"(?:[^"\\\n]|\\.)*"|'([^'"\\\n]*)'|\b([a-z_]\w*)(?=\s*:)/gi
/** Braces within braces, three deep. */
const braced = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g

/** The objects that a text writes out, as JSON or with bare keys and single quotes. */
export function sampleObjectsIn(text: string): JsonObject[] {
  const asJson = (found: string, single?: string, key?: string) => (found[0] === '"' ? found : `"${single ?? key}"`)
  return (text.match(braced) ?? []).map((each) => parseEmbeddedJson(each.replace(literalPart, asJson))).filter(isObject)
}

const choiceName = anyOf(
  /(status|state|type|kind|level|priority|category|severity|scope|role|visibility|period)$/,
  /(sort|order|dir|direction|by|format|mode|action|operation|units?)$/,
)
const opener = /(?:\b(one of|either|can be|must be|values? (?:are|is)|options are):? |[:(] ?| - )\[?/.source
const word = /["'`]?-?[a-z][\w.-]{0,30}(?<![.-])["'`]?/.source
const separator = /,? or |, ?| ?[|/] ?/
const ending = /(?=[\]).;\n]|$| \(|, default)/.source
const plainList = new RegExp(`${opener}(${word}(?:(?:${separator.source})${word}){1,30})${ending}`, 'i')

/** The values of a closed list, as in "One of: open, closed" or "Status (open|closed)". */
export function choicesIn(description: string, name: string): string[] | undefined {
  // A value may have a remark of its own: `'open' (default), 'closed'`.
  const text = description.replace(/(?<=["'`]) \([^()]{0,60}\)| \(default\)/g, '')
  const found = plainList.exec(text)
  const [, announced, list = ''] = found ?? []
  if (!found || introduction.test(text.slice(0, found.index + 6)) || !(announced || choiceName.test(name)))
    return undefined
  const values = list.split(separator).map((value) => value.replace(/["'`]/g, ''))
  return values.some((value) => /^(etc|optional|required|string|default|case-\w+)$/i.test(value)) ? undefined : values
}
