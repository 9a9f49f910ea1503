import { wordsOf } from '../behaviour/names.js'
import { parametersOf } from '../behaviour/parameters.js'
import { nounsOf, type Role } from '../behaviour/roles.js'
import type { Branch } from '../generate/branches.js'
import { Builder } from '../generate/values.js'
import { dig, isObject, type JsonObject, listOf } from '../json.js'
import { Validator } from '../schema/validator.js'
import { actionsOf } from './actions.js'
import { type Creation, nounsMadeBy, prepositions, type Values, valuesOf } from './creations.js'
import { editArguments } from './edits.js'
import { effectOf, kindOf } from './kinds.js'
import {
  branchOf,
  goAheadFor,
  idWords,
  keyWords,
  lastWordOf,
  longWords,
  type Mark,
  markFor,
  nameOf,
  searchWords,
} from './marks.js'

/** A call of another tool that bears on a record that we made. */
export interface FollowUp {
  name: string
  tool: JsonObject
  role: Role
  arguments: JsonObject
  /** It names the record by a key, where others list or search. */
  direct: boolean
  /** The names say that it writes to this record. If not, only what is read afterwards can show that it does. */
  sure: boolean
  /** The values by which it names the record. */
  keys: unknown[]
  /** For an update: the one value that it changes. */
  change?: Mark
  /** For an update: an argument that gives the record other content. */
  rewrite?: JsonObject
}

const parts = /^(content|body|text|detail|field|info)$/
const envelopes = /^(update|change|patch|field|data)$/
const isSubset = (few: string[], many: string[]) => few.every((word) => many.includes(word))
/** Records of two kinds may both be number 7, but do not share such an id. */
const isUnique = (id: unknown) => typeof id === 'string' && id.length >= 6 && /\D/.test(id)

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

/** Whether a tool's name says that it is about what the maker made, which is `nouns`. */
function isNamedAlike(tool: JsonObject, maker: JsonObject, nouns: string[]): boolean {
  const [role, own] = [effectOf(tool), nounsOf(tool)]
  const bare = (each: JsonObject) => nounsOf(each).filter((noun) => !prepositions.test(noun))
  const hasPlace = own.some((noun) => prepositions.test(noun))
  return (
    nouns.at(-1) === own.at(-1) ||
    (hasPlace && bare(tool).join() === bare(maker).join()) ||
    (role !== 'reads' && [nouns.at(-1), nouns.join(' ')].includes(kindOf(tool))) ||
    (role === 'updates' && nouns.at(-1) === own.findLast((noun) => !parts.test(noun))) ||
    (role !== 'deletes' && role !== 'updates' && isSubset(nouns, own))
  )
}

