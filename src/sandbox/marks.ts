import { singular, wordsOf } from '../behaviour/names.js'
import { defaultOf, type Parameter, parametersOf } from '../behaviour/parameters.js'
import { type Branch, branchesOf } from '../generate/branches.js'
import { Builder } from '../generate/values.js'
import { isObject, type JsonObject, listOf, member } from '../json.js'
import { Validator } from '../schema/validator.js'

// A record is followed by the unique words that we put into it, so times, ids and live data cannot confuse the trail.

export interface Mark {
  field: string
  /** A word that nothing else holds, and that survives any encoding. */
  tag: string
  /** The whole value, which starts with the tag. */
  text: string
  /** It may be what the record is known by. */
  isKey: boolean
  /** It is the record's main content. */
  isContent: boolean
}

export const idWords = /^(id|uid|uuid|guid|identifier)$/
export const keyWords = /^(id|uid|uuid|guid|identifier|key|name|path|slug|file|filename)$/
export const longWords = /^(content|body|text)$/
export const proseWords =
  /^(content|body|text|title|description|summary|note|comment|message|observation|value|subject|detail|alias|entry|fact|memory|caption)$/
export const searchWords = /^(q|query|search|keyword|term|pattern)$/
const maxDepth = 4
/** Harmless, but special to replacement patterns, quoting, formats and URLs. */
const awkward = `$& $$ $1 "so" it's 5% a+b`

export const lastWordOf = (name: string): string => singular(wordsOf(name).at(-1) ?? '')

export const nameOf = (field: string): string => wordsOf(field).map(singular).join(' ')

/** The `Label: value` lines of some prose. */
export function labelledIn(text: string): [string, string][] {
  const lines = text.matchAll(/^[ \t*-]{0,8}(\w[\w ]{0,30})\*{0,2}:\*{0,2} (.*)$/gm)
  return [...lines].map(([, label = '', value = '']) => [label, value.trim()])
}

/** The arguments that make a tool do its work, where it would otherwise only show what it would do. */
export function goAheadFor(tool: JsonObject): JsonObject {
  const flags = parametersOf(tool).filter(({ types, path }) => types.includes('boolean') && path.length === 1)
  const switches = flags.filter(({ name }) => /confirm|^(apply|dryrun|preview)$/.test(name))
  // A `confirm_delete` that is on by default asks for a confirmation, and one that is off gives it.
  const goAhead = (flag: Parameter) =>
    /^(confirm(ed)?|apply)$/.test(flag.name) || (/^(skip)?confirm/.test(flag.name) && defaultOf(flag) !== true)
  return Object.fromEntries(switches.map((flag) => [flag.path[0], goAhead(flag)]))
}

export function branchOf(validator: Validator, schemas: unknown[]): Branch | undefined {
  return branchesOf(validator, schemas).find(({ types }) => types[0] !== 'null')
}

/** A value for a field of free text, or nothing if the field is something else, such as another record's id. */
export function markFor(field: string, branch: Branch, tag: string, isModest = false): Mark | undefined {
  const word = lastWordOf(field)
  const isKey = keyWords.test(word)
  const isConstrained = branch.options || branch.all('pattern').length + branch.all('format').length > 0
  const isFile = /^(path|file|filename)$/.test(word)
  const isReference = (/^(id|uid|guid)$/.test(word) || (isModest && isKey && !isFile)) && wordsOf(field).length > 1
  if (branch.types[0] !== 'string' || isConstrained || isReference || !(isKey || proseWords.test(word)))
    return undefined
  const isContent = longWords.test(word)
  const unusual = `${tag} é Ж 日本 😀`
  const hard = isModest ? unusual : `${unusual} ${awkward}`
  const texts = isKey
    ? [isModest && isFile ? `${tag}.md` : tag]
    : [...(isContent ? [`${hard}${' and so on'.repeat(30)} end`] : []), `${hard} end`, `${unusual} end`]
  const { min, max } = branch.size('Length')
  const text = texts.find(({ length }) => length >= min && length <= max)
  return text === undefined ? undefined : { field, tag, text, isKey, isContent }
}

/** An object that offers several ways to give a time requires none of them, but is refused when it is empty. */
function momentFor(field: string, { declared }: Branch): JsonObject {
  const way = declared.find((name) => /^date( ?time)?$/.test(nameOf(name)))
  const day = /^(end|to|until)/i.test(field) ? '2041-03-05' : '2041-03-04'
  return way ? { [way]: nameOf(way) === 'date' ? day : `${day}T10:00:00Z` } : {}
}

/**
 * The arguments `base` with a mark in each field of free text. Keys take `keyTag`, so two records can share them.
 * `isModest` is for a tool that refused those: it keeps what may name a parent, such as `project_key`, and is plainer.
 */
export function markedArguments(tool: JsonObject, base: unknown, tag: string, keyTag = tag, isModest = false) {
  const validator = new Validator(tool.inputSchema)
  const marks: Mark[] = []
  const fill = (schemas: unknown[], value: unknown, field: string, depth: number): unknown => {
    const branch = depth > maxDepth ? undefined : branchOf(validator, schemas)
    if (!branch) return value
    if (branch.types[0] === 'array') {
      const items = branch.schemasAt(0)
      const isRecord = branchOf(validator, items)?.types[0] === 'object'
      const item = fill(items, listOf(value)[0] ?? (isRecord ? {} : undefined), field, depth + 1)
      return item === undefined ? value : [item]
    }
    if (branch.types[0] === 'object') {
      const isWanted = (name: string) =>
        branch.required.includes(name) || member(value, name) !== undefined || proseWords.test(lastWordOf(name))
      const members = branch.declared.filter(isWanted).map((name) => {
        const inner = branch.schemasAt(name)
        const given =
          member(value, name) ??
          (branch.required.includes(name) ? new Builder(validator).build(inner, name) : undefined)
        return [name, fill(inner, given, name, depth + 1)]
      })
      const filled = {
        ...(isObject(value) ? value : {}),
        ...Object.fromEntries(members.filter(([, inner]) => inner !== undefined)),
      }
      return depth > 0 && isObject(value) && Object.keys(filled).length === 0 ? momentFor(field, branch) : filled
    }
    const mark = markFor(field, branch, `${keyWords.test(lastWordOf(field)) ? keyTag : tag}${marks.length}x`, isModest)
    if (mark) marks.push(mark)
    return mark?.text ?? value
  }
  return { arguments: fill([tool.inputSchema], isObject(base) ? { ...base, ...goAheadFor(tool) } : base, '', 0), marks }
}
