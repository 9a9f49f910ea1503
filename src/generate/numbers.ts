import type { Branch, Range } from './branches.js'

/** A whole number from min to max. Always drawing `min` gives the plainest value. */
export type Draw = (min: number, max: number) => number

export function pick<T>(draw: Draw, options: readonly T[]): T | undefined {
  return options[draw(0, Math.max(0, options.length - 1))]
}

/** Removes the binary noise of decimal arithmetic: 0.1 * 3. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toPrecision(15))
}

/** The numbers that a branch admits, as whole multiples of a step. */
export interface Grid extends Range {
  step: number
}

export function gridOf(branch: Branch, integer: boolean): Grid {
  const open = (limit: string, flag: string) => [
    ...branch.numbers(flag),
    ...(branch.all(flag).includes(true) ? branch.numbers(limit) : []),
  ]
  const [above, below] = [open('minimum', 'exclusiveMinimum'), open('maximum', 'exclusiveMaximum')]
  const low = Math.max(...branch.numbers('minimum'), ...above)
  const high = Math.min(...branch.numbers('maximum'), ...below)
  const fine = high > low ? Math.min(0.01, 10 ** Math.floor(Math.log10((high - low) / 4))) : 0.01
  const multiple = branch.numbers('multipleOf').find((step) => step > 0 && (!integer || Number.isInteger(step)))
  const step = multiple ?? (integer ? 1 : fine)
  const [first, last] = [Math.ceil(tidy(low / step)), Math.floor(tidy(high / step))]
  return {
    step,
    min: Math.max(first + (above.includes(tidy(first * step)) ? 1 : 0), Number.MIN_SAFE_INTEGER),
    max: Math.min(last - (below.includes(tidy(last * step)) ? 1 : 0), Number.MAX_SAFE_INTEGER),
  }
}

/** A number with no stated limit stays small, since it may be a count, a size or a delay. */
const modest = 20
/** Schema generators state the limits of a machine integer where the author stated none. */
export const machineLimit = 2 ** 31 - 1

export function drawNumber(branch: Branch, integer: boolean, draw: Draw): number {
  const { min, max, step } = gridOf(branch, integer)
  if (min > max) return branch.numbers('minimum')[0] ?? 0
  const clamp = (steps: number) => Math.min(max, Math.max(min, steps))
  const plain = clamp(Math.round(1 / step))
  if (draw(0, 7) === 0) return tidy(plain * step)
  const reach = Math.ceil(modest / Math.min(step, 1))
  const low = min * step <= -machineLimit ? clamp(plain - reach) : min
  const high = max * step >= machineLimit ? clamp(plain + reach) : max
  return tidy(draw(low, high) * step)
}
