import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, resolve } from 'node:path'
import { messageOf, UsageError } from './errors.js'

/** A key, JSON or a URL given in place of a path. It may be a secret, so it is not quoted back. */
const content = /^-----|^[{[]|\n|:\/\/|^[\w+=]{20}[\w+/=]{40,}$/

export function fileError(verb: 'read' | 'write', path: string, error: unknown): UsageError {
  if (content.test(path)) return new UsageError("Expected the path of a file, but got a URL or a file's content.")
  const cause = messageOf(error).replace(/^E[A-Z]+: ([^,]*),.*/s, '$1')
  return new UsageError(`Cannot ${verb} ${path}: ${cause}.`)
}

/** A file that the user named. */
export function readInput(path: string): Buffer {
  try {
    return readFileSync(path)
  } catch (error) {
    throw fileError('read', path, error)
  }
}

/** Refuses a path that `writeAtomically` would, before time is spent on what goes there. It creates nothing. */
export function checkWritable(path: string): void {
  const find = (other: string) => statSync(other, { throwIfNoEntry: false })
  try {
    const existing = find(path)
    if (existing?.isDirectory() || path.endsWith('/')) throw new Error('it names a directory')
    let holder = existing?.isFile() ? dirname(realpathSync(path)) : resolve(path)
    while (!find(holder) && holder !== dirname(holder)) holder = dirname(holder)
    if (!existing && !find(holder)?.isDirectory()) throw new Error('not a directory')
    accessSync(holder, constants.W_OK)
  } catch (error) {
    throw fileError('write', path, error)
  }
}

/** For a file that must be new. */
export function refuseToReplace(path: string, advice = 'Remove it, or name another file.'): void {
  checkWritable(path)
  if (lstatSync(path, { throwIfNoEntry: false })) throw new UsageError(`${path} already exists. ${advice}`)
}

/** A reader sees the old file or the whole new one. A device or pipe is written to, not replaced. */
export function writeAtomically(path: string, text: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false })
    if (existing && !existing.isFile()) {
      writeFileSync(path, text)
      return
    }
    const final = existing ? realpathSync(path) : path
    const draft = `${final}.${process.pid}.tmp`
    mkdirSync(dirname(final), { recursive: true })
    writeFileSync(draft, text)
    renameSync(draft, final)
  } catch (error) {
    throw fileError('write', path, error)
  }
}
