import { Unmet } from '../errors.js'
import type { Position } from '../expr/ast.js'
import type { Failure } from '../report/schema.js'

/** Evidence, already free of secrets and cut to size. */
export interface Evidence extends Pick<Failure, 'expression' | 'values' | 'input' | 'exchange' | 'causes'> {
  at: Position
}

/** The server broke the clause. */
export class Failed extends Error {
  constructor(
    message: string,
    readonly evidence: Evidence,
    /** It cost a connection or a whole deadline, and so would each repeat of it. */
    readonly costly = false,
  ) {
    super(message)
  }
}

/** A `require` was false. Inside a loop it skips one case. */
export class Skipped extends Unmet {}

/** What went wrong may be another check's doing, so this one runs again, alone. */
export class Collateral extends Error {}
