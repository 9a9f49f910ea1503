/** Every bound on what a server can make the harness read, keep or wait for. docs/reference/limits.md states them. */
export const limits = {
  timeoutMs: 15_000,
  startupMs: 60_000,
  warehouseQueryMs: 60_000,
  /** A generated call that runs longer than this is cancelled. */
  generatedCallMs: 3_000,
  /** How long a stream may stay open after its response before the harness drops it. */
  lingerMs: 1_000,
  messageBytes: 32 << 20,
  exchangeBytes: 64 << 20,
  depth: 256,
  keptPerExchange: 10_000,
  keptPerConnection: 1_000,
  keptBytesPerConnection: 4 << 20,
  unsolicitedMessages: 30_000,
  stderrBytes: 4_096,
  listPages: 1_000,
  listBytes: 32 << 20,
  silentDeadlines: 3,
  reconnects: 20,
  throttledRetries: 3,
  retryAfterMs: 60_000,
  expressionSteps: 20_000_000,
  expressionMs: 10_000,
  /** Messages and exchanges kept for the invariants until the server's revisions are known. */
  heldSightings: 20_000,
  rememberedKeys: 10_000,
  /** A client's tool calls that checks can look back on. Under `client`, one scenario may take no more. */
  keptCalls: 200,
  scenarioMs: 60_000,
} as const
