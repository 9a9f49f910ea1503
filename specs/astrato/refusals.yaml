# Arguments that break a tool's input schema. Every case comes from that tool's own schema.
spec: 1
define:
  prefixFor(tool): "'MCP error -32602: Input validation error: Invalid arguments for tool ' + tool + ':'"
  refusalText(res): res.?text.orValue(res.?error.message.orValue(''))
  # By any wording, so that one fault in the prefix fails one check.
  schemaRefused(res): has(res.error) || (!has(res.json.ok) && refusalText(res).matches('(?i)-32602|invalid arguments|validation error'))
  statementIn(res): refusalText(res).replaceAll('(?s)^.*?Invalid arguments for tool [^:]*:', '').trim()
  surelyInvalid(c): "!c.valid && !c.lenient"
  # One case for each argument before a second for any, so that a small ration still reaches many.
  spread(cases): >-
    cel.bind(paths, cases.map(c, c.path), range(size(cases)).sortBy(i, paths.indexOf(paths[i]) == i ? 0 : 1).map(i, cases[i]))
  brokenCalls(tool): spread(boundaryCases(schemaOf(tool), bare(tool)).filter(c, surelyInvalid(c) && isMap(c.value))).take(run.examples)
  # The invariants below judge the form of each refusal, so that a fault fails the one clause that it breaks.
  refusesBadArguments(res): >-
    res.generated && has(res.tool.name) && res.tool.name.startsWith('astrato_') && !succeeded(res)
    && !res.req.params.?arguments.orValue({}).fits(res.tool.name)
  # Paths are compared with indexes written as members, and without the quotes that odd keys draw.
  flatPaths(text): text.replaceAll('\\["?([^\\]"]*)"?\\]', '.$1')
  names(res, path): flatPaths(statementIn(res)).contains(path.map(k, string(k)).join('.'))

checks:
  - id: astrato/bad-arguments-are-refused
    says: Arguments that break the schema draw a tool result with isError.
    level: must
    covers: [A16]
    each:
      tool: "=server.callable.filter(t, t.name.startsWith('astrato_') && size(t.inputSchema.?properties.orValue({})) > 0)"
    otherwise: No tool that takes arguments may be called.
    steps:
      - for: { c: =brokenCalls(tool.name) }
        generated: true
        steps:
          - use: expectRefusal
            with: { tool: =tool.name, args: =c.value }

  - id: astrato/any-bad-value-is-refused
    says: Whatever value of the wrong type an argument of a query tool is given, it is refused.
    level: must
    covers: [A16]
    each: { tool: =queryTools }
    let:
      slots: "=facts.slots[tool].filter(s, !(0 in s.path) && !('Chosen' in s.path) && s.schema.?type.orValue('') in ['string', 'integer', 'number', 'boolean'])"
    forAll:
      which: { type: integer, minimum: 0, maximum: 63 }
      value: { type: [object, array] }
    examples: 8
    steps:
      - require: slots != []
      - let: { path: "=slots[which % size(slots)].path" }
      - let: { args: "=bare(tool).put(path, isList(value) ? [{'value': value}] : value)" }
        require: "!args.fits(tool)"
      - use: expectRefusal
        with: { tool: =tool, args: =args }

  - id: astrato/refusal-is-a-tool-result
    says: The refusal is a tool result and not a JSON-RPC error.
    level: must
    covers: [A17]
    # A 500 or 503 may be a JSON-RPC error, whatever the arguments.
    on: refusesBadArguments(res) && (has(res.result) || has(res.error)) && !(res.?status.orValue(200) in [401, 403, 429, 500, 503])
    traffic: [someSchemaRefusals]
    subject: =res.tool.name
    expect: { that: "!has(res.error)", else: "The refusal came as a JSON-RPC error, not as a tool result." }

  - id: astrato/refusal-has-the-prefix
    says: Its text begins with the -32602 prefix and the name of the tool that was called.
    level: must
    covers: [A18]
    on: refusesBadArguments(res) && has(res.result)
    traffic: [someSchemaRefusals]
    subject: =res.tool.name
    expect:
      that: res.text.startsWith(prefixFor(res.tool.name))
      else: "='The text does not begin: ' + prefixFor(res.tool.name)"

  - id: astrato/refusal-says-what-is-wrong
    says: What was wrong follows the prefix.
    level: must
    covers: [A19]
    on: refusesBadArguments(res) && schemaRefused(res)
    traffic: [someSchemaRefusals]
    subject: =res.tool.name
    expect: { that: "statementIn(res) != ''", else: Nothing after the prefix says what was wrong. }

  - id: astrato/refusal-names-the-field
    says: A refusal names the argument that was wrong.
    level: should
    covers: [A19]
    on: isToolResult(res) && res.generated && schemaRefused(res) && statementIn(res) != ''
    traffic: [someSchemaRefusals]
    subject: =res.tool.name
    let:
      faults: =violations(res.tool.inputSchema, req.params.?arguments.orValue({})).filter(v, v.path != [])
    witness: faults != []
    expect:
      that: faults == [] || faults.exists(v, v.path.exists(key, isString(key) && statementIn(res).contains(key)))
      else: ='The refusal does not name ' + dotted(faults[0].path) + ', the argument that was wrong.'

  - id: astrato/refused-before-running
    says: A call that breaks the schema never reaches the engine.
    level: must
    covers: [A15]
    needs: [links.engine]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - fault: { link: engine }
        as: link
      - call: =tool
        with: =args.set(tool, 'queryTimeout', 1)
        require: schemaRefused(res)
      - let: { whenRefused: =size(link.attempts) }
      - call: =tool
        with: =args
        witness: size(link.attempts) > whenRefused
        expect: { that: whenRefused == 0, else: The engine was asked although the arguments were refused. }

routines:
  expectRefusal:
    params: [tool, args]
    steps:
      - call: =tool
        with: =args
        require:
          { that: has(res.result), else: No refusal came as a tool result. See astrato/refusal-is-a-tool-result. }
        expect:
          - { that: "!succeeded(res)", else: Arguments that break the schema were accepted. }
          - { that: flagged(res), else: The refusal does not set isError. }
