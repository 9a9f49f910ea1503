spec: 2
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  isPost(got): got.atEndpoint && got.?verb == 'POST'
  accepted(got): header(got, 'accept').lower().split(',').map(range, range.split(';')[0].trim())
  # One response over several lines, with comments, CRLF, an empty event and no event name.
  framed(got):
    let:
      response: { jsonrpc: "2.0", id: =got.id, result: "=merge(sum(got), modern ? {'resultType': 'complete'} : {})" }
      lines: =json(response).replace(',"result"', ',\r\ndata:"result"').replace('"text":"', '"text":"é ')
    value: ": keep-alive\r\n\r\nevent: message\r\n\r\nunknown: field\r\ndata: ${lines}\r\n\r\n"

scenarios:
  odd-address:
    says: The URL has a path and a query, and the session id has every visible character.
    like: [adding]
    path: /tenants/a/mcp?region=eu
    state: { session: '!"#$%&''()*+,-./09:;<=>?@AZ[\]^_`az{|}~' }

  odd-json:
    says: The list comes as JSON with a charset, under a header name in odd case.
    like: [adding]
    state: { listHeaders: { cOnTeNt-TyPe: application/json; charset=utf-8 } }

  streamed-replies:
    says: The result comes on an event stream, after a log message.
    like: [adding]
    state: { capabilities: { tools: {}, logging: {} } }
    rules:
      - { on: isCall(got) && modern, emit: { text: ": working\n\n" } }
      - on: isCall(got) && !modern
        emit: { json: "=notice('notifications/message', {'level': 'info', 'data': 'Adding.'})" }

  odd-framing:
    says: The result's event has comments, CRLF and several data lines, and comes in small pieces.
    like: [adding]
    rules:
      - on: isCall(got)
        steps:
          - emit: { text: =framed(got), cuts: [13, 60, "=framed(got).indexOf('é') + 1"] }
          - finish: end

  old-transport:
    says: The server has only the HTTP+SSE transport.
    revisions: legacy
    like: [server]
    script: [=connect, =close]
    rules:
      - { on: isPost(got), reply: { status: 405 } }
      - on: got.atEndpoint && got.?verb == 'GET'
        steps:
          - emit: { text: "event: endpoint\ndata: /messages?session=1\n\n" }
          - { wait: "got.later.exists(other, other.?verb == 'POST')", within: =settings.patienceMs }
          - finish: scenario
      - { on: got.path == '/messages', finish: hold }

checks:
  - id: mcp-client/http-post-each-message
    covers: [client-http-post-each-message]
    fix: POST each message to the URL that was given, with its path and query.
    scenarios: [plain, odd-address]
    on: has(got.json.jsonrpc)
    expect:
      that: got.verb == 'POST' && got.url == watched.url
      else: A message came by ${got.verb} to ${got.url}, not by POST to ${watched.url}.

  - id: mcp-client/http-single-message-body
    covers: [client-http-single-message-body]
    fix: Send each message in a POST of its own.
    on: isPost(got)
    expect: { that: "!isList(got.?json)", else: The body is a batch. }

  - id: mcp-client/http-accept-both
    covers: [client-http-accept-both]
    fix: "Send `Accept: application/json, text/event-stream` with every POST, also of a notification or a response."
    on: isPost(got)
    expect:
      that: "['application/json', 'text/event-stream'].all(type, type in accepted(got))"
      else: Accept is ${json(header(got, 'accept'))}.

  - id: mcp-client/http-get-accept
    covers: [client-http-get-accept]
    fix: "Send `Accept: text/event-stream` with a GET."
    on: got.atEndpoint && got.?verb == 'GET' && has(got.hello)
    otherwise: The client opened no GET stream.
    expect: { that: "'text/event-stream' in accepted(got)", else: "Accept is ${json(header(got, 'accept'))}." }

  - id: mcp-client/http-reads-json
    says: A JSON response is understood, whatever the parameters of its type and the case of the header's name.
    level: must
    covers: [client-http-reads-json, client-header-names-case-insensitive]
    fix: Look headers up in any case, and compare the media type without its parameters.
    over: exits
    scenarios: [odd-json]
    on: size(sent('tools/list')) > 0 && (isTold || size(sent('tools/call')) > 0)
    otherwise: The client did not get so far, or its adapter printed an error and still exited with 0.
    expect: { that: finished, else: The client did not get past a list in JSON with a charset. }

  - id: mcp-client/http-reads-sse
    covers: [client-http-reads-sse]
    fix: Read an event stream until the response comes, past any notifications and comments.
    over: exits
    scenarios: [streamed-replies]
    on: size(calls('add_numbers')) > 0 && isTold
    otherwise: The client did not get so far, or its adapter printed an error and still exited with 0.
    expect: { that: finished, else: The call failed when its result came on an event stream. }

  - id: mcp-client/sse-framing
    covers: [client-sse-framing]
    fix: Use a full event-stream parser, with CRLF, comments, several data lines and events without a name.
    over: exits
    scenarios: [odd-framing]
    on: size(calls('add_numbers')) > 0 && !stumbledIn('streamed-replies') && isTold
    otherwise: The client did not get so far, or its adapter printed an error and still exited with 0.
    expect: { that: finished, else: The call failed when its event was framed in another legal way. }

  - id: mcp-client/http-old-sse-fallback
    level: advisory
    covers: [client-http-old-sse-fallback]
    revisions: 2025-06-18..2025-11-25
    fix: After falling back to HTTP+SSE, POST to the URI in the endpoint event.
    scenarios: [old-transport]
    on: got.atEndpoint && got.?verb == 'GET' && got.earlier.exists(other, other.method == 'initialize')
    otherwise: The client does not fall back to HTTP+SSE, which is optional.
    expect:
      that: got.later.exists(other, other.path == '/messages')
      else: The client opened the old transport's stream, but did not post to its endpoint.
