spec: 2
export: [toolCalls, markedTools, invalidTools, oddNames, withRegion, region]
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  isRequest(got): got.kind == 'request' && got.transport == 'http'
  isEncoded(value): value.matches(r'^=\?base64\?.*\?=$')
  decoded(value): "isEncoded(value) ? fromBase64(value.substring(9, size(value) - 2)) : value"
  isSafe(value): value.matches('^([!-~]([ -~]*[!-~])?)?$')
  nameOf(got): "got.method == 'resources/read' ? got.params.uri : got.params.name"
  isNamed(got): isRequest(got) && got.method in ['tools/call', 'prompts/get', 'resources/read']
  param(got, name): header(got, 'mcp-param-' + name)
  carries(got, name, value): has(got.headers['mcp-param-' + name]) && decoded(param(got, name)) == value
  isMarkedCall(got, name): isCall(got) && got.params.?name == name && size(sent('tools/list')) > 0
  mark(type, name): { value: { type: =type, x-mcp-header: =name } }
  marked(name, properties): { value: { name: =name, inputSchema: { type: object, properties: =properties } } }
  withRegion(name, schema): "marked(name, {'region': schema})"
  region: mark('string', 'Region')
  unsafe: { value: { accented: Zürich 世界, padded: " padded ", control: "line\nbreak" } }
  toolCalls:
    - { name: plain_values, arguments: { region: us-west1 } }
    - { name: typed_values, arguments: { zero: 0, negative: -7, falsy: false, truthy: true, empty: "" } }
    - { name: unsafe_values, arguments: =unsafe }
    - { name: sentinel_value, arguments: { region: "=string('=?base64?aGk=?=')" } }
    - { name: missing_values, arguments: { nothing: null } }
    - { name: nested_value, arguments: { region: decoy, place: { region: inner } } }
  markedTools:
    - =withRegion('plain_values', region)
    - name: typed_values
      inputSchema:
        type: object
        properties:
          zero: =mark('integer', 'Zero')
          negative: =mark('integer', 'Negative')
          falsy: =mark('boolean', 'Falsy')
          truthy: =mark('boolean', 'Truthy')
          empty: =mark('string', 'Empty')
    - =marked('unsafe_values', keys(unsafe).mapBy(name, name, mark('string', name)))
    - =withRegion('sentinel_value', region)
    - "=marked('missing_values', {'nothing': mark('string', 'Nothing'), 'absent': mark('string', 'Absent')})"
    - "=marked('nested_value', {'region': {'type': 'string'}, 'place': withRegion('', region).inputSchema})"
  invalidTools:
    - =withRegion('invalid_empty', mark('string', ''))
    - =withRegion('invalid_space', mark('string', 'My Region'))
    - =withRegion('invalid_accent', mark('string', 'Région'))
    - =withRegion('invalid_number', mark('number', 'Region'))
    - =withRegion('invalid_object', mark('object', 'Region'))
    - "=marked('invalid_repeat', {'region': region, 'zone': mark('string', 'REGION')})"
    - "=marked('unreachable_items', {'regions': {'type': 'array', 'items': region}})"
    - "=withRegion('unreachable_union', {'anyOf': [region]})"
    - "=withRegion('unreachable_condition', {'if': {'type': 'string'}, 'then': region})"
    - name: unreachable_reference
      inputSchema: { type: object, properties: { region: { $ref: "#/$defs/region" } }, $defs: { region: =region } }
  wasCut: sent('tools/call').exists(got, got.?ending == 'lost')
  requestOf(method, params): { value: { do: request, method: =method, params: =params } }
  # The tool's name sorts after those of the invalid tools.
  oddNames: { value: { tool: zähler, prompt: grüße, uri: "file:///größe.txt" } }
  listedNames: outcome('list').?result.?tools.orValue([]).map(each, each.name)
  keptNames: listedNames + sent('tools/call').map(got, got.params.name)
  keptValid: keptNames.exists(name, name in ['valid_tool', oddNames.tool])

