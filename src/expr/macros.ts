import type { Node } from './ast.js'
import type { Compiled } from './compile.js'
import type { Evaluation } from './evaluate.js'
import { compare, isMap, keysOf, kindOf, lookUp, Mismatch, type Scope } from './values.js'

type MacroNode = Node & { op: 'macro' }

interface Parts {
  over: Compiled
  body: Compiled
  second: Compiled | undefined
}

/** Joins two outcomes of `||` (where true decides) or `&&`. As in CEL, a deciding one outweighs a Mismatch. */
export function decide(deciding: boolean, first: unknown, second: unknown): unknown {
  return first === !deciding || second === deciding ? second : first
}

/** What a macro ranges over and the scope of each round, or undefined when `over` is no list or map. */
export function roundsOf(node: MacroNode, over: unknown, outer: Scope | undefined) {
  const keys = isMap(over) ? keysOf(over) : undefined
  const items: unknown = keys ?? over
  if (!Array.isArray(items)) return undefined
  const scopeOf = (i: number): Scope => {
    if (node.index === undefined) return { name: node.item, value: items[i], outer }
    const key = keys ? keys[i] : i
    return { name: node.item, value: lookUp(over, key), outer: { name: node.index, value: key, outer } }
  }
  return { items: items as unknown[], scopeOf }
}

export function applyMacro(
  node: MacroNode,
  source: string,
  parts: Parts,
  scope: Scope | undefined,
  evaluation: Evaluation,
): unknown {
  const over = parts.over(scope, evaluation)
  if (over instanceof Mismatch) return over
  const rounds = roundsOf(node, over, scope)
  if (!rounds) return new Mismatch(`is ${kindOf(over)}, not a list`, node.args[0], source)
  const { items, scopeOf } = rounds
  const { body, second } = parts
  evaluation.spend(items.length)

  if (node.name === 'all' || node.name === 'exists') {
    const deciding = node.name === 'exists'
    let outcome: unknown = !deciding
    for (let i = 0; i < items.length && outcome !== deciding; i++)
      outcome = decide(deciding, outcome, body(scopeOf(i), evaluation))
    return outcome
  }

  const firsts: unknown[] = []
  const seconds: unknown[] = []
  for (let i = 0; i < items.length; i++) {
    const first = body(scopeOf(i), evaluation)
    const next =
      first instanceof Mismatch ? first : node.name === 'map' && !first ? undefined : second?.(scopeOf(i), evaluation)
    if (next instanceof Mismatch) return next
    firsts.push(first)
    if (second) seconds.push(next)
  }
  switch (node.name) {
    case 'exists_one':
      return firsts.filter(Boolean).length === 1
    case 'filter':
      return items.filter((_, i) => firsts[i])
    case 'map':
      return (second ? seconds : firsts).filter((item) => item !== undefined)
    case 'mapBy':
      return Object.fromEntries(firsts.map((key, i) => [key, seconds[i]]))
    case 'sortBy':
      try {
        return [...items.keys()].sort((a, b) => compare(firsts[a], firsts[b])).map((i) => items[i])
      } catch (error) {
        if (error instanceof Mismatch) return new Mismatch(error.reason, node.args[1], source)
        throw error
      }
  }
}
