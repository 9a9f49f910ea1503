# Refusals of valid arguments, and descriptions, that the tool's own schema contradicts.
spec: 2
defaults:
  checks:
    when: { that: judgedHere, else: =elsewhere }

define:
  choosers: readers.filter(call, gaveAnswer(call.res) && isWanted('effect', call.tool) && !givesList(call))
  toleratedBy(call): >-
    tolerances(call.tool).map(each, call.arguments.put(each.path, each.value))
      .filter(arguments, violations(call.tool.inputSchema, arguments) == [])
  tolerant: readers.filter(call, gaveAnswer(call.res) && isWanted('default', call.tool) && toleratedBy(call) != [])

facts:
  # The values that were added to a schema last are the likeliest to be missing from its handler.
  lastChoices:
    budget: 2
    steps:
      - for: { call: "=server.primary ? choosers : []" }
        parallel: true
        independent: true
        steps:
          - for: { case: =choicesOf(call).reverse().take(2) }
            generated: true
            parallel: true
            steps: [{ use: ask, with: { call: =call, arguments: =case.value } }]
    returns: true
  toleratedValues:
    budget: 2
    steps:
      - for: { call: "=server.primary ? tolerant : []" }
        parallel: true
        independent: true
        steps:
          - for: { arguments: =toleratedBy(call).take(2) }
            generated: true
            parallel: true
            steps: [{ use: ask, with: { call: =call, arguments: =arguments } }]
    returns: true

checks:
  - id: mcp/tool-agrees-with-schema
    covers: [tool-agrees-with-schema]
    fix: Have the handler read the names and take the values that the inputSchema offers, or correct the schema.
    traffic: [workingCalls, otherChoices, lastChoices, toleratedValues]
    on: res.method == 'tools/call' && has(res.tool) && has(res.message) && wasRefused(res) && isPlainValidCall(res)
    subject: =req.params.name
    otherwise: No tool refused valid arguments.
    let: { against: "=schemaAgainst(res.tool, argumentsOf(req.params), refusalText(res))" }
    expect:
      that: "!against.hasValue()"
      else: "The schema ${against}, but the tool says: ${refusalText(res)}"
      cause: =refusalCause(res)

  - id: mcp/tool-described-arguments-exist
    covers: [tool-described-arguments-exist]
    fix: Add the argument to the inputSchema and the handler, or take it out of the description.
    let: { tools: "=toolsWith('inputSchema').filter(tool, isString(tool.?name) && has(undeclaredArguments(tool)))" }
    steps:
      - let: { wrong: "=tools.flatMap(tool, undeclaredArguments(tool).map(name, '`' + name + '` of ' + tool.name))" }
        require: { that: "tools != []", else: No description lists arguments that its schema would have to name. }
      - expect:
          that: wrong == []
          else: Described as arguments, yet not in the schema, are ${wrong.take(5).join(', ')}.