scenarios:
  odd-names:
    says: The tool, the prompt and the resource have names that are unsafe in a header.
    revisions: modern
    like: [server]
    settled: finished && size(calls(oddNames.tool)) > 0
    adapter: http-standard-headers
    script:
      - =connect
      - =call('call', oddNames.tool)
      - "=requestOf('prompts/get', {'name': oddNames.prompt})"
      - "=requestOf('resources/read', {'uri': oddNames.uri})"
      - =close
    state:
      capabilities: { tools: {}, prompts: {}, resources: {} }
      tools: [=tool(oddNames.tool)]
      prompts: [{ name: =oddNames.prompt }]
      resources: [{ name: size, uri: =oddNames.uri }]

  marked-arguments:
    says: Tools mark arguments of each type for headers.
    revisions: modern
    like: [server]
    settled: finished && calls('plain_values').exists(got, param(got, 'region') != '')
    adapter: http-custom-headers
    context: { toolCalls: =toolCalls }
    script: "=[connect, list] + toolCalls.map(each, requestOf('tools/call', each)) + [close]"
    state: { tools: =markedTools }

  invalid-marks:
    says: Most tools have a mark that is invalid or out of reach.
    revisions: modern
    like: [server]
    settled: keptNames == [oddNames.tool]
    adapter: http-invalid-tool-headers
    script: [=connect, =list, =close]
    state: { tools: "=[withRegion('valid_tool', region)] + invalidTools" }

  late-mark:
    says: The tool gains a mark after it was listed, so the call is refused for its headers.
    revisions: modern
    like: [adding]
    settled: calls('add_numbers').exists(got, param(got, 'a') != '')
    rules:
      - on: isCall(got) && size(calls('add_numbers')) == 1
        refuse: { code: -32020, message: "Header mismatch: Mcp-Param-A is missing." }
        status: 400
        update: { tools: ["=put(addNumbers, 'inputSchema.properties.a', mark('integer', 'A'))"] }

  cut-stream:
    says: The call's stream breaks after an event id.
    revisions: modern
    like: [adding]
    settled: wasCut && size(sent('initialize')) == 0
    first: true
    rules:
      - { on: "has(got.headers['last-event-id'])", finish: scenario }
      - on: isCall(got) && !wasCut
        steps:
          - { emit: { json: "=notice('notifications/example/first', {})" }, event: { id: call/1, retry: 10 } }
          - finish: cut
          - { after: =settings.patienceMs, finish: scenario }

