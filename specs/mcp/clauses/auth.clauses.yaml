spec: 1
clauses:
  - id: auth-follows-spec
    level: should
    section: Authorization as a resource server
    says: An HTTP server with authorization uses this OAuth scheme.
    source: 2026-07-28/basic/authorization/index#protocol-requirements
    revisions: 2025-03-26..
    transports: [http]
  - id: auth-missing-token-401
    level: must
    section: Authorization as a resource server
    says: A request that needs a token and has none gets 401, checked per request before any processing.
    source: 2026-07-28/basic/authorization/index#error-handling
    revisions: 2025-03-26..
    transports: [http]
  - id: auth-invalid-token-401
    level: must
    section: Authorization as a resource server
    says: An invalid or expired token gets 401.
    source: 2026-07-28/basic/authorization/index#token-handling
    revisions: 2025-03-26..
    transports: [http]
  - id: auth-forbidden-403
    level: must
    section: Authorization as a resource server
    says: Too little scope or permission gets 403.
    source: 2026-07-28/basic/authorization/index#error-handling
    revisions: 2025-03-26..
    transports: [http]
  - id: auth-malformed-400
    level: must
    section: Authorization as a resource server
    says: A malformed authorization request gets 400.
    source: 2026-07-28/basic/authorization/index#error-handling
    revisions: 2025-03-26..
    transports: [http]
  - id: auth-prm-served
    level: must
    section: Authorization as a resource server
    says: RFC 9728 protected resource metadata is published.
    source: 2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-location
    revisions: 2025-06-18..
    transports: [http]
  - id: auth-prm-lists-servers
    level: must
    section: Authorization as a resource server
    says: Its `authorization_servers` has at least one entry.
    source: 2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-location
    revisions: 2025-06-18..
    transports: [http]
  - id: auth-prm-resource-matches
    level: must
    section: Authorization as a resource server
    says: Its `resource` equals the identifier the metadata was looked up for (RFC 9728 section 3.3).
    source: 2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-location
    revisions: 2025-06-18..
    transports: [http]
  - id: auth-challenge-header
    level: must
    section: Authorization as a resource server
    says: A 401 points to the metadata in `WWW-Authenticate`.
    source: 2025-06-18/basic/authorization
    revisions: 2025-06-18
    transports: [http]
  - id: auth-prm-discoverable
    level: must
    section: Authorization as a resource server
    says: The metadata is findable by `resource_metadata` in the 401 challenge, or at
      `/.well-known/oauth-protected-resource`, with or without the endpoint path.
    source: 2026-07-28/basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements
    revisions: 2025-11-25..
    transports: [http]
  - id: auth-challenge-scope
    level: should
    section: Authorization as a resource server
    says: The challenge has a `scope`.
    source: 2026-07-28/basic/authorization/index#scope-selection-strategy
    revisions: 2025-11-25..
    transports: [http]
  - id: auth-insufficient-scope-challenge
    level: should
    section: Authorization as a resource server
    says: A scope 403 has a Bearer challenge with `error="insufficient_scope"`, `scope` and `resource_metadata`.
    source: 2026-07-28/basic/authorization/index#runtime-insufficient-scope-errors
    revisions: 2025-11-25..
    transports: [http]
  - id: auth-scopes-in-one-challenge
    level: should
    section: Authorization as a resource server
    says: One challenge names every scope the operation needs.
    source: 2026-07-28/basic/authorization/index#runtime-insufficient-scope-errors
    revisions: modern
    transports: [http]
  - id: auth-scope-strategy-consistent
    level: should
    section: Authorization as a resource server
    says: Scope sets are built consistently and with the user in mind.
    source: 2026-07-28/basic/authorization/index#runtime-insufficient-scope-errors
    revisions: 2025-11-25..
    transports: [http]
    reason: unobservable
  - id: auth-scope-hierarchy
    level: must
    section: Authorization as a resource server
    says: A broad scope satisfies the narrower ones it implies.
    source: 2026-07-28/basic/authorization/index#step-up-authorization-flow
    revisions: modern
    transports: [http]
  - id: auth-no-offline-access
    level: should
    section: Authorization as a resource server
    says: "`offline_access` appears in neither the challenge nor `scopes_supported`."
    source: 2026-07-28/basic/authorization/index#refresh-tokens
    revisions: modern
    transports: [http]
  - id: auth-audience-checked
    level: must
    section: Authorization as a resource server
    says: Only tokens issued for this server are accepted.
    source: 2026-07-28/basic/authorization/index#token-handling
    revisions: 2025-06-18..
    transports: [http]
  - id: auth-canonical-uri
    level: should
    section: Authorization as a resource server
    says: The resource URI has no needless trailing slash, and upper-case scheme and host are tolerated.
    source: 2026-07-28/basic/authorization/index#canonical-server-uri
    revisions: 2025-06-18..
    transports: [http]
  - id: auth-no-token-passthrough
    level: must
    section: Authorization as a resource server
    says: The client's token is never forwarded upstream.
    source: 2026-07-28/basic/authorization/security-considerations#access-token-privilege-restriction
    revisions: 2025-06-18..
    transports: [http]
    reason: unobservable
  - id: auth-oauth-security
    level: must
    section: Authorization as a resource server
    says: OAuth 2.1 practice is kept for token storage and transport security.
    source: 2026-07-28/basic/authorization/security-considerations#communication-security
    revisions: 2025-03-26..
    transports: [http]
    reason: unobservable
    note: Beyond noting plain HTTP off loopback.
  - id: auth-proxy-consent
    level: must
    section: Authorization as a resource server
    says: A proxy with a static client id gets consent for each dynamically registered client.
    source: 2026-07-28/basic/authorization/security-considerations#confused-deputy-problem
    revisions: 2025-06-18..
    transports: [http]
    reason: unobservable
  - id: auth-server-metadata-early
    level: should
    section: Authorization as a resource server
    says: RFC 8414 metadata is served at the origin root.
    source: 2025-03-26/basic/authorization#server-metadata-discovery
    revisions: 2025-03-26
    transports: [http]
  - id: auth-default-endpoints-early
    level: must
    section: Authorization as a resource server
    says: Without that metadata, `/authorize`, `/token` and `/register` are the paths used.
    source: 2025-03-26/basic/authorization#fallbacks-for-servers-without-metadata-discovery
    revisions: 2025-03-26
    transports: [http]
