import { LRUCache } from 'lru-cache'
import { RE2JS } from 're2js'
import { builtin, type Functions } from '../builtin.js'

const compiled = new LRUCache<string, RE2JS>({ max: 500, memoMethod: (pattern) => RE2JS.compile(pattern) })

function findAll(text: string, pattern: string): string[] {
  const matcher = compiled.memo(pattern).matcher(text)
  const found: string[] = []
  while (matcher.find()) found.push(matcher.group(Math.min(1, matcher.groupCount())) ?? '')
  return found
}

export const functions: Functions = {
  matches: builtin(['string', 'string'], (text, pattern) => compiled.memo(pattern).test(text)),
  findAll: builtin(['string', 'string'], findAll),
  replaceAll: builtin(['string', 'string', 'string'], (text, pattern, replacement) =>
    compiled.memo(pattern).matcher(text).replaceAll(replacement),
  ),
}
