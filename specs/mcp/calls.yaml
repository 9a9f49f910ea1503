# The tool calls that the checks of several topics share.
spec: 2
export:
  - argumentsOf
  - argumentsFor
  - callTo
  - paramsOf
  - isNamed
  - mayRepeat
  - taskSupportOf
  - takesPlainCall
  - triableTools
  - progressOf
  - ranFor
  - ranLong
  - reportsOverTime
  - timedCalls
  - withDuration
  - isLongRunning
  - attempt
  - startCall
  - quickFence
  - repeatableCalls
  - slowestCall
  - slowCandidates

settings:
  calls:
    description: >-
      Calls that are known to work, as a list of {tool, arguments}. They replace the made-up arguments for those
      tools. A tool that writes gets only the calls named here, once each.
    schema:
      type: array
      items: &call
        type: object
        required: [tool]
        properties: { tool: { type: string }, arguments: { type: object } }
        additionalProperties: false
    recorded: >-
      =watched.calls.map(c, c.req.params).filter(p, p.?arguments.orValue({}) != {}).mapBy(p, p.name, p.arguments)
      .entries().map(e, {'tool': e.key, 'arguments': e.value})
    default: []
  notifyingCall:
    description: A call that reports progress when it is given a token, as {tool, arguments}.
    schema: *call
    discover: =reporting.map(c, c.res.outcome == 'answered' && !ranLong(c.res), c.omit(['res'])).first()
  changingCalls:
    description: Calls that add or remove a tool, resource or prompt, as a list of {tool, arguments}. They run in order.
    schema: { type: array, items: *call }
    discover: =[facts.suspectedChanges].find(calls, size(calls) > 0)
  failingCall:
    description: A call with valid arguments that fails inside the tool, as {tool, arguments}.
    schema: *call
  slowCall:
    description: A call that runs for about `ms` milliseconds and can be cancelled, as {tool, arguments, ms}.
    schema:
      type: object
      required: [tool, ms]
      properties: { tool: { type: string }, arguments: { type: object }, ms: { type: integer, minimum: 250 } }
      additionalProperties: false
    # Only a tool that works in steps is sure to be one that could stop.
    discover: =reporting.map(c, workedInSteps(c.res), c.omit(['res']).put('ms', int(min([ranFor(c.res), 1000])))).first()
  patience:
    description: A tool whose first call takes more than this many milliseconds gets no further valid calls.
    schema: { type: integer, minimum: 1 }
    discover: "=run.slow ? run.timeout : int(max([run.timeout / 3, min([run.timeout, 5000])]))"

