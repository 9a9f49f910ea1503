# A refusal proves little, and output goes unseen, until a call is found that the tool accepts.
spec: 1
define:
  triableTools: server.callable.filter(tool, isMap(tool.?inputSchema) && taskSupportOf(tool) != 'required')
  # A result that is neither a request for input nor the promise of a task.
  finished(reply): >-
    isMap(reply.?result) && reply.result.?resultType.orValue('complete') == 'complete' &&
    !(has(reply.req.params.task) && has(reply.result.task))
  worked(reply): finished(reply) && succeeded(reply)
  refusalText(reply): string(reply.?error.message.orValue(reply.?text.orValue(''))).substring(0, 200)
  dataIn(reply): "[reply.?result.structuredContent.orValue(null), reply.?json.orValue(null)]"
  workingCall(tool): >-
    has(facts.workingCalls[tool.name]) ? facts.workingCalls[tool.name]
      : untested('A call with the arguments ' + json(argumentsFor(tool)) + ' could not be made, or ran long.')
  # For the checks that send valid arguments, and so have to wait for the tool's work.
  quickCall(tool): >-
    workingCall(tool).res.outcome != 'cancelled' ? workingCall(tool)
      : untested('The tool runs long, so it gets no generated calls. Raise `patience`, or pass --slow.', 'settings.patience')

routines:
  # Tries each tool again with the identifiers that the others have given, and keeps the first call that works.
  improveCalls:
    params: [calls, hints]
    steps:
      - let:
          {
            known: "=size(calls) == 0 ? {} : identifiers(hints + calls.filter(c, worked(c.res)).map(c, dataIn(c.res)))",
          }
      - for: { call: =calls }
        parallel: true
        independent: true
        as: improved
        steps:
          - let:
              settled: =isNamed(call.tool.name) || call.res.outcome != 'answered'
              guesses: >-
                =settled ? [] : likelyValues(call.tool.inputSchema, known, worked(call.res) ? 1 : 6).filter(a, !(a in call.tried))
          - for: { arguments: =guesses }
            generated: true
            independent: true
            as: replies
            steps:
              - call: =call.tool.name
                with: =arguments
          - let: { better: "=replies.filter(reply, worked(reply))" }
        returns:
          tool: =call.tool
          res: "=size(better) > 0 ? better[0] : call.res"
          arguments: "=size(better) > 0 ? better[0].req.params.arguments : call.arguments"
          tried: =call.tried + guesses
    returns: =improved

facts:
  # By tool name: the best `arguments` found, and the `res` that they got.
  workingCalls:
    steps:
      - let: { surveyed: "=facts.survey.mapBy(c, c.tool, c)" }
      - for: { tool: =triableTools }
        # If one tool takes the server down, calls made beside it would be lost as well.
        parallel: "=!facts.survey.exists(c, c.res.outcome == 'lost')"
        independent: true
        as: first
        steps:
          - let:
              arguments: "=isNamed(tool.name) ? argumentsFor(tool) : example(tool.inputSchema)"
              outcome: =surveyed[?tool.name].res.outcome.orValue(null)
          - for: { params: "=outcome == 'answered' ? [] : [{'name': tool.name, 'arguments': arguments}]" }
            generated: true
            as: replies
            returns: "=outcome == 'cancelled' ? retried : res"
            steps:
              # A tool that was slow once gets a second chance, but not the time to hold up the run.
              - if: outcome == 'cancelled'
                use: catchUp
              - if: outcome == 'cancelled'
                use: attempt
                with: { method: tools/call, params: =params }
                as: retried
              - if: outcome != 'cancelled'
                rpc: tools/call
                with: =params
          - require: outcome == 'answered' || size(replies) > 0
        returns:
          tool: =tool
          arguments: =arguments
          res: "=size(replies) > 0 ? replies[0] : surveyed[tool.name].res"
          tried: [=arguments]
      - let:
          wanted: "=first.filter(c, !worked(c.res)).map(c, objectAt(c.tool.inputSchema, 'properties').map(p, keys(p))).flatten().flatten()"
      - for: { asked: "=declares('completions') ? completable.filter(c, c.argument.name in wanted).take(10) : []" }
        parallel: true
        independent: true
        as: hints
        returns: "={asked.argument.name: res.result.completion.values}"
        steps:
          - rpc: completion/complete
            with: =asked
      - use: improveCalls
        with: { calls: =first, hints: =hints }
        as: second
      - use: improveCalls
        with: { calls: =second, hints: =hints }
        as: third
    returns: =third.mapBy(call, call.tool.name, call)
