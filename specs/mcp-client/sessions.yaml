spec: 2
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  inSession(got): got.atEndpoint && has(got.hello) && got.transport == 'http'
  # A client that turns the offered version down may still end the session, and has then agreed to nothing.
  turnsDown(got): got.verb == 'DELETE' && got.earlier.none(other, inSession(other) && other.hello.at == got.hello.at)
  wasRealOffer(got): got.hello.reply.result.?protocolVersion != inventedVersion
  isAgreed(got): inSession(got) && wasRealOffer(got) && !turnsDown(got)
  wasEnded(got): got.earlier.exists(other, other.?status == 404 && other.?hello.?at == got.hello.at)
  issued(got): got.hello.replyHeaders['mcp-session-id']
  # Some clients also resume the list's stream, although its response has come.
  resumesCall(got): got.?verb == 'GET' && !(header(got, 'last-event-id') in ['', 'of-another-stream'])
  resumptions: watched.received.filter(got, resumesCall(got))
  # Longer than the first delay that SDKs choose by themselves.
  retryMs: 1200
  secondRetryMs: 80

scenarios:
  broken-streams:
    says: The call's stream ends twice after an event id, and the result comes on the second resumption.
    # It has no script, so that its wait begins before it is known whether the adapter takes any.
    first: true
    revisions: legacy
    like: [server]
    adapter: tools_call
    # An adapter may leave resumption out under another name.
    settled: size(resumptions) > 1
    state: { lastEventId: "" }
    rules:
      - on: got.method == 'tools/list'
        answer: { tools: =state.tools }
        event: { id: of-another-stream }
      - on: isCall(got) && got.earlier.none(other, isCall(other))
        steps:
          - { emit: { json: "=notice('notifications/example/first', {})" }, event: { id: call/1, retry: =retryMs } }
          - { emit: { json: "=notice('notifications/example/second', {})" }, event: { id: call/2 } }
          - finish: end
          - { wait: size(resumptions) > 0, within: =retryMs + settings.patienceMs }
          - { if: size(resumptions) == 0, finish: scenario }
      - on: resumesCall(got) && size(resumptions) == 1
        steps:
          - {
              emit: { json: "=notice('notifications/example/third', {})" },
              event: { id: call/3, retry: =secondRetryMs },
            }
          - finish: end
          - { wait: size(resumptions) > 1, within: =retryMs + settings.patienceMs }
          - { if: size(resumptions) == 1, finish: scenario }
      - on: resumesCall(got)
        answer: =text('Done.')
        to: =sent('tools/call')[0]
        event: { id: call/4 }

  kept-session:
    says: The server does not let clients end their sessions.
    revisions: legacy
    like: [adding]
    rules:
      - { on: got.?verb == 'DELETE', reply: { status: 405, headers: { Allow: POST } } }

  ended-session:
    says: The session ends after the first call.
    revisions: legacy
    like: [server]
    script:
      - =connect
      - =call('first', 'add_numbers')
      - =call('second', 'add_numbers')
      - =call('third', 'add_numbers')
      - =gate('renewed')
      - =close
    rules:
      - on: isGate(got, 'renewed')
        steps: [{ wait: size(sent('initialize')) > 1, within: =reconnectMs }, { reply: {} }]
      - on: isCall(got) && state.session != 'second-session'
        answer: =sum(got)
        update: { session: second-session }
      - on: has(got.headers['mcp-session-id']) && header(got, 'mcp-session-id') != state.session
        reply: { status: 404 }