/** The tool's call on this record, or nothing if the record does not supply what the tool requires. */
function followUpOf(tool: JsonObject, creation: Creation, values: Values, tag: string): FollowUp | undefined {
  const validator = new Validator(tool.inputSchema)
  const [role, nouns, edit] = [effectOf(tool), nounsMadeBy(creation, values), editArguments(tool, tag, tag)]
  const isAlike = isNamedAlike(tool, creation.tool, nouns)
  const changes = role === 'updates' && !edit
  const call: FollowUp = { name: String(tool.name), tool, role, arguments: {}, direct: false, sure: true, keys: [] }
  const fitted = (schemas: unknown[], value: unknown) =>
    [value, String(value), Number(value), [value], [String(value)]].find(
      (each) => value !== undefined && new Builder(validator).fits(schemas, each),
    )

  const keyFor = (field: string, schemas: unknown[], isRequired: boolean): unknown => {
    const { owner, words } = meaningsOf(field)
    const named = owner === undefined ? undefined : values.get(nameOf(field))
    if (named !== undefined && Object.hasOwn(creation.inherited ?? {}, field)) return fitted(schemas, named)
    const isMarked = creation.marks.some((mark) => mark.field === field)
    const isOurs = owner === undefined ? isAlike || words[0] === 'path' : nouns.includes(owner) || (isAlike && isMarked)
    const own = words.flatMap((each) => values.get(each) ?? values.get(`${nouns.at(-1)} ${each}`) ?? [])[0]
    const mayBeOurs = isRequired && call.keys.length === 0 && idWords.test(words[0] ?? '') && isUnique(own)
    const key = named ?? (isOurs || mayBeOurs ? own : undefined)
    const given = fitted(schemas, key)
    if (given === undefined) return undefined
    call.direct ||= isOurs && !Object.hasOwn(creation.inherited ?? {}, field)
    // What the maker was sent, and we did not make up, may name a parent.
    const isGiven = !isMarked && dig(creation.arguments, field) === key
    if (!isGiven && (isOurs || (isUnique(key) && (isMarked || key === own)))) call.keys.push(key)
    return given
  }

  const changeFor = (field: string, branch: Branch, holder: Branch, isNested: boolean): unknown => {
    const isList = branch.types[0] === 'array'
    const text = isList ? branchOf(validator, branch.schemasAt(0)) : branch
    const old = markBehind(field, holder.declared, creation.marks)
    const fresh = old && text && markFor(field, text, `${tag}x`)
    if (!fresh) return undefined
    if (old.isContent && !isList && !isNested) call.rewrite = { [field]: fresh.text }
    if (call.change) return undefined
    call.change = { ...fresh, field: old.field }
    return isList ? [fresh.text] : fresh.text
  }

  /** An object that declares no members is likely to take those of the maker, but does not promise to. */
  const freeChange = (): JsonObject | undefined => {
    const old = creation.marks.find(({ isKey }) => !isKey) ?? creation.marks.find(({ field }) => field === 'name')
    if (!old || call.change || call.keys.includes(old.text)) return undefined
    call.change = { ...old, tag: `${tag}x`, text: `${tag}x` }
    call.sure = false
    return { [old.field]: call.change.text }
  }

  const valueFor = (field: string, holder: Branch, isNested: boolean): unknown => {
    const [schemas, word, isRequired] = [holder.schemasAt(field), lastWordOf(field), holder.required.includes(field)]
    if (keyWords.test(word) && (isRequired || (role !== 'reads' && word !== 'name')))
      return keyFor(field, schemas, isRequired)
    const branch = branchOf(validator, schemas)
    const isList = branch?.types[0] === 'array'
    const inner = isList ? branchOf(validator, branch.schemasAt(0)) : branch
    // A tool may take its record in an envelope, or as the item of a list.
    const isEnvelope = envelopes.test(word) || nouns.includes(word) || (isList && isRequired)
    if (inner?.types[0] === 'object' && isEnvelope && !isNested && (changes || (role === 'deletes' && isRequired))) {
      const filled = inner.declared.length > 0 ? fill(inner, true) : changes ? freeChange() : undefined
      if (filled && Object.keys(filled).length > 0) return isList ? [filled] : filled
    }
    const isSearch = role === 'reads' && searchWords.test(word)
    const known = (isSearch ? creation.marks[0]?.tag : undefined) ?? values.get(nameOf(field))
    const change = changes && branch ? changeFor(field, branch, holder, isNested) : undefined
    if (change !== undefined || !isRequired) return change
    // A part of a record, such as one of its observations, is named by its text.
    const isPart = role === 'deletes' && nouns.at(-1) === word && creation.marks.length === 1
    const part = isPart && creation.inherited ? fitted(schemas, creation.marks[0]?.text) : undefined
    call.direct ||= part !== undefined
    return part ?? fitted(schemas, known) ?? new Builder(validator).build(schemas, field)
  }

  const fill = (holder: Branch, isNested: boolean): JsonObject =>
    Object.fromEntries(
      holder.declared
        .map((field) => [field, valueFor(field, holder, isNested)])
        .filter(([, value]) => value !== undefined),
    )

  const root = branchOf(validator, [tool.inputSchema])
  call.arguments = { ...(root && fill(root, false)), ...(role === 'reads' ? {} : goAheadFor(tool)) }
  call.sure &&= role === 'reads' || (call.direct && (isAlike || role === 'other' || edit !== undefined))
  const isUsable = call.sure || ((changes || role === 'deletes') && call.keys.length > 0)
  return isUsable && validator.accepts(tool.inputSchema, call.arguments) ? call : undefined
}

/** The calls that read, change or remove a record. Lists come first, since they are least likely to alter it. */
export function followUps(creation: Creation, tools: unknown, tag: string): FollowUp[] {
  const values = valuesOf(creation)
  return listOf(tools)
    .filter(isObject)
    .flatMap((tool) => [tool, ...actionsOf(tool)])
    .flatMap((tool) => (tool.name === creation.tool.name ? [] : (followUpOf(tool, creation, values, tag) ?? [])))
    .sort((a, b) => Object.keys(a.arguments).length - Object.keys(b.arguments).length)
}

/** The argument with which a maker is told to save over its own record, if it takes the id that it gave. */
export function ownIdOf(creation: Creation): JsonObject | undefined {
  const values = valuesOf(creation)
  const nouns = nounsMadeBy(creation, values)
  return parametersOf(creation.tool).flatMap(({ path: [field = '', ...deeper], types }) => {
    const { owner = nouns.at(-1), words } = meaningsOf(field)
    const id = values.get(nameOf(field)) ?? values.get(words[0] ?? '')
    const isOwn = deeper.length === 0 && idWords.test(words[0] ?? '') && owner === nouns.at(-1)
    const isNew = id !== undefined && dig(creation.arguments, field) === undefined
    return isOwn && isNew ? [{ [field]: types.includes('string') ? String(id) : id }] : []
  })[0]
}
