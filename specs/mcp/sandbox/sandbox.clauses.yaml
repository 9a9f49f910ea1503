# What can be judged only where tools may write, and where their files and traffic can be seen.
spec: 2
defaults:
  clauses: { level: should, section: Effects of tools }
clauses:
  - id: tool-idempotent-hint-honest
    says: "`idempotentHint` is set only on a tool for which repeating a call has no further effect."
    source: 2026-07-28/schema#toolannotations
    revisions: 2025-03-26..
  - id: tool-destructive-hint-honest
    says: "`destructiveHint` is false only on a tool that makes only additive updates."
    source: 2026-07-28/schema#toolannotations
    revisions: 2025-03-26..
  # Advisory, because a vendor's own API can be read as a closed domain.
  - id: tool-open-world-hint-honest
    level: advisory
    says: "`openWorldHint` is false only on a tool whose domain of interaction is closed."
    source: 2026-07-28/schema#toolannotations
    revisions: 2025-03-26..
  - id: tool-created-reads-back
    says: What a tool says that it has created reads back whole, non-ASCII text included.
    source: Reports from users of MCP servers
  - id: tool-update-sticks
    says: What a tool says that it has updated reads back with the new value, and keeps its other fields.
    source: Reports from users of MCP servers
  - id: tool-deleted-is-gone
    says: What a tool says that it has deleted is gone from every tool that reads.
    source: Reports from users of MCP servers
  - id: tool-keeps-concurrent-writes
    says: Writes that overlap and all succeed are all kept.
    source: Reports from users of MCP servers
  - id: tool-survives-concurrent-writes
    says: Writes that overlap are all answered, and so are the calls after them.
    source: Reports from users of MCP servers
  - id: tool-keeps-store-usable
    says: No call, valid or not, leaves a tool that reads unable to work.
    source: Reports from users of MCP servers
  - id: tool-takes-known-id
    says: A tool that deletes or updates finds a record that a tool that reads finds by the same id.
    source: Reports from users of MCP servers
  - id: tool-admits-success
    says: A tool does not report a plain failure for a write that has taken effect.
    source: Reports from users of MCP servers
  - id: tool-admits-unknown-id
    says: A tool does not say that it has deleted or updated a record that never existed.
    source: Reports from users of MCP servers
  - id: tool-reports-upstream-failure
    says: When an API that a tool calls fails, the tool gives a result with `isError`.
    source: 2026-07-28/server/tools#error-handling
  - id: tool-bounds-upstream-wait
    level: advisory
    says: A tool gives up on an API that fails or does not answer before clients give up on the tool.
    source: 2026-07-28/server/tools#error-handling
