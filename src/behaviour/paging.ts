import { dig, type JsonObject } from '../json.js'
import type { Listing } from './listing.js'
import { anyOf, singular, wordsOf } from './names.js'
import { defaultOf, descriptionOf, isNumeric, type Parameter, parametersOf, withArgument } from './parameters.js'

/** The arguments by which a tool limits and pages its list. */
export interface Paging {
  limit?: {
    path: string[]
    least: number
    most: number
    /** What its description says that it counts. */
    noun?: string
    /** Nothing that the tool says leads a caller who leaves it out to expect a part of the list. */
    suggestsAll: boolean
  }
  offset?: { path: string[]; first: number }
  /** `first` is absent if nothing says whether pages count from 0 or from 1. */
  page?: { path: string[]; first?: number }
  /** Only a result can give one that `isIssued`. Others may be taken from the last item. */
  cursor?: { path: string[]; isIssued: boolean }
}

/** The user's word on which argument has each role. False says that none has. */
export type Roles = Partial<Record<keyof Paging, string | false>>

/** Past the usual hidden caps of 100 and 200, and still a small result. */
const widestLimit = 250

const limitName = anyOf(
  /^((sysparm|head|max|query|search)?limit|top[kn]?|lastn|take|retmax|maxcount)$/,
  /^(max)?(page|result|row|item|record)s?(size|limit|len|count)$/,
  /^(?!char|word|token|byte)\w*perpage$/,
  /^(max|maximum|num|numberof|n)(results?|items|rows|records|entries|hits|matches|lines)$/,
)
/** These limit a list only if their description says so. */
const vagueLimitName = /^(count|size|first|last|max|num|number|n|k|tail|head|lines|rows)$/
const countsItems = /\b(max(imum)?|number of|how many|at most|up to|limit|per page)\b/i
const countsOtherThings = anyOf(
  /\b(char(acter)?s?|bytes?|tokens?|words?|depth|levels?|seconds?|days?|hours?|batch|context)\b/,
  /\b(scan\w*|sampl\w+|consider\w*|analy[sz]\w+|inspect\w*)\b/,
  /\b(per|each|every) (?!page|call|response|request|query)/,
)

/** Its first sentence says what it counts. Later ones often advise on tokens or context. */
const countsOthers = (description: string) =>
  countsOtherThings.test(description.split(/\. (?=[A-Z])/)[0] ?? '') ||
  /\b(hint|ignored|deprecated|unused|approximate\w*|alias)\b|\b(appl\w+|is) (per|(to|for) each) /i.test(description)

function isLimit(parameter: Parameter, tool: JsonObject): boolean {
  const { name, description, path } = parameter
  const words = wordsOf(String(tool.name))
  const noun = /^(?:max|num|numberof)(.+)$|^(.+)limit$/.exec(name)?.slice(1).join('') ?? ''
  const isOfNoun = words.map(singular).includes(singular(noun)) && !/\b(filter|than|least)\b/i.test(description)
  const lists = words.some((word) => /^(list|search|recent)$/.test(word))
  const isVague = vagueLimitName.test(name)
  const isPlainHere = /^(count|n|k|first)$/.test(name)
    ? lists && description === ''
    : /^pag/.test(path.at(-2) ?? '') && name === 'size'
  const saysSo = /^\W*(the )?max(imum)? (number of )?(results|items|records) (to return|per page)/i.test(description)
  const isNamed =
    limitName.test(name) || isOfNoun || saysSo || isPlainHere || (isVague && countsItems.test(description))
  return isNumeric(parameter) && isNamed && !countsOthers(description)
}

const picksSome =
  /search|find|query|recent|latest|newest|\b(top|first|last|best|logs?)\b|sampl|preview|relevan|similar/i

const looksEnglish = (text: string) => /^$|\b(the|of|to|all|and|for|from|with|lists?|gets?|returns?)\b/i.test(text)

function suggestsAll(limit: Parameter, tool: JsonObject): boolean {
  // Another language may say any of this unnoticed.
  if (![descriptionOf(tool), limit.description].every(looksEnglish)) return false
  const about = `${wordsOf(String(tool.name)).join(' ')} ${descriptionOf(tool)} ${limit.description}`
  const hasDefault = defaultOf(limit) !== undefined || /default|omit/i.test(limit.description)
  return !hasDefault && !picksSome.test(about) && !/default (limit|max|number)|(limit|max\w*) default/i.test(about)
}

function limitOf(parameter: Parameter, tool: JsonObject): Paging['limit'] {
  const { path, schema, description } = parameter
  const stated = (pattern: RegExp, text = description) => Number(pattern.exec(text)?.[1] ?? Number.NaN)
  const floor = /(?:\bmin(?:imum)?(?: of| is|:)?|at least|between) (\d{1,4})\b/i
  const floors = [
    ...schema.numbers('minimum'),
    ...schema.numbers('exclusiveMinimum').map((bound) => bound + 1),
    stated(floor),
    stated(floor, descriptionOf(tool)),
    stated(/\b(\d{1,4}) ?(?:-|–|to|\.\.) ?\d/),
  ]
  const ceilings = [
    ...schema.numbers('maximum'),
    ...schema.numbers('exclusiveMaximum').map((bound) => bound - 1),
    stated(/(?:\bmax(?:imum)?(?: of| is|:)?|at most|up to|capped at|\d ?(?:-|–|to|and|\.\.)) ?(\d{1,6})\b/i),
  ]
  const least = Math.ceil(Math.max(1, ...floors.filter(Number.isFinite)))
  const most = Math.max(least, Math.floor(Math.min(widestLimit, ...ceilings.filter(Number.isFinite))))
  const [, counted] = /\b(?:number of|how many|max(?:imum)?) ([a-z]+s)\b/.exec(description.toLowerCase()) ?? []
  return { path, least, most, noun: counted && singular(counted), suggestsAll: suggestsAll(parameter, tool) }
}

