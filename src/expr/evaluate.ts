import { limits } from '../limits.js'
import type { Definition, Expression, Node, Template } from './ast.js'
import type { Context } from './builtin.js'
import { findFunction } from './functions/index.js'
import { operators } from './operators.js'
import { bindingOf, compare, isMap, keysOf, kindOf, lookUp, Mismatch, type Scope, Supply } from './values.js'

export interface Environment extends Context {
  globals: Record<string, unknown>
}

type NodeOf<Op> = Node & { op: Op }
type Names = Scope | undefined

interface Blame {
  mismatch: Mismatch
  node: Node
  source: string
}

/** The text of a node, with the parentheses that the parser's spans leave out put back. */
export function sourceOf(node: Node, source: string): string {
  const text = source.slice(...node.span).replace(/\s+/g, ' ')
  let depth = 0
  let lowest = 0
  for (const character of text.replace(/'[^']*'|"[^"]*"/g, '')) {
    depth += character === '(' ? 1 : character === ')' ? -1 : 0
    lowest = Math.min(lowest, depth)
  }
  return '('.repeat(-lowest) + text + ')'.repeat(depth - lowest)
}

/** One evaluation and its step budget. It walks JSON in place, so that a large reply is never converted or copied. */
export class Evaluation {
  #steps = 0
  #spendings = 0
  #deadline: number | undefined
  /** The node that raised the latest Mismatch, kept cheaply since most mismatches are never shown. */
  #blamed: Blame | undefined

  constructor(readonly environment: Environment) {}

  value(node: Node, scope: Names, source: string): unknown {
    if (node.op === 'literal') return node.value
    this.#spend(1)
    const value = (inner: Node) => this.value(inner, scope, source)
    switch (node.op) {
      case 'name': {
        const binding = bindingOf(scope, node.name)
        // A name whose value could not be had fails where it is read, not where it was bound.
        if (binding?.value instanceof Mismatch) throw this.#blame(binding.value, node, source)
        return binding ? binding.value : this.environment.globals[node.name]
      }
      case 'get':
        return this.#get(node, scope, source)
      case 'has':
        return this.#optional(node.args[0], scope, source) !== undefined
      case 'list':
        return node.args.map(value).filter((item) => item !== undefined)
      case 'map': {
        const flat = node.args.map(value)
        const pairs = flat.flatMap((key, i) => (i % 2 === 0 && flat[i + 1] !== undefined ? [[key, flat[i + 1]]] : []))
        return Object.fromEntries(pairs)
      }
      case '!':
        return !this.truth(node.args[0], scope, source)
      case 'negate':
        return this.#blaming(node, source, operators['-'], 0, value(node.args[0]))
      case '&&':
      case '||':
        return this.#decide(node.op === '||', 2, (i) => this.truth(node.args[i as 0 | 1], scope, source))
      case '?:':
        return value(node.args[this.truth(node.args[0], scope, source) ? 1 : 2])
      case 'bind':
        return this.value(node.args[1], { name: node.name, value: value(node.args[0]), outer: scope }, source)
      case 'define': {
        const { body, inner } = this.enter(node, scope, source)
        return this.value(body.node, inner, body.source)
      }
      case 'call': {
        const builtin = findFunction(node.name, node.module)
        if (!builtin) throw new Error(`no function is named ${node.name}`)
        return this.#blaming(node, source, builtin.call, this.environment, node.args.map(value))
      }
      case 'macro':
        return this.#macro(node, scope, source)
      default:
        return this.#blaming(node, source, operators[node.op], value(node.args[0]), value(node.args[1]))
    }
  }

  truth(node: Node, scope: Names, source: string): boolean {
    const value = this.value(node, scope, source)
    if (typeof value === 'boolean') return value
    throw this.#blame(new Mismatch(`is ${kindOf(value)}, not true or false`), node, source)
  }

  /** A definition's body, and the scope that holds its arguments. */
  enter(node: NodeOf<'define'>, scope: Names, source: string): { body: Expression; inner: Names } {
    const { params, body } = this.environment.pack.define[node.name] as Definition
    let inner: Names
    for (const [i, arg] of node.args.entries()) {
      inner = { name: params[i] as string, value: this.value(arg, scope, source), outer: inner }
    }
    return { body, inner }
  }

  /** What a macro ranges over, and the scope of each round. */
  rounds(node: NodeOf<'macro'>, scope: Names, source: string): { items: unknown[]; scopeOf(i: number): Scope } {
    const over = this.value(node.args[0], scope, source)
    const keys = isMap(over) ? keysOf(over) : undefined
    const items = keys ?? over
    if (!Array.isArray(items)) throw this.#blame(new Mismatch(`is ${kindOf(over)}, not a list`), node.args[0], source)
    const scopeOf = (i: number): Scope => {
      if (node.index === undefined) return { name: node.item, value: items[i], outer: scope }
      const key = keys ? keys[i] : i
      return { name: node.item, value: lookUp(over, key), outer: { name: node.index, value: key, outer: scope } }
    }
    return { items, scopeOf }
  }

