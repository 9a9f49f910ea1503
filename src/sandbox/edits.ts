import { wordsOf } from '../behaviour/names.js'
import { nounsOf } from '../behaviour/roles.js'
import { isObject, type JsonObject } from '../json.js'
import { Validator } from '../schema/validator.js'
import { effectOf, selectorOf } from './kinds.js'
import { branchOf, keyWords, lastWordOf } from './marks.js'

const editing = /^(edit|replace|patch|update|modify|substitute)$/
const [sought, put] = [/^(old|from|find|search|original|target)$/, /^(new|to|replace|replacement)$/]
const ids = /^(id|uid|uuid|guid|identifier|slug)$/
const otherKeys = /^(key|name|title|path|filename|source)$/
const takesPatterns = /regex|regular expression|capture|backreference|\bsed\b|\$1/i

/** The arguments, without the record's key, with which a tool replaces one literal text by another, if it does that. */
export function editArguments(tool: JsonObject, from: string, to: string): JsonObject | undefined {
  if (!wordsOf(String(tool.name)).some((word) => editing.test(word))) return undefined
  const validator = new Validator(tool.inputSchema)
  const pairIn = (schemas: unknown[], mayNest: boolean): JsonObject | undefined => {
    const branch = branchOf(validator, schemas)
    const inner = (field: string) => branchOf(validator, branch?.schemasAt(field) ?? [])
    const fields = (branch?.declared ?? []).filter((field) => !keyWords.test(lastWordOf(field)))
    const [old, fresh] = [sought, put].map((start) =>
      fields.find((field) => start.test(wordsOf(field)[0] ?? '') && inner(field)?.types[0] === 'string'),
    )
    if (old && fresh) {
      const said = [tool.description, ...[old, fresh].flatMap((field) => inner(field)?.strings('description') ?? [])]
      return takesPatterns.test(said.join()) ? undefined : { [old]: from, [fresh]: to }
    }
    for (const field of mayNest ? fields.filter((each) => inner(each)?.types[0] === 'array') : []) {
      const item = pairIn(inner(field)?.schemasAt(0) ?? [], false)
      if (item) return { [field]: [item] }
    }
    return undefined
  }
  const pair = pairIn([tool.inputSchema], true)
  const selector = selectorOf(tool)
  const action = selector?.choices?.find((choice) => /replace|substitut/i.test(String(choice)))
  return pair && selector && action ? { ...pair, [selector.path.join()]: action } : pair
}

/** The arguments `base` with the key of the tool's own record replaced by one that nothing has. */
export function strayArguments(tool: JsonObject, base: unknown, uuid: string) {
  const validator = new Validator(tool.inputSchema)
  const root = branchOf(validator, [tool.inputSchema])
  const keyLike = (kinds: RegExp) =>
    root?.declared.findLast((name) => {
      const [owner, ...rest] = wordsOf(name)
      const isOwn = rest.length === 0 || nounsOf(tool).includes(owner ?? '')
      // An optional name beside a required argument may only narrow what that one names.
      const isKey = kinds === ids || root.required.length === 0 || root.required.includes(name)
      return isOwn && isKey && kinds.test(lastWordOf(name))
    })
  const field = keyLike(ids) ?? (effectOf(tool) === 'deletes' ? keyLike(otherKeys) : undefined)
  if (field === undefined || !isObject(base)) return undefined
  return [uuid, 987654321, '987654321']
    .map((value) => ({ field, value, arguments: { ...base, [field]: value } }))
    .find((each) => validator.accepts(tool.inputSchema, each.arguments))
}
