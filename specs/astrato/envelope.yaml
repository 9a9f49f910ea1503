spec: 1
define:
  isToolResult(res): has(res.tool.name) && res.tool.name.startsWith('astrato_') && has(res.result)
  # Arguments that break the schema are answered in plain text, which the refusal checks judge.
  meetsSchema(res): "!schemaRefused(res) && res.req.params.?arguments.orValue({}).fits(res.tool.name)"
  missingField(kind): "{'name': 'Assay no such field', 'key': fieldsOf(kind)[0].key + ' assay none'}"

routines:
  provokeFailure:
    steps:
      - let: { tool: "=takes(prepareQuery, 'layer') ? prepareQuery : executeQuestion" }
      - call: =tool
        with: "=takes(tool, 'layer') ? onLayer(tool, uuid()) : bare(tool)"
        require: has(res.result) && !succeeded(res) && !schemaRefused(res)

facts:
  # A service may count an unknown key as a reason of its own, so this call is used only if it drew no code.
  badArgumentCall:
    steps:
      - call: =executeQuery
        with: =queryFor('measure', settings.measureForm, missingField('measure'))
        require: failed(res) && !has(res.json.code)
    returns: { tool: =executeQuery, arguments: =req.params.arguments }

checks:
  - id: astrato/success-is-json
    says: A successful tool result is text that parses as JSON.
    level: must
    covers: [A1]
    on: isToolResult(res) && !flagged(res) && !schemaRefused(res)
    traffic: [someCalls]
    subject: =res.tool.name
    includes: [disturbed]
    expect: has(res.json)

  - id: astrato/success-envelope
    says: "A success has ok: true, summary and data."
    level: must
    covers: [A2]
    on: isToolResult(res) && !flagged(res) && has(res.json) && !failed(res)
    traffic: [someCalls]
    subject: =res.tool.name
    includes: [disturbed]
    expect: [res.json.ok == true, has(res.json.summary), has(res.json.data)]

  - id: astrato/failure-envelope
    says: "A tool failure is JSON with ok: false and error."
    level: must
    covers: [A3]
    on: isToolResult(res) && (flagged(res) || failed(res)) && meetsSchema(res)
    traffic: [someFailure]
    includes: [disturbed]
    expect: [res.json.ok == false, "errorText(res) != '' && res.json.error != null"]

  - id: astrato/failure-sets-is-error
    says: A failure sets isError.
    level: must
    covers: [A4]
    on: isToolResult(res) && failed(res)
    traffic: [someFailure]
    includes: [disturbed]
    expect: res.result.isError == true

  - id: astrato/connection-survives-failure
    says: The connection still works after a tool has failed.
    level: must
    covers: [A5]
    steps:
      - connect: {}
      - use: provokeFailure
      - rpc: tools/list
        deliberate: true
        expect: { that: has(res.result.tools), else: The connection stopped working after a tool failure. }

  - id: astrato/service-refusal-has-code
    says: A refusal for a service reason carries its code, and its status if it has one.
    level: must
    covers: [A6, A8]
    needs: [identities.restricted]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - connect: { identity: restricted }
      - call: =tool
        with: =args
        require: { that: failed(res), else: The restricted identity was not refused. }
        expect:
          - has(res.json.code)
          - "!has(settings.refusalStatus) || res.json.status == settings.refusalStatus"

  - id: astrato/code-is-snake-case
    says: A failure's code is lowercase snake_case.
    level: must
    covers: [A7]
    on: isToolResult(res) && failed(res) && has(res.json.code)
    traffic: [someFailure, someServiceRefusal]
    includes: [disturbed]
    otherwise: No failure carried a code. Give identities.restricted.
    expect: res.json.code.matches('^[a-z0-9]+(_[a-z0-9]+)*$')

  - id: astrato/status-is-http
    says: A failure's status is an HTTP error status, and comes only with a code.
    level: must
    covers: [A8]
    on: isToolResult(res) && failed(res) && has(res.json.status)
    traffic: [someFailure, someServiceRefusal]
    includes: [disturbed]
    otherwise: No failure carried a status. Give identities.restricted.
    expect:
      - isInteger(res.json.status) && res.json.status >= 400 && res.json.status <= 599
      - has(res.json.code)

  - id: astrato/outage-has-no-code
    says: The failure of an upstream outage has neither code nor status.
    level: must
    covers: [A13]
    needs: [links.engine]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - fault: { link: engine, refuse: true }
      - call: =tool
        with: =args
        require: failed(res)
        expect: "!has(res.json.code) && !has(res.json.status)"

  - id: astrato/refused-argument-has-no-code
    says: An argument that the tool itself refuses draws neither code nor status.
    level: must
    covers: [A14]
    steps:
      - call: =settings.badArgumentCall.tool
        with: =settings.badArgumentCall.arguments.inMainLayer(settings.badArgumentCall.tool)
        require: { that: failed(res), else: The tool did not refuse settings.badArgumentCall. }
        expect: "!has(res.json.code) && !has(res.json.status)"
