spec: 1
clauses:
  - id: completions-capability-declared
    level: must
    section: Completion and logging
    says: A server with completions declares `completions`.
    source: 2026-07-28/server/utilities/completion#capabilities
    revisions: 2025-03-26..
  - id: completion-result-shape
    level: must
    section: Completion and logging
    says: "`completion.values` holds at most 100 strings."
    source: 2026-07-28/server/utilities/completion#completion-results
  - id: completion-unsupported-error
    level: should
    section: Completion and logging
    says: Without the capability, `completion/complete` gets -32601.
    source: 2026-07-28/server/utilities/completion#error-handling
    revisions: 2025-03-26..
  - id: completion-bad-params-error
    level: should
    section: Completion and logging
    says: An unknown prompt or missing argument gets -32602.
    source: 2026-07-28/server/utilities/completion#error-handling
    revisions: 2025-03-26..
  - id: completion-quality
    level: should
    section: Completion and logging
    says: Suggestions are ranked, and fuzzy-matched where that fits.
    source: 2026-07-28/server/utilities/completion#implementation-considerations
    reason: unobservable
  - id: completion-safeguards
    level: must
    section: Completion and logging
    says: Input is validated, calls are rate-limited, and suggestions leak nothing.
    source: 2026-07-28/server/utilities/completion#security
    reason: unobservable
  - id: logging-capability-declared
    level: must
    section: Completion and logging
    says: A server that sends `notifications/message` declares `logging`.
    source: 2026-07-28/server/utilities/logging#capabilities
  - id: log-message-shape
    level: must
    section: Completion and logging
    says: A log message has `data` and one of the eight RFC 5424 levels.
    source: 2026-07-28/server/utilities/logging#log-levels
  - id: log-invalid-level-error
    level: should
    section: Completion and logging
    says: "An unknown level (in `logging/setLevel`; 2026-07-28: in `_meta`) gets -32602."
    source: 2026-07-28/server/utilities/logging#error-handling
  - id: log-only-when-requested
    level: must
    section: Completion and logging
    says: No log message for a request lacking `io.modelcontextprotocol/logLevel`.
    source: 2026-07-28/server/utilities/logging#per-request-log-level
    revisions: modern
  - id: log-on-own-stream
    level: must
    section: Completion and logging
    says: Log messages appear on no stream but their request's.
    source: 2026-07-28/server/utilities/logging#per-request-log-level
    revisions: modern
  - id: log-no-secrets
    level: must
    section: Completion and logging
    says: Logs hold no credentials, personal data or internals useful to an attacker.
    source: 2026-07-28/server/utilities/logging#security
  - id: log-practice
    level: should
    section: Completion and logging
    says: Logs are rate-limited, contextual, consistently named, scrubbed and access-controlled.
    source: 2026-07-28/server/utilities/logging#implementation-considerations
    reason: unobservable
  - id: progress-token-known
    level: must
    section: Progress and cancellation
    says: Progress cites only the token of a running request.
    source: 2026-07-28/basic/patterns/progress#behavior-requirements
  - id: progress-increases
    level: must
    section: Progress and cancellation
    says: "`progress` rises with every notification."
    source: 2026-07-28/basic/patterns/progress#progress-flow
  - id: progress-stops
    level: must
    section: Progress and cancellation
    says: "Progress ends with the request (2025-11-25: with the task)."
    source: 2026-07-28/basic/patterns/progress#implementation-notes
  - id: progress-own-tokens
    level: must
    section: Progress and cancellation
    says: Tokens on the server's own requests are strings or integers, distinct among running requests.
    source: 2025-11-25/basic/utilities/progress#progress-flow
    revisions: legacy
  - id: progress-practice
    level: should
    section: Progress and cancellation
    says: Tokens are tracked, updates rate-limited, and `message` (from 2025-03-26) readable.
    source: 2026-07-28/basic/patterns/progress#implementation-notes
    reason: unobservable
  - id: cancel-stops-work
    level: should
    section: Progress and cancellation
    says: A cancelled request is stopped, cleaned up and left unanswered.
    source: 2026-07-28/basic/patterns/cancellation#behavior-requirements
  - id: cancel-no-further-messages
    level: must
    section: Progress and cancellation
    says: Nothing more is sent for a cancelled request.
    source: 2026-07-28/basic/transports/stdio#cancellation
    revisions: modern
  - id: cancel-invalid-ignored
    level: should
    section: Progress and cancellation
    says: A malformed cancellation, or one for an unknown or finished request, is ignored.
    source: 2026-07-28/basic/patterns/cancellation#error-handling
  - id: cancel-race-tolerated
    level: must
    section: Progress and cancellation
    says: A cancellation that crosses the response does no harm.
    source: 2026-07-28/basic/patterns/cancellation#timing-considerations
  - id: cancel-own-requests-only
    level: must
    section: Progress and cancellation
    says: "The server cancels only its own open requests (2025-11-25 tasks: by `tasks/cancel`)."
    source: 2025-11-25/basic/utilities/cancellation#behavior-requirements
    revisions: legacy
  - id: cancel-only-for-listen
    level: must
    section: Progress and cancellation
    says: The server sends `notifications/cancelled` for nothing but ending a subscription.
    source: 2026-07-28/basic/patterns/cancellation
    revisions: modern
  - id: cancel-practice
    level: should
    section: Progress and cancellation
    says: Reasons are logged; in legacy revisions late responses to the server's cancelled requests are dropped.
    source: 2025-11-25/basic/utilities/cancellation#implementation-notes
    reason: unobservable
  - id: listen-ack-first
    level: must
    section: Subscriptions (modern era)
    says: "`notifications/subscriptions/acknowledged` precedes all else on a subscription."
    source: 2026-07-28/basic/patterns/subscriptions#acknowledgment
    revisions: modern
  - id: listen-subscription-id
    level: must
    section: Subscriptions (modern era)
    says: Each notification on it has `io.modelcontextprotocol/subscriptionId` equal to the listen request's id.
    source: 2026-07-28/basic/patterns/subscriptions#receiving-notifications
    revisions: modern
  - id: listen-filter-respected
    level: must
    section: Subscriptions (modern era)
    says: No notification type is sent that was not asked for.
    source: 2026-07-28/basic/patterns/subscriptions#opening-a-stream
    revisions: modern
  - id: listen-graceful-result
    level: should
    section: Subscriptions (modern era)
    says: A server ending a subscription first answers the listen request.
    source: 2026-07-28/basic/patterns/subscriptions#graceful-closure
    revisions: modern
  - id: listen-teardown-cancelled
    level: must
    section: Subscriptions (modern era)
    says: A server ending a subscription sends `notifications/cancelled` with the listen id.
    source: 2026-07-28/basic/patterns/cancellation
    revisions: modern
