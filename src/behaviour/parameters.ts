import { Unmet } from '../errors.js'
import { Branch } from '../generate/branches.js'
import { groupBy } from '../group-by.js'
import { dig, isObject, type JsonObject, listOf, member } from '../json.js'
import { type Slot, slotsOf } from '../schema/slots.js'
import { choicesIn } from './described-values.js'
import { plain } from './names.js'

/** An argument of a tool, with what all the branches of its schema say. */
export interface Parameter {
  path: string[]
  /** Without case and separators. */
  name: string
  description: string
  types: string[]
  /** The values of its `enum`, or of its items' `enum`. */
  choices: unknown[] | undefined
  /** Those, or else the values that its description lists. */
  offered: unknown[] | undefined
  required: boolean
  schema: Branch
}

const parameters = new WeakMap<object, Parameter[]>()

export function descriptionOf(tool: JsonObject): string {
  return typeof tool.description === 'string' ? tool.description.slice(0, 4000) : ''
}

/** The tool's arguments, and the members of those that are objects. */
export function parametersOf(tool: JsonObject): Parameter[] {
  const found = parameters.get(tool) ?? read(tool)
  parameters.set(tool, found)
  return found
}

/** A schema past the limits suggests nothing, and must not keep the other tools from being judged. */
function slotsIn(schema: JsonObject): Slot[] {
  try {
    return slotsOf(schema, '*')
  } catch (error) {
    if (error instanceof Unmet) return []
    throw error
  }
}

function read(tool: JsonObject): Parameter[] {
  const root = isObject(tool.inputSchema) ? tool.inputSchema : {}
  const slots = slotsIn(root).filter(({ repeated, path }) => !repeated && path.length <= 3)
  // Python servers describe their arguments in the tool's docstring.
  const entries = new Map(
    entriesIn(descriptionOf(tool))
      .toReversed()
      .map(({ name, text }) => [name, text]),
  )
  const byPath = groupBy(slots, ({ path }) => JSON.stringify(path))
  return [...byPath.values()].map((alike) => {
    const path = alike[0].path.map(String)
    const name = alike[0].name
    const schema = new Branch(alike.map((slot) => slot.schema))
    const holders =
      path.length === 1 ? [root] : (byPath.get(JSON.stringify(path.slice(0, -1))) ?? []).map((slot) => slot.schema)
    const description = schema.strings('description').join(' ').slice(0, 1000) || entries.get(name) || ''
    const types = schema.all('type').flat().map(String)
    const listed = schema.parts.flatMap((part) =>
      [...listOf(part.enum ?? dig(part, 'items', 'enum')), part.const ?? []].flat(),
    )
    const choices = listed.length > 0 ? listed.filter((choice) => choice !== null) : undefined
    const takesWords = types.includes('string') || types.includes('array')
    return {
      path,
      name: plain(name),
      description,
      types,
      choices,
      offered: choices ?? (takesWords ? choicesIn(description, plain(name)) : undefined),
      required: holders.some((holder) => listOf(member(holder, 'required')).includes(name)),
      schema,
    }
  })
}

/** The lines of a description that explain a name, each with the deeper lines that continue it. */
export function entriesIn(description: string): { name: string; indent: number; text: string }[] {
  const lines = description.split('\n')
  const indentOf = (line: string) => line.search(/\S|$/)
  return lines.flatMap((line, i) => {
    const [, name, start] = /^[\s*`-]*(?::param )?([\w-]+)[`*]*(?: \([^)]*\))?(?::| - )(.*)/.exec(line) ?? []
    if (!name) return []
    const end = lines.findIndex((later, j) => j > i && (later.trim() === '' || indentOf(later) <= indentOf(line)))
    const text = [start, ...lines.slice(i + 1, end < 0 ? undefined : end)].join(' ').replace(/\s+/g, ' ').trim()
    return [{ name, indent: indentOf(line), text: text.slice(0, 1000) }]
  })
}

/** The members of the objects in an argument that is a list of them. */
export function itemMembersOf(tool: JsonObject, { schema }: Parameter): Parameter[] {
  const [items] = schema.all('items')
  return isObject(items) ? parametersOf({ inputSchema: { $defs: member(tool.inputSchema, '$defs'), ...items } }) : []
}

export const isNumeric = ({ types }: Parameter) => types.includes('integer') || types.includes('number')

/** It takes any short text, and names no address. */
export function isFreeText({ types, choices, schema, name }: Parameter): boolean {
  const isConstrained = choices || schema.all('pattern').length + schema.all('format').length > 0
  return types.includes('string') && !isConstrained && !/url|uri|host|mail|domain|address|endpoint|link/.test(name)
}

/** The value that it has when it is left out, by its schema or else by its description. */
export function defaultOf(parameter: Parameter): unknown {
  const [stated] = parameter.schema.all('default')
  return stated === undefined ? describedDefaultOf(parameter) : (stated ?? undefined)
}

export function describedDefaultOf(parameter: Parameter): unknown {
  const [, word = ''] =
    /\bdefaults?(?: to| is|:|=)? ["'`]?([\w.-]*\w)["'`]?(?:[).,;]|$)(?!\d)/i.exec(parameter.description) ?? []
  if (parameter.types.includes('array')) return undefined
  if (parameter.offered) return parameter.offered.find((choice) => String(choice) === word)
  if (parameter.types.includes('boolean') && /^(true|false)$/i.test(word)) return word.toLowerCase() === 'true'
  return isNumeric(parameter) && /^\d+(\.\d+)?$/.test(word) ? Number(word) : undefined
}

/** A copy of the arguments with one set, or without it if the value is undefined. */
export function withArgument(args: JsonObject, [key = '', ...rest]: string[], value: unknown): JsonObject {
  const { [key]: old, ...others } = args
  if (value === undefined && (rest.length === 0 || old === undefined)) return others
  return { ...others, [key]: rest.length === 0 ? value : withArgument(isObject(old) ? old : {}, rest, value) }
}
