# Calls that break each tool's own inputSchema. They come first, since a refusal by name costs nothing of its budget.
spec: 2
export: [casesOf, toolsWithArguments, noToolWithArguments]
defaults:
  checks:
    when: { that: size(server.tools) > 0, else: The server lists no tool. }
    each: { tool: =toolsWithArguments }
    otherwise: =noToolWithArguments
    budget: 1
    turn: invalid arguments

define:
  toolsWithArguments: triableTools.filter(t, !takesNothing(t.inputSchema))
  noToolWithArguments: "size(triableTools) == 0 ? noCallableTool : 'No tool that may get made-up arguments takes any.'"
  casesOf(call): boundaryCases(call.tool.inputSchema, call.arguments)
  takesNothing(schema): schema.omit(['$schema', 'type', 'title', 'description']).values().all(rule, rule in [{}, [], true])
  usesNewKeywords(schema): >-
    !dialect(schema).startsWith('draft') && json(schema).matches(r'"(prefixItems|dependent|unevaluated|m..Contains|\$ref)')
  # Where the valid call was refused too, a refusal counts only if it differs and is about the arguments.
  blamesArguments(reply, valid):
    cases:
      - { if: gaveAnswer(valid) && !complains(valid), then: true }
      - { if: codeOf(reply) == -32602 && codeOf(valid) != -32602, then: true }
      - { if: refusalText(reply) == refusalText(valid), then: false }
    else: =refusalText(reply).matches('(?i)valid|required|missing|expected|must|schema|allowed')

routines:
  expectRefusals:
    params: [call, cases]
    steps:
      - require: { that: size(cases) > 0, else: Its inputSchema has no constraint of this kind. }
      - for: { case: =cases }
        generated: true
        steps:
          - call: =call.tool.name
            with: =case.value
            require: finished(res) || has(res.error)
            witness:
              that: blamesArguments(res, call.res)
              else: The tool refuses valid arguments in the same way. Name a call that works in `calls`.
            expect:
              # A refusal that lacks isError is a lesser fault, which mcp/tool-error-is-flagged names.
              that: "!gaveAnswer(res) || complains(res)"
              else: Accepted arguments that break its inputSchema (${case.label}).
              cause: =['accepts', call.tool.name]

checks:
  - id: mcp/tool-input-validated
    says: Arguments that break the inputSchema are refused.
    covers: [tool-input-validated]
    hurts: A model's mistake goes unnoticed, and the tool runs on input that it was not written for.
    fix: >-
      Validate the arguments against the inputSchema before running the tool, and return an isError result that names
      the bad one. If the value is fine, loosen the schema.
    budget: 3
    let:
      call: =workingCall(tool)
      # Before 2025-11-25, a schema that names no dialect may be meant as draft-07. From then on the next check applies.
      withNewer: =!since('2025-11-25') && has(tool.inputSchema['$schema'])
    steps:
      - use: expectRefusals
        with: { call: =call, cases: "=casesOf(call).filter(c, !c.valid && !c.lenient && (!c.newer || withNewer))" }

  - id: mcp/schema-supports-2020-12
    says: Arguments that break a keyword which draft-07 lacks are refused too.
    covers: [schema-supports-2020-12]
    fix: >-
      Validate arguments with a JSON Schema 2020-12 validator (in ajv, Ajv2020), or declare the schema's dialect in
      `$schema`.
    each: { tool: "=triableTools.filter(t, has(facts.workingCalls[t.name]) && usesNewKeywords(t.inputSchema))" }
    otherwise: No callable tool constrains its arguments with a keyword that draft-07 lacks.
    let: { call: =workingCall(tool) }
    steps:
      - use: expectRefusals
        with: { call: =call, cases: "=casesOf(call).filter(c, !c.valid && !c.lenient && c.newer)" }

  - id: mcp/tool-input-not-coerced
    says: Arguments that nearly fit, such as "5" for a number or a forbidden key, are refused as well.
    level: should
    covers: [tool-input-validated]
    fix: >-
      Turn off type coercion and the dropping of unknown keys in the validator, or have the inputSchema allow what the
      tool accepts.
    let: { call: =workingCall(tool) }
    steps:
      - use: expectRefusals
        with: { call: =call, cases: "=casesOf(call).filter(c, c.lenient && c.keyword != 'format')" }

  - id: mcp/tool-input-format
    says: A string that is not in its stated format is refused.
    covers: [tool-input-format]
    fix: Turn on format checks in the validator, or take `format` out of the inputSchema.
    when:
      that: toolsWith('inputSchema').exists(t, statesFormat(t.inputSchema))
      else: No inputSchema states a format.
    each: { tool: "=triableTools.filter(t, statesFormat(t.inputSchema))" }
    otherwise: No callable tool states a format.
    let: { call: =workingCall(tool) }
    steps:
      - use: expectRefusals
        with: { call: =call, cases: "=casesOf(call).filter(c, !c.valid && c.keyword == 'format')" }
