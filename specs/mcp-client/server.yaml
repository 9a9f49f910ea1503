# The server that all scenarios vary. It is lenient, so that a client's fault is judged and does not end the scenario.
spec: 2
export: [cacheable, greeting]

define:
  cacheable(result): "state.isModern ? merge({'ttlMs': state.ttlMs, 'cacheScope': 'private'}, result) : result"
  greeting(version):
    { value: { protocolVersion: =version, capabilities: =state.capabilities, serverInfo: =state.info } }

scenarios:
  server:
    state:
      isModern: =modern
      version: =server.revision
      info: { name: mcp-assay-simulator, version: 1.0.0 }
      capabilities: { tools: {} }
      session: session-of-the-simulator
      listHeaders: {}
      ttlMs: 0
      tools: [=addNumbers]
      resources: []
      prompts: []
    rules:
      - { on: "got.?event in ['end-of-input', 'SIGTERM', 'SIGINT']", finish: end }
      - { on: got.kind == 'event', finish: hold }
      - { on: "!got.atEndpoint", reply: { status: 404 } }
      - { on: got.?verb == 'DELETE' && !state.isModern, reply: { status: 200 } }
      - { on: got.kind == 'http', reply: { status: 405, headers: { Allow: POST } } }
      - { on: "got.kind in ['notification', 'response']", reply: { status: 202 } }
      - { on: got.kind != 'request', refuse: { code: -32600, message: Invalid request. }, status: 400 }
      - on: got.revision == '2026-07-28' && !state.isModern
        refuse: { code: -32601, message: This server needs initialize. }
        status: 400
      - on: got.method == 'initialize' && state.isModern
        refuse:
          code: -32022
          message: Unsupported protocol version.
          data: { supported: [=server.revision], requested: =got.params.?protocolVersion }
        status: 400
      - {
          on: got.method == 'initialize',
          answer: =greeting(state.version),
          headers: { Mcp-Session-Id: =state.session },
        }
      - on: got.method == 'server/discover'
        answer:
          supportedVersions: [=server.revision]
          capabilities: =state.capabilities
          ttlMs: 0
          cacheScope: private
          _meta: { io.modelcontextprotocol/serverInfo: =state.info }
      - { on: "got.method in ['ping', 'logging/setLevel']", answer: {} }
      - { on: got.method == 'tools/list', answer: "=cacheable({'tools': state.tools})", headers: =state.listHeaders }
      - { on: isCall(got), answer: =sum(got) }
      - { on: got.method == 'resources/list', answer: "=cacheable({'resources': state.resources})" }
      - { on: got.method == 'resources/templates/list', answer: "=cacheable({'resourceTemplates': []})" }
      - on: got.method == 'resources/read'
        answer: "=cacheable({'contents': [{'uri': got.params.uri, 'text': 'Text of ' + got.params.uri}]})"
      - { on: got.method == 'prompts/list', answer: "=cacheable({'prompts': state.prompts})" }
      - {
          on: got.method == 'prompts/get',
          answer: { messages: [{ role: user, content: { type: text, text: Hello. } }] },
        }
      - { on: true, refuse: { code: -32601, message: Method not found. } }

  # Connect, list, call add_numbers and close: every adapter can do that.
  adding:
    like: [server]
    adapter: tools_call
    script: [=connect, =list, "=call('call', 'add_numbers')", =close]

  refused-call:
    says: The call gets an error, which shows whether the adapter's exit code tells of errors.
    like: [adding]
    # It is needed only once the adapter has printed an error.
    settled: finished && !complained
    rules:
      # With a failing status, since some adapters pass over only the transport's errors.
      - on: isCall(got) && watched.scenario == 'refused-call'
        refuse: { code: -32603, message: Out of order. }
        status: 500

  plain:
    says: An ordinary server with one tool.
    like: [adding]
    require:
      - { that: size(calls('add_numbers')) > 0, else: "It has to speak ${server.revision} and call add_numbers." }
      - { that: finished, else: It has to exit with 0 when it is done. }
