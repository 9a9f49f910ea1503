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
  # Paths are compared with indexes written as members, and without the quotes that odd keys draw.
  flatPaths(text): text.replaceAll('\\["?([^\\]"]*)"?\\]', '.$1')
  names(res, path): flatPaths(statementIn(res)).contains(path.map(k, string(k)).join('.'))

checks:
  - id: astrato/bad-arguments-are-refused
    says: Arguments that break the schema draw a tool result with isError, the -32602 prefix and what was wrong.
    level: must
    covers: [A16, A17, A18, A19]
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
    says: Whatever value of the wrong type an argument of a query tool is given, it is refused in the same way, by name.
    level: must
    covers: [A16, A17, A18, A19]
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
    expect: faults == [] || faults.exists(v, v.path.exists(key, isString(key) && statementIn(res).contains(key)))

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
        expect:
          - { that: "!has(res.error)", else: "The refusal came as a JSON-RPC error, not as a tool result." }
          - { that: "!succeeded(res)", else: Arguments that break the schema were accepted. }
          - { that: flagged(res), else: The refusal does not set isError. }
          - { that: res.text.startsWith(prefixFor(tool)), else: "='The text does not begin: ' + prefixFor(tool)" }
          - { that: "statementIn(res) != ''", else: Nothing after the prefix says what was wrong. }
