# On stdio each connection is a process, so the probes share two.
spec: 1
routines:
  echoes:
    params: [version]
    steps:
      - connect: { revision: =version, handshake: partial }
        deliberate: true
        as: opened
    returns: =opened.?hello.?result.?protocolVersion.orValue(null) == version

facts:
  # For harmless traffic. It starts with what only a new connection can show.
  aside:
    steps:
      - connect:
          handshake: "=modern ? 'none' : 'partial'"
          capabilities: "=modern ? {} : {'roots': {}, 'sampling': {}, 'elicitation': {}}"
          answers: { roots/list: { result: { roots: [] } } }
        as: opened
      - if: modern
        rpc: =ordinaryMethod
        deliberate: true
        as: opening
      # No fence here: some servers take any request before notifications/initialized for a broken handshake.
      - if: "!modern && server.transport != 'http'"
        wait: opened.messages.exists(m, isServerRequest(m))
        within: 100
      - let:
          early: =opened.messages.filter(m, m.early && isServerRequest(m)).map(m, m.json.method)
      - if: "!modern"
        notify: notifications/initialized
    returns: { conn: =opened, opening: =opening, early: =early }

  # The last is a member of every JavaScript object, which a plain table of handlers would find.
  unknownMethods:
    steps:
      - for: { method: "=[unknownName(), 'tools/' + unknownName(), 'constructor']" }
        parallel: true
        independent: true
        as: replies
        steps:
          - rpc: =method
            via: =facts.unruly.conn
    returns: =replies

  # For traffic that may upset a server. Each fact that uses it waits for the one before (unknownMethods, oddIds, framed,
  # garbled), because a crash, or an error without an id, can be traced to its cause only by when it came.
  unruly:
    steps:
      - connect: { handshake: "=modern ? 'none' : 'full'" }
        as: opened
      - if: modern
        rpc: server/discover
        meta: { io.modelcontextprotocol/clientCapabilities: null }
        deliberate: true
        as: incapable
      - notify: "='notifications/' + unknownName()"
        deliberate: true
        as: notice
      - rpc: =fence
      - use: awaitStray
        with: { probe: =notice }
    returns: { conn: =opened, incapable: =incapable, notice: =notice, answers: =notice.responses }
