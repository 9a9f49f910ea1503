import { isComposite } from '../json.js'
import { answerOf } from './answer.js'

// Letters that a result shows as `\uXXXX`.

const escapeRun = /(?:\\u(?!00[0-7])[\da-f]{4})+/gi
/** Code, or JSON inside the JSON, may rightly hold escapes. */
const mayBeCode = /["'`{}[\]=;<>|\n]|unicode|escape|regex|utf|code ?point/i
/** More than the harness's own texts have, so that only the tool's data counts. */
const fewestLetters = 7

const unescaped = (run: string) => String(JSON.parse(`"${run.toLowerCase()}"`))
const runsOfLetters = (text: string) => (text.match(escapeRun) ?? []).filter((run) => /\p{L}/u.test(unescaped(run)))

const stringsIn = (value: unknown, depth = 0): string[] =>
  typeof value === 'string'
    ? [value]
    : isComposite(value) && depth < 8
      ? Object.values(value).flatMap((inner) => stringsIn(inner, depth + 1))
      : []

/** A plain value of its JSON that still has escapes for a word's letters after it is parsed. */
export function escapedTwiceIn(result: object): string | undefined {
  const hasWord = (text: string) => /[a-z]\\u|\\u[\da-f]{4}(\\u|[a-z])/i.test(text) && runsOfLetters(text).length > 0
  return stringsIn(answerOf(result).data)
    .find((text) => text.includes('\\u') && !mayBeCode.test(text) && !/\\(?!u[\da-f]{4})/i.test(text) && hasWord(text))
    ?.slice(0, 60)
}

/** A phrase that JSON in its text spells in escapes, where those fill so much of it that it cannot be read. */
export function escapedPhraseIn(result: object): string | undefined {
  const { text, data } = answerOf(result)
  const runs = data === undefined ? [] : runsOfLetters(text)
  const phrase = runs.map(unescaped).find((run) => new Set(run).size >= fewestLetters)
  const isData = phrase !== undefined && stringsIn(data).some((value) => value.includes(phrase))
  return isData && runs.join('').length * 4 > text.length ? phrase.slice(0, 30) : undefined
}
