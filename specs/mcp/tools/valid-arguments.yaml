# Valid calls made from each tool's own inputSchema. They take what the other checks have left of its budget.
spec: 2
defaults:
  checks:
    when: { that: size(server.tools) > 0, else: The server lists no tool. }
    each: { tool: =toolsWithArguments }
    otherwise: =noToolWithArguments
    turn: valid arguments

define:
  # In a sandbox nothing else stops the calls of a tool that can only fail, such as one that needs its upstream.
  neverWorks(call): run.sandbox != null && !worked(call.res)
  worthTrying(call, cases): "neverWorks(call) ? cases.take(8) : cases.filter(case, !asksToWait(call.tool, case.value))"
  whyRefused(case): >-
    !case.label.endsWith('in emoji') ? ''
      : ' It seems to count UTF-16 units or bytes, where `maxLength` counts characters.'
  neverWorked:
    value: The tool never gave a success, so its output was not seen. Name a call that works in `calls`.

routines:
  refusedAfresh:
    params: [tool, case]
    steps:
      - require: { that: run.sandbox == 'bubblewrap', else: An earlier write may have caused the refusal. }
      - connect:
      - call: =tool.name
        with: =case.value
        require: { that: "!worked(res)", else: An earlier write caused the refusal. }
      - call: =tool.name
        with: =case.contrast
        require: { that: worked(res), else: An earlier write made the other arguments work. }

checks:
  - id: mcp/tool-boundary-arguments
    says: Valid arguments at every boundary of the inputSchema get a response.
    covers: [tool-survives-valid-input]
    fix: >-
      Make the tool answer these arguments, if only with an isError result, or narrow the inputSchema so that it rules
      them out.
    budget: 4
    each: { tool: =triableTools }
    let: { call: =quickCall(tool) }
    steps:
      - for: { case: "=worthTrying(call, casesOf(call).filter(c, c.valid))" }
        generated: true
        parallel: true
        as: successes
        returns: =worked(res)
        steps:
          - call: =tool.name
            with: =case.value
            expect:
              that: has(res.result) || has(res.error)
              else: Valid arguments (${case.label}) got neither a result nor an error.
      - require:
          that: worked(call.res) || true in successes
          else: "${neverWorked} It said: ${refusalText(call.res)}"

  - id: mcp/tool-random-arguments
    says: Random valid arguments get a response, and every success fits the outputSchema.
    level: must
    covers: [tool-survives-valid-input, structured-content-conforms]
    fix: >-
      Make the tool answer these arguments with a result that fits its outputSchema or with an isError result, or narrow
      the inputSchema.
    budget: 2
    let:
      call: =quickCall(tool)
      plain: =example(tool.inputSchema)
      # What made the call work, such as a real id, is kept in half of the cases.
      essential: =call.arguments.omit(keys(plain).filter(key, call.arguments[?key] == plain[key]))
      plainestFits: =outputFaults(tool, call.res) == []
    examples: "=neverWorks(call) ? 3 : run.examples"
    forAll:
      arguments: =tool.inputSchema
      keepsEssential: "=size(essential) > 0 ? {'type': 'boolean'} : {'const': false}"
    steps:
      - let: { sent: "=keepsEssential ? merge(arguments, essential) : arguments" }
        require:
          - { that: plainestFits, else: Even the plainest call does not fit the outputSchema. }
          - "!keepsEssential || violations(tool.inputSchema, sent) == []"
          - { that: "!asksToWait(tool, sent)", else: The arguments would tell the tool to wait for long. }
      - call: =tool.name
        with: =sent
        witness: { that: worked(res) || worked(call.res), else: =neverWorked }
      - let: { faults: "=outputFaults(tool, res)" }
        expect: { that: "faults == []", else: "=misfit(res, faults)", causes: "=misfitCauses(res, faults)" }

  - id: mcp/tool-accepts-what-it-declares
    says: Valid arguments are not refused for a reason that the inputSchema allows.
    covers: [tool-accepts-what-it-declares]
    fix: >-
      Accept these arguments, or state the real limit in the inputSchema, with `required`, `enum`, `minimum` or
      `maxLength` for instance. Count a string's length in code points.
    budget: 3
    let: { call: =quickCall(tool) }
    steps:
      - for: { case: "=worthTrying(call, casesOf(call).filter(c, has(c.contrast)))" }
        generated: true
        steps:
          - { call: =tool.name, with: =case.value, as: first }
          # A refusal counts only if arguments that differ in this one point are accepted, and it then comes again.
          - if: "!worked(first)"
            call: =tool.name
            with: =case.contrast
            require: { that: worked(res), else: The tool refuses these arguments for reasons of its own. }
          - { if: "!worked(first)", call: =tool.name, with: =case.value }
          - expect:
              that: worked(res)
              else: >-
                Refused valid arguments (${case.label}), yet accepted
                ${json(case.contrast).substring(0, 200)}.${whyRefused(case)}
              cause: =refusalCause(res)
            # In a sandbox our own writes may have taken a name or removed a record. A new process has none of them.
            control:
              - { if: run.sandbox != null, use: refusedAfresh, with: { tool: =tool, case: =case } }
