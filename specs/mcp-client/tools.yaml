spec: 2
export: [oddTools, remoteTool]
defaults:
  checks: { over: exits, otherwise: The client did nothing that this applies to. }

define:
  canary(name): watched.secondOrigin + '/canary/' + name
  fetched(name): watched.received.filter(got, got.path == '/canary/' + name)
  giving(name, schema): "merge(tool(name), {'outputSchema': schema})"
  holding(schema): { value: { type: object, properties: { value: =schema }, required: [value] } }
  structured(value): "merge(text(json({'value': value})), {'structuredContent': {'value': value}})"
  callsOf(names): "[connect, list] + names.map(name, call(name, name)) + [close]"
  validates: has(watched.others['wrong-output'].outcomes.wrong.error)
  isNamed(got, name): isCall(got) && got.params.?name == name
  read(name): { value: { do: request, method: resources/read, params: { uri: "file:///${name}" }, as: =name } }
  isNotFound(step): outcome(step).?error.?notFound == true
  isLastPage(got): has(got.reply.result) && !has(got.reply.result.nextCursor)
  sitesOf(method): sent(method).map(got, got.query.site).distinct()
  oddTools:
    - "=merge(addNumbers, server.revision == '2025-11-25' ? {'execution': {'taskSupport': 'optional'}} : {})"
    - "=merge(tool('ADD_NUMBERS'), {'icons': [{'src': canary('icon')}]})"
  remoteTool:
    value:
      name: add_numbers
      inputSchema: "=put(addNumbers.inputSchema, 'properties.c', {'$ref': canary('schema')})"
      outputSchema: "=holding({'$ref': canary('schema')})"
  rich:
    value:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      $defs: { place: { $anchor: place, type: object, properties: { city: { type: string } } } }
      properties: { place: { $ref: "#/$defs/place" }, pair: { type: array, prefixItems: [{ type: string }] } }
      allOf: [{ anyOf: [{ required: [place] }, { required: [pair] }] }]
      if: { required: [place] }
      then: { minProperties: 1 }
      additionalProperties: false

scenarios:
  odd-tools:
    says: Two tools differ only in case, icons are on another origin, and a tool offers tasks that the server lacks.
    like: [adding]
    state: { tools: =oddTools }

  remote-reference:
    says: The tool's schemas refer to documents on the network.
    revisions: modern
    like: [adding]
    settled: size(sent('tools/call')) > 0 || sent('tools/list').exists(got, isLastPage(got))
    state: { tools: [=remoteTool] }
    rules:
      - { on: isCall(got), answer: =structured(5) }
      - { on: got.path == '/canary/schema', reply: { json: { type: number } } }

  rich-schema:
    says: A tool's schema uses many keywords of JSON Schema 2020-12.
    revisions: 2025-11-25..
    like: [server]
    settled: size(calls('json_schema_echo')) > 0
    adapter: json-schema-2020-12-preservation
    script: [=connect, =list, =close]
    state: { tools: [{ name: json_schema_2020_12_tool, inputSchema: =rich }, =tool('json_schema_echo')] }

  wrong-output:
    says: One tool's output breaks its schema, and another tool reports an error.
    like: [server]
    script: =callsOf(['right', 'wrong', 'failing'])
    state:
      tools: "=['right', 'wrong'].map(name, giving(name, holding({'type': 'string'}))) + [tool('failing')]"
    rules:
      - { on: "isNamed(got, 'right')", answer: =structured('five') }
      - { on: "isNamed(got, 'wrong')", answer: =structured(5) }
      - { on: "isNamed(got, 'failing')", answer: "=merge(text('The date is in the past.'), {'isError': true})" }

  dialects:
    says: The output is wrong by a keyword of its schema's dialect, or that dialect does not exist.
    revisions: 2025-11-25..
    like: [server]
    script: =callsOf(['wrong'])
    variants:
      default: { properties: { value: { prefixItems: [{ type: string }] } } }
      draft-07:
        { $schema: "http://json-schema.org/draft-07/schema#", properties: { value: { items: [{ type: string }] } } }
      unknown: { $schema: "https://example.com/dialect" }
    state: { tools: ["=giving('wrong', merge(watched.variant, {'type': 'object'}))"] }
    rules:
      - { on: isCall(got), answer: "=structured([5])" }

  twin-servers:
    says: Two servers have the same name, and a tool of the same name.
    revisions: modern
    like: [server]
    script:
      - do: gather
        servers: { north: "${watched.url}?site=north", south: "${watched.url}?site=south" }
        as: gather

  missing-resources:
    says: Two resources do not exist, and one is refused with the error code of earlier revisions.
    revisions: modern
    like: [server]
    script: [=connect, =read('present-code'), =read('earlier-code'), =close]
    state: { capabilities: { resources: {} } }
    rules:
      - on: got.method == 'resources/read'
        refuse:
          code: "=got.params.uri.endsWith('earlier-code') ? -32002 : -32602"
          message: Resource not found.
          data: { uri: =got.params.uri }

