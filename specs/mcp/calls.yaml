# The tool calls that the checks of several topics share.
spec: 1
settings:
  calls:
    description: >-
      Calls that are known to work, as a list of {tool, arguments}. They replace the generated arguments for those
      tools, and a remote tool named here may be called more than a handful of times.
    schema:
      type: array
      items: &call
        type: object
        required: [tool]
        properties: { tool: { type: string }, arguments: { type: object } }
        additionalProperties: false
    default: []
  notifyingCall:
    description: A call that reports progress when it is given a token, as {tool, arguments}.
    schema: *call
    discover: =reporting.filter(c, c.res.outcome == 'answered').map(c, c.omit(['res'])).first()
  changingCalls:
    description: Calls that add or remove a tool, resource or prompt, as a list of {tool, arguments}. They run in order.
    schema: { type: array, items: *call }
    discover: =[facts.suspectedChanges].filter(calls, size(calls) > 0).first()
  slowCall:
    description: A call that runs for about `ms` milliseconds and can be cancelled, as {tool, arguments, ms}.
    schema:
      type: object
      required: [tool, ms]
      properties: { tool: { type: string }, arguments: { type: object }, ms: { type: integer, minimum: 250 } }
      additionalProperties: false
    # Only a tool that works in steps is sure to be one that could stop.
    discover: >-
      =reporting.filter(c, size(progressOf(c.res)) > 1 && ranFor(c.res) >= 250)
        .map(c, {'tool': c.tool, 'arguments': c.arguments, 'ms': int(min([ranFor(c.res), 1000]))}).first()
  patience:
    description: How many milliseconds a call may stay silent before it is cancelled as long-running.
    schema: { type: integer, minimum: 1 }
    discover: "=run.slow ? run.timeout : settings.local ? 1500 : 3000"

define:
  argumentsOf(call): call.?arguments.orValue({})
  argumentsFor(tool): >-
    isNamed(tool.name) ? argumentsOf(settings.calls.filter(c, c.tool == tool.name)[0]) : example(tool.inputSchema)
  callTo(tool): "{'tool': tool.name, 'arguments': argumentsFor(tool)}"
  isNamed(name): settings.calls.exists(c, c.tool == name)
  mayRepeat(name): settings.local || isNamed(name)
  taskSupportOf(tool): tool.?execution.taskSupport.orValue('forbidden')
  # Of the given tools, those to try. Named ones come first, so that the bound never drops them.
  sampleOf(tools): >-
    tools.filter(t, isString(t.?name) && isMap(t.?inputSchema) && taskSupportOf(t) != 'required')
      .sortBy(t, isNamed(t.name) ? 0 : 1).take(size(settings.calls) + (settings.local ? 50 : 10))
  paramsOf(call): "{'name': call.tool, 'arguments': argumentsOf(call)}"
  progressOf(reply): reply.messages.filter(m, m.?method == 'notifications/progress')
  ranFor(reply): reply.?cancelledAt.orValue(reply.?doneAt) - reply.sentAt
  reporting: facts.survey.filter(c, size(progressOf(c.res)) > 0)

routines:
  # Lets a server that is behind with all of its work get through it.
  catchUp:
    params: [via]
    steps:
      - rpc: =fence
        via: =via
        deliberate: true
        background: true
      - wait: res.done
        within: =min([settings.patience * 5, run.timeout])
  # A request that may run long. One that reports progress gets a little longer; then it is cancelled.
  attempt:
    params: [method, params, meta, via]
    steps:
      - rpc: =method
        with: =params
        meta: =meta
        via: =via
        background: true
        as: sent
      - wait: sent.done
        within: =settings.patience
      - if: "!sent.done && size(progressOf(sent)) > 0"
        wait: sent.done
        within: =settings.patience
      # Not for a tool: on a server that takes one request at a time, a slow one would pass for quick.
      - if: "!sent.done && method != 'tools/call'"
        use: catchUp
        with: { via: =via }
      - if: "!sent.done && method != 'tools/call'"
        wait: sent.done
        within: =settings.patience
      - if: "!sent.done"
        cancel: =sent
      - require:
          that: "!(sent.?status in [401, 403, 429, 503])"
          else: ="The server turned the request away with HTTP " + string(sent.status) + "."
    returns: =sent

facts:
  # Each callable tool once, from a client that declares no capability.
  survey:
    steps:
      - for: { tool: =sampleOf(server.callable) }
        parallel: true
        independent: true
        steps:
          - let: { call: =callTo(tool) }
          - use: attempt
            with: { method: tools/call, params: =paramsOf(call), meta: { progressToken: =uuid() } }
            as: reply
        returns: { tool: =call.tool, arguments: =call.arguments, res: =reply }
        as: tried
    returns: =tried
