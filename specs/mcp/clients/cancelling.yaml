spec: 2

define:
  tooQuick: { value: No call that works ran long enough to be cancelled. Name one in `slowCall`. }

routines:
  # One client calls, and another cancels a request of the same id, which it never sent.
  cancelAcross:
    params: [call]
    steps:
      - { use: twoClients, as: clients }
      - { use: startCall, with: { call: =call, via: "=clients[1]" }, as: running }
      - { rpc: ping, via: "=clients[1]", deliberate: true }
      - require: { that: "!running.done", else: =tooQuick }
      - { notify: notifications/cancelled, with: { requestId: =running.req.id }, via: "=clients[0]", deliberate: true }
      - { wait: running.done, within: =longestWait(call.ms) }
    returns: =running

checks:
  - id: mcp/cancel-stays-in-session
    says: One client's cancellation does not end another's call with the same id.
    covers: [calls-kept-apart]
    fix: Keep running requests by session and id, not by id alone.
    revisions: legacy
    transports: [http, sse]
    when:
      that: server.transport == 'sse' || has(server.hello.conn.sessionId)
      else: Without a session, a server cannot tell whose request a cancellation names.
    exclusive: true
    turn: overlapping calls
    let: { call: =slowestCall }
    steps:
      - require:
          that: call.ms >= 100 && timedCalls.exists(c, c.tool == call.tool && c.res.ok)
          else: =tooQuick
      - use: cancelAcross
        with: { call: =call }
        as: running
        require: { that: "!running.ok || running.ms >= 100", else: =tooQuick }
        expect:
          that: running.ok
          else: A call of ${call.tool} got no result after another client had cancelled a request with the same id.
          cause: crossed replies
        control:
          - { connect: {} }
          - call: =call.tool
            with: =argumentsOf(call)
            tentative: true
            require: { that: res.ok, else: The call fails with no cancellation too. }
          - use: cancelAcross
            with: { call: =call }
            as: again
            require: { that: "!again.ok", else: "The call failed once, but not twice." }
