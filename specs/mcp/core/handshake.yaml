spec: 1
define:
  # Between two real ones, so that it gets past a test for a lowest version and one for a highest.
  inventedVersion: "'2025-01-15'"
  # The capability, on the client's side or the server's, that a message from the server depends on.
  negotiated(msg, connection): >-
    {'sampling/createMessage': has(connection.capabilities.sampling),
    'roots/list': has(connection.capabilities.roots) || !since('2025-06-18'),
    'elicitation/create': has(connection.capabilities.elicitation) && since('2025-06-18'),
    'notifications/tools/list_changed': promises(connection, 'tools', 'listChanged'),
    'notifications/prompts/list_changed': promises(connection, 'prompts', 'listChanged'),
    'notifications/resources/list_changed': promises(connection, 'resources', 'listChanged'),
    'notifications/resources/updated': promises(connection, 'resources', 'subscribe')}[?msg.json.method].orValue(true)
  promises(connection, feature, flag): >-
    connection.?hello.?result.?capabilities.orValue(server.capabilities)[?feature][?flag].orValue(false) == true

facts:
  counteroffer:
    steps:
      - connect: { version: =inventedVersion, handshake: partial }
        deliberate: true
        as: opened
        require: { that: has(opened.hello), else: A second connection could not be opened. }
    returns: =opened.hello

checks:
  - id: mcp/init-result-shape
    says: The result of initialize has protocolVersion, capabilities and serverInfo.
    level: must
    covers: [init-result-shape]
    steps:
      - let: { res: =server.hello }
        expect:
          - { that: isString(res.result.protocolVersion), else: The result has no protocolVersion. }
          - { that: isMap(res.result.capabilities), else: The result has no capabilities object. }
          - { that: isString(res.result.serverInfo.name), else: serverInfo has no name. }
          - { that: isString(res.result.serverInfo.version), else: serverInfo has no version string. }

  - id: mcp/init-version-echo
    says: A version that the server has offered comes back unchanged when it is asked for.
    level: must
    covers: [init-version-echo]
    steps:
      - let:
          offered: >-
            =[server.hello, facts.counteroffer].map(h, h.?result.?protocolVersion.orValue(null))
            .filter(v, isString(v) && v != inventedVersion).distinct()
      - for: { version: =offered }
        steps:
          - let: { res: "=server.hello.req.params.protocolVersion == version ? server.hello : null" }
          - if: res == null
            connect: { version: =version, handshake: partial }
            deliberate: true
            as: opened
          - let: { res: "=res == null ? opened.hello : res" }
            require: has(res.result)
            expect:
              that: res.result.protocolVersion == version
              else: "='The server offered ' + version + ', then answered a request for it with another version.'"

  - id: mcp/init-version-counteroffer
    says: A version that does not exist is not echoed.
    level: must
    covers: [init-version-counteroffer]
    steps:
      - let: { res: =facts.counteroffer }
        require: { that: has(res.result.protocolVersion), else: The server named no version in reply. }
        expect:
          that: res.result.protocolVersion != inventedVersion
          else: The server agreed to a protocol version that does not exist.

  # The specification asks for a counter-offer, yet shows an error for this very case.
  - id: mcp/init-version-not-refused
    says: A version that the server lacks gets a counter-offer, not an error.
    level: should
    covers: [init-version-counteroffer]
    steps:
      - let: { res: =facts.counteroffer }
        require: has(res.result) || has(res.error) || res.?status.orValue(0) == 400
        expect: { that: has(res.result), else: "The server refused an unknown version, and offered none of its own." }

  - id: mcp/init-counteroffer-latest
    says: The counter-offer is the newest version that the server has.
    level: should
    covers: [init-counteroffer-latest]
    steps:
      - let: { res: =facts.counteroffer }
        require:
          that: isString(res.result.protocolVersion) && res.result.protocolVersion != inventedVersion
          else: The server made no counter-offer.
        expect:
          that: res.result.protocolVersion >= server.revision
          else: "='The server offered ' + res.result.protocolVersion + ' although it speaks ' + server.revision + '.'"

  - id: mcp/init-no-early-requests
    says: The server asks for nothing but a ping before notifications/initialized.
    level: should
    covers: [init-no-early-requests]
    steps:
      - let: { early: "=facts.aside.early.filter(method, method != 'ping')" }
        expect: { that: "early == []", else: "='The server sent ' + json(early[0]) + ' before the client was ready.'" }

  - id: mcp/negotiation-respected
    says: The server uses only the capabilities that were negotiated.
    level: must
    covers: [negotiation-respected]
    traffic: [survey]
    over: messages
    on: isMessage(msg) && isString(msg.json.method)
    otherwise: The server sent no request or notification.
    expect: &negotiated
      that: negotiated(msg, conn)
      else: "='The server sent ' + msg.json.method + ' without the capability for it.'"
      cause: "=['undeclared', msg.json.method]"

  - id: mcp/negotiation-respected-early
    says: The server uses only the capabilities that were negotiated.
    level: should
    covers: [negotiation-respected-early]
    traffic: [survey]
    over: messages
    on: isMessage(msg) && isString(msg.json.method)
    otherwise: The server sent no request or notification.
    expect: *negotiated

  - id: mcp/ping-empty-result
    says: A ping gets an empty result.
    level: must
    covers: [ping-empty-result]
    steps:
      - rpc: ping
        expect: { that: has(res.result) || !has(res.error), else: A ping got an error. }
      - require: isMap(res.result)
        expect: { that: "omit(res.result, ['_meta']) == {}", else: The result of a ping is not empty. }
