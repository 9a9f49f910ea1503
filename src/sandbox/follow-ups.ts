import { answerOf } from '../behaviour/answer.js'
import { wordsOf } from '../behaviour/names.js'
import { nounsOf, type Role, roleOf } from '../behaviour/roles.js'
import { Builder } from '../generate/values.js'
import { isObject, type JsonObject, listOf } from '../json.js'
import { Validator } from '../schema/validator.js'
import { actionsOf } from './actions.js'
import { editArguments } from './edits.js'
import { claimOf, effectOf, kindOf } from './kinds.js'
import {
  branchOf,
  goAheadFor,
  keyWords,
  labelledIn,
  lastWordOf,
  longWords,
  type Mark,
  markFor,
  nameOf,
  searchWords,
} from './marks.js'

/** A record that a call has just made. */
export interface Creation {
  tool: JsonObject
  arguments: unknown
  result: object
  marks: Mark[]
}

/** A call of another tool that bears on the record. */
export interface FollowUp {
  name: string
  tool: JsonObject
  role: Role
  arguments: JsonObject
  /** It names the record by a key, where others list or search. */
  direct: boolean
  /** For an update: the one value that it changes. */
  change?: Mark
  /** For an update: an argument that gives the record other content. */
  rewrite?: JsonObject
}

const idInProse = /\b(?:id\b\W{1,3}|#)([\w-]*\d[\w-]*)|^(?:created|added|saved) \w+ ([\w-]*\d[\w-]*)/i
const parts = /^(content|body|text|detail|field|info)$/

/** The record's values by field name: those that were sent, and then the shallowest that came back. */
function valuesOf({ arguments: sent, result }: Creation): Map<string, unknown> {
  const { data, text } = answerOf(result)
  const values = new Map<string, unknown>()
  for (const source of [
    sent,
    data ?? Object.fromEntries(labelledIn(text).filter(([, value]) => /^\S+$/.test(value))),
  ]) {
    const queue: [string, unknown][] = [['', source]]
    for (const [field, value] of queue) {
      if (Array.isArray(value)) queue.push([field, value.at(-1)])
      else if (isObject(value)) queue.push(...Object.entries(value).slice(0, 100))
      else if (value !== undefined && value !== null && !values.has(nameOf(field))) values.set(nameOf(field), value)
    }
  }
  const [, labelled, bare] = idInProse.exec(text) ?? []
  if (!values.has('id') && (labelled ?? bare)) values.set('id', labelled ?? bare)
  return values
}

/** What was made. A name with no verb does not say, but the one id that comes back does: `memory_id`. */
function nounsMadeBy({ tool, arguments: sent }: Creation, values: Map<string, unknown>): string[] {
  const nouns = nounsOf(tool)
  const given = Object.keys(isObject(sent) ? sent : {}).map(nameOf)
  const [id, ...others] = [...values.keys()].filter((name) => /^(\w+ )?id$/.test(name) && !given.includes(name))
  if (roleOf(tool) === 'creates') return nouns
  const noun = (others.length === 0 ? id?.split(' ').at(-2) : undefined) ?? claimOf(tool).noun
  return noun && !nouns.includes(noun) ? [...nouns.slice(0, -1), noun] : nouns
}

/** What a field may be: `page_url_or_id` is the page's `url` or its `id`. */
function meaningsOf(field: string): { owner: string | undefined; words: string[] } {
  const [first = [], ...others] = nameOf(field).split(' or ').map(wordsOf)
  return { owner: first.at(-2), words: [first, ...others].map((words) => words.at(-1) ?? '') }
}

/** The mark that a field of an update replaces: `new_content` stands for `content`, or failing that for `body`. */
function markBehind(field: string, declared: string[], marks: Mark[]): Mark | undefined {
  const name = nameOf(field).replace(/^new /, '')
  const isRenamed = (mark: Mark) => mark.isContent && longWords.test(name) && !declared.includes(mark.field)
  return marks.find((mark) => nameOf(mark.field) === name) ?? marks.find(isRenamed)
}

/** The tool's call on this record, or nothing if the record does not supply what the tool requires. */
function followUpOf(tool: JsonObject, creation: Creation, values: Map<string, unknown>, tag: string) {
  const validator = new Validator(tool.inputSchema)
  const root = branchOf(validator, [tool.inputSchema])
  const [role, nouns, ownNouns] = [effectOf(tool), nounsMadeBy(creation, values), nounsOf(tool)]
  const edit = editArguments(tool, tag, tag)
  const isAlike =
    nouns.at(-1) === ownNouns.at(-1) ||
    (role !== 'reads' && [nouns.at(-1), nouns.join(' ')].includes(kindOf(tool))) ||
    (role === 'updates' && nouns.at(-1) === ownNouns.findLast((noun) => !parts.test(noun))) ||
    (role !== 'deletes' && role !== 'updates' && isSubset(nouns, ownNouns))
  const call: FollowUp = { name: String(tool.name), tool, role, arguments: {}, direct: false }
  for (const field of root?.declared ?? []) {
    const schemas = root?.schemasAt(field) ?? []
    const [word, isRequired] = [lastWordOf(field), root?.required.includes(field)]
    const { owner, words } = meaningsOf(field)
    const isOurs = owner === undefined ? isAlike || word === 'path' : nouns.includes(owner)
    const named = owner === undefined ? undefined : values.get(nameOf(field))
    const own = isOurs
      ? words.flatMap((each) => values.get(each) ?? values.get(`${nouns.at(-1)} ${each}`) ?? [])[0]
      : undefined
    const isKey = keyWords.test(word) && (isRequired || (role !== 'reads' && word !== 'name'))
    const searched = role === 'reads' && isRequired && searchWords.test(word) ? creation.marks[0]?.tag : undefined
    const value = isKey ? (named ?? own) : (searched ?? (isRequired ? values.get(nameOf(field)) : undefined))
    const fitting = [value, String(value), Number(value), [value], [String(value)]].find(
      (each) => value !== undefined && new Builder(validator).fits(schemas, each),
    )
    call.direct ||= Boolean(isKey && isOurs && fitting !== undefined)
    const branch = branchOf(validator, schemas)
    const old =
      role === 'updates' && !isKey && !edit ? markBehind(field, root?.declared ?? [], creation.marks) : undefined
    const fresh = old && branch && markFor(field, branch, `${tag}x`)
    const change = fresh && !call.change ? { ...fresh, field: old.field } : undefined
    call.change ??= change
    if (fresh && old.isContent) call.rewrite = { [field]: fresh.text }
    const given =
      change?.text ?? fitting ?? (isRequired && !isKey ? new Builder(validator).build(schemas, field) : undefined)
    if (given !== undefined) call.arguments[field] = given
  }
  if (role !== 'reads') Object.assign(call.arguments, goAheadFor(tool))
  const isUsable = role === 'reads' || (call.direct && (isAlike || role === 'other' || edit !== undefined))
  return isUsable && validator.accepts(tool.inputSchema, call.arguments) ? call : undefined
}

const isSubset = (few: string[], many: string[]) => few.every((word) => many.includes(word))

/** The calls that read, change or remove a record. Lists come first, since they are least likely to alter it. */
export function followUps(creation: Creation, tools: unknown, tag: string): FollowUp[] {
  const values = valuesOf(creation)
  return listOf(tools)
    .filter(isObject)
    .flatMap((tool) => [tool, ...actionsOf(tool)])
    .flatMap((tool) => (tool.name === creation.tool.name ? [] : (followUpOf(tool, creation, values, tag) ?? [])))
    .sort((a, b) => Object.keys(a.arguments).length - Object.keys(b.arguments).length)
}
