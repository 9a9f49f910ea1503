import { formatMoment, parseMoment } from './moments.js'
import type { Cell, ColumnType } from './types.js'

/** One spelling for an engine's text, the same on every engine. */
export function toCell(text: string | null, type: ColumnType): Cell {
  if (text === null) return null
  switch (type) {
    case 'integer':
      return Number.isSafeInteger(Number(text)) ? Number(text) : text
    case 'float':
      return Number.isFinite(Number(text)) ? Number(text) : text
    case 'boolean':
      return text.startsWith('t')
    case 'timestamp':
    case 'timestamptz': {
      const moment = parseMoment(text)
      return moment ? formatMoment(moment) : text
    }
    default:
      return text
  }
}
