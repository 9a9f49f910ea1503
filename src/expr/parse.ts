import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js'
import { suggest } from '../suggest.js'
import type { Macro, Node } from './ast.js'
import type { Catalogue } from './functions/index.js'

/** A fault in an expression, `offset` characters into its source. */
export class ExpressionError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message)
  }
}

/** For each name in scope, its members where they are known. */
export type Names = ReadonlyMap<string, readonly string[] | undefined>

export interface Vocabulary {
  functions: Catalogue
  /** The pack's definitions, and how many parameters each takes. */
  definitions: ReadonlyMap<string, number>
  /** Told of each `settings.x`, `facts.x`, `define.x` and the like that is mentioned. */
  mention(reference: string): void
}

const parser = new Environment({ unlistedVariablesAreDyn: true, enableOptionalTypes: true })

/** How many expressions may follow a macro's variable. */
const macros: Record<Macro, number[]> = {
  all: [1],
  exists: [1],
  exists_one: [1],
  map: [1, 2],
  filter: [1],
  sortBy: [1],
  mapBy: [2],
}
const supplies = ['settings', 'facts', 'states', 'links', 'identities']

export function withNames(names: Names, ...added: string[]): Names {
  return new Map([...names, ...added.map((name) => [name, undefined] as const)])
}

/** Parses CEL and resolves every name in it. */
export function parseExpression(source: string, names: Names, vocabulary: Vocabulary): Node {
  try {
    return new Resolver(vocabulary).node(parser.parse(source).ast, names)
  } catch (error) {
    if (error instanceof ParseError) throw new ExpressionError(error.summary, error.range?.start ?? 0)
    throw error
  }
}

class Resolver {
  constructor(private readonly vocabulary: Vocabulary) {}

  node(ast: ASTNode, names: Names): Node {
    const span: Node['span'] = [ast.start, ast.end]
    const inner = (child: ASTNode) => this.node(child, names)
    switch (ast.op) {
      case 'value':
        if (typeof ast.args === 'object' && ast.args) throw new ExpressionError('JSON has no such literal.', ast.start)
        return { span, op: 'literal', value: typeof ast.args === 'bigint' ? Number(ast.args) : ast.args }
      case 'id':
        return this.name(ast.args, span, names)
      case '.':
      case '.?':
        return this.get(inner(ast.args[0]), { span, op: 'literal', value: ast.args[1] }, ast, names)
      case '[]':
      case '[?]':
        return this.get(inner(ast.args[0]), inner(ast.args[1]), ast, names)
      case 'list':
        return { span, op: 'list', args: ast.args.map(inner) }
      case 'map':
        return { span, op: 'map', args: ast.args.flat().map(inner) }
      case '!_':
        return { span, op: '!', args: [inner(ast.args)] }
      case '-_': {
        const operand = inner(ast.args)
        if (operand.op !== 'literal' || typeof operand.value !== 'number')
          return { span, op: 'negate', args: [operand] }
        return { span, op: 'literal', value: -operand.value }
      }
      case '?:':
        return { span, op: '?:', args: [inner(ast.args[0]), inner(ast.args[1]), inner(ast.args[2])] }
      case 'call':
        return this.call(ast.args[0], ast.args[1], span, names)
      case 'rcall':
        return this.call(ast.args[0], [ast.args[1], ...ast.args[2]], span, names)
      default:
        return { span, op: ast.op, args: [inner(ast.args[0]), inner(ast.args[1])] }
    }
  }

  private name(name: string, span: Node['span'], names: Names): Node {
    const { definitions, mention } = this.vocabulary
    if (name === 'warehouse') mention(name)
    if (names.has(name)) return { span, op: 'name', name }
    if (definitions.has(name)) return this.call(name, [], span, names)
    throw new ExpressionError(
      `Unknown name \`${name}\`.${suggest(name, [...names.keys(), ...definitions.keys()])}`,
      span[0],
    )
  }

  private get(container: Node, key: Node, ast: ASTNode, names: Names): Node {
    const members = container.op === 'name' ? names.get(container.name) : undefined
    if (container.op === 'name' && members && key.op === 'literal') {
      const name = String(key.value)
      if (!members.includes(name)) {
        throw new ExpressionError(`\`${container.name}\` has no \`${name}\`.${suggest(name, members)}`, ast.start)
      }
      if (supplies.includes(container.name)) this.vocabulary.mention(`${container.name}.${name}`)
    }
    const chained = container.op === 'get' && container.optional
    const optional = chained || ast.op.includes('?') ? { optional: true as const } : {}
    return { span: [ast.start, ast.end], op: 'get', args: [container, key], ...optional }
  }

  private call(name: string, args: ASTNode[], span: Node['span'], names: Names): Node {
    const { definitions, functions, mention } = this.vocabulary
    const [first, variable, ...rest] = args
    if (name === 'has' && first && !variable) return { span, op: 'has', args: [this.node(first, names)] }
    if (name === 'bind' && variable?.op === 'id' && rest[0] && rest[1]) {
      const body = this.node(rest[1], withNames(names, variable.args))
      return { span, op: 'bind', name: variable.args, args: [this.node(rest[0], names), body] }
    }
    if (Object.hasOwn(macros, name)) return this.macro(name as Macro, args, span, names)

    const takes = (min: number, max: number) => {
      if (args.length >= min && args.length <= max) return args.map((arg) => this.node(arg, names))
      const count = min === max ? min : `${min} to ${max}`
      throw new ExpressionError(`\`${name}\` takes ${count} argument(s), not ${args.length}.`, span[0])
    }
    const params = definitions.get(name)
    if (params !== undefined) {
      mention(`define.${name}`)
      return { span, op: 'define', name, args: takes(params, params) }
    }
    const found = functions.get(name)
    if (!found) {
      const known = [...functions.keys(), ...definitions.keys(), ...Object.keys(macros)]
      throw new ExpressionError(`Unknown function \`${name}\`.${suggest(name, known)}`, span[0])
    }
    const { minArguments, maxArguments } = found.builtin
    return { span, op: 'call', name, module: found.module, args: takes(minArguments, maxArguments) }
  }

  private macro(name: Macro, [over, ...args]: ASTNode[], span: Node['span'], names: Names): Node {
    const indexed = args.length === 3 && (name === 'all' || name === 'exists')
    const variables = args.slice(0, indexed ? 2 : 1).flatMap((arg) => (arg.op === 'id' ? [arg.args] : []))
    const [item, index] = variables.toReversed()
    const [body, ...more] = args.slice(variables.length).map((arg) => this.node(arg, withNames(names, ...variables)))
    if (!over || item === undefined || !body || !macros[name].includes(1 + more.length)) {
      throw new ExpressionError(`\`${name}\` is written like \`list.${name}(x, ...)\`.`, span[0])
    }
    return { span, op: 'macro', name, item, index, args: [this.node(over, names), body, ...more] }
  }
}
