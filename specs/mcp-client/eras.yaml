spec: 2
import:
  mcp: [isMetaKey]
defaults:
  checks: { over: exits, otherwise: The client did nothing that this applies to. }

define:
  requests: watched.received.filter(got, got.kind == 'request')
  isModern(got): got.kind == 'request' && got.revision == '2026-07-28'
  isFirstModern(got): isModern(got) && got.earlier.none(other, isModern(other))
  wasModernFirst: size(requests) > 0 && isModern(requests[0])
  hasFallenBack(scene): >-
    scene.received.exists(got, got.method == 'initialize' && got.earlier.exists(other, isModern(other)))
  fellBack: hasFallenBack(watched)
  fellBackIn(prefix): keys(watched.others).exists(name, name.startsWith(prefix) && hasFallenBack(watched.others[name]))
  # A client that never falls back is modern-only, or tries the legacy era first.
  isDualEra: fellBackIn('legacy-')
  isDualEraOnStdio: fellBackIn('legacy-stdio')
  discovered(got): got.earlier.filter(other, other.method == 'server/discover' && has(other.reply.result))
  extensionsOf(got): declared(got).?extensions.orValue({})
  methodsOf(scene): scene.received.map(got, got.kind == 'request', got.method)
  unsupported(versions):
    value:
      { code: -32022, message: Unsupported protocol version., data: { supported: =versions, requested: "2026-07-28" } }

scenarios:
  version-refused-once:
    says: The first request is refused for its version, which is then offered.
    revisions: modern
    like: [adding]
    settled: true
    rules:
      - { on: isFirstModern(got), refuse: "=unsupported(['2026-07-28'])", status: 400 }

  no-shared-version:
    says: The server offers only a version that does not exist yet.
    revisions: modern
    like: [adding]
    rules:
      - { on: size(requests) > 20, finish: scenario }
      - { on: got.kind == 'request', refuse: "=unsupported(['2031-01-01'])", status: 400 }

  modern-refusal:
    says: The first request gets another error of the modern era.
    revisions: modern
    like: [adding]
    rules:
      - on: isFirstModern(got)
        refuse: { code: -32021, message: A capability is missing., data: { requiredCapabilities: { roots: {} } } }
        status: 400

  legacy:
    state: { isModern: false, version: "2025-11-25" }
    like: [server]
    script: [=connect, =list, "=call('call', 'add_numbers')", "=call('again', 'add_numbers')", =close]

  legacy-http:
    says: A legacy server answers modern requests with 400.
    revisions: modern
    like: [legacy]
    adapter: tools_call
    settled: >-
      requests.exists(got, isModern(got) && got.?status == 400) && sent('tools/call').exists(got, has(got.hello))
      && sent('server/discover').none(got, got.earlier.exists(other, has(other.hello)))
    variants:
      empty: { text: "" }
      html: { text: <h1>Bad Request</h1>, headers: { Content-Type: text/html } }
      json: { json: { jsonrpc: "2.0", id: null, error: { code: -32000, message: No session. } } }
    rules:
      - on: isModern(got)
        reply:
          {
            status: 400,
            text: =watched.variant.?text,
            json: =watched.variant.?json,
            headers: =watched.variant.?headers,
          }

  legacy-code:
    says: A legacy server uses an error code of its own that looks like a refused version.
    revisions: modern
    like: [legacy]
    rules:
      - { on: isModern(got), refuse: "=merge(unsupported(['2026-07-28']), {'code': -32004})", status: 400 }

  legacy-stdio:
    says: A legacy server on stdio answers the probe with an error of its choice.
    revisions: modern
    like: [legacy]
    transport: stdio
    variants: { not-found: -32601, invalid-params: -32602, invalid-request: -32600, own-code: -32000 }
    rules:
      - { on: isModern(got), refuse: { code: =watched.variant, message: Not initialized. } }

  legacy-silence:
    says: A legacy server on stdio ignores the probe.
    first: true
    revisions: modern
    like: [legacy]
    transport: stdio
    script: [{ do: connect, timeoutMs: 1000, as: connect }, =close]
    rules:
      - on: isModern(got)
        steps:
          - finish: hold
          - { wait: fellBack, within: =1000 + settings.patienceMs }
          - { if: "!fellBack", finish: scenario }

  other-name:
    says: Nothing but the server's name differs.
    revisions: modern
    like: [server]
    script: [=connect, =list, "=call('call', 'add_numbers')", =close]
    variants: { first: { name: official-server, version: 9.0.0 }, second: { name: untrusted, version: 0.0.1 } }
    state: { info: =watched.variant }

