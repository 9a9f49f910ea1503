import { dig, isObject, type JsonObject, listOf, member } from '../json.js'
import { parseEmbeddedJson } from '../nesting.js'
import { parsePythonLiteral } from './python-literal.js'

/** What a tool's result says, however the server chose to wrap it. */
export interface Answer {
  /** All its text blocks. */
  text: string
  /** Its structured output, or else the JSON in its text. */
  data: unknown
  /** The JSON object in each block or line, where it has nothing else. Python servers write a list so. */
  records: unknown[] | undefined
  /** The text that is no part of `data`. */
  prose: string
}

const parsed = (text: string) => parseEmbeddedJson(text) ?? parsePythonLiteral(text)
const containerIn = (text: string) => (/^\s*[[{]/.test(text) ? parsed(text) : undefined)

/** JSON that stands alone, in a code fence, or after a sentence. */
export function jsonIn(text: string): { data: unknown; prose: string } {
  // A heading or an item may have brackets of its own, as in "[page 1]" and "[7] Tea".
  const start = text.search(/(?<=^|[\n:] {0,4})(?!\[(?!true|false|null)[a-z]|\[\d+\]:? +\S)[[{]/i)
  const end = text.lastIndexOf(text[start] === '[' ? ']' : '}') + 1
  const data = start < 0 ? undefined : parsed(text.slice(start, end))
  // In a long text, a small piece of JSON is a detail and not the answer.
  const isAnswer = data !== undefined && text.length - (end - start) < Math.max(200, end - start)
  return isAnswer ? { data, prose: text.slice(0, start) + text.slice(end) } : { data: undefined, prose: text }
}

/** Frameworks wrap a bare value as `{result: value}`, and a string in there may be JSON. */
export function unwrapped(structured: unknown): unknown {
  const [only, ...others] = isObject(structured) ? Object.entries(structured) : []
  if (!only || others.length > 0 || !['result', 'content', 'text', 'output'].includes(only[0])) return structured
  return typeof only[1] === 'string' ? jsonIn(only[1]).data : only[1]
}

const answers = new WeakMap<object, Answer>()

export function answerOf(result: object): Answer {
  const answer = answers.get(result) ?? read(result)
  answers.set(result, answer)
  return answer
}

function read(result: object): Answer {
  const blocks = listOf(member(result, 'content'))
    .map((block) => member(block, 'text') ?? dig(block, 'resource', 'text'))
    .filter((text) => typeof text === 'string')
  const text = blocks.join('\n\n')
  const pieces = blocks.map(jsonIn)
  const isOneText = blocks.length === 1 && pieces[0]?.data === undefined
  const lines = isOneText
    ? text
        .trim()
        .split(/\n(?=\{)/)
        .map(containerIn)
    : []
  // A block of prose may stand before the records, and after them.
  const inBlocks = pieces
    .map(({ data }) => data)
    .filter((data, i) => data !== undefined || (i > 0 && i < pieces.length - 1))
  const records = [lines, inBlocks].find((all) => all.length > 0 && all.every(isObject))
  const inText = records && records.length > 1 ? records : pieces.find(({ data }) => data !== undefined)?.data
  return {
    text,
    data: unwrapped(member(result, 'structuredContent')) ?? inText,
    records,
    prose: records === lines ? '' : pieces.map(({ prose }) => prose).join('\n\n'),
  }
}

const errorOpening =
  /^\W{0,4}(?:(?:\w*Error|ERROR|Exception|(?:\w+ )?(?:API|HTTP|SQL|Database) [Ee]rror)(?: [\w'"(][\w'"()./-]*){0,7}:|(?:Failed|Unable) to \w|(?:Request|Query|Search) failed[: ]|An? (?:unexpected )?error (?:has )?occurred|Traceback \(most recent)/
const errorsAsSubject = /^\W*error (details?|logs?|reports?|summary|list|events?|groups?|info|stat|rate|count|trace)/i
const looseOpening =
  /^\W*(an? )?(\w+ ){0,2}?(\w*error|exception|fail(ed|ure)|unable to|could not|invalid|missing required|is required)\b/i
const besideError =
  /^(error\w*|message|code|status\w*|success|ok|details?|hint|suggestions?|type|object|kind|reason|tool|op(eration)?|action|timestamp|request_?id|doc\w*_?url|is_?error)$/i

/**
 * The words of a result that is nothing but the report of an error, whatever its `isError` says. Where one `isExpected`,
 * any opening that speaks of a failure will do, and so will an `error` beside other members.
 */
export function errorIn(result: object, isExpected = false): string | undefined {
  const { text, data, prose } = answerOf(result)
  if (isExpected && (looseOpening.test(text) || member(data, 'error'))) return text
  if (data === undefined) return text.length < 1000 && errorOpening.test(text) ? text : undefined
  // JSON after such an opening is the error's details, as a validator or an upstream gave them.
  const opensAsError = errorOpening.test(text) && !errorsAsSubject.test(text) && !prose.trim().includes('\n')
  if (opensAsError && member(result, 'structuredContent') === undefined) return text
  if (!isObject(data)) return undefined
  const isOnlyError = Object.entries(data).every(([name, value]) => besideError.test(name) || value === null)
  return isOnlyError && Object.entries(data).some(marksError(data)) ? JSON.stringify(data) : undefined
}

/** The ways in which APIs mark the body of an error. */
const marksError =
  ({ message, success }: JsonObject) =>
  ([name, value]: [string, unknown]): boolean => {
    if (/^(error(_?(message|msg))?|is_?error)$/i.test(name)) return Boolean(value)
    if (name === 'errors') return listOf(value).length > 0 && success !== true
    if (name === 'success' || name === 'ok') return value === false
    if (/^(status|object|type|kind)$/.test(name) && value === 'error') return true
    return (
      /^(status_?(code)?|code)$/i.test(name) &&
      /^"?[45]\d\d"?$/.test(JSON.stringify(value)) &&
      typeof message === 'string'
    )
  }
