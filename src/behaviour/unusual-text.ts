import { dig, type JsonObject } from '../json.js'
import { hasQueryLanguage, isSearch } from './filters.js'
import { descriptionOf, isFreeText, isNumeric, type Parameter, parametersOf, withArgument } from './parameters.js'

/** Two, three and four bytes a character, between marks that survive any encoding. */
const sample = 'qzéЖ日😀zq'
const unknownNumber = 987_654_321

const misread =
  /Ã[\u0080-\u00bf]|â€[™œ\u009d“”¦]|â\u0080[\u0090-\u00bf]|ðŸ|(?:[ä-é][\u0080-\u00bf]{2}){2}|(?:[ÐÑ][\u0080-\u00bf]){2}/
const codecError =
  /Unicode(En|De)codeError|codec can't (en|de)code|to a ByteString|unescaped characters|URI malformed|Invalid character in header/i

export function textParameters(tool: JsonObject, args: JsonObject): Parameter[] {
  const free = parametersOf(tool).filter(
    (parameter) =>
      isFreeText(parameter) &&
      !/cursor|token|^(sort|order)/.test(parameter.name) &&
      parameter.schema.size('Length').max >= sample.length,
  )
  const sent = free.filter(({ path }) => dig(args, ...path) !== undefined)
  // A wrong id is turned away at the door, while other text reaches the tool's real work.
  const isName = ({ name }: Parameter) => Number(/(id|identifier|key|name|slug|project|repo|owner)$/.test(name))
  return [...sent.sort((a, b) => isName(a) - isName(b)), ...free.filter(({ path }) => path.length === 1)]
}

/** The arguments with non-ASCII text in one, or else with a number that no record has. Absent if neither fits. */
export function unusualArguments(tool: JsonObject, args: JsonObject): JsonObject | undefined {
  const [text] = textParameters(tool, args)
  if (text) return withArgument(args, text.path, sample)
  const id = parametersOf(tool).find(
    (each) =>
      each.required &&
      isNumeric(each) &&
      each.name.endsWith('id') &&
      each.schema.numbers('maximum').every((most) => most >= unknownNumber),
  )
  return id && withArgument(args, id.path, unknownNumber)
}

const lost = /\?{6}|\ufffd{3}/

/** Text that was written as UTF-8 and read as Latin-1, or lost in an encoding, with a little of what is around it. */
export function misreadIn(text: string): string | undefined {
  // Such bytes were never text.
  if (text.includes('\0')) return undefined
  const at = Math.max(text.search(misread), text.search(lost))
  return at < 0 ? undefined : text.slice(Math.max(0, at - 10), at + 20)
}

/** What a reply made of the unusual text, if it shows. Escapes, slugs and changes of case are not damage. */
export function echoIn(reply: string): { text: string; damaged: boolean } | undefined {
  if (codecError.test(reply)) return { text: reply.slice(0, 200), damaged: true }
  const echoes = reply.match(/qz[^\n]{0,100}?zq/gi) ?? []
  const isDamaged = (echo: string) => misread.test(echo) || /\ufffd|\?\?|%C3%83|%EF%BF%BD|\p{Surrogate}/iu.test(echo)
  const text = echoes.find(isDamaged) ?? echoes[0]
  return text === undefined ? undefined : { text, damaged: isDamaged(text) }
}

/** The argument of a search that takes plain text, however it ranks what it finds. */
export function plainSearchOf(tool: JsonObject): Parameter | undefined {
  const query = parametersOf(tool).find(
    (each) => isSearch(each) && each.name !== 'filter' && each.schema.size('Length').max > 30,
  )
  const about = `${descriptionOf(tool)} ${query?.description}`
  const takesWords = /search|find|match|keyword/i.test(`${tool.name} ${about}`) && !hasQueryLanguage(about)
  const hasGrammar =
    /fts|lucene|operator|boolean|pattern|wildcard|quot|select|cypher|statement|\b(AND|OR)\b.*\bNOT\b/i.test(about)
  return takesWords && !hasGrammar ? query : undefined
}

/** The arguments with the punctuation of everyday words in such a search. Absent if the tool has none. */
export function punctuatedArguments(tool: JsonObject, args: JsonObject): JsonObject | undefined {
  const query = plainSearchOf(tool)
  return query && withArgument(args, query.path, "o'brien e-mail c++")
}
