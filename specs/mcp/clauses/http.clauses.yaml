spec: 1
clauses:
  - id: http-single-endpoint
    level: must
    section: HTTP, both eras
    says: One path takes POST (and GET, up to 2025-11-25).
    source: 2026-07-28/basic/transports/streamable-http
    revisions: 2025-03-26..
    transports: [http]
  - id: http-origin-validated
    level: must
    section: HTTP, both eras
    says: "`Origin` is checked on each connection."
    source: 2026-07-28/basic/transports/streamable-http#security--endpoint
    transports: [http, sse]
  - id: http-origin-403
    level: must
    section: HTTP, both eras
    says: A present, invalid `Origin` gets 403.
    source: 2026-07-28/basic/transports/streamable-http#security--endpoint
    revisions: 2025-11-25..
    transports: [http]
  - id: http-local-bind-loopback
    level: should
    section: HTTP, both eras
    says: A local server listens on loopback only.
    source: 2026-07-28/basic/transports/streamable-http#security--endpoint
    transports: [http, sse]
    reason: unobservable
    note: Not visible from its URL.
  - id: http-authenticates
    level: should
    section: HTTP, both eras
    says: Connections are authenticated.
    source: 2026-07-28/basic/transports/streamable-http#security--endpoint
    transports: [http, sse]
  - id: http-notification-202
    level: must
    section: HTTP, both eras
    says: An accepted notification (up to 2025-11-25, also a response) gets 202 and an empty body.
    source: 2025-11-25/basic/transports#sending-messages-to-the-server
    revisions: 2025-03-26..
    transports: [http]
  - id: http-refused-notification-status
    level: must
    section: HTTP, both eras
    says: A refused one gets an HTTP error status.
    source: 2025-11-25/basic/transports#sending-messages-to-the-server
    revisions: 2025-03-26..
    transports: [http]
  - id: http-response-content-type
    level: must
    section: HTTP, both eras
    says: A request is answered as `application/json` (one object) or as `text/event-stream`.
    source: 2026-07-28/basic/transports/streamable-http#sending-messages
    revisions: 2025-03-26..
    transports: [http]
  - id: sse-ends-after-response
    level: should
    section: HTTP, both eras
    says: The POST stream closes once the response is out.
    source: 2026-07-28/basic/transports/streamable-http#receiving-messages
    revisions: 2025-03-26..
    transports: [http]
  - id: http-get-sse-or-405
    level: must
    section: HTTP streams and sessions (legacy era)
    says: GET yields an event stream or 405.
    source: 2025-11-25/basic/transports#listening-for-messages-from-the-server
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: http-get-no-responses
    level: must
    section: HTTP streams and sessions (legacy era)
    says: No responses on a GET stream, other than when resuming.
    source: 2025-11-25/basic/transports#listening-for-messages-from-the-server
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: http-get-unrelated-messages
    level: should
    section: HTTP streams and sessions (legacy era)
    says: GET traffic is not about a running request.
    source: 2025-11-25/basic/transports#listening-for-messages-from-the-server
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: sse-delivers-response
    level: should
    section: HTTP streams and sessions (legacy era)
    says: The POST stream carries the response in the end.
    source: 2025-11-25/basic/transports#sending-messages-to-the-server
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: sse-no-early-close
    level: should
    section: HTTP streams and sessions (legacy era)
    says: The POST stream is not closed before its response, session expiry aside.
    source: 2025-06-18/basic/transports#sending-messages-to-the-server
    revisions: 2025-03-26..2025-06-18
    transports: [http]
  - id: sse-messages-related-legacy
    level: should
    section: HTTP streams and sessions (legacy era)
    says: Other messages on a POST stream concern that request.
    source: 2025-11-25/basic/transports#sending-messages-to-the-server
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: sse-priming-event
    level: should
    section: HTTP streams and sessions (legacy era)
    says: A POST stream opens with an event that has an id and empty data.
    source: 2025-11-25/basic/transports#sending-messages-to-the-server
    revisions: 2025-11-25
    transports: [http]
  - id: sse-retry-before-close
    level: should
    section: HTTP streams and sessions (legacy era)
    says: "`retry` is sent before dropping an unfinished POST or GET stream."
    source: 2025-11-25/basic/transports#sending-messages-to-the-server
    revisions: 2025-11-25
    transports: [http]
  - id: sse-disconnect-not-cancel
    level: should
    section: HTTP streams and sessions (legacy era)
    says: A dropped connection is not read as cancellation.
    source: 2025-11-25/basic/transports#sending-messages-to-the-server
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: sse-no-broadcast
    level: must
    section: HTTP streams and sessions (legacy era)
    says: No message is copied onto several streams.
    source: 2025-11-25/basic/transports#multiple-connections
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: sse-event-id-unique
    level: must
    section: HTTP streams and sessions (legacy era)
    says: Event ids do not repeat across the streams of a session (without sessions, of a client).
    source: 2025-11-25/basic/transports#resumability-and-redelivery
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: sse-event-id-names-stream
    level: should
    section: HTTP streams and sessions (legacy era)
    says: An event id identifies its stream.
    source: 2025-11-25/basic/transports#resumability-and-redelivery
    revisions: 2025-11-25
    transports: [http]
    reason: unobservable
    note: Ids are opaque.
  - id: sse-no-cross-stream-replay
    level: must
    section: HTTP streams and sessions (legacy era)
    says: Resuming never replays another stream's messages.
    source: 2025-11-25/basic/transports#resumability-and-redelivery
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: session-id-visible-ascii
    level: must
    section: HTTP streams and sessions (legacy era)
    says: "`Mcp-Session-Id` uses only bytes 0x21..0x7E."
    source: 2025-11-25/basic/transports#session-management
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: session-id-unguessable
    level: should
    section: HTTP streams and sessions (legacy era)
    says: Session ids are unique and cryptographically strong.
    source: 2025-11-25/basic/transports#session-management
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: session-missing-400
    level: should
    section: HTTP streams and sessions (legacy era)
    says: Where a session id is required, a request without it (`initialize` aside) gets 400.
    source: 2025-11-25/basic/transports#session-management
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: session-terminated-404
    level: must
    section: HTTP streams and sessions (legacy era)
    says: An ended session's id gets 404.
    source: 2025-11-25/basic/transports#session-management
    revisions: 2025-03-26..2025-11-25
    transports: [http]
  - id: http-bad-version-header-400
    level: must
    section: HTTP streams and sessions (legacy era)
    says: A malformed or unsupported `MCP-Protocol-Version` gets 400.
    source: 2025-11-25/basic/transports#protocol-version-header
    revisions: 2025-06-18..2025-11-25
    transports: [http]
  - id: http-missing-version-default
    level: should
    section: HTTP streams and sessions (legacy era)
    says: With no header and no other clue, the version is taken as 2025-03-26.
    source: 2025-11-25/basic/transports#protocol-version-header
    revisions: 2025-06-18..2025-11-25
    transports: [http]
  - id: old-sse-two-endpoints
    level: must
    section: HTTP streams and sessions (legacy era)
    says: There is an SSE endpoint and a POST endpoint.
    source: 2024-11-05/basic/transports#http-with-sse
    revisions: 2024-11-05
    transports: [sse]
  - id: old-sse-endpoint-event
    level: must
    section: HTTP streams and sessions (legacy era)
    says: On connect, an `endpoint` event gives the URI to post to.
    source: 2024-11-05/basic/transports#http-with-sse
    revisions: 2024-11-05
    transports: [sse]
