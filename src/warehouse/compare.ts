import { groupBy } from '../group-by.js'
import { canonicalJson, isObject, member, parseJson } from '../json.js'
import { formatMoment, parseMoment } from './moments.js'
import type { Cell, Column, ColumnType, QueryResult } from './types.js'

export type RowDifference =
  | { row: number; column: string; got?: unknown; want: Cell }
  | { row?: number; missing: Cell[] }
  | { row?: number; extra: unknown }

const maxDifferences = 5
const booleans: Record<string, string> = { true: 'true', t: 'true', false: 'false', f: 'false' }

/** The value that a spelling stands for, as text; undefined when it is no spelling of that type. */
const readers: Record<ColumnType, (text: string) => string | undefined> = {
  integer: exactNumber,
  decimal: exactNumber,
  float: (text) => exactNumber(text) && String(Number(text)),
  boolean: (text) => member(booleans, text.toLowerCase()) as string | undefined,
  text: () => undefined,
  // Drivers add midnight to a date and a zone to a local time. That loses nothing while the written time stays.
  date: wallTime,
  timestamp: wallTime,
  timestamptz(text) {
    const moment = parseMoment(text)
    return moment && formatMoment({ offsetMs: 0, ...moment })
  },
  other: (text) => canonicalJson(parseJson(text) ?? text),
}

/** Digits and exponent with no spare zeros, so that 1.10, 1.1 and 11e-1 agree and nothing is rounded. */
function exactNumber(text: string): string | undefined {
  const [, sign, whole = '', fraction = '', exponent = 0] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? []
  if (!whole && !fraction) return undefined
  const digits = `${whole}${fraction}`.replace(/^0+/, '')
  let end = digits.length
  while (digits[end - 1] === '0') end--
  const power = Number(exponent) - fraction.length + digits.length - end
  return end === 0 ? '0' : `${sign === '-' ? '-' : ''}${digits.slice(0, end)}e${power}`
}

function wallTime(text: string): string | undefined {
  const moment = parseMoment(text)
  return moment && formatMoment({ ...moment, offsetMs: undefined })
}

/** Equal exactly when two cells hold the same value of this type. */
function cellKey(value: unknown, type: ColumnType): string {
  if (value === undefined) return 'absent'
  if (value === null) return 'null'
  const json = canonicalJson(value)
  const read = readers[type](typeof value === 'string' ? value : json)
  return read === undefined ? json : `=${read}`
}

/** Whether a server's cell has the warehouse's value, however it is spelled. */
export function sameCell(got: unknown, want: unknown, type: ColumnType): boolean {
  return cellKey(got, type) === cellKey(want, type)
}

/** A row is a list of as many cells as there are columns, or a map from column names. */
function cellsOf(row: unknown, columns: Column[]): unknown[] | undefined {
  if (isObject(row)) return columns.map(({ name }) => member(row, name))
  return Array.isArray(row) && row.length === columns.length ? row : undefined
}

/** The first few ways in which a server's rows differ from the warehouse's, position by position. */
export function rowsDiff(rows: unknown[], truth: QueryResult): RowDifference[] {
  const found: RowDifference[] = []
  for (let row = 0; row < Math.max(rows.length, truth.rows.length) && found.length < maxDifferences; row++) {
    const wanted = truth.rows[row]
    const cells = cellsOf(rows[row], truth.columns)
    if (cells && wanted) {
      for (const [index, { name, type }] of truth.columns.entries()) {
        const [got, want = null] = [cells[index], wanted[index]]
        if (!sameCell(got, want, type)) found.push({ row, column: name, ...(got !== undefined && { got }), want })
      }
      continue
    }
    if (wanted) found.push({ row, missing: wanted })
    if (row < rows.length) found.push({ row, extra: rows[row] })
  }
  return found.slice(0, maxDifferences)
}

/** The first few rows that a server has too many or too few of, in any order. */
export function rowsBagDiff(rows: unknown[], truth: QueryResult): RowDifference[] {
  const keyOf = (cells?: unknown[]) => JSON.stringify(truth.columns.map(({ type }, i) => cellKey(cells?.[i], type)))
  const unmatched = groupBy(truth.rows, keyOf)
  const extra = rows.filter((row) => !unmatched.get(keyOf(cellsOf(row, truth.columns)))?.pop())
  const missing = [...unmatched.values()].flat()
  return [
    ...extra.slice(0, maxDifferences).map((row) => ({ extra: row })),
    ...missing.slice(0, maxDifferences).map((row) => ({ missing: row })),
  ]
}
