spec: 2
export: [isCancellation, waysToGiveUp, servedAlike]
defaults:
  checks: { over: messages, traffic: [survey, capableCalls] }

define:
  isCancellation(message): message.?method == 'notifications/cancelled'
  # Over modern HTTP a request is cancelled by closing its stream, after which nothing can be seen.
  cancelsByMessage: "!modern || server.transport == 'stdio'"
  # What came for a request well after the server had read its cancellation.
  afterCancellation(reply, fenced): reply.messages.filter(m, m.at > fenced.doneAt + 75)
  # One notification may come from the step that was under way.
  keptWorking(late): size(late) > 1 || late.exists(m, succeeded(m.json))
  # By then a call that is not stopped gives two signs of life or its result, to go by its first run.
  showsWorkBy(call):
    let:
      first: =timedCalls.find(c, paramsOf(c) == paramsOf(call) && size(progressOf(c.res)) > 0)
      signs: "=first.hasValue() ? progressOf(first.res).map(m, m.at - first.res.sentAt).filter(ms, ms > 400) : []"
    value: "=max([call.ms] + (size(signs) > 1 ? [signs[1]] : first.hasValue() ? [ranFor(first.res)] : []))"
  servedAlike(reply, earlier): has(reply.message) && has(reply.result) == has(earlier.result)
  # Only on stdio is a cancellation that follows its call at once sure to arrive after it.
  waysToGiveUp:
    cases:
      - { if: server.transport == 'stdio', then: [cancelled at once, cancelled] }
      - { if: modern, then: [dropped] }
    else: [cancelled, dropped]
  namesOwnRequest(message, client): >-
    client.messages.exists(m, m.kind == 'request' && m.id == message.params.requestId && !has(m.params.task))
  namesSubscription(message, client): >-
    (client.open + client.messages.map(m, m.?res) + [message.?res])
      .exists(e, e.?method == 'subscriptions/listen' && e.req.id == message.params.requestId)

routines:
  expectStopped:
    steps:
      - expect:
          that: "!keptWorking(facts.cancelledCall)"
          else: Well after a request was cancelled, the server answered it or was still reporting progress.

facts:
  # Starts the slow call and cancels it. Gives the messages that still came for it.
  cancelledCall:
    steps:
      - let: { patienceNeeded: =showsWorkBy(settings.slowCall) }
        require:
          that: patienceNeeded <= max([settings.patience, settings.slowCall.ms])
          else: The slow call reports too seldom to show soon that it has stopped. Raise `patience`, or pass --slow.
      - call: =settings.slowCall.tool
        with: =argumentsOf(settings.slowCall)
        meta: { progressToken: =uuid() }
        background: true
        as: slow
      # A quick tool may have seemed slow among the other checks. Alone, it is over by now.
      - wait: slow.done
        within: =min([settings.slowCall.ms / 4, 200])
        require: { that: "!slow.done", else: The call in `slowCall` ended before it could be cancelled. }
      - cancel: =slow
      # Over HTTP the cancellation may overtake the call or get lost. So it is sent again, and seen to be accepted.
      - { if: server.transport != 'stdio', rpc: =fence }
      - if: server.transport != 'stdio'
        notify: notifications/cancelled
        with: { requestId: =slow.req.id }
        require: { that: res.status < 300, else: The cancellation was not accepted. }
      - rpc: =fence
        as: fenced
        require:
          that: fenced.conn.id == slow.conn.id
          else: The connection did not outlive the cancellation, which mcp/cancel-running-survived judges.
      - wait: keptWorking(afterCancellation(slow, fenced)) || size(slow.responses) > 0
        within: =patienceNeeded * 1.25 + 100
      - let:
          late: =afterCancellation(slow, fenced)
          inTime: =slow.responses.none(r, succeeded(r)) && fenced.doneAt - slow.sentAt < settings.slowCall.ms / 2
        require:
          that: keptWorking(late) || inTime
          else: The call was nearly over when its cancellation arrived. Name a longer one in `slowCall`.
    returns: =late

