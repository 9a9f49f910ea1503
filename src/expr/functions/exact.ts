import { isSafeNumber, parse } from 'lossless-json'
import { builtin, type Functions } from '../builtin.js'

function exactJson(text: string): unknown {
  try {
    return parse(text, null, {
      parseNumber: (digits) => (isSafeNumber(digits) ? Number(digits) : digits),
      onDuplicateKey: ({ newValue }) => newValue,
    })
  } catch {
    return undefined
  }
}

export const functions: Functions = { exactJson: builtin(['string'], exactJson) }
