# A server may not outlive this check, so its file sorts last.
spec: 2

define:
  # How long the call works when it is left alone, and a little more.
  timeToEnd(call):
    let:
      ms: =max([call.ms] + timedCalls.map(c, paramsOf(c) == paramsOf(call), ranFor(c.res)))
    value: =min([ms * 1.25, ms + 250])
  isSlow(call): call.ms >= 250
  # The work of slow calls overlaps, so the harm may be of either way.
  howGivenUp(call, way): "isSlow(call) && way != waysToGiveUp[0] ? waysToGiveUp.join(' or ') : way"
  harmTo(client, next): >-
    has(client.exit) ? 'the process ended'
      : 'the server did not serve the next request: ' + next.?cause.orValue(answerOf(next))

routines:
  # Waits for up to `ms`, since the harm may come only when the work ends and its result has nowhere to go.
  expectServing:
    params: [given, ms, how]
    steps:
      - let: { client: =given.before.conn, call: =given.call }
      - { wait: size(given.running.responses) > 0 || has(client.exit), within: =ms }
      - {
          if: "!has(client.exit)",
          rpc: =fence,
          via: =client,
          deliberate: true,
          timeout: =run.timeout + call.ms,
          as: next,
        }
      - require: { that: "!has(next.status) || isAboutTheRequest(next)", else: =notAboutTheRequest(next) }
        expect:
          that: next.hasValue() && servedAlike(next, given.before)
          else: After a running call of ${call.tool} was ${how}, ${harmTo(client, next)}.
          cause: "=next.hasValue() ? lostLine(next) : null"

checks:
  - id: mcp/cancel-running-survived
    says: The server goes on serving after a running call is cancelled, or its stream is dropped.
    covers: [cancel-race-tolerated]
    fix: Let a cancellation end only its own request, and catch the error of writing to a stream that has closed.
    explains: [unanswered ping, unanswered server/discover]
    exclusive: true
    steps:
      - for: { way: =waysToGiveUp }
        independent: true
        as: givenUp
        returns: =given
        steps:
          - let: { call: =slowestCall }
          - { if: server.transport != 'stdio', connect: { mayGoDown: true }, as: own }
          - { rpc: =fence, via: "=server.transport == 'stdio' ? facts.aside.conn : own", deliberate: true, as: before }
          - require: { that: has(before.message), else: The connection had already been lost. }
          # On HTTP+SSE the stream is the session, so the one that is dropped must be another client's.
          - { if: server.transport == 'sse' && way == 'dropped', connect: {}, as: leaving }
          - let: { caller: =leaving.orValue(before.conn) }
          - { use: startCall, with: { call: =call, via: =caller }, as: running }
          - { if: way != 'cancelled at once', rpc: =fence, via: =caller, deliberate: true }
          # A quick call is caught running only by luck. That can show a fault, so the check goes on, but not a pass.
          - { if: way != 'cancelled at once' && isSlow(call), wait: running.done, within: 60 }
          - let:
              wasRunning: =way != 'cancelled at once' && isSlow(call) && !running.done
              given: { call: =call, before: =before, running: =running, wasRunning: =wasRunning }
          - { if: way != 'dropped', cancel: =running }
          - { if: way == 'dropped', close: =leaving.orValue(running) }
          # A process that ends just before this is sent leaves it unjudged, and is found below.
          - for: { given: [=given] }
            independent: true
            steps:
              - use: expectServing
                with: { given: =given, ms: "=isSlow(call) ? 0 : call.ms * 1.25", how: "=howGivenUp(call, way)" }
      - for: { given: =givenUp }
        independent: true
        steps:
          - if: isSlow(given.call)
            use: expectServing
            with:
              given: =given
              ms: =max([0, given.running.sentAt + timeToEnd(given.call) - now()])
              how: =waysToGiveUp.join(' or ')
          - witness:
              that: given.wasRunning
              else: No call ran long enough to be given up. Name one of 250 ms or more in `slowCall`.
      # Other checks give up calls too. If one of those was fatal, nothing above could be sent.
      - if: has(server.collapse)
        let: { res: =server.collapse.next, tool: =server.collapse.call.tool.name }
        expect:
          that: has(res.result)
          else: >-
            After a running call of ${tool} was given up, the server served no more requests:
            ${res.?cause.orValue(answerOf(res))}.
