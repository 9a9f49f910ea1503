import { createContext, Script } from 'node:vm'
import { RE2JS } from 're2js'
import { Unmet } from '../errors.js'
import { limits } from '../limits.js'

type Matcher = (text: string) => boolean

let overrunsLeft = 3

const matchers = new Map<string, Matcher>()
const nativeTest = new Script('pattern.test(text)')
let sandbox: { pattern?: RegExp; text?: string } | undefined

/** The pattern as JavaScript reads it, or undefined. Escapes such as `\_` are legal only without the `u` flag. */
export function nativePattern(source: string): RegExp | undefined {
  for (const flags of ['u', '']) {
    try {
      return new RegExp(source, flags)
    } catch {}
  }
  return undefined
}

function unsupported(source: string): Unmet {
  return new Unmet(`The pattern ${JSON.stringify(source.slice(0, 80))} cannot be evaluated safely.`)
}

/** Lookaheads, as in zod's e-mail pattern, need a backtracking engine, so it runs against a deadline. */
function backtracking(pattern: RegExp): Matcher {
  let overran = false
  return (text) => {
    if (overran || overrunsLeft <= 0) throw unsupported(pattern.source)
    sandbox ??= createContext()
    try {
      return nativeTest.runInContext(Object.assign(sandbox, { pattern, text }), { timeout: limits.backtrackingMs })
    } catch {
      overran = true
      overrunsLeft -= 1
      throw unsupported(pattern.source)
    }
  }
}

function compile(source: string): Matcher {
  if (source.length > limits.patternLength) throw unsupported(source)
  const native = nativePattern(source)
  try {
    const linear = RE2JS.compile(RE2JS.translateRegExp(native ?? source))
    return (text) => linear.test(text)
  } catch {
    // Without the `u` flag, JavaScript would misread the syntax of other engines as plain letters.
    if (!native?.unicode) throw unsupported(source)
    return backtracking(native)
  }
}

export function matchesPattern(source: string, text: string): boolean {
  const matcher = matchers.get(source) ?? compile(source)
  matchers.set(source, matcher)
  return matcher(text)
}
