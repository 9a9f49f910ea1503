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
  provokeServiceRefusal:
    params: [tool, args]
    steps:
      - connect: { identity: restricted }
      - { call: =tool, with: =args, require: { that: failed(res), else: The restricted identity was not refused. } }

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
    expect:
      that: has(res.json)
      else: The result's first text block is not JSON.

  - id: astrato/success-envelope
    says: "A success has ok: true, summary and data."
    level: must
    covers: [A2]
    on: isToolResult(res) && !flagged(res) && has(res.json) && !failed(res)
    traffic: [someCalls]
    subject: =res.tool.name
    includes: [disturbed]
    expect:
      - { that: res.json.ok == true, else: The result is no failure and its ok is not true. }
      - { that: has(res.json.summary), else: The result has no summary. }
      - { that: has(res.json.data), else: The result has no data. }

  - id: astrato/failure-envelope
    says: "A tool failure is JSON with ok: false and error."
    level: must
    covers: [A3]
    on: isToolResult(res) && (flagged(res) || failed(res)) && meetsSchema(res)
    traffic: [someFailure]
    includes: [disturbed]
    expect:
      - { that: res.json.ok == false, else: "The failure is not JSON with ok: false." }
      - { that: "errorText(res) != '' && res.json.error != null", else: The failure has no error. }

  - id: astrato/failure-sets-is-error
    says: A failure sets isError.
    level: must
    covers: [A4]
    on: isToolResult(res) && failed(res)
    traffic: [someFailure]
    includes: [disturbed]
    expect:
      that: res.result.isError == true
      else: "The result has ok: false and does not set isError."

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
    says: A refusal for a service reason carries its code.
    level: must
    covers: [A6]
    needs: [identities.restricted]
    each: { tool: =queryTools }
    steps:
      - use: provokeServiceRefusal
        with: { tool: =tool, args: =small(tool) }
        as: refusal
        expect: { that: has(refusal.json.code), else: The restricted identity was refused with no code. }

  - id: astrato/service-refusal-has-its-status
    says: It carries its HTTP status too, if it has one.
    level: must
    covers: [A8]
    needs: [identities.restricted, settings.refusalStatus]
    each: { tool: =queryTools }
    steps:
      - use: provokeServiceRefusal
        with: { tool: =tool, args: =small(tool) }
        as: refusal
        require: has(refusal.json.code)
        expect: refusal.json.status == settings.refusalStatus

  - id: astrato/code-is-snake-case
    says: A failure's code is lowercase snake_case.
    level: must
    covers: [A7]
    on: isToolResult(res) && failed(res) && has(res.json.code)
    traffic: [someFailure, someServiceRefusal]
    includes: [disturbed]
    otherwise: No failure carried a code. Give identities.restricted.
    expect:
      that: res.json.code.matches('^[a-z0-9]+(_[a-z0-9]+)*$')
      else: ='The code ' + json(res.json.code) + ' is not lowercase snake_case.'

  - id: astrato/status-is-http
    says: A failure's status is an HTTP error status, and comes only with a code.
    level: must
    covers: [A8]
    on: isToolResult(res) && failed(res) && has(res.json.status)
    traffic: [someFailure, someServiceRefusal]
    includes: [disturbed]
    otherwise: No failure carried a status. Give identities.restricted.
    expect:
      - that: isInteger(res.json.status) && res.json.status >= 400 && res.json.status <= 599
        else: ='The status ' + json(res.json.status) + ' is not a number from 400 to 599.'
      - { that: has(res.json.code), else: The failure has a status and no code. }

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
        expect:
          that: "!has(res.json.code) && !has(res.json.status)"
          else: The failure has a code or status, though no service reason caused it.

  - id: astrato/refused-argument-has-no-code
    says: An argument that the tool itself refuses draws neither code nor status.
    level: must
    covers: [A14]
    steps:
      - call: =settings.badArgumentCall.tool
        with: =settings.badArgumentCall.arguments.inMainLayer(settings.badArgumentCall.tool)
        require: { that: failed(res), else: The tool did not refuse settings.badArgumentCall. }
        expect:
          that: "!has(res.json.code) && !has(res.json.status)"
          else: The failure has a code or status, though no service reason caused it.
