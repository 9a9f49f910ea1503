spec: 1
clauses:
  - id: mrtr-allowed-methods
    level: must
    section: Multi round-trip requests (modern era)
    says: "`input_required` answers nothing but `tools/call`, `prompts/get` and `resources/read`."
    source: 2026-07-28/basic/patterns/mrtr#supported-requests
    revisions: modern
  - id: mrtr-not-empty
    level: must
    section: Multi round-trip requests (modern era)
    says: It has `inputRequests`, `requestState` or both.
    source: 2026-07-28/basic/patterns/mrtr#server-requirements-basic-workflow
    revisions: modern
  - id: mrtr-request-kinds
    level: must
    section: Multi round-trip requests (modern era)
    says: "`inputRequests` has distinct keys, and its values are `elicitation/create`, `sampling/createMessage` or
      `roots/list`."
    source: 2026-07-28/basic/patterns/mrtr#server-requirements-basic-workflow
    revisions: modern
  - id: mrtr-declared-capabilities
    level: must
    section: Multi round-trip requests (modern era)
    says: It asks for nothing the client did not declare.
    source: 2026-07-28/basic/patterns/mrtr#server-requirements-basic-workflow
    revisions: modern
  - id: mrtr-state-integrity
    level: must
    section: Multi round-trip requests (modern era)
    says: "`requestState` is untrusted; where it bears on access or logic it is integrity-protected and refused if altered."
    source: 2026-07-28/basic/patterns/mrtr#server-requirements-basic-workflow
    revisions: modern
  - id: mrtr-state-replay-bound
    level: should
    section: Multi round-trip requests (modern era)
    says: State is tied to the principal, an expiry and the original request.
    source: 2026-07-28/basic/patterns/mrtr#server-requirements-basic-workflow
    revisions: modern
  - id: mrtr-single-use-enforced
    level: must
    section: Multi round-trip requests (modern era)
    says: State meant for one use is policed on the server.
    source: 2026-07-28/basic/patterns/mrtr#server-requirements-basic-workflow
    revisions: modern
    reason: unobservable
  - id: mrtr-no-retry-assumed
    level: must
    section: Multi round-trip requests (modern era)
    says: The server does not count on a retry.
    source: 2026-07-28/basic/patterns/mrtr#server-requirements-basic-workflow
    revisions: modern
    reason: unobservable
  - id: mrtr-responses-validated
    level: should
    section: Multi round-trip requests (modern era)
    says: Malformed `inputResponses` get a JSON-RPC error.
    source: 2026-07-28/basic/patterns/mrtr#error-handling
    revisions: modern
  - id: mrtr-extra-ignored
    level: should
    section: Multi round-trip requests (modern era)
    says: Surplus entries are ignored.
    source: 2026-07-28/basic/patterns/mrtr#error-handling
    revisions: modern
  - id: mrtr-missing-asked-again
    level: should
    section: Multi round-trip requests (modern era)
    says: Needed input that is still missing is requested again, not failed.
    source: 2026-07-28/basic/patterns/mrtr#error-handling
    revisions: modern
  - id: elicit-request-shape
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says:
      There is a `message`; form mode adds `requestedSchema`; URL mode adds `mode:"url"`, a valid `url` and (2025-11-25)
      `elicitationId`.
    source: 2026-07-28/client/elicitation#elicitation-requests
    revisions: 2025-11-25..
  - id: elicit-schema-flat
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: "`requestedSchema` is a flat object of primitives and enums (from 2025-11-25: multi-select too)."
    source: 2026-07-28/client/elicitation#requested-schema
    revisions: 2025-06-18..
  - id: elicit-mode-supported
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: "No mode is used that the client lacks; `elicitation: {}` means form only."
    source: 2026-07-28/client/elicitation#capabilities
    revisions: 2025-11-25..
  - id: elicit-no-secrets-in-form
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: Forms never ask for secrets; from 2025-11-25 those go through URL mode.
    source: 2026-07-28/client/elicitation#form-mode-security
    revisions: 2025-06-18..
  - id: elicit-url-safe
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: The URL neither holds sensitive user data nor is pre-authenticated.
    source: 2026-07-28/client/elicitation#safe-url-handling
    revisions: 2025-11-25..
    reason: unobservable
  - id: elicit-url-https
    level: should
    section: "Asking the client: elicitation, sampling, roots"
    says: Outside development, the URL is HTTPS.
    source: 2026-07-28/client/elicitation#safe-url-handling
    revisions: 2025-11-25..
  - id: elicit-no-links-in-form
    level: should
    section: "Asking the client: elicitation, sampling, roots"
    says: Forms carry no links meant for clicking.
    source: 2026-07-28/client/elicitation#safe-url-handling
    revisions: 2025-11-25..
  - id: elicit-answer-validated
    level: should
    section: "Asking the client: elicitation, sampling, roots"
    says: Answers are checked against the requested schema.
    source: 2026-07-28/client/elicitation#form-mode-security
    revisions: 2025-06-18..
  - id: elicit-refusal-handled
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: Decline, cancel and client failure are all handled.
    source: 2026-07-28/client/elicitation#error-handling
    revisions: modern
  - id: elicit-identity-bound
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: Requests and stored state are tied to a verified user, and the same user must finish a URL flow.
    source: 2026-07-28/client/elicitation#security-considerations
    revisions: 2025-11-25..
    reason: unobservable
  - id: elicit-credentials-separate
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: URL mode is not the server's own login, and third-party credentials never reach the client.
    source: 2026-07-28/client/elicitation#url-mode-elicitation-for-oauth-flows
    revisions: 2025-11-25..
    reason: unobservable
  - id: elicit-complete-notification
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: "`notifications/elicitation/complete` cites the original `elicitationId` and goes only to the client concerned."
    source: 2025-11-25/client/elicitation#completion-notifications-for-url-mode-elicitation
    revisions: 2025-11-25
  - id: elicit-required-error
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: -32042 is used exactly when URL elicitation blocks a request, and lists URL-mode entries with ids.
    source: 2025-11-25/client/elicitation#url-elicitation-required-error
    revisions: 2025-11-25
  - id: sampling-message-shape
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: A sampling message has `content` and role `user` or `assistant`. Earlier revisions say so in the schema only.
    source: 2026-07-28/client/sampling#messages
    revisions: modern
  - id: sampling-tools-declared
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: No tool-enabled sampling unless the client declared `sampling.tools`.
    source: 2026-07-28/client/sampling#tools-in-sampling
    revisions: 2025-11-25..
  - id: sampling-tool-results-paired
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: Tool uses are followed at once by a user message of only their matching results.
    source: 2026-07-28/client/sampling#tool-use-and-result-balance
    revisions: 2025-11-25..
  - id: sampling-include-context
    level: should
    section: "Asking the client: elicitation, sampling, roots"
    says: No `thisServer` or `allServers` context without `sampling.context`.
    source: 2026-07-28/client/sampling#capabilities
    revisions: 2025-11-25..
  - id: sampling-sensitive-data
    level: must
    section: "Asking the client: elicitation, sampling, roots"
    says: Sensitive data is treated with care.
    source: 2026-07-28/client/sampling#security-considerations
    reason: unobservable
  - id: sampling-practice
    level: should
    section: "Asking the client: elicitation, sampling, roots"
    says: Content is validated and (from 2025-11-25) tool loops are capped.
    source: 2026-07-28/client/sampling#security-considerations
    reason: unobservable
  - id: roots-capability-checked
    level: should
    section: "Asking the client: elicitation, sampling, roots"
    says: Roots are requested only from clients that declared them.
    source: 2026-07-28/client/roots#implementation-guidelines
  - id: roots-respected
    level: should
    section: "Asking the client: elicitation, sampling, roots"
    says: Paths stay within the roots, and roots that vanish are coped with.
    source: 2026-07-28/client/roots#security-considerations
    reason: unobservable