checks:
  - id: mcp-client/http-version-header
    covers: [client-http-version-header]
    fix: Send MCP-Protocol-Version with every request after initialize, also with GET, DELETE and notifications.
    on: isAgreed(got)
    expect: { that: "has(got.headers['mcp-protocol-version'])", else: "A ${got.verb} has no MCP-Protocol-Version." }

  - id: mcp-client/http-version-header-negotiated
    covers: [client-http-version-header-negotiated]
    fix: Put the version from the result of initialize in MCP-Protocol-Version, not the one that was asked for.
    on: isAgreed(got) && has(got.headers['mcp-protocol-version']) && has(got.hello.reply.result.protocolVersion)
    let: { agreed: =got.hello.reply.result.protocolVersion }
    expect:
      that: header(got, 'mcp-protocol-version') == agreed
      else: MCP-Protocol-Version is ${header(got, 'mcp-protocol-version')}, but ${agreed} was agreed.

  - id: mcp-client/http-405-tolerated
    covers: [client-http-405-tolerated]
    fix: Take 405 to a GET or DELETE to mean that the server does not offer that, and go on without it.
    scenarios: [plain, kept-session]
    on: got.?status == 405
    otherwise: The client sent no GET or DELETE.
    expect:
      # Some clients try once more after each message, which is no loop.
      - that: >-
          size(got.earlier.filter(other, other.?status == 405)) < 10 + size(got.earlier.filter(other, isMessage(other)))
        else: The client kept asking after 405.
      - that: got.verb != 'DELETE' || finished && !failed('close')
        else: The client reported an error when its DELETE got 405.

  - id: mcp-client/session-id-echoed
    covers: [client-session-id-echoed]
    fix: Send the Mcp-Session-Id of the reply to initialize, unchanged, with every request up to the next initialize.
    on: inSession(got) && wasRealOffer(got) && has(got.hello.replyHeaders['mcp-session-id'])
    otherwise: The server issued no session id.
    expect:
      - that: has(got.headers['mcp-session-id']) || !wasEnded(got)
        else: After a 404 the client dropped the session id, and went on without a new initialize.
      - that: header(got, 'mcp-session-id') == issued(got)
        else: A ${got.verb} lacks the session id, or has another.

  - id: mcp-client/session-id-secure
    covers: [client-session-id-secure]
    fix: Send the session id only in its header, and only to the server that issued it.
    scenarios: [plain, odd-tools]
    on: got.transport == 'http' && has(got.hello)
    expect:
      that: >-
        got.query.none(name, got.query[name] == issued(got)) &&
        (got.origin == watched.origin || !has(got.headers['mcp-session-id']))
      else: The session id is in a URL, or went to another origin.

  - id: mcp-client/session-404-reinitializes
    covers: [client-session-404-reinitializes]
    fix: After a 404, drop the session id, and send a new initialize without it, at the latest on the next use.
    scenarios: [ended-session]
    on: isCall(got) && got.?status == 404 && has(outcome('third').error) != has(outcome('third').result)
    otherwise: The client made no call in a session that had ended.
    expect:
      that: >-
        sent('initialize').exists(other, other.at > calls('add_numbers')[0].at && !has(other.headers['mcp-session-id']))
      else: After the 404, two further calls led to no new initialize without a session id.

  - id: mcp-client/session-deleted
    covers: [client-session-deleted]
    fix: Send DELETE with the session id when the client closes.
    over: exits
    scenarios: [slow-greeting]
    on: worked('close') || watched.received.exists(got, got.?verb == 'DELETE')
    otherwise: Needs an adapter that takes scripts, since another may exit without closing the client.
    expect: { that: "watched.received.exists(got, got.?verb == 'DELETE')", else: The client closed without a DELETE. }

  - id: mcp-client/sse-reconnects
    covers: [client-sse-reconnects]
    fix: Each time that a stream ends after an event id and before its response, resume it with a GET.
    over: exits
    scenarios: [broken-streams]
    on: size(sent('tools/call')) > 0
    expect:
      { that: size(resumptions) >= 2, else: "The stream ended twice, and was resumed ${size(resumptions)} times." }

  - id: mcp-client/sse-retry-respected
    covers: [client-sse-retry-respected]
    fix: Wait for as long as the stream's retry field says before resuming it.
    scenarios: [broken-streams]
    on: resumesCall(got) && got.at in resumptions.take(2).map(each, each.at)
    otherwise: The client resumed no stream.
    let:
      isFirst: =got.at == resumptions[0].at
      due: "=isFirst ? retryMs : secondRetryMs"
      waited: "=got.at - (isFirst ? sent('tools/call') : resumptions)[0].at"
    expect:
      that: waited >= due - min([50, due / 4])
      else: The client resumed after ${int(waited)} ms, although retry was ${due}.

  - id: mcp-client/sse-resume-last-event-id
    covers: [client-sse-resume-last-event-id]
    fix: Resume with a GET whose Last-Event-ID is the latest id of that same stream.
    scenarios: [broken-streams]
    on: has(got.headers['last-event-id']) && (got.verb != 'GET' || resumesCall(got) || resumptions == [])
    otherwise: The client resumed no stream.
    let: { due: "=got.earlier.none(other, resumesCall(other)) ? ['call/2'] : ['call/3', 'call/4']" }
    expect:
      that: got.verb == 'GET' && header(got, 'last-event-id') in due
      else: A ${got.verb} resumed from ${header(got, 'last-event-id')}, but the last id was ${due[0]}.
