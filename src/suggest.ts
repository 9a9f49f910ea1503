import { closest, distance } from 'fastest-levenshtein'

/** " Did you mean `x`?" when a known name is near enough to be a typo of this one; otherwise nothing. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...known]
  if (names.length === 0) return ''
  const squash = (text: string) => text.toLowerCase().replace(/[-_]/g, '')
  const best = names.find((candidate) => squash(candidate) === squash(name)) ?? closest(name, names)
  return distance(squash(name), squash(best)) <= Math.max(2, name.length / 3) ? ` Did you mean \`${best}\`?` : ''
}
