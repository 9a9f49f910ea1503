# Judged on every tool result of the run, whichever check made the call.
spec: 2
export:
  - noCallableTool
  - toolResult
  - toolOf
  - promisesOutput
  - outputFaults
  - misfit
  - misfitCauses
  - refusalCause
  - textsIn
  - isPlainValidCall
  - complains
defaults:
  checks:
    when: { that: size(server.tools) > 0, else: The server lists no tool. }
    traffic: [workingCalls]
    subject: =req.params.name

define:
  noCallableTool: { value: "No tool may get made-up arguments. Mark one readOnlyHint, or pass --allow-tool." }
  toolResult(reply): reply.method == 'tools/call' && finished(reply)
  # From this revision's listing, since a server that speaks both eras may list other schemas in each.
  toolOf(reply): facts.toolsByName[reply.req.params.name]
  textsIn(result): objectsIn(result, 'content').map(b, b.?type == 'text' && isString(b.?text), b.text)
  promisesOutput(tool): since('2025-06-18') && isMap(tool.?outputSchema)
  hasOutput(reply): has(reply.result.structuredContent) && (modern || isMap(reply.result.structuredContent))
  outputFaults(tool, reply): >-
    promisesOutput(tool) && worked(reply) && hasOutput(reply) ? violations(tool.outputSchema, reply.result.structuredContent) : []
  misfit(reply, faults):
    value: "The structuredContent of a call${generatedArguments(reply)} does not fit outputSchema: ${summaryOf(faults)}"
  misfitCauses(reply, faults): faults.map(f, ['misfit', reply.req.params.name, f.keyword, f.path.filter(key, isString(key))])
  refusalCause(reply): "codeOf(reply) == -32020 ? 'undecoded header' : ['refuses', reply.req.params.name, refusalText(reply)]"
  # A label followed by what JavaScript prints for a missing value. Code and logs may hold such words as data.
  holesIn(reply): >-
    reply.text.matches(r'undefined|NaN|Invalid Date|\[object ') && !mayHoldCode(reply) ? reply.text.findAll(hole) : []
  mayHoldCode(reply): >-
    reply.text.matches(r'```|=>|;\n|\b(const|function|return|typeof)\b') ||
      reply.req.params.name.matches('(?i)log|console|eval|exec|file|code|grep|source|script|diff')
  showsRawObject(text): >-
    size(text) <= 200 && text.matches(r'\[object (Object|Promise)\]|<(coroutine|[\w.]+) object (\w+ )?at 0x')
  isWrappedTwice(reply): >-
    reply.text.startsWith('"{\\"') || reply.text.startsWith('"[{\\"') ||
      has(reply.json.content[0].text) && reply.json.content[0].?type == 'text' &&
      reply.json.omit(['content', 'isError']) == {}
  hole:
    value: '(?m)(\w[\w ]{0,30}\**: ?\** ?\$?(?:undefined|NaN|Invalid Date|\[object Object\]))(?:$|\)|%| \||\*\*|,\[)'
  # These speak of the request, or of what the client has to supply first.
  refusesRequest(reply): >-
    codeOf(reply) in [-32600, -32601, -32602, -32020, -32021, -32022, -32042] || reply.?status in [400, 401, 403, 404, 413, 429, 503]
  # These have errors as their subject, or may be repeating the caller's own words.
  tellsOfErrors(name): name.matches('(?i)error|log|valid|verif|lint|check|test|diagnos|status|health|echo|run|exec_|eval|alert')
  # An app draws its tool's data, an image or a link may stand for it, and a count may be all that was asked for.
  owesItems(reply): >-
    has(reply.tool) && seemsToRead(reply.tool) && !reply.tool.name.matches('(?i)(^|[^c])count|stats|summar') &&
      size(textsIn(reply.result)) == max([1, size(reply.result.content)]) && !hasApp(reply)
  hasApp(reply): json([reply.tool.?_meta, reply.result.?_meta]).matches('ui://|outputTemplate')
  isPlainValidCall(reply): >-
    ['task', 'requestState', 'inputResponses'].none(key, has(reply.req.params[key]))
      && violations(toolOf(reply).inputSchema, argumentsOf(reply.req.params)) == []
  # Looser words count where the arguments were invalid, unless the tool's ordinary answer has them too.
  complains(reply): worked(reply) && errorInside(reply.result, true).hasValue()
  complainsOfArguments(reply): >-
    complains(reply) && !isPlainValidCall(reply) && !complains(facts.workingCalls[reply.req.params.name].res)

facts:
  toolsByName:
    steps: []
    returns: =toolsWith('name').mapBy(tool, tool.name, tool)
  failedCall:
    steps:
      - { if: has(settings.failingCall), call: =settings.failingCall.tool, with: =argumentsOf(settings.failingCall) }
    returns: true

