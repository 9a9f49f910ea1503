# What a server may send in the middle of a call.
spec: 2
defaults:
  checks:
    over: exits
    otherwise: The client did not get so far, or its adapter printed an error and still exited with 0.

define:
  responses: watched.received.filter(got, got.kind == 'response')
  answeredNoId: responses.exists(got, got.?id.orValue(null) == null)
  # A client may read a request only once the server has given up on it and ended the stream.
  wasAnswered(said): responsesTo(said.json.id).exists(got, got.at < said.at + settings.patienceMs)
  ping(id): request(id, 'ping', {})
  cancelled(params): notice('notifications/cancelled', params)
  progress(token, n): "notice('notifications/progress', {'progressToken': token, 'progress': n})"
  # A client that cannot take a stream at all has failed another check.
  wasProvoked: size(calls('add_numbers')) > 0 && !stumbledIn('streamed-replies')

scenarios:
  unknown-notification:
    says: A notification that no revision defines comes before the result.
    like: [adding]
    rules:
      - { on: isCall(got), emit: { json: "=notice('notifications/example/weather', {'sky': 'clear'})" } }

  stray-cancellations:
    says: A cancellation of an unknown request, and one that names none, come before the result.
    like: [adding]
    rules:
      - on: isCall(got)
        steps:
          - emit: { json: "=cancelled({'requestId': 'never-sent'})" }
          - emit: { json: "=cancelled({'reason': 'No id.'})" }

  stray-progress:
    says: A burst of progress with an unknown token comes before the result.
    like: [adding]
    rules:
      - on: isCall(got)
        for: { n: =range(20) }
        steps: [{ emit: { json: "=progress('never-issued', n)" } }]

  stray-completion:
    says: An elicitation that never began is said to be complete.
    revisions: 2025-11-25
    like: [adding]
    rules:
      - on: isCall(got)
        emit: { json: "=notice('notifications/elicitation/complete', {'elicitationId': 'never-issued'})" }

  awkward-ids:
    says: The server pings with every kind of id, also that of the client's own open request.
    revisions: legacy
    like: [adding]
    state: { pinged: [] }
    rules:
      - on: isCall(got)
        steps:
          - update: { pinged: "=[0, 'one', '7007', -3, 4294967297, got.id].distinct()" }
          - { use: ask, with: { requests: "=state.pinged.map(id, ping(id))" } }

  unknown-request:
    says: The server asks for a method that no revision defines.
    revisions: legacy
    like: [adding]
    rules:
      - { on: isCall(got), use: ask, with: { requests: ["=request('unknown', 'example/weather', {})"] } }

  late-cancellation:
    says: The server cancels a request that the client has just answered.
    revisions: legacy
    like: [adding]
    rules:
      - on: isCall(got)
        steps:
          - { use: ask, with: { requests: [=ping('answered')] } }
          - emit: { json: "=cancelled({'requestId': 'answered'})" }

  stray-request:
    says: A modern server sends a request, as a legacy one may.
    revisions: modern
    like: [adding]
    rules:
      - on: isCall(got)
        steps:
          - emit: { json: =ping('stray') }
          - { wait: size(responses) > 0, within: 100 }

checks:
  - id: mcp-client/notification-not-answered
    covers: [client-notification-not-answered]
    fix: Ignore a notification that the client does not know. Never answer one.
    scenarios: [unknown-notification]
    on: wasProvoked && (isTold || answeredNoId)
    expect:
      - { that: "!answeredNoId", else: The client sent a response without an id after a notification. }
      - { that: finished, else: The call failed after a notification that the client does not know. }

  - id: mcp-client/cancel-invalid-ignored
    covers: [client-cancel-invalid-ignored]
    fix: Ignore a cancellation that is malformed, or that names no running request.
    scenarios: [stray-cancellations]
    on: wasProvoked && isTold
    expect: { that: finished, else: The call failed after cancellations that named none of the server's requests. }

  - id: mcp-client/cancel-race-tolerated
    covers: [client-cancel-race-tolerated]
    revisions: 2025-06-18..2025-11-25
    fix: Ignore the cancellation of a request that has been answered.
    scenarios: [late-cancellation]
    on: size(responsesTo('answered')) > 0 && isTold
    expect: { that: finished, else: The call failed after the server cancelled a request that was answered already. }

  - id: mcp-client/progress-practice
    covers: [client-progress-practice]
    fix: Ignore progress whose token belongs to no running request.
    scenarios: [stray-progress]
    on: wasProvoked && isTold
    expect: { that: finished, else: The call failed after progress with an unknown token. }

  - id: mcp-client/elicit-unknown-completion-ignored
    covers: [client-elicit-unknown-completion-ignored]
    fix: Ignore notifications/elicitation/complete when its id is unknown.
    scenarios: [stray-completion]
    on: wasProvoked && isTold
    expect: { that: finished, else: The call failed after the completion of an unknown elicitation. }

  - id: mcp-client/request-gets-response
    covers: [client-request-gets-response]
    fix: Answer each request of the server once, whatever its method and id. An id of 0 is an id.
    scenarios: [awkward-ids, unknown-request]
    on: wasProvoked
    let:
      asked: =watched.said.filter(said, has(said.json.id))
      open: =asked.map(said, !wasAnswered(said), said.json.id)
    expect:
      - that: open == [] || responses.exists(got, !has(got.asked))
        else: While the call waited, no response came for the ids ${open}.
      - { that: "asked.all(said, size(responsesTo(said.json.id)) < 2)", else: A request was answered twice. }

  - id: mcp-client/response-id-matches
    covers: [client-response-id-matches]
    fix: Copy the request's id into the response as it is, in value and type.
    over: arrivals
    on: got.kind == 'response' && has(got.hello) && got.?id.orValue(null) != null
    otherwise: The client sent no response.
    expect: { that: has(got.asked), else: "The server sent no request with the id ${json(got.id)}." }

  - id: mcp-client/unknown-method-error
    covers: [client-unknown-method-error]
    fix: Answer a method that the client does not have with the error -32601.
    over: arrivals
    scenarios: [unknown-request]
    on: got.?asked.?method == 'example/weather'
    otherwise: The client did not answer the unknown method.
    expect: { that: got.json.error.code == -32601, else: An unknown method did not get the error -32601. }

  - id: mcp-client/no-responses
    covers: [client-no-responses]
    fix: Send no responses in 2026-07-28. A server asks through inputRequests.
    over: arrivals
    on: isMessage(got)
    expect: { that: got.kind != 'response', else: The client sent a response. }
