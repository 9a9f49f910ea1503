spec: 2
export: [roundTools]
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  confirming:
    value:
      method: elicitation/create
      params:
        message: Go on?
        requestedSchema: { type: object, properties: { confirmed: { type: boolean } } }
  # What each tool asks for, round by round. The last state is missing, so that a stale one shows.
  rounds:
    value:
      test_mrtr_echo_state:
        - { inputRequests: { confirm: =confirming, "second key": =confirming }, requestState: "" }
        - { inputRequests: { confirm: =confirming }, requestState: ' { "step" : 1.0, "note":"é" } ' }
        - { inputRequests: { confirm: =confirming } }
      test_mrtr_no_state:
        - { inputRequests: { confirm: =confirming } }
  nameOf(got): got.params.?name.orValue(got.params.?uri.orValue(''))
  alike(got): got.earlier.filter(other, other.method == got.method && nameOf(other) == nameOf(got))
  roundsOf(got): "got.method == 'tools/call' ? rounds[?nameOf(got)].orValue([]) : rounds.test_mrtr_echo_state"
  mayAsk(got): got.method in ['tools/call', 'prompts/get', 'resources/read']
  before(got): alike(got).last()
  # A client that caps the rounds may make the request anew.
  isAfresh(got): size(alike(got)) > 1 && !has(got.params.requestState) && !has(got.params.inputResponses)
  isRetry(got): >-
    mayAsk(got) && size(alike(got)) > 0 && before(got).reply.?result.?resultType == 'input_required' && !isAfresh(got)
  wanted(got): before(got).reply.result
  original(got): omit(got.params, ['_meta', 'inputResponses', 'requestState'])
  names: [test_mrtr_echo_state, test_mrtr_unrelated, test_mrtr_no_state, test_mrtr_no_result_type]
  roundTools: names.map(name, tool(name))

scenarios:
  rounds:
    says: Requests need several rounds of input, with odd, empty and missing state.
    revisions: modern
    like: [server]
    adapter: sep-2322-client-request-state
    settled: finished && size(calls(names[0])) > 0
    script:
      - do: connect
        capabilities: { elicitation: {} }
        answers: { elicitation/create: { result: { action: accept, content: { confirmed: true } } } }
      - "=merge(call('asking', names[0]), {'background': true})"
      - =call('unrelated', names[1])
      - { do: join, of: asking }
      - =call('stateless', names[2])
      - =call('untyped', names[3])
      - { do: request, method: prompts/get, params: { name: asking, arguments: { topic: rounds } } }
      - { do: request, method: resources/read, params: { uri: "file:///asking" } }
      - =close
    state:
      capabilities: { tools: {}, prompts: {}, resources: {} }
      tools: =roundTools
    rules:
      - on: mayAsk(got) && size(alike(got)) < size(roundsOf(got))
        answer: "=merge(roundsOf(got)[size(alike(got))], {'resultType': 'input_required'})"
      - { on: "nameOf(got) == names[3]", answer: "=merge(text('Done.'), {'resultType': null})" }

  unknown-result-type:
    says: A result that looks like a success has a resultType that nothing defines.
    revisions: modern
    like: [adding]
    # Under other names than this one's, an adapter may hide errors, or fail for reasons of its own.
    settled: >-
      sent('tools/call').exists(got, has(got.reply.result))
      && (size(calls('add_numbers')) > 0 || !finished && watched.ending.matches('provisional|(?i:result.?type)'))
    rules:
      - { on: isCall(got), answer: "=merge(sum(got), {'resultType': 'provisional'})" }

checks:
  - id: mcp-client/mrtr-inputs-supplied
    covers: [client-mrtr-inputs-supplied]
    fix: Retry with the original parameters, and with a result in inputResponses under each key of inputRequests.
    scenarios: [rounds]
    on: isRetry(got)
    otherwise: The client retried no request that needed input.
    expect:
      - that: >-
          wanted(got).inputRequests.all(key, got.params.inputResponses[key].action in ['accept', 'decline', 'cancel'])
        else: inputResponses lacks a result for one of ${keys(wanted(got).inputRequests)}.
      - { that: original(got) == original(before(got)), else: The retry has other parameters than the request. }

  - id: mcp-client/mrtr-state-echoed
    covers: [client-mrtr-state-echoed]
    fix: Send the latest requestState back exactly as it came, also when it is empty.
    scenarios: [rounds]
    on: isRetry(got) && has(wanted(got).requestState)
    otherwise: The client retried no request that needed input.
    expect:
      that: got.params.?requestState == wanted(got).requestState
      else: The retry does not have the requestState ${json(wanted(got).requestState)}.

  - id: mcp-client/mrtr-state-not-invented
    covers: [client-mrtr-state-not-invented]
    fix: Send requestState only if the latest result had one.
    scenarios: [rounds]
    on: isRetry(got) && !has(wanted(got).requestState)
    otherwise: The client retried no request that needed input.
    expect:
      { that: "!has(got.params.requestState)", else: "The retry has a requestState, although the result had none." }

  - id: mcp-client/mrtr-new-id
    covers: [client-mrtr-new-id]
    fix: Give a retry a new id.
    scenarios: [rounds]
    on: isRetry(got)
    otherwise: The client retried no request that needed input.
    expect: { that: got.id != before(got).id, else: The retry has the id of the request before it. }

  - id: mcp-client/mrtr-isolated
    covers: [client-mrtr-isolated]
    fix: Keep requestState and inputResponses with the one request that they belong to.
    scenarios: [rounds]
    on: got.kind == 'request' && !isRetry(got) && got.earlier.exists(other, has(other.reply.result.inputRequests))
    expect:
      that: "!has(got.params.requestState) && !has(got.params.inputResponses)"
      else: ${got.method} has the state or the answers of another request.

  - id: mcp-client/result-type-absent-complete
    covers: [client-result-type-absent-complete]
    fix: Take a result without resultType as complete.
    scenarios: [rounds]
    on: nameOf(got) == names[3]
    expect: { that: size(alike(got)) == 0, else: The client retried after a result without resultType. }

  - id: mcp-client/result-type-unknown-invalid
    covers: [client-result-type-unknown-invalid]
    fix: Fail a request whose result has a resultType that the client does not know.
    over: exits
    scenarios: [unknown-result-type]
    on: size(sent('tools/call')) > 0 && !complained
    otherwise: The client did not get so far, or its adapter printed an error and still exited with 0.
    expect: { that: "!finished", else: The client took a result of an unknown type for a success. }