checks:
  - id: mcp-client/header-version-present
    covers: [client-header-version-present]
    fix: Send MCP-Protocol-Version with every request.
    on: isRequest(got)
    expect: { that: "has(got.headers['mcp-protocol-version'])", else: "${got.method} has no MCP-Protocol-Version." }

  - id: mcp-client/header-version-matches-body
    covers: [client-header-version-matches-body]
    fix: Take MCP-Protocol-Version from the version in the request's _meta.
    on: isRequest(got) && has(got.headers['mcp-protocol-version']) && has(got.meta[metaKey('protocolVersion')])
    expect:
      that: header(got, 'mcp-protocol-version') == got.meta[metaKey('protocolVersion')]
      else: MCP-Protocol-Version is ${header(got, 'mcp-protocol-version')}, which is not the version in _meta.

  - id: mcp-client/header-method
    covers: [client-header-method]
    fix: Send the request's method in Mcp-Method.
    on: isRequest(got)
    expect:
      that: header(got, 'mcp-method') == got.method
      else: Mcp-Method of ${got.method} is ${json(header(got, 'mcp-method'))}.

  - id: mcp-client/header-name
    covers: [client-header-name]
    fix: Send the tool's or prompt's name, or the resource's URI, in Mcp-Name.
    on: isNamed(got) && isSafe(nameOf(got))
    expect:
      that: decoded(header(got, 'mcp-name')) == nameOf(got)
      else: Mcp-Name of ${got.method} is missing, or is not the name in the body.

  - id: mcp-client/header-name-encoded
    covers: [client-header-name-encoded]
    fix: Send a name with other than visible ASCII as =?base64?...?= of its UTF-8.
    on: isNamed(got) && !isSafe(nameOf(got))
    otherwise: The client used no name that is unsafe in a header.
    expect:
      that: isEncoded(header(got, 'mcp-name')) && decoded(header(got, 'mcp-name')) == nameOf(got)
      else: Mcp-Name of ${got.method} is not the encoded name.

  - id: mcp-client/header-param-mirrored
    covers: [client-header-param-mirrored]
    fix: Copy each argument that the tool marks with x-mcp-header to Mcp-Param-{name}.
    scenarios: [marked-arguments]
    on: isMarkedCall(got, 'plain_values')
    expect: { that: "carries(got, 'region', 'us-west1')", else: Mcp-Param-Region is missing or wrong. }

  - id: mcp-client/header-param-nested
    covers: [client-header-param-nested]
    fix: Follow the marked property's whole path through the arguments.
    scenarios: [marked-arguments]
    on: isMarkedCall(got, 'nested_value') && calls('plain_values').exists(other, param(other, 'region') != '')
    expect: { that: "carries(got, 'region', 'inner')", else: Mcp-Param-Region does not hold the nested value. }

  - id: mcp-client/header-param-conversion
    covers: [client-header-param-conversion]
    fix: Write integers in decimal and booleans as true or false. Also send 0, false and the empty string.
    scenarios: [marked-arguments]
    on: isMarkedCall(got, 'typed_values') && calls('plain_values').exists(other, param(other, 'region') != '')
    let: { wrong: "=keys(got.params.arguments).filter(name, !carries(got, name, toText(got.params.arguments[name])))" }
    expect: { that: "wrong == []", else: "The headers for ${wrong} are missing or wrong." }

  - id: mcp-client/header-param-encoded
    covers: [client-header-param-encoded]
    fix: Send a value with non-ASCII or control characters, or with space at an end, as =?base64?...?= of its UTF-8.
    over: exits
    scenarios: [marked-arguments]
    on: calls('plain_values').exists(got, param(got, 'region') != '')
    expect:
      that: calls('unsafe_values').exists(got, unsafe.all(name, carries(got, name, unsafe[name])))
      else: The call with unsafe values was not sent, or its headers do not decode to them.

  - id: mcp-client/header-sentinel-escaped
    covers: [client-header-sentinel-escaped]
    fix: Also encode a value that itself looks like =?base64?...?=.
    scenarios: [marked-arguments]
    on: isMarkedCall(got, 'sentinel_value') && param(got, 'region') != ''
    expect:
      that: carries(got, 'region', got.params.arguments.region)
      else: A value that looks encoded was sent as it is, so the server reads another.

  - id: mcp-client/header-param-omitted
    covers: [client-header-param-omitted]
    fix: Send no header for an argument that is null or absent.
    scenarios: [marked-arguments]
    on: isMarkedCall(got, 'missing_values')
    expect:
      that: got.headers.none(name, name.startsWith('mcp-param-'))
      else: A null or absent argument has a header.

  - id: mcp-client/header-invalid-tool-dropped
    covers: [client-header-invalid-tool-dropped]
    fix: Leave a tool with an invalid x-mcp-header out of the list, and keep the others.
    over: exits
    scenarios: [invalid-marks]
    on: size(sent('tools/list')) > 0
    let: { kept: "=keptNames.filter(name, name.startsWith('invalid_'))" }
    expect:
      - { that: "kept == []", else: "The client kept ${kept}." }
      - { that: keptValid, else: The valid tool was dropped with the invalid ones. }

  - id: mcp-client/header-unreachable-tool-dropped
    covers: [client-header-unreachable-tool-dropped]
    fix: Leave out a tool whose x-mcp-header is reached through anything but `properties`.
    over: exits
    scenarios: [invalid-marks]
    on: keptValid
    let: { kept: "=keptNames.filter(name, name.startsWith('unreachable_'))" }
    expect: { that: "kept == []", else: "The client kept ${kept}." }

  - id: mcp-client/header-mismatch-relists
    covers: [client-header-mismatch-relists]
    fix: After the error -32020, list the tools again and repeat the call with the new headers.
    scenarios: [late-mark]
    on: got.reply.?error.?code == -32020
    expect:
      that: got.later.exists(other, isCall(other) && param(other, 'a') != '')
      else: The client did not list again and repeat the call with the new header.

  - id: mcp-client/no-legacy-mechanisms
    level: advisory
    covers: [client-no-legacy-mechanisms]
    fix: In 2026-07-28, send no session id, GET, Last-Event-ID, ping, logging/setLevel or resources/subscribe.
    # A client that falls back may open its stream just before it initializes.
    on: got.atEndpoint && !(got.?verb == 'GET' && got.later.filter(other, isMessage(other))[?0].?method == 'initialize')
    let: { gone: [ping, logging/setLevel, resources/subscribe, notifications/roots/list_changed] }
    expect:
      that: "!(got.method in gone) && got.?verb != 'GET' && !has(got.headers['mcp-session-id'])"
      else: The client uses a mechanism that 2026-07-28 no longer has.

  - id: mcp-client/broken-stream-reissued
    covers: [client-broken-stream-reissued]
    fix: When a stream breaks, report an error or send the request again under a new id. Do not resume it.
    scenarios: [cut-stream]
    on: isCall(got) && got.?ending == 'lost'
    expect:
      that: got.later.none(other, has(other.headers['last-event-id']) || (isCall(other) && other.?id == got.id))
      else: The client tried to resume the stream, or sent the call again under the same id.
