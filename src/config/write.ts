import { lstatSync } from 'node:fs'
import { UsageError } from '../errors.js'
import { writeAtomically } from '../report/formats.js'

export function refuseToReplace(path: string, advice = 'Remove it, or name another file.'): void {
  if (lstatSync(path, { throwIfNoEntry: false })) throw new UsageError(`${path} already exists. ${advice}`)
}

export function writeConfig(path: string, text: string): void {
  refuseToReplace(path)
  writeAtomically(path, text)
}
