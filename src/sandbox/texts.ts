import { answerOf } from '../behaviour/answer.js'
import { listingOf } from '../behaviour/listing.js'
import { isComplete, itemsOf, type Source } from '../behaviour/lookups.js'
import { parametersOf } from '../behaviour/parameters.js'
import { isObject, type JsonObject } from '../json.js'
import { objectsIn } from './fields.js'
import { effectOf } from './kinds.js'
import { keyWords, lastWordOf } from './marks.js'
import { namingOf } from './subjects.js'

// A text that is there already, for a tool that edits texts but has none beside it that writes one.

export interface Text {
  /** The arguments that name it. */
  arguments: JsonObject
  readers: { name: string; arguments: JsonObject; direct: boolean }[]
}

const mostTexts = 3

function namesIn(source: Source, editor: JsonObject, key: string): JsonObject[] {
  const bare = listingOf(source.result)?.items.filter((item) => typeof item === 'string') ?? []
  const named = itemsOf(source).flatMap((item): JsonObject[] => {
    const name = item.path ?? item.name ?? item.id
    const naming = namingOf(source, item, editor)?.arguments
    return naming ? [naming] : name === undefined ? [] : [{ [key]: name }]
  })
  return [...named, ...bare.map((name) => ({ [key]: name }))].slice(0, mostTexts)
}

/** What the sources list that may be a text for the editor, with those of the `tools` that take the same key. */
export function textsFor(editor: JsonObject, sources: Source[], tools: JsonObject[]): Text[] {
  const isKey = (word: string) => keyWords.test(word) || /^(doc|document|page|note|title)$/.test(word)
  const key = parametersOf(editor).find(({ required, path }) => required && isKey(lastWordOf(path.join())))?.path[0]
  if (key === undefined) return []
  const readers = tools.filter((tool) => effectOf(tool) === 'reads' && !isComplete(tool, {}))
  return sources
    .flatMap((source) => namesIn(source, editor, key))
    .map((naming) => ({
      arguments: naming,
      readers: readers
        .filter((tool) => isComplete(tool, naming))
        .map(({ name }) => ({ name: String(name), arguments: naming, direct: true })),
    }))
    .filter((text) => text.readers.length > 0)
    .slice(0, 2 * mostTexts)
}

/** The words of a result's text that occur just once, even as part of another. The last come first, headings last. */
export function loneWordsIn(result: object): string[] {
  const { data, text } = answerOf(result)
  const strings = objectsIn(data).flatMap((object) => Object.values(object).filter((each) => typeof each === 'string'))
  const prose = isObject(data) ? (strings.toSorted((a, b) => b.length - a.length)[0] ?? '') : text
  const words = prose.slice(0, 4000).match(/\b[a-z][a-z\d]{3,}\b(?!:)/gi) ?? []
  return words.filter((word) => prose.toLowerCase().split(word.toLowerCase()).length === 2).reverse()
}
