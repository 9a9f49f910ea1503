import type { BinaryOperator } from './ast.js'
import { checkLength } from './builtin.js'
import { compare, equal, isMap, kindOf, lookUp, Mismatch } from './values.js'

function arithmetic(operator: string, calculate: (a: number, b: number) => number) {
  return (a: unknown, b: unknown) => {
    if (typeof a === 'number' && typeof b === 'number') return calculate(a, b)
    throw new Mismatch(`${kindOf(a)} ${operator} ${kindOf(b)} is not defined`)
  }
}

const addNumbers = arithmetic('+', (a, b) => a + b)

function add(a: unknown, b: unknown): unknown {
  if (typeof a === 'string' && typeof b === 'string') {
    checkLength(a.length + b.length)
    return a + b
  }
  return Array.isArray(a) && Array.isArray(b) ? a.concat(b) : addNumbers(a, b)
}

function isIn(item: unknown, container: unknown): boolean {
  if (Array.isArray(container)) return container.some((candidate) => equal(candidate, item))
  if (isMap(container)) return lookUp(container, item) !== undefined
  throw new Mismatch(`${kindOf(container)} is not a list or a map`)
}

export const operators: Record<BinaryOperator, (a: unknown, b: unknown) => unknown> = {
  '==': equal,
  '!=': (a, b) => !equal(a, b),
  '<': (a, b) => compare(a, b) < 0,
  '<=': (a, b) => compare(a, b) <= 0,
  '>': (a, b) => compare(a, b) > 0,
  '>=': (a, b) => compare(a, b) >= 0,
  in: isIn,
  '+': add,
  '-': arithmetic('-', (a, b) => a - b),
  '*': arithmetic('*', (a, b) => a * b),
  '/': arithmetic('/', (a, b) => a / b),
  '%': arithmetic('%', (a, b) => a % b),
}
