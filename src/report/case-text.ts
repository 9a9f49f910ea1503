import { clip } from '../escape.js'
import { isComposite, isObject, listOf, member, parseJson } from '../json.js'
import type { Finding } from './findings.js'

const mostParts = 5
const longestPart = 120

type Part = [path: string, value: unknown]

const isPlain = (value: unknown) => !isComposite(value) || (Array.isArray(value) && !value.some(isComposite))

/** The scalars and lists of scalars within a value. What has a label or a name goes by that. */
function partsOf(value: unknown, path: string): Part[] {
  if (isPlain(value)) return [[path, value]]
  const title = path !== '' && (member(value, 'label') ?? member(value, 'name'))
  if (typeof title === 'string') return [[path, title]]
  if (Array.isArray(value)) return value.flatMap((item, i) => partsOf(item, `${path}[${i}]`))
  return Object.entries(value as object).flatMap(([key, inner]) => partsOf(inner, path ? `${path}.${key}` : key))
}

const partText = ([path, value]: Part) => `${path && `${path} = `}${clip(JSON.stringify(value), longestPart)}`

function partsText(parts: Part[]): string {
  return [...parts.slice(0, mostParts).map(partText), ...(parts.length > mostParts ? ['…'] : [])].join(', ')
}

/** Whether the message or the request has the value already, though perhaps cut short. */
function isTold(value: unknown, { what, calls }: Finding): boolean {
  const texts = [what, ...calls.map(({ sent = '' }) => sent)]
  const whole = JSON.stringify(value)
  const isInWords = typeof value === 'string' && /^\S.{2,}\S$/.test(value)
  return texts.some((text) => text.includes(isInWords ? value.slice(0, 40) : whole) || text.includes(whole))
}

/** What a shipped check's case adds to the message and the request. A large one is only the pack's bookkeeping. */
export function caseText(finding: Finding): string {
  const { input = '' } = finding
  const given = parseJson(input)
  // A scenario is named in words. JSON that was cut short is of no use.
  if (!isObject(given)) return /^\w/.test(input) ? input : ''
  const { commands, ...values } = given
  const parts = partsOf(values, '')
  const isBookkeeping = parts.length > mostParts && finding.calls.length > 0
  const news = isBookkeeping ? [] : parts.filter(([, value]) => !isTold(value, finding))
  const sequence = listOf(commands).map((command) => partsText(partsOf(command, '')))
  return [partsText(news), ...sequence].filter(Boolean).join('; then ')
}

/** The values that made a shipped check's expectation false. Beside its own message, only new words count. */
export function foundText(finding: Finding): string {
  const { expectation, isVague, calls } = finding
  const written = expectation?.values.map(({ value }) => value) ?? []
  if (isVague) return written.join(', ')
  if (calls.length > 0) return ''
  const isWords = (value: unknown) => typeof value === 'string' && !/^[[{"]/.test(value)
  const isNews = ([, value]: Part) => [value].flat().some((each) => isWords(each) && !isTold(each, finding))
  const news = [...new Set(written)].flatMap((text) => {
    // An excerpt that was cut short is no longer JSON. Only a text is still of use then.
    const parts = partsOf(parseJson(text) ?? parseJson(`${text}"`) ?? null, '')
    return parts.length > mostParts ? [] : parts.filter(isNews)
  })
  return partsText(news)
}
