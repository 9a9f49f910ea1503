import { Unmet } from '../errors.js'
import { exampleOf } from '../generate/values.js'
import { dig, isObject, type JsonObject, listOf } from '../json.js'
import { asksFor, leftOut } from './optionals.js'
import { defaultOf, isFreeText, itemMembersOf, type Parameter, parametersOf } from './parameters.js'
import { roleOf } from './roles.js'

// What an error asks for beyond the tool's schema, written into the schema so that further guesses have it.

const advice = /\b(?:use|try|only|must be|should be|expected|supported\b[\w ]{0,20}:|one of)(.{1,200})/gi
const lackedName =
  /["'`]?\b([a-z]\w{1,40})["'`]? is (?:required|missing)|missing (?:required )?(?:\w+:? )?["'`]([a-z]\w{1,40})|missing (?:required )?\w+: ([a-z]\w{1,40})/gi

/** The values of an argument's `enum` that an error advises, as in "Use tar instead". */
export function advisedChoices({ choices = [] }: Parameter, error: string): unknown[] {
  const words = [...error.matchAll(advice)].flatMap(([, rest = '']) => rest.match(/\w(?:[\w.-]*\w)?/g) ?? [])
  return choices.filter((choice) => typeof choice === 'string' && choice.length > 1 && words.includes(choice))
}

/** An update that names a record and no change is often refused, in any words. */
function somethingToChange(tool: JsonObject, args: JsonObject): Parameter[] {
  const texts = parametersOf(tool).filter((each) => each.path.length === 1 && isFreeText(each))
  const first = texts.find(({ name, path }) => !/(id|key|path)$/.test(name) && dig(args, ...path) === undefined)
  return first && !first.required && roleOf(tool) === 'updates' ? [first] : []
}

function askedArguments(tool: JsonObject, args: JsonObject, error: string): string[] {
  const optional = leftOut(tool, args).filter(({ path }) => path.length === 1)
  const named = optional.filter(({ path: [name = ''] }) => asksFor(error, name))
  const advised = optional.filter((each) => advisedChoices(each, error).some((choice) => choice !== defaultOf(each)))
  // Of alternatives, the first will do.
  const asked = [...(/\bor\b|one of/i.test(error) ? named.slice(0, 1) : named), ...advised]
  return (asked.length > 0 || error === '' ? asked : somethingToChange(tool, args)).flatMap(({ path }) => path)
}

/** A schema that says this of the place at the path. */
const at = (path: string[], schema: JsonObject): JsonObject =>
  path.reduceRight((inner, key) => ({ properties: { [key]: inner } }), schema)

/** The members that an error asks for and the schema does not know belong in its object of free form. */
function askedMembers(tool: JsonObject, error: string): { holder: string; rule: JsonObject } | undefined {
  const parameters = parametersOf(tool)
  const holder = parameters.find(
    ({ path, types, schema }) =>
      path.length === 1 &&
      types.includes('object') &&
      schema.parts.some((part) => part.type === 'object' && Object.keys(part.properties ?? {}).length === 0),
  )
  const names = [...error.matchAll(lackedName)]
    .map((match) => match.slice(1).join(''))
    .filter((name) => !parameters.some(({ path }) => path.at(-1) === name))
  if (!holder || names.length === 0) return undefined
  const properties = Object.fromEntries(names.map((name) => [name, { type: 'string' }]))
  return { holder: holder.path.join(), rule: at(holder.path, { properties, required: names }) }
}

const isSentEmpty = ({ required, types, schema }: Parameter) =>
  required && types.includes('array') && schema.size('Items').min === 0

/** Something for each required list or object that would otherwise be sent empty. */
function fillings(tool: JsonObject): JsonObject[] {
  return parametersOf(tool).flatMap((parameter) => {
    const { path, required, schema } = parameter
    if (isSentEmpty(parameter)) {
      const inner = itemMembersOf(tool, parameter).filter(isSentEmpty)
      return [at(path, { minItems: 1 }), ...inner.map((list) => at(path, { items: at(list.path, { minItems: 1 }) }))]
    }
    const [first] = schema.declared
    return required && first !== undefined && schema.required.length === 0 ? [at(path, { required: [first] })] : []
  })
}

/** The tool with more rules for its arguments, unless no arguments could then be found. */
function tightened(tool: JsonObject, names: string[], rules: JsonObject[]): JsonObject {
  if (names.length + rules.length === 0 || !isObject(tool.inputSchema)) return tool
  const inputSchema = {
    ...tool.inputSchema,
    required: [...new Set([...listOf(tool.inputSchema.required), ...names])],
    ...(rules.length > 0 && { allOf: [...listOf(dig(tool, 'inputSchema', 'allOf')), ...rules] }),
  }
  try {
    exampleOf(inputSchema)
    return { ...tool, inputSchema }
  } catch (error) {
    if (error instanceof Unmet) return tool
    throw error
  }
}

/** The tool, with what an error asks for required, and with no required list or object left empty. */
export function asDemanded(tool: JsonObject, args: JsonObject, error: string): JsonObject {
  const members = askedMembers(tool, error)
  const asked = askedArguments(tool, args, error)
  const demanded = members ? tightened(tool, [...asked, members.holder], [members.rule]) : tightened(tool, asked, [])
  return tightened(demanded, [], fillings(demanded))
}
