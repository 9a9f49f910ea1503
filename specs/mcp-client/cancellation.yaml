spec: 2
defaults:
  checks: { over: exits, otherwise: The client did nothing that this applies to. }

define:
  held: calls('slow')[0]
  cancellations(got): sent('notifications/cancelled').filter(other, other.params.?requestId == got.id)
  isCancelled(got): size(cancellations(got)) > 0 || got.?ending == 'dropped'
  isHeld(got): isCall(got) && got.params.?name == 'slow'
  slow(more): merge(call('slow', 'slow'), more)
  # Long enough for the call to be sent on a busy machine.
  timeoutMs: 1000
  aborting:
    - =connect
    - "=slow({'background': true})"
    - =gate('held')
    - { do: abort, of: slow, as: abort }
    - =gate('cancelled')
    - =call('next', 'add_numbers')
    - =close
  # Cancelled before the script went on to close the client, which drops every stream.
  cancelledInTime: state.cancelledInTime
  isOpen(got, at): got.kind == 'request' && got.?answeredAt.orValue(at + 1) > at && got.?endedAt.orValue(at + 1) > at
  progress(got, n): "notice('notifications/progress', {'progressToken': got.meta.progressToken, 'progress': n})"

scenarios:
  holding:
    like: [server]
    state: { cancelledInTime: false, gaveUp: false, tools: [=addNumbers, =tool('slow')] }
    rules:
      - on: isGate(got, 'held')
        steps: [{ wait: size(calls('slow')) > 0, within: =settings.patienceMs }, { reply: {} }]
      - on: isGate(got, 'cancelled')
        steps:
          - { wait: isCancelled(held), within: =settings.patienceMs, as: inTime }
          - { wait: modern || !inTime || size(cancellations(held)) > 0, within: =settings.patienceMs }
          - update: { cancelledInTime: =inTime }
          - { if: "!has(held.ending)", answer: =text('Late.'), to: =held }
          - reply: {}
      - { on: isHeld(got), finish: hold }

  aborted-call:
    says: The caller aborts a call, whose response then comes late.
    like: [holding]
    script: =aborting

  aborted-stdio-call:
    says: The same on stdio.
    like: [holding]
    transport: stdio
    script: =aborting

  silent-tool:
    says: A call is never answered.
    like: [holding]
    script: [=connect, "=slow({'timeoutMs': timeoutMs})", =gate('cancelled'), =close]
    rules:
      - on: isHeld(got)
        steps:
          - wait: got.later.exists(other, isGate(other, 'cancelled'))
            within: =timeoutMs + settings.patienceMs
            as: timedOut
          - { if: "!timedOut", finish: scenario }

  endless-progress:
    says: A call gets progress for ever, and no response.
    like: [holding]
    script:
      - =connect
      - "=slow({'timeoutMs': timeoutMs, 'maxTimeoutMs': timeoutMs, 'progress': true})"
      - =gate('ended')
      - =close
    rules:
      - { on: "isGate(got, 'ended')", finish: scenario }
      - on: isHeld(got) && has(got.meta.progressToken)
        steps:
          - for: { n: "=range(int((timeoutMs + settings.patienceMs) / 100))" }
            steps: [{ after: 100, emit: { json: "=progress(got, n)" } }]
          - { finish: scenario, update: { gaveUp: true } }

  silent-greeting:
    says: The request initialize is never answered.
    revisions: legacy
    like: [server]
    script: [{ do: connect, timeoutMs: =timeoutMs, as: connect }]
    rules:
      - on: got.method == 'initialize'
        steps: [{ finish: hold }, { after: =timeoutMs + settings.patienceMs, finish: scenario }]

  calls-at-once:
    says: A second call is made while the first is held, both with progress.
    like: [holding]
    script:
      - =connect
      - "=slow({'background': true, 'progress': true})"
      - =gate('held')
      - "=merge(call('next', 'add_numbers'), {'progress': true})"
      - =close
    rules:
      - { on: isCall(got) && !isHeld(got) && !has(held.reply), answer: =text('Done.'), to: =held }
      # A client may make one call at a time.
      - on: isHeld(got)
        steps:
          - { wait: size(calls('add_numbers')) > 0, within: =settings.patienceMs, as: overlapped }
          - { if: "!overlapped", answer: =text('Done.') }

