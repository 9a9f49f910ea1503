spec: 1
clauses:
  - id: http-unknown-method-404
    level: must
    section: HTTP headers and status codes (modern era)
    says: An unimplemented method gets 404 and -32601.
    source: 2026-07-28/basic/transports/streamable-http#protocol-version-header
    revisions: modern
    transports: [http]
  - id: header-version-matches-body
    level: must
    section: HTTP headers and status codes (modern era)
    says: "`MCP-Protocol-Version` differing from the body's version gets 400 and -32020."
    source: 2026-07-28/basic/transports/streamable-http#protocol-version-header
    revisions: modern
    transports: [http]
  - id: header-version-required
    level: must
    section: HTTP headers and status codes (modern era)
    says: No version header gets 400 and -32020, unless the server also serves clients older than 2025-06-18.
    source: 2026-07-28/basic/transports/streamable-http#protocol-version-header
    revisions: modern
    transports: [http]
  - id: header-method-validated
    level: must
    section: HTTP headers and status codes (modern era)
    says: A missing or differing `Mcp-Method` gets 400 and -32020; values are case-sensitive.
    source: 2026-07-28/basic/transports/streamable-http#server-validation
    revisions: modern
    transports: [http]
  - id: header-name-validated
    level: must
    section: HTTP headers and status codes (modern era)
    says: Likewise `Mcp-Name`, against `params.name` or `params.uri`, on `tools/call`, `prompts/get` and `resources/read`.
    source: 2026-07-28/basic/transports/streamable-http#server-validation
    revisions: modern
    transports: [http]
  - id: header-base64-decoded
    level: must
    section: HTTP headers and status codes (modern era)
    says: Values in `=?base64?...?=` form are decoded before comparing.
    source: 2026-07-28/basic/transports/streamable-http#value-encoding
    revisions: modern
    transports: [http]
  - id: header-names-case-insensitive
    level: must
    section: HTTP headers and status codes (modern era)
    says: Header names match in any letter case.
    source: 2026-07-28/basic/transports/streamable-http#case-sensitivity
    revisions: modern
    transports: [http]
  - id: header-param-validated
    level: must
    section: HTTP headers and status codes (modern era)
    says:
      An `Mcp-Param-*` header that differs, has illegal characters, or is absent while its argument is set gets 400 and
      -32020.
    source: 2026-07-28/basic/transports/streamable-http#server-behavior-for-custom-headers
    revisions: modern
    transports: [http]
  - id: header-param-not-expected
    level: must
    section: HTTP headers and status codes (modern era)
    says: No header is demanded for a null or absent argument.
    source: 2026-07-28/basic/transports/streamable-http#server-behavior-for-custom-headers
    revisions: modern
    transports: [http]
  - id: header-param-numeric-compare
    level: should
    section: HTTP headers and status codes (modern era)
    says: Integer headers are compared as numbers.
    source: 2026-07-28/basic/transports/streamable-http#server-validation
    revisions: modern
    transports: [http]
  - id: intermediary-header-handling
    level: must
    section: HTTP headers and status codes (modern era)
    says: An intermediary passes on unknown `Mcp-Param-*` headers and uses an HTTP error status for failed validation.
    source: 2026-07-28/basic/transports/streamable-http#server-behavior-for-custom-headers
    revisions: modern
    transports: [http]
    reason: unobservable
  - id: intermediary-version-check
    level: should
    section: HTTP headers and status codes (modern era)
    says: An intermediary that acts on mirrored headers refuses versions that do not validate them.
    source: 2026-07-28/basic/transports/streamable-http#server-validation
    revisions: modern
    transports: [http]
    reason: unobservable
  - id: sse-notifications-related
    level: must
    section: HTTP headers and status codes (modern era)
    says: Notifications on a response stream concern that request.
    source: 2026-07-28/basic/transports/streamable-http#receiving-messages
    revisions: modern
    transports: [http]
  - id: sse-no-buffering-header
    level: should
    section: HTTP headers and status codes (modern era)
    says: "Event streams are sent with `X-Accel-Buffering: no`."
    source: 2026-07-28/basic/transports/streamable-http#receiving-messages
    revisions: modern
    transports: [http]
  - id: http-disconnect-cancels
    level: must
    section: HTTP headers and status codes (modern era)
    says: Closing the response stream cancels its request.
    source: 2026-07-28/basic/transports/streamable-http#cancellation
    revisions: modern
    transports: [http]
    reason: unobservable
  - id: modern-only-get-delete-405
    level: should
    section: HTTP headers and status codes (modern era)
    says: A modern-only server gives 405 to GET and DELETE.
    source: 2026-07-28/basic/transports/streamable-http#earlier-streamable-http-revisions
    revisions: modern
    transports: [http]
  - id: modern-only-ignores-session
    level: should
    section: HTTP headers and status codes (modern era)
    says: A modern-only server disregards `Mcp-Session-Id` and `Last-Event-ID`, and neither issues nor echoes session ids.
    source: 2026-07-28/basic/transports/streamable-http#earlier-streamable-http-revisions
    revisions: modern
    transports: [http]
