spec: 2
import:
  mcp: [isMetaKey, isForwardDns, isTraceParent, isTraceState, isBaggage]
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  metaOf(got): "got.kind == 'response' ? got.json.?result.?_meta.orValue({}) : got.meta"
  metaKeys(got): "isMessage(got) && isMap(metaOf(got)) ? keys(metaOf(got)) : []"
  # A request that was turned away at the door was never processed, and may be sent again as it was.
  wasTaken(got): got.kind == 'request' && got.?status.orValue(200) < 300
  # Without a session, several clients behind one `watch` cannot be told apart.
  isOneClient(got): has(watched.scenario) || got.transport == 'stdio' || has(got.headers['mcp-session-id'])
  sameSession(got): got.earlier.filter(other, other.?hello.?at == got.hello.at || other.at == got.hello.at)
  levels: [debug, info, notice, warning, error, critical, alert, emergency]
  levelOf(got): "got.method == 'logging/setLevel' ? got.params.?level : got.meta[?metaKey('logLevel')]"

checks:
  - id: mcp-client/jsonrpc-envelope
    covers: [client-jsonrpc-envelope]
    fix: Send JSON objects with jsonrpc "2.0", and with a method, a result or an error.
    on: isMessage(got) || (got.kind in ['other', 'unparsable'] && got.transport == 'http' && !isList(got.?json))
    expect: { that: isMessage(got) && got.json.?jsonrpc == '2.0', else: This is not a JSON-RPC 2.0 message. }

  - id: mcp-client/message-utf8
    covers: [client-message-utf8]
    fix: Encode each message as UTF-8.
    on: got.kind != 'http'
    expect: { that: got.utf8, else: The message's bytes are not UTF-8. }

  - id: mcp-client/message-matches-schema
    covers: [client-message-matches-schema]
    fix: Give each member the type that the schema defines, and leave out an unused one instead of sending null.
    on: got.kind in ['request', 'notification'] && got.method != 'initialize'
    let: { faults: "=shape(got.json, got.method, 'AnyMessage')" }
    expect: { that: "faults == []", else: "${got.method}: ${faults[0].message}" }

  - id: mcp-client/request-id-type
    covers: [client-request-id-type]
    fix: Give each request a string or an integer as its id.
    on: got.kind == 'request' && !got.method.startsWith('notifications/')
    expect: { that: isString(got.id) || isInteger(got.id), else: "The id of ${got.method} is ${json(got.id)}." }

  - id: mcp-client/request-id-unique
    covers: [client-request-id-unique]
    fix: Number requests with one counter for the whole session.
    on: got.kind == 'request' && has(got.hello) && isOneClient(got)
    expect:
      that: sameSession(got).none(other, wasTaken(other) && other.id == got.id)
      else: The id ${json(got.id)} was used before in this session.

  - id: mcp-client/notification-has-no-id
    covers: [client-notification-has-no-id]
    fix: Leave the id out of notifications.
    on: got.method.startsWith('notifications/')
    expect: { that: got.kind == 'notification', else: "${got.method} has an id." }

  - id: mcp-client/response-shape
    covers: [client-response-shape]
    fix: Send either a result object, or an error with an integer code and a message.
    on: got.kind == 'response'
    otherwise: The client sent no response.
    expect:
      {
        that: "shape(got.json, 'Response') == []",
        else: The response has neither just a result nor just a well-formed error.,
      }

  - id: mcp-client/meta-key-format
    covers: [client-meta-key-format]
    fix: Name _meta keys as an optional dotted prefix and a slash, then letters, digits, dots, hyphens and underscores.
    on: size(metaKeys(got)) > 0
    otherwise: The client sent no _meta.
    expect:
      { that: "metaKeys(got).all(key, isMetaKey(key))", else: "One of the _meta keys ${metaKeys(got)} is malformed." }

  - id: mcp-client/meta-prefix-reverse-dns
    covers: [client-meta-prefix-reverse-dns]
    fix: Write the prefix with its top-level domain first, as in com.example/.
    on: metaKeys(got).exists(key, key.matches(r'^[^/]+\.[^/]+/'))
    otherwise: The client sent no _meta key with a dotted prefix.
    expect:
      that: metaKeys(got).none(key, isForwardDns(key))
      else: One of the _meta keys ${metaKeys(got)} starts with a host name in its usual order.

  - id: mcp-client/meta-trace-context-format
    covers: [client-meta-trace-context-format]
    fix: Write traceparent, tracestate and baggage in their W3C formats.
    on: metaKeys(got).exists(key, key in ['traceparent', 'tracestate', 'baggage'])
    otherwise: The client sent no trace context.
    expect:
      - { that: "!has(got.meta.traceparent) || isTraceParent(got.meta.traceparent)", else: traceparent is malformed. }
      - that: isTraceState(got.meta.?tracestate.orValue('')) && isBaggage(got.meta.?baggage.orValue(''))
        else: tracestate or baggage is not a list of key=value.

  - id: mcp-client/log-level-valid
    covers: [client-log-level-valid]
    fix: Ask for one of debug, info, notice, warning, error, critical, alert and emergency.
    on: got.kind == 'request' && levelOf(got).hasValue()
    otherwise: The client asked for no log level.
    expect: { that: levelOf(got) in levels, else: "${json(levelOf(got))} is not a log level." }

  - id: mcp-client/progress-token-type
    covers: [client-progress-token-type]
    fix: Use a string or an integer as the progress token.
    on: got.kind == 'request' && has(got.meta.progressToken)
    otherwise: The client asked for no progress.
    expect:
      that: isString(got.meta.progressToken) || isInteger(got.meta.progressToken)
      else: The progress token is ${json(got.meta.progressToken)}.

schemas:
  Params: { type: object, properties: { _meta: { type: object } } }
  AnyMessage: { properties: { params: { $ref: "#/$defs/Params" } } }
  Response:
    oneOf: [{ required: [result] }, { required: [error] }]
    properties:
      result: { type: object }
      error:
        { type: object, required: [code, message], properties: { code: { type: integer }, message: { type: string } } }
  tools/list: &paged
    properties: { params: { $ref: "#/$defs/Params", properties: { cursor: { type: string } } } }
  prompts/list: *paged
  resources/list: *paged
  resources/templates/list: *paged
  tasks/list: *paged
  Resumable:
    $ref: "#/$defs/Params"
    properties:
      inputResponses: { type: object, revisions: modern }
      requestState: { type: string, revisions: modern }
  tools/call:
    required: [params]
    properties:
      params:
        $ref: "#/$defs/Resumable"
        required: [name]
        properties:
          name: { type: string }
          arguments: { type: object }
          task: { type: object, properties: { ttl: { type: integer } }, revisions: 2025-11-25 }
  prompts/get:
    required: [params]
    properties:
      params:
        $ref: "#/$defs/Resumable"
        required: [name]
        properties: { name: { type: string }, arguments: { type: object, additionalProperties: { type: string } } }
  resources/read: &addressed
    required: [params]
    properties: { params: { $ref: "#/$defs/Resumable", required: [uri], properties: { uri: { type: string } } } }
  resources/subscribe: *addressed
  resources/unsubscribe: *addressed
  completion/complete:
    required: [params]
    properties:
      params:
        $ref: "#/$defs/Params"
        required: [ref, argument]
        properties: { ref: { type: object, required: [type] }, argument: { type: object, required: [name, value] } }
  subscriptions/listen:
    required: [params]
    properties: { params: { required: [notifications], properties: { notifications: { type: object } } } }
  notifications/cancelled:
    required: [params]
    properties:
      params:
        { $ref: "#/$defs/Params", properties: { requestId: { type: [string, integer] }, reason: { type: string } } }
  notifications/progress:
    required: [params]
    properties:
      params:
        $ref: "#/$defs/Params"
        required: [progressToken, progress]
        properties: { progress: { type: number }, total: { type: number }, message: { type: string } }
