spec: 2
export: [openStream]

define:
  eventIdsOf(reply): reply.events.map(event, event.?id)
  hasEventIds(reply): isStream(reply) && size(eventIdsOf(reply)) > 0
  progressFor(reply, token): >-
    reply.messages.map(m, m.?method == 'notifications/progress' && m.?params.progressToken == token, m.params)

routines:
  dropAndResume:
    steps:
      - connect: {}
      - rpc: ping
        as: pinged
        require: { that: hasEventIds(pinged), else: "The server gives its events no ids, so nothing can be resumed." }
      - call: =settings.slowCall.tool
        with: =argumentsOf(settings.slowCall)
        meta: { progressToken: =uuid() }
        background: true
        as: slow
      - wait: slow.done || hasEventIds(slow)
      - let: { lastId: =eventIdsOf(slow).last() }
        require:
          that: "!slow.done && slow.responses == []"
          else: The call ended before its stream could be dropped.
      - close: =slow
      - http: { method: GET }
        headers: { last-event-id: =lastId }
        after: 50
        as: resumed
        require: { that: isStream(resumed), else: The server does not resume streams. }
      - wait: resumed.ended || resumed.responses != []
        within: =settings.slowCall.ms * 2 + min([run.timeout, 15000])
      - require:
          that: resumed.responses != [] || resumed.events.none(e, has(e.retry))
          else: The server asked to be polled.
    returns: { answered: "=resumed.responses.exists(r, r.id == slow.req.id)" }

  openStream:
    params: [connection, headers]
    steps:
      - http: { method: GET, url: =server.url }
        headers: "=merge({'accept': 'text/event-stream'}, headers)"
        via: =connection
        # A server may hold back the headers until it has something to send.
        timeout: 2000

facts:
  # A session of its own, since a server may allow each only one GET stream.
  listening:
    steps:
      - connect: {}
        as: opened
      - use: openStream
        with: { connection: =opened, headers: {} }
        as: stream
    returns: { conn: =opened, stream: =stream }

  # A call that reports progress while as many streams as the server allows are open.
  notified:
    steps:
      - require: { that: isStream(facts.listening.stream), else: The server offers no GET stream. }
      - let: { token: =uuid(), notifying: =settings.notifyingCall }
      - use: openStream
        with: { connection: =facts.listening.conn, headers: {} }
        as: second
      - call: =notifying.tool
        with: =argumentsOf(notifying)
        meta: { progressToken: =token }
        via: =facts.listening.conn
        as: called
      - rpc: ping
        via: =facts.listening.conn
      - let: { progress: "=[called, facts.listening.stream, second].map(reply, progressFor(reply, token))" }
        require: { that: size(progress.flatten()) > 0, else: The call reported no progress. }
    returns: { byStream: =progress, onOwn: "=progress[0]", onGet: =progress.drop(1).flatten() }

