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
  # For awkward but legal traffic. It starts with what only a new connection can show.
  aside:
    steps:
      - connect:
          handshake: "=modern ? 'none' : 'partial'"
          capabilities: "=modern ? {} : {'roots': {}, 'sampling': {}, 'elicitation': {}}"
          answers: { roots/list: { result: { roots: [] } } }
        as: opened
      - rpc: "=modern && size(listings) > 0 ? listings[0].method : fence"
        deliberate: true
        timeout: "=modern ? run.timeout : 1000"
        as: opening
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
            via: =facts.aside.conn
    returns: =replies

  # For traffic that may upset a server, mildest first. It is sent in turn, because an error without an id can be told
  # from another only by when it came.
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
    returns: { conn: =opened, incapable: =incapable, notice: =notice }
