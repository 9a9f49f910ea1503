spec: 1
define:
  misaddressed(reply, connection): >-
    (server.transport == 'http' ? reply.messages : connection.messages.filter(m, !has(m.res.req.id) && !has(m.res.req[0]) && m.at >= reply.sentAt))
    .exists(m, isResponse(m) && (m.json.?id.orValue(null) != null || has(m.json.result)))
  # Unlike the codes for unreadable input, these show that the request was read, and so was its id.
  lostItsId(reply): >-
    reply.outcome == 'timeout' && server.transport != 'http' && reply.conn.messages.exists(m,
    m.at >= reply.sentAt && hasError(m) && m.?id.orValue(null) == null && codeOf(m.json) in [-32601, -32602, -32603])
  mistyped(reply): >-
    server.transport == 'http' && accepted(reply) && !isStream(reply) && reply.?contentType.orValue('') != 'application/json'
  faultHasOwnCheck(reply, connection): >-
    misaddressed(reply, connection) || lostItsId(reply) || (mistyped(reply) && reply.?body.orValue('') != '')
  requestName(reply): >-
    has(reply.tool.name) ? 'The call of ' + reply.tool.name + generatedArguments(reply)
      : 'The ' + reply.method + ' request with id ' + json(reply.req.id)
  # The user's own arguments may be business data.
  generatedArguments(reply): "reply.generated ? ' with ' + json(reply.req.params.?arguments.orValue({})).substring(0, 200) : ''"
  silenceOf(reply): >-
    reply.outcome == 'timeout' ? 'the deadline passed' : has(reply.cause) ? reply.cause
      : isStream(reply) ? 'its stream ended' : has(reply.status) ? 'only status ' + string(reply.status) + ' came' : reply.outcome
  lostTogether(replies): >-
    'The server may have gone down: ' + silenceOf(replies[0]) + ' with these open: ' +
    replies.map(r, string(r.?tool.name.orValue(r.?method.orValue('GET')))).distinct().join(', ') +
    '. Run with --concurrency 1 to see which is the cause.'

checks:
  - id: mcp/request-gets-response
    says: Every request that was not cancelled gets a response.
    level: must
    covers: [request-gets-response]
    traffic: [oddIds]
    # The statuses left out may come from a gateway, which need not speak JSON-RPC. Where a process can be started again,
    # the random check judges its own crashes, so that it can shrink them.
    on: >-
      has(req.id) && has(req.method) && req.method != 'subscriptions/listen' && (res.outcome == 'answered' ||
      (res.outcome in ['unanswered', 'timeout', 'lost'] && !faultHasOwnCheck(res, conn) &&
      !(server.transport == 'stdio' && res.?check == 'mcp/tool-random-arguments') &&
      !(res.?status.orValue(0) in [413, 502, 503, 504] + (res.generated ? [400] : []))))
    expect:
      that: res.outcome == 'answered'
      else: >-
        =res.outcome == 'lost' && size(conn.open) > 0 ? lostTogether([res] + conn.open)
        : requestName(res) + ' got no response: ' + silenceOf(res) + '.'
      cause: =unanswered(res)

  - id: mcp/one-response
    says: No request gets a second response.
    level: must
    covers: [request-gets-response]
    over: messages
    on: isResponse(msg) && has(msg.res.req.id) && !onIdleStream(msg)
    expect: { that: "!msg.duplicate", else: "=requestName(msg.res) + ' was answered twice.'" }

  - id: mcp/response-id-matches
    says: A response repeats the id of its request, in value and type.
    level: must
    covers: [response-id-matches]
    traffic: [oddIds]
    over: messages
    # An error without an id may answer input that the server could not, or did not, read.
    on: >-
      isResponse(msg) && !onIdleStream(msg) && (msg.json.?id.orValue(null) != null ||
      (has(msg.res.req.id) && (has(msg.json.result) || codeOf(msg.json) in [-32601, -32602])))
    expect:
      that: msg.json.id == msg.res.req.id
      else: >-
        ='A response has the id ' + json(msg.json.?id.orValue(null)) +
        (has(msg.res.req.id) ? ', but its request had ' + json(msg.res.req.id) + '.' : ', which no request had.')
      cause: "=msg.json.?id.orValue(null) == null ? 'error without id' : null"

  # On a channel that requests share, such an error cannot be paired with its own.
  - id: mcp/error-keeps-id
    says: The error for a request that the server could read has that request's id.
    level: must
    covers: [response-id-matches]
    transports: [stdio, sse]
    traffic: [unknownMethods]
    includes: [deliberate]
    on: has(req.id) && isString(req.method) && (has(res.error) || lostItsId(res))
    expect:
      that: "!lostItsId(res)"
      else: =requestName(res) + ' got no response of its own, but an error without an id came.'
      cause: error without id