checks:
  - id: mcp/http-get-sse-or-405
    says: The endpoint answers GET with an event stream or with 405.
    level: must
    covers: [http-get-sse-or-405, http-single-endpoint]
    fix: Add a GET route on the endpoint that opens an event stream, or that answers 405 if the server offers none.
    revisions: 2025-03-26..2025-11-25
    steps:
      - let: { res: =facts.listening.stream }
        require: { that: isAboutTheRequest(res), else: =notAboutTheRequest(res) }
        expect:
          that: res.status == 405 || (accepted(res) && isStream(res))
          else: GET got status ${res.status} with Content-Type ${json(res.?contentType.orValue(null))}.

  - id: mcp/http-get-no-responses
    covers: [http-get-no-responses]
    fix: >-
      Write each response to the stream of its own POST. Use a GET stream for it only when that stream is being resumed.
    steps:
      - require: { that: isStream(facts.listening.stream), else: The server offers no GET stream. }
      - for: { method: "=[fence, ordinaryMethod]" }
        steps:
          - rpc: =method
            via: =facts.listening.conn
            background: true
          - wait: res.done || facts.listening.stream.responses != []
      - let: { res: =facts.listening.stream }
        expect: { that: "res.responses == []", else: A response came on the GET stream. }

  - id: mcp/http-get-unrelated-messages
    says: Progress of a running request comes on its own stream, not on the GET stream.
    covers: [http-get-unrelated-messages]
    fix: >-
      Send progress on the stream of the request that it is about; with an SDK, send it through the request's context.
    steps:
      - let: { progress: =facts.notified }
        require: { that: size(progress.onOwn) == 0 || size(progress.onGet) == 0, else: The progress came on both. }
        expect: { that: size(progress.onGet) == 0, else: Progress of a running request came on the GET stream. }

  - id: mcp/sse-no-broadcast
    says: A message is sent on one stream only.
    covers: [sse-no-broadcast]
    fix: Pick one of the session's open streams for each message.
    steps:
      - expect:
          that: facts.notified.byStream.flatMap(stream, stream.distinct()).duplicates() == []
          else: The same notification came on more than one stream.

  - id: mcp/sse-event-id-unique
    covers: [sse-event-id-unique]
    fix: Number events across the whole session, or put the stream's own id in each event id.
    over: messages
    on: has(msg.event.id) && msg.event.id != '' && !has(msg.res.sentHeaders['last-event-id'])
    otherwise: The server gives its events no ids.
    remember: { key: "=[conn.id, msg.event.id]", value: =msg.event.data }
    expect:
      that: previous == null || previous == msg.event.data
      else: Two different events have the id ${json(msg.event.id)}.

  - id: mcp/sse-no-cross-stream-replay
    covers: [sse-no-cross-stream-replay]
    fix: Store events by stream, and on Last-Event-ID replay only those of the stream that the id belongs to.
    steps:
      - let: { opened: =facts.forRiskyProbes.conn }
      - rpc: ping
        via: =opened
        as: first
        require: { that: hasEventIds(first), else: The server gives its events no ids. }
      - rpc: ping
        via: =opened
      - use: openStream
        with: { connection: =opened, headers: { last-event-id: =eventIdsOf(first).first() } }
        as: resumed
        require: { that: isStream(resumed), else: The server does not resume a finished stream. }
      - rpc: ping
        via: =opened
      - wait: resumed.ended || resumed.responses.exists(r, r.id != first.req.id)
        within: 10
      - let: { res: =resumed }
        expect:
          that: res.responses.all(r, r.id == first.req.id)
          else: The resumed stream replayed the response to another request.

  - id: mcp/sse-disconnect-not-cancel
    says: A request goes on when its stream is dropped, and its response can be fetched by resuming.
    covers: [sse-disconnect-not-cancel]
    fix: Let a request run on when its stream drops, and keep its response for a GET with Last-Event-ID.
    needs: [settings.slowCall]
    steps:
      - require:
          that: "!isLongRunning(settings.slowCall)"
          else: The call runs too long to be waited for again. Name a shorter one in `slowCall`, or pass --slow.
      - { use: dropAndResume, as: first }
      - expect:
          that: first.answered
          else: The response never came after the stream was dropped and resumed.
        control:
          - use: dropAndResume
            as: again
            require: { that: "!again.answered", else: "A response was lost once, but not the next time." }

  - id: mcp/old-sse-endpoint-event
    covers: [old-sse-endpoint-event]
    fix: As soon as a client connects, send an event of the type `endpoint` whose data is the URI to post to.
    revisions: legacy
    steps:
      - use: openStream
        with: { connection: =server.hello.conn, headers: {} }
        as: res
        require: { that: isStream(res), else: The server opened no second stream. }
      - wait: res.ended || res.events.exists(e, e.?type == 'endpoint')
        expect:
          that: res.events.exists(e, e.?type == 'endpoint' && e.data.matches(r'^[^\s{"]+$'))
          else: A new stream got no endpoint event with a URI.

  - id: mcp/old-sse-two-endpoints
    says: The server takes messages at its POST endpoint, and answers on its stream.
    covers: [old-sse-two-endpoints]
    fix: >-
      Accept each POST to the announced URI with 202, and send the response as a `message` event on the client's stream.
    revisions: legacy
    steps:
      - rpc: ping
        deliberate: true
        require: { that: has(res.message) || isAboutTheRequest(res), else: =notAboutTheRequest(res) }
        expect:
          - { that: "!refused(res)", else: The POST endpoint refused a ping., cause: post refused }
          - { that: "res.messages.all(m, m.stream == 'get')", else: The response did not come on the event stream. }
