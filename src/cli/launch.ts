import { CannotJudge, Rejected, UsageError } from '../errors.js'
import { printable } from '../report/escape.js'

function exitCodeOfError(error: unknown): number {
  const expected = error instanceof UsageError || error instanceof CannotJudge || error instanceof Rejected
  process.stderr.write(
    `${printable(expected ? error.message : `Internal error: ${error instanceof Error ? error.stack : error}`)}\n`,
  )
  return error instanceof UsageError ? 2 : error instanceof Rejected ? 1 : 3
}

/** Runs a command, and turns whatever it throws into a message and an exit code. */
export function launch(command: () => Promise<unknown>): void {
  // A reader such as `head` may close the pipe early; that changes no verdict.
  process.stdout.on('error', () => {})
  process.on('uncaughtException', (error) => process.exit(exitCodeOfError(error)))
  command().catch((error) => {
    process.exitCode = exitCodeOfError(error)
  })
}
