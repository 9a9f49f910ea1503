/** Bad usage, config or spec. The message is complete and is printed as it is; the exit code is 2. */
export class UsageError extends Error {}

/** The target or the environment cannot be judged at all; the exit code is 3. */
export class CannotJudge extends Error {}

/** The target gave no sign of being an MCP server, as a deployment that is still starting would not. */
export class NotUp extends CannotJudge {}

/** A certificate that is not what it claims to be, or a report that earns none; the exit code is 1. */
export class Rejected extends Error {}

/** The running check cannot be exercised. Its verdict is `untested`; `needs` names what would unlock it. */
export class Unmet extends Error {
  constructor(
    message: string,
    readonly needs: string[] = [],
  ) {
    super(message)
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
