spec: 2
import:
  mcp: [modern, metaKey]
export:
  [
    modern,
    metaKey,
    state,
    inventedVersion,
    reconnectMs,
    sent,
    calls,
    header,
    isMessage,
    isCall,
    declared,
    finished,
    stumbledIn,
    complained,
    isTold,
    outcome,
    worked,
    failed,
    text,
    tool,
    addNumbers,
    sum,
    connect,
    list,
    call,
    close,
    gate,
    isGate,
    request,
    notice,
    responsesTo,
    ask,
  ]

define:
  state: watched.state
  # For a client that reconnects in the background.
  reconnectMs: 1200
  inventedVersion: { value: "2019-03-07" }
  sent(method): watched.received.filter(got, got.method == method)
  calls(name): sent('tools/call').filter(got, got.params.?name == name)
  header(got, name): got.headers[?name].orValue('')
  isMessage(got): got.kind in ['request', 'notification', 'response']
  isCall(got): got.method == 'tools/call'
  # The client's capabilities, as they stand for this message.
  declared(got): "has(got.hello) ? got.hello.params.capabilities : got.meta[metaKey('clientCapabilities')]"
  responsesTo(id): watched.received.filter(got, got.kind == 'response' && got.?id == id)

  # What the adapter made of it: by its exit code, or by what it reported of its script.
  outcome(step): watched.?outcomes[?step].orValue({})
  worked(step): has(outcome(step).result)
  failed(step): has(outcome(step).error)
  isFinished(scene): scene.?exitCode == 0 || (has(scene.outcomes.call.result) && !has(scene.outcomes.list.error))
  finished: isFinished(watched)
  stumbledIn(name): has(watched.others[name]) && !isFinished(watched.others[name])
  # The official suite goes by the traffic, so some of its adapters print an error and exit with 0.
  complained: watched.?exitCode == 0 && watched.?ending.orValue('').matches('(?i)error|fail|exception|reject')
  isTold: "!complained || watched.others[?'refused-call'].?exitCode.orValue(0) != 0"

  text(words): { value: { content: [{ type: text, text: =words }] } }
  tool(name): { value: { name: =name, description: A tool for testing clients., inputSchema: { type: object } } }
  addNumbers:
    value:
      name: add_numbers
      description: Adds two numbers.
      inputSchema: { type: object, properties: { a: { type: number }, b: { type: number } }, required: [a, b] }
  sum(got):
    let: { a: =got.params.?arguments.?a, b: =got.params.?arguments.?b }
    cases:
      - {
          if: isNumber(a) && isNumber(b),
          then: "=text('The sum of ' + string(a) + ' and ' + string(b) + ' is ' + string(a + b))",
        }
    else: =text('Done.')
  request(id, method, params): { value: { jsonrpc: "2.0", id: =id, method: =method, params: =params } }
  notice(method, params): { value: { jsonrpc: "2.0", method: =method, params: =params } }

  # The steps of scripts.
  connect: { value: { do: connect, as: connect } }
  list: { value: { do: request, method: tools/list, as: list } }
  call(step, name):
    let: { fitting: "=name == 'add_numbers' ? {'a': 2, 'b': 3} : {}" }
    value: { do: request, method: tools/call, params: { name: =name, arguments: =fitting }, as: =step }
  close: { value: { do: close, as: close } }
  # The script goes on once a rule has replied at this gate.
  gate(name): { value: { do: wait, url: "${watched.secondOrigin}/gate/${name}" } }
  isGate(got, name): got.path == '/gate/' + name

routines:
  ask:
    params: [requests]
    steps:
      - for: { message: =requests }
        steps: [{ emit: { json: =message } }]
      - wait: requests.all(message, size(responsesTo(message.id)) > 0)
        within: =settings.patienceMs
