spec: 1
clauses:
  - id: init-result-shape
    level: must
    section: Handshake and ping (legacy era)
    says: "`initialize` returns `protocolVersion`, `capabilities` and `serverInfo` (`name`, `version`)."
    source: 2025-11-25/basic/lifecycle#initialization
    revisions: legacy
  - id: init-version-echo
    level: must
    section: Handshake and ping (legacy era)
    says: A requested version that the server supports comes back unchanged.
    source: 2025-11-25/basic/lifecycle#version-negotiation
    revisions: legacy
  - id: init-version-counteroffer
    level: must
    section: Handshake and ping (legacy era)
    says: An unsupported version is answered with one the server does support.
    source: 2025-11-25/basic/lifecycle#version-negotiation
    revisions: legacy
  - id: init-counteroffer-latest
    level: should
    section: Handshake and ping (legacy era)
    says: That counter-offer is the server's newest version.
    source: 2025-11-25/basic/lifecycle#version-negotiation
    revisions: legacy
  - id: init-no-early-requests
    level: should
    section: Handshake and ping (legacy era)
    says: No server requests, apart from ping and logging, ahead of `notifications/initialized`.
    source: 2025-11-25/basic/lifecycle#initialization
    revisions: legacy
  - id: negotiation-respected
    level: must
    section: Handshake and ping (legacy era)
    says: The server keeps to the agreed version and to negotiated capabilities.
    source: 2025-11-25/basic/lifecycle#operation
    revisions: 2025-06-18..2025-11-25
  - id: negotiation-respected-early
    level: should
    section: Handshake and ping (legacy era)
    says: As `negotiation-respected`, at its earlier strength.
    source: 2025-03-26/basic/lifecycle#operation
    revisions: 2024-11-05..2025-03-26
  - id: server-request-timeouts
    level: should
    section: Handshake and ping (legacy era)
    says: The server's own requests time out; from 2025-03-26 it cancels them and keeps an overall cap.
    source: 2025-11-25/basic/lifecycle#timeouts
    revisions: legacy
    reason: unobservable
    note: No duration is given.
  - id: lifecycle-errors-handled
    level: should
    section: Handshake and ping (legacy era)
    says: Version mismatch, capability mismatch and timeouts are coped with.
    source: 2025-11-25/basic/lifecycle#error-handling
    revisions: legacy
    reason: unobservable
  - id: ping-empty-result
    level: must
    section: Handshake and ping (legacy era)
    says: "`ping` gets a quick, empty result."
    source: 2025-11-25/basic/utilities/ping#behavior-requirements
    revisions: legacy
  - id: ping-practice
    level: should
    section: Handshake and ping (legacy era)
    says: Pings are periodic, configurable and sparing; failures are logged and count as a lost connection.
    source: 2025-11-25/basic/utilities/ping#implementation-considerations
    revisions: legacy
    reason: unobservable
  - id: discover-implemented
    level: must
    section: Discovery and per-request metadata (modern era)
    says: "`server/discover` is served."
    source: 2026-07-28/server/discover
    revisions: modern
  - id: discover-result-shape
    level: must
    section: Discovery and per-request metadata (modern era)
    says: Its result has `supportedVersions` and `capabilities`, besides `resultType` and the cache hints.
    source: 2026-07-28/server/discover#discoverresult
    revisions: modern
  - id: result-server-info
    level: should
    section: Discovery and per-request metadata (modern era)
    says: Each result's `_meta` has `io.modelcontextprotocol/serverInfo`, unless configured off.
    source: 2026-07-28/basic/index#_meta
    revisions: modern
  - id: request-meta-required
    level: must
    section: Discovery and per-request metadata (modern era)
    says:
      "A request without `io.modelcontextprotocol/protocolVersion` or `io.modelcontextprotocol/clientCapabilities` gets
      -32602 (HTTP: 400)."
    source: 2026-07-28/basic/index#_meta
    revisions: modern
  - id: client-info-optional
    level: must
    section: Discovery and per-request metadata (modern era)
    says: A request without `io.modelcontextprotocol/clientInfo` is valid.
    source: 2026-07-28/basic/index#_meta
    revisions: modern
  - id: client-info-inert
    level: should
    section: Discovery and per-request metadata (modern era)
    says: "`clientInfo` steers neither behaviour nor security."
    source: 2026-07-28/basic/index#_meta
    revisions: modern
  - id: unsupported-version-error
    level: must
    section: Discovery and per-request metadata (modern era)
    says: "An unimplemented version gets -32022 with `data.supported` and `data.requested` (HTTP: 400)."
    source: 2026-07-28/basic/versioning#protocol-version-negotiation
    revisions: modern
  - id: undeclared-capability-unused
    level: must
    section: Discovery and per-request metadata (modern era)
    says: No reliance on a client capability that this request did not declare.
    source: 2026-07-28/basic/index#_meta
    revisions: modern
  - id: missing-capability-error
    level: must
    section: Discovery and per-request metadata (modern era)
    says: "A needed but undeclared capability gives -32021 with the object `data.requiredCapabilities` (HTTP: 400)."
    source: 2026-07-28/basic/index#_meta
    revisions: modern
  - id: no-connection-state
    level: must
    section: Discovery and per-request metadata (modern era)
    says: Version, capabilities and identity are not carried over from earlier requests.
    source: 2026-07-28/basic/index#statelessness
    revisions: modern
  - id: interleaving-supported
    level: should
    section: Discovery and per-request metadata (modern era)
    says: Requests from unrelated conversations can share a connection.
    source: 2026-07-28/basic/index#statelessness
    revisions: modern
  - id: no-connection-affinity
    level: should
    section: Discovery and per-request metadata (modern era)
    says: Related operations need not share a connection or process.
    source: 2026-07-28/basic/index#statelessness
    revisions: modern
  - id: state-by-explicit-handle
    level: must
    section: Discovery and per-request metadata (modern era)
    says: State spanning requests is named by an identifier the client sends each time.
    source: 2026-07-28/basic/index#statelessness
    revisions: modern
    reason: unobservable
  - id: no-server-requests
    level: must
    section: Discovery and per-request metadata (modern era)
    says: The server sends no JSON-RPC requests at all.
    source: 2026-07-28/basic/patterns/index
    revisions: modern
  - id: extension-id-format
    level: must
    section: Discovery and per-request metadata (modern era)
    says: Keys of `capabilities.extensions` obey `_meta` key syntax and always have a prefix.
    source: 2026-07-28/basic/versioning#extension-negotiation
    revisions: modern
  - id: extension-fallback
    level: must
    section: Discovery and per-request metadata (modern era)
    says: Facing a client without an extension, the server uses core behaviour or returns an error.
    source: 2026-07-28/basic/versioning#extension-negotiation
    revisions: modern
  - id: modern-only-names-versions
    level: should
    section: Discovery and per-request metadata (modern era)
    says: A modern-only server lists its versions in the error it gives `initialize`.
    source: 2026-07-28/basic/versioning#backward-compatibility-with-initialization-based-versions
    revisions: modern
  - id: stdio-stdout-only-messages
    level: must
    section: stdio
    says: Nothing but MCP messages goes to stdout.
    source: 2026-07-28/basic/transports/stdio
    transports: [stdio]
  - id: stdio-no-embedded-newlines
    level: must
    section: stdio
    says: A message never spans lines; a newline ends it.
    source: 2026-07-28/basic/transports/stdio
    transports: [stdio]
  - id: stdio-single-message-per-line
    level: must
    section: stdio
    says: A line is one message, not a batch array.
    source: 2026-07-28/basic/transports/stdio
    revisions: 2025-06-18..
    transports: [stdio]
  - id: stdio-exit-on-eof
    level: should
    section: stdio
    says: The process ends soon after stdin closes.
    source: 2026-07-28/basic/transports/stdio#shutdown
    revisions: modern
    transports: [stdio]
  - id: stdio-no-oauth
    level: should
    section: stdio
    says: The HTTP authorization flow is not used; credentials come from the environment.
    source: 2026-07-28/basic/index#auth
    revisions: 2025-03-26..
    transports: [stdio]
    reason: unobservable
