# One call with non-ASCII text, or an unknown id, shows what becomes of such text. It is also the likeliest to fail.
spec: 2
export: [choicesOf]
defaults:
  checks:
    when: { that: judgedHere, else: =elsewhere }

define:
  saidIn(reply): >-
    ([reply.?error.message] + (has(reply.result) ? textsIn(reply.result) + [reply.result.?structuredContent] : [])).map(part, string(part)).join('\n')
  isToBeTried(call): gaveAnswer(call.res) && (isWanted('text', call.tool) || isWanted('recovery', call.tool))
  # What the plain call shows too, such as a log line about a codec error, is the tool's data.
  echoes(call): echo(saidIn(call.odd)).hasValue() && !(gaveAnswer(call.odd) && echo(saidIn(call.res)).hasValue())
  withEcho: facts.unusualCalls.filter(call, isWanted('text', call.tool) && (echoes(call) || chokes(call)))
  escapedEchoOf(call):
    let: { text: "=gaveAnswer(call.odd) ? escapedTwice(call.odd.result).orValue('') : ''" }
    value: "=echo(text).hasValue() && !escapesOnRequest(call.tool, call.arguments) ? text : ''"
  # A tool may well refuse such text by a rule of its own.
  chokes(call): >-
    json(call.odd.req.params.arguments).matches('[^ -~]') && wasRefused(call.odd) &&
      refusalText(call.odd).matches(r'(?i)internal (\w+ )?error|unexpected error|exception|panic')
  choicesOf(call): >-
    !json(call.tool.inputSchema).contains('"enum"') ? []
      : boundaryCases(call.tool.inputSchema, call.arguments).filter(case, case.valid && case.keyword == 'enum')
  mayBeMisread(text): bytes(text) > size(text) || text.contains('??')
  # The caller chose the bytes or their encoding, or sent the damage itself.
  decodesOnRequest(tool, arguments): >-
    (tool.name + json(arguments)).matches(decodingWords) || misreadText(json(arguments)).hasValue() || saysItDecodes(tool)
  saysItDecodes(tool): >-
    tool.?description.orValue('').matches(r'(?i)^\W*(\w+ (and|or) |\w+/)?(decode|decrypt|decompress|unescape)')
  decodingWords:
    value: (?i)decode|decrypt|decompress|inflate|gunzip|unescape|base(32|64)|(from|un).?hex|latin.?1|8859|(cp|windows).?125|"(ascii|binary|utf.?16\w*)"
  escapesOnRequest(tool, arguments): >-
    (tool.name + json(arguments)).matches(r'(?i)escap|encod|unicode|ascii|json|stringif|\\\\u')
  inAscii(arguments): parseJson(json(arguments).replaceAll('[^ -~]', 'a'))

facts:
  unusualCalls:
    budget: 1
    steps:
      - for: { call: "=repeatable.filter(call, isToBeTried(call) && has(unusualArguments(call.tool, call.arguments)))" }
        parallel: true
        independent: true
        as: calls
        steps: [{ use: ask, with: { call: =call, arguments: "=unusualArguments(call.tool, call.arguments)" } }]
        returns: { name: =call.name, tool: =call.tool, arguments: =call.arguments, res: =call.res, odd: =res }
    returns: =calls
  # A mode or a format may take another path through the tool. The invariants judge what comes back.
  otherChoices:
    budget: lists
    steps:
      - for: { list: "=server.primary ? lists('text') : []" }
        parallel: true
        independent: true
        steps:
          - for: { case: =choicesOf(list).take(6) }
            generated: true
            parallel: true
            steps: [{ use: ask, with: { call: =list, arguments: =case.value } }]
    returns: true

checks:
  - id: mcp/tool-text-survives
    covers: [tool-text-survives]
    fix: Read and write UTF-8 everywhere, on standard input and output too, and escape text that goes into a URL or header.
    budget: 4
    each: { call: =withEcho }
    otherwise: =noReader('repeats the text that it is given')
    let: { echo: "=echo(saidIn(call.odd))" }
    steps:
      - if: "!echoes(call) || chokes(call) && !echo.damaged"
        expect:
          that: "!chokes(call)"
          else: "Non-ASCII text makes the tool fail, while the same call in ASCII works: ${refusalText(call.odd)}"
          cause: =refusalCause(call.odd)
        shows: [=call.res, =call.odd]
        control:
          - { use: succeed, with: { call: =call, arguments: =inAscii(call.odd.req.params.arguments) } }
          - use: ask
            with: { call: =call, arguments: =call.odd.req.params.arguments }
            require: { that: wasRefused(res), else: The call failed once and then worked. }
      - expect: { that: "!echo.damaged", else: "Non-ASCII text came back as ${json(echo.text)}.", cause: garbled text }
        shows: [=call.res, =call.odd]
      - let: { escaped: =escapedEchoOf(call) }
        expect: { that: escaped == '', else: "Non-ASCII text came back escaped twice: ${escaped}", cause: garbled text }
        shows: [=call.res, =call.odd]

  - id: mcp/tool-text-not-misread
    covers: [tool-text-not-misread]
    fix: Decode files and upstream replies as UTF-8. If the stored data is at fault, waive this.
    traffic: [workingCalls, otherChoices]
    on: >-
      res.method == 'tools/call' && isString(res.?text) && has(res.tool) && mayBeMisread(res.text) &&
        !decodesOnRequest(res.tool, argumentsOf(req.params))
    subject: =req.params.name
    otherwise: No tool gave non-ASCII text.
    expect:
      that: "!misreadText(res.text).hasValue()"
      else: The result holds ${json(misreadText(res.text))}.
      cause: garbled text

  - id: mcp/tool-text-not-escaped
    covers: [tool-text-not-escaped]
    fix: >-
      Serialize each value once, and leave non-ASCII letters as they are (in Python, `ensure_ascii=False`). A model
      reads the text unparsed.
    traffic: [workingCalls, otherChoices]
    on: >-
      res.method == 'tools/call' && isString(res.?text) && res.text.contains('\\u') && has(res.tool) && worked(res) &&
        !escapesOnRequest(res.tool, argumentsOf(req.params))
    subject: =req.params.name
    otherwise: No tool gave text with escapes.
    expect:
      - that: "!escapedTwice(res.result).hasValue()"
        else: Even when its JSON is parsed, the result holds ${escapedTwice(res.result)}.
        cause: garbled text
      - that: "!escapedPhrase(res.result).hasValue()"
        else: The text is valid JSON, but much of it is escapes, as for ${json(escapedPhrase(res.result))}.
