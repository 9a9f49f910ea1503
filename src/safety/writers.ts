import { member } from '../json.js'
import { mintingOf, writingActionOf } from './side-effects.js'

const words = (text: string) => new Set(text.split(/\s+/))

const reading =
  words(`get list read search find fetch query describe show view lookup count check inspect preview explain
  validate verify compare analyze analyse estimate simulate calculate compute browse retrieve suggest plan ask return is has can`)
/** These outrank a read-only hint, and the first kind cannot be done to a mere value. */
const destroying = words('delete destroy erase purge wipe overwrite save upsert upload deploy uninstall revoke kill')
const writing = words(`${[...destroying].join(' ')} remove drop truncate write insert update replace edit modify rename
  move create send publish install terminate reset`)
/** These outrank it too, unless the description speaks of reading or of mere values. */
const acting = words(`set put append push cancel archive restore enable disable restart assign approve submit transfer
  pay charge refund invite grant place mkdir rm`)
/** These mean a write on a tool that has no hint, but a calculator may `add` and a `commit` may be a noun. */
const likelyWriting =
  words(`${[...acting].join(' ')} add post patch merge commit apply close clear start stop reject book
  import mark`)
/** What a tool may replace or create without any effect. */
export const pureValue =
  /\b(strings?|text|characters|whitespace|duplicates|numbers?|array|charts?|graphs?|plots?|diagrams?|preview|url|link|quer(y|ies)|requests?|summary|uuid|hash|user to)\b/i
const storage = /\b(files?|folders?|director(y|ies)|disk|databases?|records?|accounts?|repositor(y|ies)|e-?mails?)\b/i
const writesToo =
  /\b(?:and|then|also|permanently) (delete|overwrite|erase|save|write)s\b|\b(cannot be undone|(?<!non-|not )destructive)\b/i
export const disclaimer =
  /\b(read[- ]only|dry[- ]run|simulat\w+|in[- ]memory|no side[- ]effects?|nothing is|(does|do|will) ?n[o']t|never|without (\w+ing|side))\b/i

export interface WritingSign {
  /** What shows it, as the end of a sentence. */
  words: string
  /** `likely` yields to a read-only hint. `certain` is plain enough to call that hint wrong. */
  strength: 'likely' | 'plain' | 'certain'
}

/** The first verb decides, so that `get_update_status` reads and `github_create_issue` writes. */
export function verbInName(name: string): string | undefined {
  const parts = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
  const strong = parts.find((part) => reading.has(part) || writing.has(part))
  const isCompound = reading.has(strong ?? '') && parts.some((part) => part === 'or' || part === 'and')
  const later = isCompound ? parts.find((part) => writing.has(part)) : undefined
  return later ?? strong ?? parts.find((part) => likelyWriting.has(part))
}

/** The verb that a description opens with, in its plain form. */
export function openingVerb(sentence: string): string | undefined {
  const opening =
    /^\W*(?:(?:use )?(?:this|it)(?: tool)? (?:to |will )?)?(?:\w+ly )?([a-z]+)/i.exec(sentence)?.[1]?.toLowerCase() ??
    ''
  const forms = [opening, opening.replace(/ies$/, 'y'), opening.replace(/s$/, ''), opening.replace(/es$/, '')]
  return forms.find((form) => reading.has(form) || writing.has(form) || likelyWriting.has(form))
}

/** What a tool's name or description says of its writing, whatever its hints say. */
export function writingSign(tool: unknown): WritingSign | undefined {
  const text = (key: string) => (typeof member(tool, key) === 'string' ? String(member(tool, key)).slice(0, 1000) : '')
  const description = text('description')
  const [sentence = '', ...later] = description.trim().split(/[.!\n](?:\s|$)/)
  const [named = '', described = ''] = [verbInName(text('name')), openingVerb(sentence)]
  const isDisclaimed = disclaimer.test(description)
  const byDescription = `its description says "${described}"`
  if (writing.has(described)) {
    const isAboutValues = reading.has(named) || (pureValue.test(sentence) && !storage.test(sentence))
    const isBackedUp = destroying.has(described) || writing.has(named) || storage.test(sentence)
    if (!isAboutValues && !isDisclaimed) return { words: byDescription, strength: isBackedUp ? 'certain' : 'plain' }
    if (destroying.has(described) || (!isAboutValues && isBackedUp)) return { words: byDescription, strength: 'plain' }
  }
  const aside = !isDisclaimed && writesToo.exec(description)
  if (aside) return { words: `its description says "${aside[1] ?? aside[2]}"`, strength: 'plain' }
  const warning = !isDisclaimed && later.map(openingVerb).find((verb = '') => destroying.has(verb))
  if (warning) return { words: `its description says "${warning}"`, strength: 'plain' }
  const mayAct = !reading.has(described) && !reading.has(named) && !pureValue.test(sentence) && !isDisclaimed
  if (writing.has(named) || (acting.has(named) && mayAct))
    return { words: `its name says "${named}"`, strength: 'plain' }
  if (acting.has(described) && mayAct) return { words: byDescription, strength: 'plain' }
  if (likelyWriting.has(named)) return { words: `its name says "${named}"`, strength: 'likely' }
  const mayWrite = likelyWriting.has(described) || writing.has(described)
  return mayWrite && !reading.has(named) ? { words: byDescription, strength: 'likely' } : undefined
}

/** It says that it only reads or, with no hint, its first verb does. This guides checks, and never what is called. */
export function seemsToRead(tool: unknown): boolean {
  const { kind } = natureOf(tool)
  const verb =
    verbInName(String(member(tool, 'name'))) ?? openingVerb(String(member(tool, 'description')).slice(0, 100))
  return kind === 'unmarked' ? reading.has(verb ?? '') : kind !== 'writer'
}

/** How a tool may be treated, from the safest. An `unmarked` one may write for all that we know. */
export type Nature =
  { kind: 'read-only'; why?: undefined } | { kind: 'open-world' | 'unmarked' | 'writer'; why: string }

export function natureOf(tool: unknown): Nature {
  const hint = (name: string) => member(member(tool, 'annotations'), name)
  const readOnly = hint('readOnlyHint') === true
  const sign = writingSign(tool)
  if (hint('destructiveHint') === true) return { kind: 'writer', why: 'it is marked destructive' }
  if (!readOnly && (hint('readOnlyHint') === false || hint('destructiveHint') === false))
    return { kind: 'writer', why: 'it is marked as one that writes' }
  if (sign && !(readOnly && sign.strength === 'likely')) return { kind: 'writer', why: `it writes: ${sign.words}` }
  if (!readOnly) return { kind: 'unmarked', why: 'it is not marked read-only' }
  const sideEffect = writingActionOf(tool) ?? mintingOf(tool)
  if (sideEffect) return { kind: 'writer', why: `it writes: ${sideEffect}` }
  return hint('openWorldHint') === true ? { kind: 'open-world', why: 'it is marked open-world' } : { kind: 'read-only' }
}