define:
  isNamed(name): settings.calls.exists(c, c.tool == name)
  mayRepeat(name): settings.local || isNamed(name)
  argumentsOf(call): call.?arguments.orValue({})
  argumentsFor(tool): >-
    isNamed(tool.name) ? argumentsOf(settings.calls.find(c, c.tool == tool.name)) : example(tool.inputSchema)
  callTo(tool): { value: { tool: =tool.name, arguments: =argumentsFor(tool) } }
  paramsOf(call): { value: { name: =call.tool, arguments: =argumentsOf(call) } }

  taskSupportOf(tool): tool.?execution.taskSupport.orValue('forbidden')
  takesPlainCall(tool): isString(tool.?name) && isMap(tool.?inputSchema) && taskSupportOf(tool) != 'required'
  triableTools: server.triable.filter(tool, takesPlainCall(tool))
  namedWriters: >-
    size(settings.calls) == 0 ? []
      : server.callable.filter(tool, takesPlainCall(tool) && isNamed(tool.name) && server.triable.none(t, t.name == tool.name))

  ranFor(reply): reply.?cancelledAt.orValue(reply.?doneAt) - reply.sentAt
  ranLong(reply): reply.outcome == 'cancelled' || ranFor(reply) > settings.patience
  isLongRunning(call): timedCalls.exists(c, ranLong(c.res) && paramsOf(c) == paramsOf(call))
  progressOf(reply): reply.messages.filter(m, m.?method == 'notifications/progress')
  reportsOverTime(reply): ranFor(reply) >= 250 && size(progressOf(reply)) > 1 && has(reply.result)
  # The first calls, and in place of one that was too short to watch, a longer one.
  timedCalls: >-
    facts.longerCalls == [] ? facts.survey : facts.survey.filter(c, c.tool != facts.longerCalls[0].tool) + facts.longerCalls
  reporting: timedCalls.filter(c, size(progressOf(c.res)) > 0)
  workedInSteps(reply): ranFor(reply) >= 250 && progressOf(reply).last().at - progressOf(reply).first().at >= 100
  # The first calls that may be made again, the slowest last, and those that worked after those that did not.
  repeatableCalls:
    let: { triable: "=triableTools.mapBy(tool, tool.name, true)" }
    value: >-
      =timedCalls.filter(c, has(c.res.result) && !ranLong(c.res) && c.tool in triable)
        .sortBy(c, [c.res.ok ? 1 : 0, ranFor(c.res)])
  # On a server that takes calls in turn, those that queued behind a slow one seem a little slower still.
  slowestOf(calls): >-
    calls.filter(c, c.res.ok == calls.last().res.ok && ranFor(c.res) >= ranFor(calls.last().res) * 0.9)
      .sortBy(c, c.res.doneAt).map(c, withDuration(c))
  withDuration(call): call.omit(['res']).put('ms', ranFor(call.res))
  # The call that is likeliest to be caught while it runs, as {tool, arguments, ms}.
  slowestCall:
    cases:
      - { if: has(settings.slowCall) && !isLongRunning(settings.slowCall), then: =settings.slowCall }
      - if: size(repeatableCalls) > 0
        then: =slowestOf(repeatableCalls)[0]
    else: =untested('No call could be repeated. Name one in `slowCall`.', 'settings.slowCall')
  # A tool that blocks its server makes every call beside it seem as slow, so there may be several.
  slowCandidates: >-
    has(settings.slowCall) && !isLongRunning(settings.slowCall) || repeatableCalls == [] ? [slowestCall]
      : slowestOf(repeatableCalls)
  isTooShort(call): >-
    call.res.ok && !isNamed(call.tool) && (ranFor(call.res) < 250 || size(progressOf(call.res)) == 1)
  longerThan(call):
    let: { arguments: "=longerArguments(call.res.tool, call.arguments, ranFor(call.res), size(progressOf(call.res)))" }
    value: "=arguments.hasValue() ? [{'tool': call.tool, 'arguments': arguments}] : []"
  worthLengthening: >-
    facts.survey.exists(c, reportsOverTime(c.res)) ? []
      : facts.survey.filter(c, isTooShort(c)).sortBy(c, -size(progressOf(c.res))).flatMap(c, longerThan(c))

routines:
  # A request that does real work. It gets the whole deadline, and the protocol sets none, so silence is no fault.
  attempt:
    params: [method, params, meta, via]
    steps:
      - { rpc: =method, with: =params, meta: =meta, via: =via, tentative: true }

  # Leaves a call running, for a check of what happens meanwhile. Some tools take their time only if given a token.
  startCall:
    params: [call, via]
    steps:
      - call: =call.tool
        with: =argumentsOf(call)
        meta: { progressToken: =uuid() }
        via: =via
        deliberate: true
        background: true

  # Whether a request that does no work can be answered in `ms`. Load only slows one, so the best of several counts.
  quickFence:
    params: [ms]
    steps:
      - for: { _try: =range(5) }
        until: res.ms < ms
        as: tries
        steps: [{ rpc: =fence }]
    returns: =tries.last().ms < ms

facts:
  # Each callable tool once, from a client that declares no capability.
  survey:
    budget: 1
    steps:
      - for: { tool: =triableTools + namedWriters }
        parallel: true
        independent: true
        steps:
          - let: { call: =callTo(tool) }
          - use: attempt
            with: { method: tools/call, params: =paramsOf(call), meta: { progressToken: =uuid() } }
        returns: { tool: =call.tool, arguments: =call.arguments, res: =res }
        as: tried
    returns: =tried
  longerCalls:
    budget: 1
    steps:
      - for: { call: =worthLengthening.take(1) }
        independent: true
        steps:
          - use: attempt
            with: { method: tools/call, params: =paramsOf(call), meta: { progressToken: =uuid() } }
            require: res.ok && ranFor(res) >= 250
        returns: { tool: =call.tool, arguments: =call.arguments, res: =res }
        as: tried
    returns: =tried