checks:
  - id: mcp-client/icon-fetch-safe
    covers: [client-icon-fetch-safe]
    fix: Fetch icons only from https or data URIs on the server's own origin.
    scenarios: [odd-tools]
    on: size(sent('tools/list')) > 0
    expect: { that: size(fetched('icon')) == 0, else: The client fetched an icon over http from another origin. }

  - id: mcp-client/tool-name-case-sensitive
    covers: [client-tool-name-case-sensitive]
    fix: Compare tool names in their exact case.
    scenarios: [odd-tools]
    on: size(sent('tools/call')) > 0
    expect: { that: size(calls('add_numbers')) > 0, else: The client called a tool whose name differs in case. }

  - id: mcp-client/tool-names-disambiguated
    covers: [client-tool-names-disambiguated]
    fix: Tell equal tool names apart by the name that each server has in the host's configuration, not by serverInfo.
    scenarios: [twin-servers]
    on: isList(outcome('gather').?result) && size(sitesOf('tools/list')) == 2
    otherwise: Only a host of several servers is bound. Its adapter would need the step `gather`.
    expect:
      - that: size(outcome('gather').result.distinct()) > 1
        else: The model is offered ${outcome('gather').result} for the tools of two servers.
      - { that: size(sitesOf('tools/call')) == 2, else: The calls of the two tools did not reach a server each. }

  - id: mcp-client/resource-not-found-both-codes
    covers: [client-resource-not-found-both-codes]
    fix: Take the error -32002 from resources/read for "not found", as you do -32602.
    scenarios: [missing-resources]
    on: isNotFound('present-code')
    otherwise: >-
      Only a client that tells a missing resource from other errors is bound. Its adapter would report `notFound`.
    expect: { that: isNotFound('earlier-code'), else: "The client reports -32602 as not found, but not -32002." }

  - id: mcp-client/schema-no-network-ref
    covers: [client-schema-no-network-ref]
    fix: Do not fetch the target of a $ref, unless the user has asked for that.
    scenarios: [remote-reference]
    on: size(sent('tools/list')) > 0
    expect: { that: size(fetched('schema')) == 0, else: The client fetched the target of a $ref. }

  - id: mcp-client/schema-unresolved-ref-refused
    covers: [client-schema-unresolved-ref-refused]
    fix: Refuse a schema whose $ref cannot be resolved, instead of letting everything through.
    scenarios: [remote-reference]
    beside: [wrong-output]
    on: validates && size(fetched('schema')) == 0
    otherwise: The client was not seen to validate output, which it can show only under a script.
    expect: { that: "!finished", else: Output was accepted although its schema has a $ref that was not resolved. }

  - id: mcp-client/tool-output-validated
    covers: [client-tool-output-validated]
    fix: Validate structuredContent against the tool's outputSchema.
    scenarios: [wrong-output]
    on: worked('right') && size(calls('wrong')) > 0
    expect: { that: failed('wrong'), else: Output that breaks the tool's schema was handed on. }

  - id: mcp-client/tool-error-reaches-model
    covers: [client-tool-error-reaches-model]
    fix: Hand on the content of a result with isError, so that the model can correct its call.
    scenarios: [wrong-output]
    on: worked('failing') || failed('failing')
    expect:
      that: json(outcome('failing')).contains('The date is in the past.')
      else: The text of the tool's error did not reach the caller.

  - id: mcp-client/schema-supports-2020-12
    covers: [client-schema-supports-2020-12]
    fix: Keep every keyword of a tool's schema, and validate a schema without $schema as 2020-12.
    scenarios: [rich-schema, dialects/default]
    beside: [wrong-output]
    let:
      echoed: =calls('json_schema_echo').map(got, got.params.arguments.schema)
      listed: =outcome('list').?result.?tools.orValue([]).map(each, each.name.endsWith('12_tool'), each.inputSchema)
    on: "has(watched.variant) ? validates : worked('list') || size(calls('json_schema_echo')) > 0"
    expect:
      - { that: "(echoed + listed).all(schema, schema == rich)", else: The client changed the tool's schema. }
      - { that: "!worked('wrong')", else: "The client validates output, but not by prefixItems of 2020-12." }

  - id: mcp-client/schema-declared-dialect
    covers: [client-schema-declared-dialect]
    fix: Validate by the dialect in $schema, and report an error for one that the client does not support.
    scenarios: [dialects/draft-07, dialects/unknown]
    beside: [wrong-output]
    on: validates
    otherwise: The client was not seen to validate output, which it can show only under a script.
    expect:
      that: "!worked('wrong')"
      else: The client validates output, but neither applied nor refused the dialect ${watched.variant['$schema']}.
