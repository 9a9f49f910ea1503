spec: 1
define:
  hasSessions: has(server.hello.headers['mcp-session-id'])
  differingPlaces(a, b): zip(a.split(''), b.split('')).filter(pair, pair[0] != pair[1]).size()

checks:
  - id: mcp/session-id-visible-ascii
    says: A session id has only visible ASCII characters.
    level: must
    covers: [session-id-visible-ascii]
    when: &sessions { that: hasSessions, else: The server issues no session id. }
    on: res.method == 'initialize' && has(res.headers['mcp-session-id'])
    expect:
      that: res.headers['mcp-session-id'].matches('^[!-~]*$')
      else: A session id has a character outside 0x21 to 0x7E.

  - id: mcp/session-id-unguessable
    says: Session ids neither repeat nor count up.
    level: should
    covers: [session-id-unguessable]
    when: *sessions
    steps:
      - let: { ids: "=[server.hello.conn, facts.aside.conn, facts.unruly.conn].map(c, has(c.sessionId), c.sessionId)" }
      - require: size(ids) == 3
        expect:
          - { that: "ids.duplicates() == []", else: Two sessions got the same id. }
          # Ten places are about 64 bits in base64; a counter or a clock changes far fewer.
          - that: ids.exists(a, ids.exists(b, differingPlaces(a, b) >= 10))
            else: Session ids differ in so few places that they can be guessed.

  - id: mcp/session-missing-400
    says: A server that needs a session id answers a request without one with 400.
    level: should
    covers: [session-missing-400]
    when: *sessions
    steps:
      - rpc: =ordinaryMethod
        headers: { mcp-session-id: null }
        deliberate: true
        require:
          - { that: "!has(res.result)", else: "The server does not insist on a session id, which is allowed." }
          - isTelling(res)
        expect: { that: res.status == 400, else: "='A request without a session id got ' + answerOf(res) + '.'" }

  - id: mcp/session-terminated-404
    says: The id of an ended session gets 404.
    level: must
    covers: [session-terminated-404]
    when: *sessions
    steps:
      - connect: {}
        as: ended
      - close: =ended
        as: deleted
        require: { that: accepted(deleted), else: The server does not let clients end a session. }
      - rpc: ping
        deliberate: true
      # The server may finish ending it just after it has answered the DELETE.
      - if: accepted(res)
        after: 500
        rpc: ping
        deliberate: true
      - require: { that: isTelling(res), else: =untelling(res) }
        expect:
          that: res.status == 404
          else: "='After DELETE, the session id got status ' + string(res.status) + '.'"

  - id: mcp/http-bad-version-header-400
    says: A malformed or unknown MCP-Protocol-Version gets 400.
    level: must
    covers: [http-bad-version-header-400]
    steps:
      - for: { version: [not-a-version, =inventedVersion] }
        parallel: true
        steps:
          - rpc: =ordinaryMethod
            headers: { mcp-protocol-version: =version }
            deliberate: true
            require: { that: isTelling(res), else: =untelling(res) }
            expect:
              that: res.status == 400
              else: "='MCP-Protocol-Version: ' + version + ' got status ' + string(res.status) + '.'"

  - id: mcp/http-missing-version-default
    says: A request without MCP-Protocol-Version is taken as 2025-03-26.
    level: should
    covers: [http-missing-version-default]
    steps:
      - rpc: ping
        headers: { mcp-protocol-version: null }
        deliberate: true
        as: unversioned
        require: { that: isTelling(res), else: =untelling(res) }
      - if: refused(unversioned)
        use: echoes
        with: { version: "2025-03-26" }
        as: spoken
        require: { that: spoken, else: "The server does not speak 2025-03-26, so it may refuse." }
      - let: { res: =unversioned }
        expect: { that: "!refused(res)", else: "='A request without the header got ' + answerOf(res) + '.'" }