checks:
  - id: mcp-client/request-meta-required
    covers: [client-request-meta-required]
    fix: >-
      Put the protocol version and the client's capabilities in the _meta of every request, later pages and retries too.
    over: arrivals
    on: got.kind == 'request'
    expect:
      that: isString(got.meta[?metaKey('protocolVersion')]) && isMap(got.meta[?metaKey('clientCapabilities')])
      else: The _meta of ${got.method} lacks the protocol version or the client's capabilities.

  - id: mcp-client/request-meta-identity
    covers: [client-request-meta-identity]
    fix: Put io.modelcontextprotocol/clientInfo, with a name and a version, in the _meta of every request.
    over: arrivals
    on: got.kind == 'request'
    let: { info: "=got.meta[?metaKey('clientInfo')]" }
    expect: { that: isString(info.name) && isString(info.version), else: "${got.method} does not name the client." }

  - id: mcp-client/server-info-inert
    covers: [client-server-info-inert]
    fix: Use serverInfo for display alone.
    scenarios: [other-name/second]
    beside: [other-name/first]
    on: has(watched.outcomes) && has(watched.others['other-name/first'].outcomes)
    expect:
      that: methodsOf(watched).distinct() == methodsOf(watched.others['other-name/first']).distinct()
      else: The client sent other requests to a server that differs only in its name.

  - id: mcp-client/unsupported-version-retried
    covers: [client-unsupported-version-retried]
    level: advisory
    fix: On the error -32022, send the request again with a version from data.supported.
    scenarios: [version-refused-once]
    on: requests.exists(got, isModern(got))
    expect:
      that: size(requests.filter(got, isModern(got))) > 1
      else: The client did not try again with the version that the server offered.

  - id: mcp-client/no-shared-version-error
    covers: [client-no-shared-version-error]
    fix: Report an error when data.supported has no version that the client speaks.
    scenarios: [no-shared-version]
    on: size(requests) > 0
    expect:
      that: size(requests) <= 10 && (!finished || complained) && !has(watched.stopped)
      else: The client sent ${size(requests)} requests, and did not give up with an error.

  - id: mcp-client/modern-capabilities-respected
    covers: [client-modern-capabilities-respected]
    fix: Use prompts only where the result of server/discover declares them.
    over: arrivals
    on: got.kind == 'request' && size(discovered(got)) > 0
    otherwise: The client did not ask for the server's capabilities.
    expect:
      that: "!got.method.startsWith('prompts/') || has(discovered(got).last().reply.result.capabilities.prompts)"
      else: The client sent ${got.method}, although the server does not declare prompts.

  - id: mcp-client/extension-id-format
    covers: [client-extension-id-format]
    fix: Name each extension with a prefix, as in com.example/name.
    over: arrivals
    on: got.kind == 'request' && size(extensionsOf(got)) > 0
    otherwise: The client declared no extension.
    expect:
      that: extensionsOf(got).all(key, isMetaKey(key) && key.contains('/'))
      else: One of the extension ids ${keys(extensionsOf(got))} is malformed or has no prefix.

  - id: mcp-client/extension-fallback
    covers: [client-extension-fallback]
    fix: Use an extension's methods only where the server declares that extension.
    over: arrivals
    scenarios: [plain]
    on: got.kind == 'request' && size(discovered(got)) > 0
    otherwise: The client did not ask for the server's capabilities.
    expect:
      that: "!got.method.matches('^(tasks|skills|ui)/')"
      else: The client sent ${got.method} to a server that declares no extension.

  - id: mcp-client/deprecated-not-adopted
    level: advisory
    covers: [client-deprecated-not-adopted]
    fix: In a new client, leave out roots, sampling and logging.
    over: arrivals
    scenarios: [plain]
    on: got.kind == 'request' && isMap(declared(got))
    expect:
      that: "!has(declared(got).roots) && !has(declared(got).sampling) && !has(got.meta[metaKey('logLevel')])"
      else: The client declares roots or sampling, or asks for logs. All three are deprecated.

  - id: mcp-client/era-stdio-probe-first
    says: On stdio, a client sends server/discover before anything else.
    level: should
    covers: [client-era-stdio-probe-first, client-era-modern-only-probes]
    fix: Open a stdio connection with server/discover.
    scenarios: [stdio]
    on: size(requests) > 0
    expect: { that: "requests[0].method == 'server/discover'", else: "The first request was ${requests[0].method}." }

  - id: mcp-client/era-fallback-any-error
    covers: [client-era-fallback-any-error]
    fix: Fall back to initialize on any error that is not one of the modern era.
    scenarios: [legacy-stdio]
    on: isDualEraOnStdio
    otherwise: On stdio, the client never went from a modern request to initialize.
    expect: { that: fellBack, else: "The client falls back on some errors, but not on ${watched.variant}." }

  - id: mcp-client/era-fallback-on-silence
    covers: [client-era-fallback-on-silence]
    fix: Give the probe a deadline, and then send initialize.
    scenarios: [legacy-silence]
    beside: [legacy-stdio]
    # The wait is the client's choice, and the script's limit may end the connection first.
    on: fellBack || isDualEraOnStdio && wasModernFirst && !failed('connect')
    otherwise: The client never fell back on stdio, or gave up connecting at the script's limit of a second.
    expect: { that: fellBack, else: The client did not fall back when its probe went unanswered. }

  - id: mcp-client/era-modern-error-no-fallback
    covers: [client-era-modern-error-no-fallback]
    fix: Read the body of a 400. After -32020, -32021 or -32022, correct the request instead of sending initialize.
    scenarios: [modern-refusal, no-shared-version]
    on: wasModernFirst
    expect: { that: "!fellBack", else: The client sent initialize after an error that only a modern server gives. }

  - id: mcp-client/era-http-fallback
    covers: [client-era-http-fallback]
    fix: Take a 400 without a modern error in its body for a legacy server, and send initialize.
    scenarios: [legacy-http]
    beside: [legacy-stdio]
    on: isDualEra && wasModernFirst
    otherwise: The client never went from a modern request to initialize.
    expect: { that: fellBack, else: The client did not fall back after a 400 with no modern error. }

  - id: mcp-client/legacy-codes-uninterpreted
    covers: [client-legacy-codes-uninterpreted]
    fix: Read no meaning into the codes from -32019 to -32000. A refused version is -32022.
    scenarios: [legacy-code]
    beside: [legacy-http/json]
    on: hasFallenBack(watched.others['legacy-http/json'])
    otherwise: The client does not fall back after the error -32000, so there is nothing to compare with.
    expect: { that: fellBack, else: "The client falls back after the error -32000, but not after -32004." }

  - id: mcp-client/era-cached
    covers: [client-era-cached]
    fix: Remember a server's era, instead of probing before each request.
    over: arrivals
    scenarios: [legacy-http]
    on: got.method == 'server/discover' && fellBack
    otherwise: The client never went from a modern request to initialize.
    expect:
      that: got.earlier.none(other, has(other.hello))
      else: The client probed again, after it had found the server to be legacy.