checks:
  - id: mcp/tool-result-shape
    covers: [tool-result-shape]
    fix: >-
      Return `content` as a list of blocks in every result, also beside structuredContent, and `isError` as true or
      false.
    explains: [off schema tools/call result content, off schema tools/call result isError]
    on: toolResult(res) && has(res.tool)
    otherwise: =noCallableTool
    expect:
      - { that: isList(res.result.content), else: The result has no content array. }
      - that: res.result.?isError.orValue(null) in [true, false, null]
        else: isError is ${json(res.result.isError)}, not a boolean.

  - id: mcp/structured-content-object
    covers: [structured-content-object]
    fix: >-
      Wrap the value in an object, such as {"items": [...]}, and change the outputSchema to match.
    explains: [off schema tools/call result structuredContent]
    on: res.result.structuredContent != null && toolResult(res)
    otherwise: No tool gave structuredContent.
    expect:
      that: isMap(res.result.structuredContent)
      else: structuredContent is of type ${kind(res.result.structuredContent)}.

  - id: mcp/structured-content-present
    says: A tool with an outputSchema gives structuredContent when it succeeds.
    covers: [structured-content-present]
    fix: Return `structuredContent` with every success, or take the outputSchema off the tool.
    on: res.method == 'tools/call' && worked(res) && promisesOutput(toolOf(res))
    otherwise: No tool with an outputSchema gave a success.
    expect: { that: has(res.result.structuredContent), else: The result has no structuredContent. }

  - id: mcp/structured-content-conforms
    says: The structuredContent of a success fits the tool's outputSchema.
    covers: [structured-content-conforms]
    fix: Make the member that the message names fit the outputSchema, or change the schema to what the tool returns.
    # The random check judges its own calls, so that it can shrink them.
    on: >-
      res.method == 'tools/call' && has(res.result.structuredContent) && worked(res) && promisesOutput(toolOf(res)) &&
      res.?check != 'mcp/tool-random-arguments'
    otherwise: No tool with an outputSchema gave a success.
    let: { faults: "=outputFaults(toolOf(res), res)" }
    expect: { that: "faults == []", else: "=misfit(res, faults)", causes: "=misfitCauses(res, faults)" }

  # A prose summary will do, as the specification's own example has one, but a bare count of the items will not.
  - id: mcp/structured-content-text-copy
    says: Structured output comes with a text block that shows its items, and a JSON copy in it agrees.
    covers: [structured-content-text-copy]
    fix: Build the text block and structuredContent from the same value.
    on: res.result.structuredContent != null && res.method == 'tools/call' && worked(res) && isList(res.result.content)
    otherwise: No tool gave structuredContent.
    let:
      data: =res.result.structuredContent
      texts: =textsIn(res.result)
      parsed: "=!isMap(data) || res.?json == data ? [] : texts.map(text, parseJson(text))"
      conflicts: "=res.?json == data ? [] : texts.take(1).map(text, contradiction(data, text))"
      copies: =parsed.filter(copy, isMap(copy) && keys(copy).sort() == keys(data).sort())
      withheld: "=res.?json == data || !owesItems(res) ? [] : [withheldItems(res.result, argumentsOf(req.params))]"
    expect:
      # Some frameworks wrap a bare value and write no block for an empty one.
      - that: size(texts) > 0 || isMap(data) && values(data).all(value, value in [null, [], {}])
        else: There is no text block, so a client that ignores structuredContent sees nothing.
      - { that: "copies == [] || data in copies", else: The JSON in the text block differs from structuredContent. }
      - { that: "size(texts) > 1 || conflicts == []", else: "The two forms of the result disagree: ${conflicts[0]}." }
      - that: withheld == []
        else: The text shows none of the ${withheld[0]} items, so only a reader of structuredContent gets them.

  - id: mcp/tool-failure-is-error-result
    covers: [tool-failure-is-error-result]
    fix: >-
      Catch the tool's failure and return it as a result with `isError: true` and the reason as text.
    traffic: [workingCalls, failedCall]
    on: res.method == 'tools/call' && failed(res) && !refusesRequest(res) && isPlainValidCall(res)
    otherwise: No tool failed on valid arguments. Name a call that does in `failingCall`.
    expect:
      that: "!has(res.error)"
      else: Valid arguments got JSON-RPC error ${json(codeOf(res))}, which the model never sees.
      cause: =refusalCause(res)

  - id: mcp/tool-error-is-flagged
    covers: [tool-error-is-flagged]
    fix: "Return `isError: true` with the message, or throw, so that hosts and models can tell a failure from data."
    on: >-
      toolResult(res) && has(res.tool) && !tellsOfErrors(req.params.name)
      && (!gaveAnswer(res) || complainsOfArguments(res))
    otherwise: No tool failed.
    expect:
      that: "!res.ok"
      else: "A result that is not marked isError says only: ${errorInside(res.result, true).substring(0, 200)}"

  - id: mcp/tool-text-informative
    covers: [tool-text-informative]
    fix: Await the value and serialize it as JSON. For a failure, pass on the message of its cause.
    on: toolResult(res) && has(res.tool) && isString(res.?text)
    otherwise: No tool gave text.
    expect:
      # What an invalid argument became is a matter of validation.
      - that: "!showsRawObject(res.text) || !isPlainValidCall(res)"
        else: "The result holds an object that was never serialized: ${res.text}"
      - that: "!isWrappedTwice(res) || req.params.name.matches('(?i)call|proxy|exec|eval|run|echo|invoke')"
        else: The text is a whole tool result, or a JSON string of JSON, so it was serialized twice.
      - that: holesIn(res) == [] || !isPlainValidCall(res)
        else: "The result shows a value that the tool did not have: ${json(holesIn(res)[0])}"
      - that: "res.ok || !(lower(trim(res.text)) in ['', 'error', 'tool error', 'error:', 'error: undefined', 'failed'])"
        else: An error says only ${json(res.text)}, which a model cannot act on.

  - id: mcp/embedded-resource-capability
    says: A server whose tools embed resources declares the resources capability.
    covers: [embedded-resource-capability]
    fix: Declare `resources` and serve resources/list and resources/read, or return the content as text.
    on: res.method == 'tools/call' && res.result.content.exists(block, block.?type == 'resource')
    subject: null # One result for the whole server.
    otherwise: No tool embedded a resource.
    expect: { that: declares('resources'), else: "A resource came embedded from ${req.params.name}." }
