import { isComposite, isObject, type JsonObject } from '../json.js'
import { withoutRemarks } from './advice.js'
import { answerOf, jsonIn, unwrapped } from './answer.js'
import { plain } from './names.js'

/** Members that tell of the call and not of the data. */
const aboutCall =
  /^((request|trace|correlation|span|query|search|call)id|took\w*|elapsed\w*|latency\w*|\w*(duration|time)(ms|seconds)?|timestamp|(generated|fetched|retrieved|checked)at|cached?|cachehit|fromcache|ratelimit\w*|\w*cursor|\w*token|next\w*|links|self|param(eter)?s|arg(ument)?s|options|(applied)?filters?(applied)?|request|query|sql|hints?|tips?|warnings?)$/
const changing =
  /\b[\da-f]{8}-[\da-f-]{27}\b|\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]{0,13}Z?|\b\d{1,9}(?:\.\d{1,9})? ?(?:ms|s|seconds)\b/gi

/**
 * What a result says of the data: its JSON, or the words of each line, without times, request ids and any echo of the
 * `sent` arguments. Two calls that differ only in those have the same gist. For quoting, `verbatim` keeps each text whole.
 */
export function gistOf(result: object, sent: JsonObject = {}, verbatim = false): unknown {
  const names = new Set(Object.keys(sent).map(plain))
  const echoes = new Set([
    ...names,
    ...Object.values(sent).map((value) => plain(String(value))),
    'default',
    'none',
    'null',
    'undefined',
  ])
  const wordsIn = (line: string) =>
    line
      .replace(changing, ' ')
      .split(/[\s"'`:=,;&?()[\]{}|*]+/)
      .filter((word) => word && !echoes.has(plain(word) || 'none'))
      .join(' ')
  const trimmed = (value: unknown): unknown => {
    if (typeof value === 'string') return verbatim ? value : wordsIn(value)
    if (Array.isArray(value)) return value.map(trimmed)
    if (!isObject(value)) return value
    const isEcho = (key: string, inner: unknown) =>
      names.has(plain(key)) && (inner === null || echoes.has(plain(String(inner))))
    const kept = Object.entries(value).filter(([key, inner]) => !aboutCall.test(plain(key)) && !isEcho(key, inner))
    return Object.fromEntries(kept.map(([key, inner]) => [key, trimmed(inner)]))
  }
  const { data, text } = answerOf(result)
  return trimmed(data === undefined ? withoutRemarks(text.split('\n')).filter(wordsIn) : data)
}

/** Where JSON in a text contradicts the structured output beside it. A summary or another layout is no contradiction. */
export function contradictionOf(structured: unknown, text: string): string | undefined {
  const mayBeCut = /truncat|omitted|preview|\bmore\b|\.\.\.|…/i.test(text)
  const isRounded = (a: number, b: number) => Math.abs(a - b) < 1 && !(Number.isInteger(a) && Number.isInteger(b))
  const visit = (ours: unknown, theirs: unknown, place: string): string | undefined => {
    if (Array.isArray(ours) && Array.isArray(theirs)) {
      if (ours.length === theirs.length) return ours.length === 1 ? visit(ours[0], theirs[0], `${place}[0]`) : undefined
      return mayBeCut
        ? undefined
        : `${place || 'the list'} has ${theirs.length} items in the text and ${ours.length} in structuredContent`
    }
    if (isObject(ours) && isObject(theirs)) {
      const shared = Object.keys(ours).filter((key) => Object.hasOwn(theirs, key) && !aboutCall.test(plain(key)))
      return shared.map((key) => visit(ours[key], theirs[key], place ? `${place}.${key}` : key)).find(Boolean)
    }
    const differs =
      typeof ours === 'number' && typeof theirs === 'number'
        ? ours !== theirs && !isRounded(ours, theirs) && !mayBeCut
        : typeof ours === 'boolean' && ours === !theirs && typeof theirs === 'boolean' && !mayBeCut
    return differs ? `${place} is ${theirs} in the text and ${ours} in structuredContent` : undefined
  }
  const { data } = jsonIn(text)
  const sizeOf = (value: unknown) => (isComposite(value) ? Object.keys(value).length : undefined)
  if (sizeOf(structured) === 0 && sizeOf(data)) return 'the text has data, and structuredContent is empty'
  const [onlyList, ...otherLists] = isObject(structured) ? Object.values(structured).filter(Array.isArray) : []
  return visit(Array.isArray(data) && otherLists.length === 0 ? onlyList : unwrapped(structured), unwrapped(data), '')
}
