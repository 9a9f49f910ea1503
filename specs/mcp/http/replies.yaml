spec: 2
define:
  isOneWay(sent): isMap(sent) && has(sent.jsonrpc) && (has(sent.method) != has(sent.id))
  isStrayProgress(msg): >-
    msg.json.method == 'notifications/progress' && has(msg.json.params.progressToken) &&
    msg.json.params.progressToken != msg.res.req.?params._meta.progressToken.orValue(null)
  strayCause(msg, connection): "requestBehind(msg, connection).hasValue() ? null : 'unknown token'"

checks:
  - id: mcp/http-notification-202
    covers: [http-notification-202]
    fix: Answer a POST that holds only a notification or a response with status 202 and no body.
    includes: [deliberate]
    on: isOneWay(req) && accepted(res) && res.responses == []
    otherwise: The server accepted no notification.
    expect:
      - that: res.status == 202
        else: An accepted notification or response got status ${res.status}.
      - { that: "res.?body.orValue('') == ''", else: A 202 came with a body. }

  - id: mcp/http-refused-notification-status
    says: A notification that is refused gets an HTTP error status, not a JSON-RPC response under a success.
    level: must
    covers: [http-refused-notification-status, notification-not-answered]
    fix: Refuse a notification with a 4xx status, or accept it with 202 and no body.
    transports: [http]
    steps:
      - notify: notifications/${unknownName()}
        headers: { mcp-protocol-version: not-a-version }
        via: =facts.forRiskyProbes.conn
        deliberate: true
        as: unversioned
      - wait: unversioned.done
      - for: { res: "=[facts.forRiskyProbes.notice, unversioned]" }
        steps:
          - require: { that: refused(res) || has(res.error), else: The server refused no notification. }
            expect:
              that: refused(res)
              else: A notification got a JSON-RPC error with status ${res.status}.

  - id: mcp/http-response-content-type
    covers: [http-response-content-type]
    fix: >-
      Answer a request with one JSON object as application/json, or with events as text/event-stream, and set
      Content-Type to match.
    on: has(req.id) && has(req.method) && accepted(res)
    expect:
      - that: "!mistyped(res)"
        else: A request got status ${res.status} with Content-Type ${json(res.?contentType.orValue(null))}.
        cause: "=res.?body.orValue('') == '' ? unanswered(res) : null"
      - that: isStream(res) || !since('2025-06-18') || res.messages.none(m, m.batched)
        else: The JSON reply is a list, not one object.

  - id: mcp/sse-ends-after-response
    covers: [sse-ends-after-response]
    fix: End the HTTP response once the JSON-RPC response has been written.
    steps:
      - for: { method: "=[fence, ordinaryMethod].distinct()" }
        steps:
          - rpc: =method
            require: { that: isStream(res), else: "The server answers with JSON, not with streams." }
          - wait: res.ended
            within: =min([run.timeout, 3000])
            expect: { that: res.ended, else: The stream stayed open after the response. }
      # Errors and tools are often answered by other code than the rest.
      - for: { unknown: "=facts.unknownMethods.filter(r, isStream(r) && has(r.message) && !r.ended).take(1)" }
        independent: true
        steps:
          - { rpc: =unknown.method, deliberate: true, require: isStream(res) && has(res.message) }
          - wait: res.ended
            within: =min([run.timeout, 3000])
            expect: { that: res.ended, else: The stream stayed open after the error for an unknown method. }
      - for: { call: "=repeatableCalls.filter(c, isStream(c.res) && c.res.resumed == 0 && !c.res.ended).take(1)" }
        independent: true
        steps:
          - { call: =call.tool, with: =call.arguments, tentative: true, require: isStream(res) && has(res.message) }
          - wait: res.ended
            within: =min([run.timeout, 3000])
            expect: { that: res.ended, else: "The stream stayed open after the response to ${call.tool}." }

  - id: mcp/sse-no-buffering-header
    covers: [sse-no-buffering-header]
    fix: >-
      Set `X-Accel-Buffering: no` on every event stream.
    on: isStream(res) && (settings.local || has(res.headers['x-accel-buffering']))
    otherwise: No event stream came straight from the server; a proxy may strip the header.
    expect:
      that: lower(res.headers['x-accel-buffering']) == 'no'
      else: "An event stream lacks X-Accel-Buffering: no."

  - id: mcp/sse-notifications-related
    covers: [sse-notifications-related]
    fix: >-
      Write to a response stream only the progress and logs of its own request. Send changes on a subscriptions/listen
      stream.
    traffic: [survey]
    over: messages
    on: namesNotification(msg) && msg.stream == 'post' && has(msg.res.req.id)
    otherwise: No notification came on a response stream.
    expect:
      - that: "!isStrayProgress(msg)"
        else: Progress for another request came on this stream.
        cause: =strayCause(msg, conn)
      - that: >-
          msg.res.method == 'subscriptions/listen' ||
          !(msg.json.method.endsWith('/list_changed') || msg.json.method == 'notifications/resources/updated')
        else: ${msg.json.method} came on the stream of ${msg.res.method}; it belongs to a subscription.

  - id: mcp/sse-messages-related-legacy
    says: Progress on the stream of a POST is that request's own.
    covers: [sse-messages-related-legacy]
    fix: Route each progress notification to the stream of the request that gave its token.
    traffic: [survey]
    over: messages
    on: msg.method == 'notifications/progress' && msg.stream == 'post' && has(msg.res.req.id) && msg.res.method != 'tasks/result'
    otherwise: No progress came on the stream of a POST. Name a call that reports progress in settings.notifyingCall.
    expect:
      that: "!isStrayProgress(msg)"
      else: Progress for another request came on this stream.
      cause: =strayCause(msg, conn)

  - id: mcp/sse-delivers-response
    says: The stream of a POST carries the response in the end.
    level: should
    covers: [sse-delivers-response, sse-no-early-close]
    fix: Write the response to the POST's own stream before ending it.
    on: has(req.id) && has(req.method) && isStream(res) && (has(res.message) || res.outcome == 'unanswered')
    otherwise: The server answers with JSON, not with streams.
    expect:
      that: has(res.message) || misaddressed(res, conn)
      else: The stream of a ${req.method} request ended without its response.
      cause: =unanswered(res)

  - id: mcp/sse-priming-event
    says: A server that gives events ids opens a POST's stream with one that has an id and no data.
    covers: [sse-priming-event]
    fix: Open each POST's stream with an event that has an id and empty data.
    on: res.verb == 'POST' && req.method != 'initialize' && isStream(res) && res.events.exists(e, has(e.id))
    otherwise: The server gives its events no ids, so its streams cannot be resumed.
    expect:
      that: has(res.events[0].id) && res.events[0].?data.orValue('') == ''
      else: The stream did not start with an event that has an id and empty data.

  - id: mcp/sse-retry-before-close
    says: The server sends retry before it drops a stream that is to be resumed.
    covers: [sse-retry-before-close]
    fix: Send a `retry:` field before closing a stream whose response is still to come.
    on: res.verb == 'POST' && isStream(res) && res.resumed > 0
    otherwise: The server dropped no unfinished stream.
    expect:
      that: res.events.exists(e, has(e.retry))
      else: The server dropped an unfinished stream without saying when to come back.