checks:
  - id: mcp/cancel-stops-work
    says: A cancelled request is stopped and left unanswered.
    covers: [cancel-stops-work]
    fix: On notifications/cancelled, abort the request's handler and send no response for it.
    revisions: legacy
    when:
      that: server.transport != 'http' || has(server.hello.conn.sessionId)
      else: Without a session, a server cannot tell whose request a cancellation names.
    exclusive: true # It measures time, which the other checks' traffic would stretch.
    steps: [{ use: expectStopped }]

  # The transport forbids what the page on cancellation only discourages, so this is not a must.
  - id: mcp/cancel-no-further-messages
    says: A cancelled request is stopped, and nothing more is sent for it.
    level: should
    covers: [cancel-no-further-messages, cancel-stops-work]
    fix: When a request is cancelled, abort its handler, and drop any progress, log or response that it still makes.
    revisions: modern
    transports: [stdio]
    exclusive: true
    steps: [{ use: expectStopped }]

  # Each of the next two could end the connection, so they wait until the rest are done with it.
  - id: mcp/cancel-race-tolerated
    covers: [cancel-race-tolerated]
    fix: Ignore a cancellation for a request that has been answered already.
    when: { that: cancelsByMessage, else: "On this transport, a request is cancelled by closing its stream." }
    exclusive: true
    steps:
      - { rpc: =fence, via: =facts.aside.conn, as: answered }
      - notify: notifications/cancelled
        with: { requestId: =answered.req.id, reason: No longer needed }
        via: =facts.aside.conn
        deliberate: true
      - { rpc: =fence, via: =facts.aside.conn, deliberate: true }
      - expect:
          that: servedAlike(res, answered)
          else: After a finished request was cancelled, the server did not serve the next one.
          cause: =lostLine(res)

  - id: mcp/cancel-invalid-ignored
    says: A cancellation that is malformed, or names an unknown request, is ignored.
    covers: [cancel-invalid-ignored]
    fix: >-
      Ignore a cancellation that is malformed or names an unknown request: do not answer it, and do not throw.
    when: { that: cancelsByMessage, else: "On this transport, a request is cancelled by closing its stream." }
    exclusive: true
    steps:
      - { rpc: =fence, via: =facts.aside.conn, deliberate: true, as: before }
      - require: { that: has(before.message), else: The connection had already been lost. }
      - for: { params: [{ requestId: =uuid() }, { requestId: 987654321 }, {}, { requestId: { id: 1 } }] }
        # On a shared channel, a reply without an id can be traced only by when it came.
        parallel: =server.transport == 'http'
        steps:
          - { notify: notifications/cancelled, with: =params, via: =facts.aside.conn, deliberate: true, as: sent }
          - { rpc: =fence, via: =facts.aside.conn, deliberate: true }
          - expect:
              - that: servedAlike(res, before)
                else: After a cancellation with ${params}, the server did not serve the next request.
                cause: =lostLine(res)
              # HTTP may refuse a notification with an error status.
              - that: "!has(sent.message) || sent.?status.orValue(0) >= 400"
                else: The server replied to a cancellation with ${params}.

  # In the next two, a request that is not found may be among the messages that the connection no longer keeps.
  - id: mcp/cancel-own-requests-only
    says: The server cancels only requests that it sent, and never a task by notification.
    covers: [cancel-own-requests-only]
    fix: >-
      Send notifications/cancelled only with the id of an open request of the server's own. Cancel a task with
      tasks/cancel.
    on: isCancellation(msg) && (conn.keepsAll || namesOwnRequest(msg, conn))
    otherwise: The server cancelled nothing.
    expect:
      that: namesOwnRequest(msg, conn)
      else: The server cancelled something that is not one of its own plain requests.

  - id: mcp/cancel-only-for-listen
    covers: [cancel-only-for-listen]
    fix: >-
      End an ordinary request with a result or an error. Keep notifications/cancelled for ending a subscriptions/listen.
    on: isCancellation(msg) && (conn.keepsAll || namesSubscription(msg, conn))
    otherwise: The server cancelled nothing.
    expect: { that: "namesSubscription(msg, conn)", else: The cancellation names no subscription. }