  /** Names the sub-expression behind a mismatch that this evaluation raised. */
  locate(mismatch: Mismatch): Mismatch {
    if (this.#blamed?.mismatch === mismatch) mismatch.where ??= sourceOf(this.#blamed.node, this.#blamed.source)
    return mismatch
  }

  #spend(steps: number): void {
    this.#steps += steps
    if (this.#steps > limits.expressionSteps)
      throw new Error(`an expression was stopped after ${limits.expressionSteps} steps`)
    // Steps do not count what a function reads, so the clock is looked at too, now and then.
    if (++this.#spendings % 64 !== 0) return
    this.#deadline ??= performance.now() + limits.expressionMs
    if (performance.now() > this.#deadline) throw new Error(`an expression was stopped after ${limits.expressionMs} ms`)
  }

  #blame(mismatch: Mismatch, node: Node, source: string): Mismatch {
    this.#blamed = { mismatch, node, source }
    return mismatch
  }

  /** Applies a function or operator, and charges for the size of what it built. */
  #blaming<A, B>(node: Node, source: string, apply: (a: A, b: B) => unknown, a: A, b: B): unknown {
    try {
      const result = apply(a, b)
      if (Array.isArray(result)) this.#spend(result.length)
      else if (typeof result === 'string') this.#spend(result.length >> 4)
      return result
    } catch (error) {
      throw error instanceof Mismatch ? this.#blame(error, node, source) : error
    }
  }

  #get(node: NodeOf<'get'>, scope: Names, source: string): unknown {
    const container = this.value(node.args[0], scope, source)
    const key = this.value(node.args[1], scope, source)
    const found = lookUp(container, key)
    if (found !== undefined || node.optional || (container === undefined && node.args[0].op !== 'name')) return found
    if (container instanceof Supply) throw container.whyMissing(String(key))
    throw this.#blame(new Mismatch('is missing'), node, source)
  }

  /** Follows a path in which any part may be missing. */
  #optional(node: Node, scope: Names, source: string): unknown {
    if (node.op === 'get')
      return lookUp(this.#optional(node.args[0], scope, source), this.value(node.args[1], scope, source))
    try {
      return this.value(node, scope, source)
    } catch (error) {
      if (error instanceof Mismatch) return undefined
      throw error
    }
  }

  /** As in CEL, one deciding operand outweighs a mismatch in any other. */
  #decide(deciding: boolean, count: number, operand: (i: number) => boolean): boolean {
    let first: Blame | undefined
    for (let i = 0; i < count; i++) {
      try {
        if (operand(i) === deciding) return deciding
      } catch (error) {
        if (!(error instanceof Mismatch)) throw error
        first ??= this.#blamed
      }
    }
    if (first) throw this.#blame(first.mismatch, first.node, first.source)
    return !deciding
  }

  #macro(node: NodeOf<'macro'>, scope: Names, source: string): unknown {
    const { items, scopeOf } = this.rounds(node, scope, source)
    const [, body, second] = node.args
    this.#spend(items.length)
    const holds = (i: number) => this.truth(body, scopeOf(i), source)
    const give = (part: Node, i: number) => this.value(part, scopeOf(i), source)
    switch (node.name) {
      case 'all':
      case 'exists':
        return this.#decide(node.name === 'exists', items.length, holds)
      case 'exists_one':
        return items.filter((_, i) => holds(i)).length === 1
      case 'filter':
        return items.filter((_, i) => holds(i))
      case 'map':
        return items
          .map((_, i) => (second ? (holds(i) ? give(second, i) : undefined) : give(body, i)))
          .filter((item) => item !== undefined)
      case 'mapBy':
        return Object.fromEntries(items.map((_, i) => [give(body, i), give(second as Node, i)]))
      case 'sortBy': {
        const keyed = items.map((item, i) => ({ item, key: give(body, i) }))
        const order = (a: { key: unknown }, b: { key: unknown }) =>
          this.#blaming(body, source, compare, a.key, b.key) as number
        return keyed.sort(order).map(({ item }) => item)
      }
    }
  }
}

/** Throws a located Mismatch when the data lacks the shape that the expression assumes. */
export function evaluate({ node, source }: Expression, scope: Names, environment: Environment): unknown {
  const evaluation = new Evaluation(environment)
  try {
    return evaluation.value(node, scope, source)
  } catch (error) {
    throw error instanceof Mismatch ? evaluation.locate(error) : error
  }
}

export function holds({ node, source }: Expression, scope: Names, environment: Environment): boolean {
  try {
    return new Evaluation(environment).truth(node, scope, source)
  } catch (error) {
    if (error instanceof Mismatch) return false
    throw error
  }
}

export function fill(template: Template, scope: Names, environment: Environment): unknown {
  if ('value' in template) return template.value
  if ('expression' in template) return evaluate(template.expression, scope, environment)
  if ('list' in template) {
    return template.list.map((item) => fill(item, scope, environment)).filter((item) => item !== undefined)
  }
  const members = template.map.map(([key, inner]) => [key, fill(inner, scope, environment)])
  return Object.fromEntries(members.filter(([, value]) => value !== undefined))
}
