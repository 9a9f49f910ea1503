spec: 1
define:
  # The calls whose first round asks for input, and which may be repeated to see how retries are handled.
  probedCalls: >-
    facts.capableCalls.filter(c, mayRepeat(c.tool) && size(inputRequestsOf(c.rounds[0])) > 0).take(3)
      .map(c, c.put('name', c.tool))
  failed(reply): has(reply.error) || reply.?result.isError == true
  asksAgain(call, reply): inputRequestsOf(reply).keys().exists(key, key in inputRequestsOf(call.rounds[0]))
  failureText(reply): string(reply.?error.message.orValue(reply.?text.orValue('')))
  crashed(reply): >-
    failed(reply) && failureText(reply).matches('(?i)TypeError|KeyError|NoneType|NullPointer|nil pointer|of (undefined|null)')
      || codeOf(reply) == -32603 && !failureText(reply).matches('(?i)declin|cancel|reject|refus|denied|abort|accept')
  blamesCapability(reply): >-
    failureText(reply).matches(r'(?i)capabilit|(support|declare|need|require).*(elicit|sampling|roots)|(elicit|sampling|roots).*(support|declare|need|require)')
  formReply(params, forms): "forms == 'wrong' ? wrongFormAnswer(params) : {'action': forms}"

routines:
  # A fresh first round, since state may be good for one use, and a retry with something changed.
  # `forms` is the action that forms get, or `wrong`; `extra` is added to the responses and `instead` replaces them.
  retry:
    params: [call, forms, extra, instead]
    steps:
      - use: attempt
        with: { method: tools/call, params: =paramsOf(call), meta: =declaring(everyCapability) }
        as: first
        require: { that: size(inputRequestsOf(first)) > 0, else: The call did not ask for input this time. }
      - let:
          responses: >-
            =inputRequestsOf(first).entries().mapBy(e, e.key, forms.hasValue() && e.value.?method == 'elicitation/create'
              ? formReply(e.value.?params.orValue({}), forms) : answerTo(e.value)).merge(extra.orValue({}))
      - use: attempt
        with:
          method: tools/call
          params: =retryOf(call, first, instead.orValue(responses))
          meta: =declaring(everyCapability)
        as: second
    returns: =second

checks:
  - id: mcp/mrtr-allowed-methods
    says: Only tools/call, prompts/get and resources/read are answered with input_required.
    level: must
    covers: [mrtr-allowed-methods]
    traffic: &traffic [survey, bareCalls]
    on: needsInput(res)
    otherwise: &none No callable tool asked for input. Allow one that does, and name its arguments in the `calls` setting.
    expect: req.method in ['tools/call', 'prompts/get', 'resources/read']

  - id: mcp/mrtr-not-empty
    says: An input_required result has inputRequests, requestState or both.
    level: must
    covers: [mrtr-not-empty]
    traffic: *traffic
    on: needsInput(res)
    otherwise: *none
    expect: isMap(res.result.?inputRequests) || isString(res.result.?requestState)

  - id: mcp/mrtr-request-kinds
    says: Input requests have distinct keys, and each is an elicitation, a sampling request or a request for roots.
    level: must
    covers: [mrtr-request-kinds]
    traffic: *traffic
    on: needsInput(res) && has(res.result.inputRequests)
    otherwise: *none
    expect:
      - isMap(res.result.inputRequests)
      - res.result.inputRequests.values().all(r, r.method in capabilityFor)
      - repeatedKeys(res.raw).filter(key, key in res.result.inputRequests) == []

  - id: mcp/mrtr-declared-capabilities
    says: A request is asked for nothing that it did not itself declare, whatever earlier requests declared.
    level: must
    covers: [mrtr-declared-capabilities, undeclared-capability-unused]
    traffic: *traffic
    on: asksInReply(res).exists(a, a.method in capabilityFor)
    otherwise: *none
    expect:
      that: asksInReply(res).map(a, a.?method.orValue('') in capabilityFor, capabilityFor[a.method]).all(c, c in declaredBy(res))
      else: The server asked for input of a kind that this request did not declare.
      cause: "=['undeclared', asksInReply(res).filter(a, !(capabilityFor[?a.?method].orValue('') in declaredBy(res)))[0].method]"

  - id: mcp/missing-capability-error-shape
    says: Error -32021 names the missing capabilities in an object, and over HTTP has status 400.
    level: must
    covers: [missing-capability-error]
    traffic: *traffic
    on: codeOf(res) == -32021
    otherwise: No request was refused for lack of a capability.
    expect:
      - isMap(res.error.data.requiredCapabilities) && size(res.error.data.requiredCapabilities) > 0
      # A stream that had already begun cannot change its status.
      - "!has(res.status) || res.status == 400 || size(res.notifications) > 0"

  # A tool may get by without the capability, or want an argument in its place.
  - id: mcp/missing-capability-error
    says: A call that cannot go on without a client capability gets -32021.
    level: must
    covers: [missing-capability-error]
    each:
      { call: "=facts.bareCalls.filter(c, has(c.res.error) && (codeOf(c.res) != -32602 || blamesCapability(c.res)))" }
    otherwise: No call that asks for input was refused when the client declared nothing.
    steps:
      - let: { res: =call.res }
        expect: codeOf(res) == -32021

  - id: mcp/missing-capability-not-tool-error
    says: A missing client capability is reported as -32021, not as a failure of the tool.
    level: should
    covers: [missing-capability-error]
    each: { call: "=facts.bareCalls.filter(c, failed(c.res))" }
    otherwise: No call that asks for input was refused when the client declared nothing.
    steps:
      - let: { res: =call.res }
        expect: has(res.error) || !blamesCapability(res)

  - id: mcp/mrtr-responses-validated
    says: Malformed inputResponses get a JSON-RPC error.
    level: should
    covers: [mrtr-responses-validated]
    each: { call: =probedCalls }
    otherwise: *none
    steps:
      - call: =call.tool
        with: =call.arguments
        meta: =declaring(everyCapability)
        as: first
        require: { that: needsInput(first), else: The call did not ask for input this time. }
      - rpc: tools/call
        with: =retryOf(call, first, 'not an object')
        meta: =declaring(everyCapability)
        deliberate: true
        expect: { that: has(res.error), else: inputResponses that are not an object got no error. }

  - id: mcp/mrtr-extra-ignored
    says: A response that the server did not ask for is ignored.
    level: should
    covers: [mrtr-extra-ignored]
    each: { call: "=probedCalls.filter(c, has(c.rounds[1].result) && !failed(c.rounds[1]))" }
    otherwise: *none
    steps:
      - use: retry
        with: { call: =call, extra: { mcp-assay-surplus: { action: decline } } }
        as: reply
        require: { that: has(reply.message), else: The retry did not finish. }
        expect: { that: "!failed(reply)", else: A retry that works was refused once it held a surplus response. }

  - id: mcp/mrtr-missing-asked-again
    says: Input that a retry still lacks is asked for again, not failed.
    level: should
    covers: [mrtr-missing-asked-again]
    each: { call: =probedCalls }
    otherwise: *none
    steps:
      - use: retry
        with: { call: =call, instead: {} }
        as: reply
        require: { that: has(reply.message), else: The retry did not finish. }
        expect: "!failed(reply)"
