import { canonicalJson, member } from '../json.js'
import type { Branch } from './branches.js'
import { type Draw, pick } from './numbers.js'
import { drawMatch } from './regex.js'

const host = 'assay.invalid'
const url = `https://${host}/a`

/** Hosts are under `.invalid`, and addresses in the ranges reserved for documentation. */
const formatSamples: Record<string, string[]> = {
  'date-time': ['2024-01-15T10:30:00Z', '2024-02-29T23:59:59.999Z', '1999-12-31T00:00:00Z'],
  date: ['2024-01-15', '2024-02-29', '1999-12-31'],
  time: ['10:30:00Z', '23:59:59Z', '10:30:00'],
  duration: ['PT1S', 'P1D'],
  email: [`a@${host}`, `first.last+tag@${host}`],
  'idn-email': [`a@${host}`],
  hostname: [host],
  'idn-hostname': [host],
  ipv4: ['192.0.2.1'],
  ipv6: ['2001:db8::1'],
  uri: [url, `${url}?b=c#d`],
  url: [url],
  iri: [url],
  'uri-reference': [url],
  'iri-reference': [url],
  'uri-template': [`${url}/{b}`],
  uuid: ['00000000-0000-4000-8000-000000000001', 'a1b2c3d4-e5f6-4a7b-8c9d-0e1f2a3b4c5d'],
  'json-pointer': ['/a'],
  'relative-json-pointer': ['0/a'],
  regex: ['a'],
  byte: ['YQ=='],
  base64: ['YQ=='],
}

export const samples = new Set(Object.values(formatSamples).flat())

/** A member with one of these names may be contacted, even where the schema states no format. */
const formatsByName: [RegExp, string][] = [
  [/(url|uri|link|href|endpoint|website|webhook)s?$/i, 'uri'],
  [/e_?mails?$/i, 'email'],
  [/(host|host_?name|domain|server|address|^ip)s?$/i, 'hostname'],
]

export const takesAddress = (name: string) => formatsByName.some(([names]) => names.test(name))

/** The only strings to use where a format is stated, or implied by the member's name. */
export function samplesFor(branch: Branch, name: string): string[] | undefined {
  const stated = [...branch.strings('format'), ...branch.strings('contentEncoding')]
  const implied = formatsByName.filter(([names]) => names.test(name)).map(([, format]) => format)
  return [...stated, ...implied].map((format) => member(formatSamples, format)).find(Array.isArray)
}

/** Whether a string that we made up could name a real machine. */
export function namesRealHost(text: string): boolean {
  if (samples.has(text)) return false
  const authority = /(?::\/\/|@)([^/?#]*)/.exec(text)?.[1]
  const dottedName = /^(?:[\w-]+\.)+[a-z]{2,}$|^\d+(?:\.\d+){3}/i.exec(text)?.[0]
  const named = authority ?? dottedName
  return named !== undefined && !named.endsWith('.invalid')
}

const hostInText = /:\/\/|\w@\w|\.(com|org|net|io|dev|ai|local|internal)\b|\blocalhost\b|\d(\.\d{1,3}){3}/i

/** A schema's own default or example is the best guess at what works, unless it could send the server to a host. */
export function leadsElsewhere(suggestion: unknown, name: string): boolean {
  const isAddress = typeof suggestion === 'string' && takesAddress(name)
  const text = canonicalJson(suggestion)
  return isAddress || text.length > maxGeneratedLength || hostInText.test(text)
}

export const maxGeneratedLength = 10_000
const alphabets = [[...'abcdefghij'], [...'abcXYZ019'], [...'aZ7 _-'], [...'aéßЖ中😀']]

export function textOfLength(branch: Branch, length: number, draw: Draw): string {
  const pattern = pick(draw, branch.strings('pattern'))
  if (pattern !== undefined) return drawMatch(pattern, draw, length)
  const alphabet = pick(draw, alphabets) ?? []
  // A leading letter keeps the text from being read as a command-line option or a numeric address.
  return Array.from({ length }, (_, index) =>
    index === 0 ? pick(draw, alphabets[0] ?? []) : pick(draw, alphabet),
  ).join('')
}

/** Candidates, best first; the caller keeps the first that is valid. */
export function* drawStrings(branch: Branch, name: string, draw: Draw): Generator<string> {
  const { min, max } = branch.size('Length')
  if (min > maxGeneratedLength) return
  const fixed = samplesFor(branch, name)
  if (fixed) yield* [pick(draw, fixed) ?? '', ...fixed]
  const shortest = Math.min(max, Math.max(min, 1))
  const longest = Math.min(max, shortest + (draw(0, 3) === 3 ? 300 : 12))
  const text = textOfLength(branch, draw(0, 15) === 7 ? min : draw(shortest, longest), draw)
  if (!namesRealHost(text)) yield text
  if (branch.all('pattern').length > 0) yield* samples
}