checks:
  - id: mcp-client/timeout-set
    covers: [client-timeout-set]
    fix: Give every request a timeout, and fail it when that passes.
    scenarios: [silent-tool]
    on: size(calls('slow')) > 0
    expect: { that: failed('slow'), else: The call did not end at its timeout. }

  - id: mcp-client/timeout-cancels
    covers: [client-timeout-cancels]
    fix: Cancel a request when it times out.
    scenarios: [silent-tool]
    on: size(calls('slow')) > 0 && failed('slow')
    expect:
      - { that: cancelledInTime, else: The call timed out without being cancelled. }
      - that: modern || size(cancellations(held)) > 0
        else: At the timeout the client only hung up, and sent no notifications/cancelled.

  - id: mcp-client/timeout-capped
    covers: [client-timeout-capped]
    fix: Keep a limit on a request's whole time, however much progress comes.
    scenarios: [endless-progress]
    on: has(held.meta.progressToken)
    expect: { that: "!state.gaveUp", else: Progress kept the call alive far beyond its timeout. }

  - id: mcp-client/cancel-notification
    says: Cancelling is a notifications/cancelled that names the request, and not merely hanging up.
    level: should
    covers: [client-sse-disconnect-not-cancel]
    fix: Send notifications/cancelled with the request's id when the caller aborts it.
    scenarios: [aborted-call]
    on: worked('abort') && size(calls('slow')) > 0
    expect: { that: size(cancellations(held)) > 0, else: No notifications/cancelled named the aborted call. }

  - id: mcp-client/cancel-stdio-notification
    covers: [client-cancel-stdio-notification]
    fix: On stdio, send notifications/cancelled with the request's id when the caller aborts it.
    scenarios: [aborted-stdio-call]
    on: worked('abort') && size(calls('slow')) > 0
    expect: { that: size(cancellations(held)) > 0, else: No notifications/cancelled named the aborted call. }

  - id: mcp-client/cancel-http-closes-stream
    covers: [client-cancel-http-closes-stream]
    fix: Close the response stream of a request when the caller aborts it.
    scenarios: [aborted-call]
    on: worked('abort') && size(calls('slow')) > 0
    expect: { that: cancelledInTime && held.?ending == 'dropped', else: The aborted call's stream stayed open. }

  - id: mcp-client/cancel-own-open-requests
    covers: [client-cancel-own-open-requests]
    fix: Name the request's own id, in the same type, in a cancellation.
    over: arrivals
    scenarios: ["*"]
    on: got.method == 'notifications/cancelled' && has(got.params.requestId)
    otherwise: The client cancelled nothing.
    expect:
      that: watched.received.exists(other, other.kind == 'request' && other.id == got.params.requestId)
      else: The client sent no request with the id ${json(got.params.requestId)}.

  - id: mcp-client/cancel-not-initialize
    covers: [client-cancel-not-initialize]
    fix: When initialize times out, close the connection without a cancellation.
    scenarios: [silent-greeting]
    on: failed('connect') && size(sent('initialize')) > 0
    expect:
      { that: "sent('initialize').all(got, size(cancellations(got)) == 0)", else: The client cancelled initialize. }

  - id: mcp-client/cancel-late-response-ignored
    covers: [client-cancel-late-response-ignored]
    fix: Drop a response whose request was cancelled, and go on.
    scenarios: [aborted-call, aborted-stdio-call]
    on: worked('abort') && has(held.reply) && cancelledInTime
    expect:
      that: "!worked('slow') && outcome('next').result.content[0].text.startsWith('The sum')"
      else: The late response was handed to the caller, or spoiled the next call.

  - id: mcp-client/request-id-not-in-flight
    covers: [client-request-id-not-in-flight]
    fix: Give a request an id that no unanswered request has.
    over: arrivals
    scenarios: [calls-at-once]
    on: isCall(got) && got.earlier.exists(other, isOpen(other, got.at))
    expect:
      that: got.earlier.none(other, isOpen(other, got.at) && other.id == got.id)
      else: The id ${json(got.id)} belongs to a request that is still unanswered.

  - id: mcp-client/progress-token-unique
    covers: [client-progress-token-unique]
    fix: Give each running request a progress token of its own.
    over: arrivals
    scenarios: [calls-at-once]
    on: has(got.meta.progressToken) && got.earlier.exists(other, isOpen(other, got.at))
    expect:
      that: got.earlier.none(other, isOpen(other, got.at) && other.meta.?progressToken == got.meta.progressToken)
      else: Two running requests share the progress token ${json(got.meta.progressToken)}.
