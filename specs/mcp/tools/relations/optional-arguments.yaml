# What happens when an argument is left out.
spec: 2
import:
  guarantees: [describeChange]
defaults:
  checks:
    when: { that: judgedHere, else: =elsewhere }

define:
  requiredOf(tool): tool.inputSchema.?required.orValue([])
  optionalsOf(tool): argumentNames(tool).filter(name, !(name in requiredOf(tool)))
  # A crash names no argument, so any of them may be the one.
  demandedBy(reply, call): >-
    lackedArguments(call.tool, reply.req.params.arguments, failureText(reply))
      .map(lacked, lacked.named || readsLikeCrash(refusalText(reply)), lacked.name)

  defaultsOf(call): defaultArguments(call.tool, call.arguments)
  isRandom(tool): (tool.name + ' ' + tool.?description.orValue('')).matches('(?i)random|shuffle|sampl|dice|generat')
  # The names of what differs between two equal calls; in a text, the numbers of the lines.
  noiseOf(first, again, sent): >-
    changes(gist(first.result, sent), gist(again.result, sent)).map(c, isString(c.path.last()) ? c.path.last() : c.path).distinct()
  differences(first, second, sent, noise): >-
    changes(gist(first.result, sent), gist(second.result, sent), noise).filter(change, !isRemark(change))
  # One answer may have a word for its caller, such as which default was taken, that the other has no need of.
  isRemark(change): >-
    [change.?before.orValue(''), change.?after.orValue('')].exists(side, side in ['', null, []]) &&
      change.path.all(step, isString(step)) && change.path.exists(step, step.matches(remarkName))
  remarkName:
    value: (?i)^_|notice|(note|message|info|help|usage)$|hint|warning|advi[cs]|deprecat|default|suggest|guidance
  quoted(reply, sent, change): gist(reply.result, sent, true).get(change.path)
  asWritten(change, first, second, sent):
    value: { path: =change.path, before: "=quoted(first, sent, change)", after: "=quoted(second, sent, change)" }

routines:
  # Each call is repeated only while there is a difference left to explain.
  expectSameAnswer:
    params: [call, arguments, sent]
    steps:
      - { use: succeed, with: { call: =call, arguments: =arguments }, as: spelledOut }
      - if: differences(call.res, spelledOut, sent, []) != []
        use: succeed
        with: { call: =call, arguments: =call.arguments }
        as: again
      - let:
          noise: "=again.hasValue() ? noiseOf(call.res, again, sent) : []"
          found: "=differences(call.res, spelledOut, sent, noise)"
        require:
          {
            that: "found == [] || size(noise) <= 3",
            else: "Two equal calls differ so much that a third shows nothing.",
          }
      - expect:
          that: found == []
          else: >-
            Passing the default ${json(sent)} changed the answer.
            ${describeChange(asWritten(found[0], call.res, spelledOut, sent))}
        shows: [=call.res, =spelledOut]
        control:
          - use: succeed
            with: { call: =call, arguments: =arguments }
            require:
              { that: "differences(spelledOut, res, sent, noise) == []", else: The answer changes from call to call. }

checks:
  - id: mcp/tool-optional-is-optional
    covers: [tool-optional-is-optional]
    fix: List the argument under `required` in the inputSchema, or give it a default in the handler.
    budget: 4
    each: { call: "=repeatable.filter(call, isWanted('optional', call.tool) && optionalsOf(call.tool) != [])" }
    otherwise: =noReader('has an optional argument')
    let: { least: "=call.arguments.omit(optionalsOf(call.tool))" }
    steps:
      - require:
          {
            that: "violations(call.tool.inputSchema, least) == []",
            else: Its schema asks for more than `required` lists.,
          }
      - { if: least != call.arguments, use: ask, with: { call: =call, arguments: =least }, as: repeated }
      - let: { bare: =repeated.orValue(call.res), demanded: "=wasRefused(bare) ? demandedBy(bare, call) : []" }
        require:
          {
            that: "gaveAnswer(bare) || demanded != []",
            else: "The tool refuses for reasons of its own: ${refusalText(bare)}",
          }
      - if: demanded != [] && !gaveAnswer(call.res)
        use: ask
        with: { call: =call, arguments: "=merge(example(call.tool.inputSchema.put('required', demanded)), least)" }
        as: supplied
      - let: { fuller: =supplied.orValue(call.res) }
        require:
          that: gaveAnswer(fuller) || !readsLikeCrash(refusalText(bare)) && wasRefused(fuller) && refusalText(fuller) != refusalText(bare)
          else: The tool fails in the same way with its optional arguments.
      - expect:
          that: gaveAnswer(bare)
          else: "The schema lets ${demanded.join(' and ')} be left out, but the tool then says: ${refusalText(bare)}"
          cause: =refusalCause(bare)
        shows: [=fuller, =bare]

  - id: mcp/tool-arguments-optional
    covers: [tool-arguments-optional]
    fix: Take a missing `arguments` as `{}` before you validate it.
    budget: 3
    each: { call: "=readers.filter(c, gaveAnswer(c.res) && c.arguments == {} && isWanted('optional', c.tool)).take(1)" }
    otherwise: =noReader('works with no argument')
    steps:
      - { rpc: tools/call, with: { name: =call.name }, tentative: true, as: bare }
      - expect:
          that: "!wasRefused(bare)"
          else: "A call with no `arguments` is refused, while one with `{}` works: ${refusalText(bare)}"
        shows: [=call.res, =bare]
        control: [{ use: succeed, with: { call: =call, arguments: {} } }]

  - id: mcp/tool-default-holds
    covers: [tool-default-holds]
    fix: Make the handler fall back on the value that the schema or description gives as the default, or correct that value.
    budget: 6
    each:
      {
        call: "=readers.filter(c, gaveAnswer(c.res) && isWanted('default', c.tool) && !isRandom(c.tool) && defaultsOf(c) != [])",
      }
    otherwise: =noReader('has an argument with a default')
    let: { defaults: =defaultsOf(call) }
    steps:
      - use: expectSameAnswer
        with:
          call: =call
          arguments: "=call.arguments.putAll(defaults)"
          sent: =defaults.mapBy(default, default.path.last(), default.value)

  - id: mcp/tool-required-is-required
    covers: [tool-required-is-required]
    fix: Take the argument out of `required`, or stop calling it optional and giving it a default.
    let: { tools: "=toolsWith('inputSchema').filter(tool, isString(tool.?name) && has(tool.inputSchema.required))" }
    steps:
      - let: { wrong: "=tools.flatMap(tool, requiredOptionals(tool).map(name, '`' + name + '` of ' + tool.name))" }
        require: { that: "tools != []", else: No tool requires an argument. }
      - expect:
          that: wrong == []
          else: Described as optional or given a default, yet listed under `required`, are ${wrong.take(5).join(', ')}.

  - id: mcp/tool-defaults-agree
    covers: [tool-defaults-agree]
    fix: Correct whichever of the two the handler does not go by.
    let:
      tools: =toolsWith('inputSchema').filter(tool, isString(tool.?name) && json(tool.inputSchema).contains('"default":'))
    steps:
      - let:
          wrong: >-
            =tools.flatMap(tool, isWanted('default', tool), conflictingDefaults(tool).map(each, each.put('tool', tool.name)))
        require: { that: "tools != []", else: No schema gives a default. }
      - expect:
          that: wrong == []
          else: >-
            The default of `${wrong[0].name}` of ${wrong[0].tool} is ${json(wrong[0].given)} by its schema, but
            ${wrong[0].described} by its description.
          causes: =wrong.map(each, ['default', each.tool, each.name])
