spec: 2
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  offered(got): got.hello.reply.result.protocolVersion
  wentOnIn(scene): scene.received.exists(got, got.kind == 'request' && has(got.hello) && got.method != 'ping')
  wentOnHere: wentOnIn(watched)
  greetedIn(scene): scene.received.exists(got, got.method == 'initialize' && has(got.reply.result))
  greeted: greetedIn(watched)
  takesAnyVersion: has(watched.others['unknown-version']) && wentOnIn(watched.others['unknown-version'])
  # Such a client leaves a shared start at the offer too, whatever the version.
  stopsAtAnyLogin: >-
    loggedIn && has(watched.others.login) && greetedIn(watched.others.login) && !wentOnIn(watched.others.login)
  needs:
    value:
      { tools: tools, prompts: prompts, resources: resources, logging: logging, completion: completions, tasks: tasks }
  areaOf(got): got.method.split('/')[0]

scenarios:
  slow-greeting:
    says: The answer to initialize is held back for a moment.
    revisions: legacy
    like: [adding]
    rules:
      - { on: got.method == 'initialize', after: 100 }

  bare-resources:
    says: The server has resources, but no subscriptions.
    revisions: legacy
    like: [adding]
    state: { capabilities: { tools: {}, resources: {} } }

  echoed-version:
    says: The server agrees to whatever version the client asks for.
    revisions: 2025-06-18
    like: [adding]
    rules:
      - { on: got.method == 'initialize', update: { version: =got.params.protocolVersion } }

  older-version:
    says: The server offers 2025-06-18.
    revisions: 2025-11-25
    like: [adding]
    settled: finished && size(sent('tools/call')) > 0
    state: { version: "2025-06-18" }

  unknown-version:
    says: The server offers a version that does not exist.
    revisions: legacy
    like: [adding]
    # In a shared start, only an error straight after the offer is taken for a refusal.
    settled: greeted && (wentOnHere || !finished && size(sent('notifications/initialized')) == 0)
    state: { version: =inventedVersion }

  refused-greeting:
    says: The server answers initialize with an error.
    revisions: legacy
    like: [server]
    script: [=connect, =close]
    rules:
      - on: got.method == 'initialize'
        steps:
          - refuse: { code: -32602, message: Unsupported protocol version., data: { supported: [=inventedVersion] } }
          - { after: =settings.patienceMs, finish: scenario }

checks:
  - id: mcp-client/init-first
    covers: [client-init-first]
    fix: Send initialize, and wait for its result, before anything else.
    on: got.kind == 'request' && got.method != 'ping' && (has(watched.scenario) || got.transport == 'stdio')
    expect:
      that: got.method == 'initialize' || got.earlier.exists(other, other.method == 'initialize')
      else: ${got.method} came before initialize.

  - id: mcp-client/init-request-shape
    covers: [client-init-request-shape]
    fix: Send protocolVersion, capabilities, and clientInfo with a name and a version.
    on: got.method == 'initialize'
    let: { faults: "=shape(got.params, 'Initialize')" }
    expect: { that: "faults == []", else: "initialize: ${faults[0].message}" }

  - id: mcp-client/init-version-supported
    covers: [client-init-version-supported]
    fix: Ask for a version that the client goes on with when the server agrees to it.
    over: exits
    scenarios: [plain, echoed-version]
    on: sent('initialize').exists(got, got.reply.?result.?protocolVersion == got.params.?protocolVersion)
    otherwise: The server never agreed to the version that the client asked for.
    expect: { that: wentOnHere, else: The client left after the server had agreed to its own version. }

  - id: mcp-client/init-version-latest
    level: advisory
    covers: [client-init-version-latest]
    fix: Ask for the newest version that the client supports.
    scenarios: [plain]
    beside: [unknown-version]
    on: isCall(got) && has(got.hello) && !takesAnyVersion
    otherwise: The client made no call, or goes on with any version at all.
    expect:
      that: offered(got) <= got.hello.params.protocolVersion
      else: The client asked for ${got.hello.params.protocolVersion}, but goes on with ${offered(got)} too.

  - id: mcp-client/init-unsupported-disconnects
    covers: [client-init-unsupported-disconnects]
    fix: Compare the version in the result of initialize with those that the client supports, and disconnect otherwise.
    over: exits
    scenarios: [unknown-version]
    on: greeted && (wentOnHere || !stopsAtAnyLogin)
    otherwise: The client never got past initialize, whatever the version.
    expect: { that: "!wentOnHere", else: The client went on with a version that does not exist. }

  - id: mcp-client/initialized-sent
    covers: [client-initialized-sent]
    fix: Send notifications/initialized once initialize has succeeded.
    over: exits
    scenarios: [plain]
    on: wentOnHere
    expect:
      that: size(sent('notifications/initialized')) > 0
      else: The client never sent notifications/initialized.

  - id: mcp-client/init-no-early-requests
    covers: [client-init-no-early-requests]
    fix: Wait for the result of initialize before sending other requests.
    scenarios: [slow-greeting]
    on: got.method == 'initialize' && has(got.answeredAt)
    expect:
      that: got.later.none(other, other.kind == 'request' && other.method != 'ping' && other.at < got.answeredAt)
      else: A request was sent before initialize had been answered.

  - id: mcp-client/version-respected
    covers: [client-version-respected]
    fix: >-
      Use only what the agreed revision defines. Tasks came with 2025-11-25, and subscriptions/listen with 2026-07-28.
    on: got.kind == 'request' && has(got.hello)
    expect:
      that: >-
        got.method != 'subscriptions/listen' &&
        (offered(got) >= '2025-11-25' || (areaOf(got) != 'tasks' && !has(got.params.task)))
      else: ${got.method} uses what ${offered(got)} does not have.

  - id: mcp-client/capabilities-respected
    covers: [client-capabilities-respected]
    fix: Look at the server's capabilities before using a feature.
    on: got.kind == 'request' && has(got.hello) && areaOf(got) in keys(needs)
    let: { capabilities: =got.hello.reply.result.capabilities }
    expect:
      - that: has(capabilities[needs[areaOf(got)]])
        else: The client sent ${got.method}, although the server does not declare ${needs[areaOf(got)]}.
      - that: got.method != 'resources/subscribe' || capabilities.resources.?subscribe == true
        else: The client subscribed, although the server does not declare resources.subscribe.

  - id: mcp-client/lifecycle-errors-handled
    covers: [client-lifecycle-errors-handled]
    fix: Fail the connection when initialize gets an error.
    over: exits
    scenarios: [refused-greeting]
    on: size(sent('initialize')) > 0
    expect: { that: failed('connect'), else: The client did not report that initialize was refused. }

  - id: mcp-client/ping-answered
    covers: [client-ping-answered]
    fix: Answer ping with an empty result.
    on: got.?asked.?method == 'ping'
    otherwise: The client answered no ping.
    expect: { that: "omit(got.json.result, ['_meta']) == {}", else: The response to ping is not an empty result. }

schemas:
  Initialize:
    type: object
    required: [protocolVersion, capabilities, clientInfo]
    properties:
      protocolVersion: { type: string }
      capabilities:
        type: object
        properties:
          roots: { type: object, properties: { listChanged: { type: boolean } } }
          sampling: { type: object }
          elicitation: { type: object }
          experimental: { type: object }
      clientInfo:
        type: object
        required: [name, version]
        properties: { name: { type: string }, version: { type: string }, title: { type: string } }
