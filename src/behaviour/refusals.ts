import { dig, type JsonObject, member } from '../json.js'
import { escapeRegExp } from '../text.js'
import { plain } from './names.js'
import { defaultOf, descriptionOf, type Parameter, parametersOf } from './parameters.js'
import { tolerancesOf } from './tolerances.js'

// Refusals of valid arguments that show a handler and its schema to have drifted apart.

const saysUnknown =
  /\b(unknown|unsupported|unrecogni[sz]ed|unhandled|invalid|not (yet )?(implemented|supported|a valid)|must be one of)\b/i
/** A value may be refused only beside another, or only in this deployment. */
const dependsOnMore =
  /\b(when|with|without|unless|if|requires?|required|missing|either|only|this|your|plan|version|configur\w+|enabled?|token|credentials?|transition|already|found)\b|(supported|valid|\w['"`]) (for|on|by|in)\b/i
const saysOutOfRange =
  /\b(between|range|at most|max(imum)?|exceeds?|(less|greater|more) than|too (large|big|high))\b|<=|must be/i
const demand =
  /missing (?:\d+ )?(?:required )?(?:positional |keyword )?(?:argument|parameter)s?:? ["'`]?([a-z]\w+)|(?:argument|parameter) ["'`]?([a-z]\w+)["'`]? is (?:required|missing)|^(?:error: )?["'`]?([a-z]{1,30}_\w{1,30})["'`]? is required/im

function refusedChoice(tool: JsonObject, args: JsonObject, error: string): string | undefined {
  if (!saysUnknown.test(error) || dependsOnMore.test(error)) return undefined
  // What follows is often the list of values that would do.
  const [complaint = ''] = error.split(/one of|\b(?:valid|allowed|expected|supported|available)\b[\w ]{0,20}:/i)
  const rejects = (value: string) => {
    // "Unknown length unit: kg" rejects the unit.
    const word = `["'\`]?${escapeRegExp(value)}["'\`]?(?![\\w-]| \\w+: )`
    return new RegExp(
      `\\b(un\\w+|invalid|implemented)( \\w+){0,2}:? ${word}|(?<![\\w-])${word} (is )?(not|un)`,
      'i',
    ).test(complaint)
  }
  const blamed = parametersOf(tool).find(({ path, choices }) => {
    const [value] = [dig(args, ...path)].flat()
    if (typeof value !== 'string' || !choices?.includes(value)) return false
    const listsOthers = complaint !== error && error.length < 200 && complaint.split(/\W+/).includes(path.at(-1) ?? '')
    return rejects(value) || (listsOthers && !error.toLowerCase().includes(value.toLowerCase()))
  })
  return blamed && `offers ${JSON.stringify(dig(args, ...blamed.path))} for \`${blamed.path.join('.')}\``
}

function strangeDemand(tool: JsonObject, args: JsonObject, error: string): string | undefined {
  const name = demand.exec(error)?.slice(1).join('')
  if (!name || /key|token|secret|auth|password|url|session|^(is|for|in|the)$/i.test(name)) return undefined
  if (/\b(either|or|when|if|env\w*|configur\w+)\b/i.test(error)) return undefined
  const sent = args[name]
  if (typeof sent === 'string' && sent.trim() !== '') return `has \`${name}\`, which was sent`
  // It may belong inside an argument of free form, such as a query or a body.
  const isFreeForm = parametersOf(tool).some(
    ({ types, name }) => types.includes('object') || /sql|query|code|command|body|json/.test(name),
  )
  const isKnown =
    JSON.stringify(tool.inputSchema).includes(`"${name}"`) || plain(descriptionOf(tool)).includes(plain(name))
  return isFreeForm || isKnown ? undefined : `has no \`${name}\``
}

function brokenTolerance(tool: JsonObject, args: JsonObject, error: string): string | undefined {
  const broken = tolerancesOf(tool).find(({ path, value }) => {
    const isBlamed = plain(error).includes(plain(path.at(-1) ?? ''))
    return dig(args, ...path) === value && isBlamed && (saysOutOfRange.test(error) || saysUnknown.test(error))
  })
  return broken && `says that a \`${broken.path.join('.')}\` such as ${JSON.stringify(broken.value)} is put right`
}

/** What the schema says against an error that valid arguments got, if the two cannot both be right. */
export function schemaAgainst(tool: JsonObject, args: JsonObject, error: string): string | undefined {
  return refusedChoice(tool, args, error) ?? strangeDemand(tool, args, error) ?? brokenTolerance(tool, args, error)
}

/** A default that only holds a place, or is the one value that is allowed, is no offer to leave the argument out. */
function offersDefault(parameter: Parameter): boolean {
  const { description, choices } = parameter
  if (/\b(required|mandatory|empty|blank)\b/i.test(description) || choices?.length === 1) return false
  return /\bdefaults to\b|\bdefault ?[:=] ?\S/i.test(description) || (defaultOf(parameter) ?? '') !== ''
}

/** The required arguments that are described as optional, or have a default. */
export function requiredOptionals(tool: JsonObject): string[] {
  const saysOptional =
    /^\W?optional\b(?!ly)|\(optional[),]|\. optional\.?$|\bif (omitted|not (provided|specified|given))\b/i
  // The strict modes of some hosts, and generators that describe parsed values, require everything.
  const isStrict =
    member(tool.inputSchema, 'additionalProperties') === false && parametersOf(tool).every(({ required }) => required)
  return (
    parametersOf(tool)
      .filter((each) => each.required && (saysOptional.test(each.description) || (!isStrict && offersDefault(each))))
      // An object's description may be about its members.
      .filter(({ types }) => !types.includes('null') && !types.includes('object'))
      .map(({ path }) => path.join('.'))
  )
}
