import { nativePattern } from '../schema/patterns.js'
import { type Draw, pick } from './numbers.js'

/** A pattern is a list of alternatives; each is a sequence of repeated characters or groups. */
type Alternatives = Term[][]
interface Term {
  atom: { characters: string[] } | { group: Alternatives }
  min: number
  max: number
}

const token =
  /\[\^?(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\.|\((?:\?(?:<?[=!]|P?<\w+>|[a-z]*:?))?|\{\d+(?:,\d*)?\}\??|[*+?]\??|./gsu

const plain = [...'abcxyzABCXYZ1234567890defghijklmnopqrstuvwDEFGHIJKLMNOPQRSTUVW']
const rest = [...'_- .:,/@+=#$%&*?!()[]{}<>^~|;\'"`\\\t\néßЖ中😀']

/** Letters and digits where the class has any, so that a wildcard never spells an attack. */
function charactersOf(source: string): string[] {
  if (/^\\?[^\\\w.]$|^\w$/su.test(source)) return [source.replace(/^\\/, '')]
  const single = nativePattern(`^${source}$`)
  const matching = (characters: string[]) => characters.filter((character) => single?.test(character))
  const usual = matching(plain)
  return usual.length > 0 ? usual : matching([...rest, ...source]).slice(0, 1)
}

function repetition(text: string): [number, number] | undefined {
  const counted = /^\{(\d+)(,(\d*))?\}/.exec(text)
  if (counted) return [Number(counted[1]), counted[2] ? Number(counted[3] || Infinity) : Number(counted[1])]
  if (text[0] === '*' || text[0] === '+') return [text[0] === '+' ? 1 : 0, Infinity]
  return text[0] === '?' ? [0, 1] : undefined
}

/** Lookarounds and anchors are dropped; the validator discards a string that they rule out. */
function parse(tokens: Iterator<string>, depth: number): Alternatives {
  const alternatives: Alternatives = [[]]
  for (let next = tokens.next(); !next.done && next.value !== ')' && depth < 50; next = tokens.next()) {
    const text = next.value
    const terms = alternatives.at(-1) ?? []
    const times = repetition(text)
    if (text === '|') alternatives.push([])
    else if (times) Object.assign(terms.at(-1) ?? {}, { min: times[0], max: times[1] })
    else if (text.startsWith('(')) {
      const group = parse(tokens, depth + 1)
      if (!/[=!]$/.test(text)) terms.push({ atom: { group }, min: 1, max: 1 })
    } else if (!/^([$^]|\\[bBAzZ])$/.test(text))
      terms.push({ atom: { characters: charactersOf(text) }, min: 1, max: 1 })
  }
  return alternatives
}

const parsed = new Map<string, Alternatives>()
const maxTerms = 20_000

/** A string that probably matches. Repetitions grow, from the left, until `length` code points are reached. */
export function drawMatch(pattern: string, draw: Draw, length: number): string {
  const root = parsed.get(pattern) ?? parse((pattern.match(token) ?? []).values(), 0)
  parsed.set(pattern, root)
  let termsLeft = maxTerms
  let spare = 0
  const spell = (alternatives: Alternatives, choose: Draw): string[] =>
    (pick(choose, alternatives) ?? []).flatMap(({ atom, min, max }) => {
      const written: string[] = []
      for (let round = 0; round < max && (round < min || spare > 0) && termsLeft-- > 0; round++) {
        const before = spare
        const piece = 'group' in atom ? spell(atom.group, choose) : [pick(choose, atom.characters) ?? '']
        if (round >= min) spare = piece.length > before ? before : before - piece.length
        if (round >= min && (piece.length > before || piece.length === 0)) break
        written.push(...piece)
      }
      return written
    })
  spare = length - spell(root, (min) => min).length
  return spell(root, draw).join('')
}