/** The number of the first page or item, if anything says. */
function firstOf(parameter: Parameter): number | undefined {
  const said = /\b(0|1|zero|one)[- ](?:based|indexed)|start(?:s|ing)? (?:at|from|with) (0|1)\b/i.exec(
    parameter.description,
  )
  if (said) return /0|zero/i.test(said[1] ?? said[2] ?? '') ? 0 : 1
  const [least] = parameter.schema.numbers('minimum')
  return [defaultOf(parameter), least === 1 ? 1 : undefined].find((first) => first === 0 || first === 1)
}

const isCursor = ({ name, types, description }: Parameter) =>
  types.includes('string') &&
  (/(?<!before|prev|previous)cursor$|(page|pagination|next)token$|^continuation(token)?$|^(marker|scrollid)$/.test(
    name,
  ) ||
    (name === 'after' && !/\b(date|time\w*|iso)\b/i.test(description)) ||
    (/^(next(page)?|page|offset|start|bookmark)$/.test(name) && /\b(cursor|token)\b/i.test(description)))
const isIssued = ({ name, description }: Parameter) =>
  /cursor|token/.test(name) && !/\b(ids?|last(?! row)|key|timestamp)\b/i.test(description)
const isPage = (parameter: Parameter) =>
  isNumeric(parameter) &&
  (/^(current)?page(number|num|no|index)?$/.test(parameter.name) || parameter.path.join('.').endsWith('page.number'))
const isOffset = (parameter: Parameter) =>
  isNumeric(parameter) &&
  !countsOthers(parameter.description) &&
  (/^((sysparm|results?|start)?offset|skip|retstart)$/.test(parameter.name) ||
    (/^(start(at|index)?|from)$/.test(parameter.name) &&
      (firstOf(parameter) !== undefined || /offset|skip|pagina/i.test(parameter.description))))

export function pagingOf(tool: JsonObject, roles: Roles = {}): Paging {
  const withRole = (role: keyof Paging, fits: (parameter: Parameter) => boolean) => {
    const given = roles[role]
    const found = parametersOf(tool).filter((each) =>
      given === undefined ? fits(each) : each.path.join('.') === given,
    )
    const outermost = found.filter(({ path }) => found.every((other) => other.path.length >= path.length))
    // Of two limits side by side, it is unclear which one is the list's.
    return outermost.length === 1 ? outermost[0] : undefined
  }
  const limit = withRole('limit', (parameter) => isLimit(parameter, tool))
  const [offset, page, cursor] = [withRole('offset', isOffset), withRole('page', isPage), withRole('cursor', isCursor)]
  return {
    limit: limit && limitOf(limit, tool),
    offset: offset && { path: offset.path, first: firstOf(offset) ?? 0 },
    page: page && { path: page.path, first: firstOf(page) },
    cursor: cursor && { path: cursor.path, isIssued: isIssued(cursor) },
  }
}

/** The arguments for the first page, of this size if the tool takes one. */
export function firstPage({ limit, offset, page, cursor }: Paging, args: JsonObject, size: number): JsonObject {
  const reset = (sent: JsonObject, place: { path: string[]; first?: number } | undefined) =>
    place && dig(sent, ...place.path) !== undefined ? withArgument(sent, place.path, place.first ?? 1) : sent
  const fromStart = reset(reset(cursor ? withArgument(args, cursor.path, undefined) : args, offset), page)
  return limit ? withArgument(fromStart, limit.path, Math.max(limit.least, Math.min(limit.most, size))) : fromStart
}

/** The arguments that ask for what lies after `count` items, by offset or page number. */
export function pageAfter({ offset, page }: Paging, sent: JsonObject, count: number): JsonObject | undefined {
  const place = offset ?? page
  if (!place) return undefined
  const at = Number(dig(sent, ...place.path) ?? place.first ?? 1)
  return withArgument(sent, place.path, at + (offset ? count : 1))
}

/** What a careful client would send for the next page, or undefined where it would stop. `left` items are still due. */
export function nextPage(paging: Paging, sent: JsonObject, page: Listing, left: number): JsonObject | undefined {
  const { next, more, items } = page
  if (more === false) return undefined
  if (paging.cursor && typeof next === 'string') {
    // Some results repeat the cursor that they were given.
    const isEcho = next === dig(sent, ...paging.cursor.path) && !more && left <= 0
    return isEcho || (items.length === 0 && !more && left <= 0)
      ? undefined
      : withArgument(sent, paging.cursor.path, next)
  }
  const place = paging.offset ?? paging.page
  if (place && typeof next === 'number') return withArgument(sent, place.path, next)
  const size = paging.limit ? Number(dig(sent, ...paging.limit.path)) : items.length
  const looksLast = items.length === 0 || items.length < size || left <= 0
  return looksLast && !more ? undefined : pageAfter(paging, sent, size)
}
