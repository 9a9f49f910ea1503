import { readFileSync } from 'node:fs'
import { messageOf, UsageError } from './errors.js'

/** A file that the user named. */
export function readInput(path: string): Buffer {
  try {
    return readFileSync(path)
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${messageOf(error)}`)
  }
}
