# An error may leave a tool broken, and the other checks would spend its calls on that. So this file sorts first.
spec: 2
defaults:
  checks:
    when: { that: judgedHere, else: =elsewhere }

define:
  # A write that fails may leave a lock or a transaction behind for any reader.
  mayBeLeftBroken(call): >-
    isWanted('recovery', call.tool) && gaveAnswer(call.res) && (facts.failedWrites != [] || call.name in facts.failedCalls)
  errorsBefore(call): "[facts.failedCalls[?call.name]] + facts.failedWrites"
  # Tools may share one connection to their database.
  otherErrors(call): >-
    facts.survey.filter(c, c.tool != call.name && c.tool in facts.readOnlyNames && wasRefused(c.res)).take(3)

facts:
  failedCalls:
    steps: []
    returns: =facts.unusualCalls.filter(call, wasRefused(call.odd)).mapBy(call, call.name, call)
  failedWrites:
    steps: []
    returns: =facts.failedCalls.values().filter(call, !seemsToRead(call.tool)).take(5)

routines:
  # On a connection that has seen no other error, the same calls must tell the same story.
  errorIsTheCause:
    params: [call]
    steps:
      - connect: {}
      - use: ask
        with: { call: =call, arguments: =call.arguments }
        require:
          { that: gaveAnswer(res), else: "The tool has stopped working on a new connection too: ${refusalText(res)}" }
      - for: { failing: =errorsBefore(call) }
        steps: [{ use: ask, with: { call: =failing, arguments: =failing.odd.req.params.arguments } }]
      - for: { first: =otherErrors(call) }
        independent: true
        steps: [{ call: =first.tool, with: =first.arguments, tentative: true }]
      - use: ask
        with: { call: =call, arguments: =call.arguments }
        require:
          { that: "!gaveAnswer(res)", else: "A call that had worked failed once, but not because of this error." }

checks:
  - id: mcp/tool-works-after-error
    covers: [tool-works-after-error]
    fix: Release locks, roll back and reconnect in a `finally`, so that a failed call leaves nothing behind.
    budget: 8
    each: { call: "=readers.filter(call, mayBeLeftBroken(call))" }
    otherwise: =noReader('both works and fails on valid arguments')
    steps:
      - { use: ask, with: { call: =call, arguments: =call.arguments }, as: after }
      - expect:
          that: gaveAnswer(after)
          else: "After one call had failed, a call that had worked ${has(after.message) ? 'said: ' + refusalText(after) : 'got no answer.'}"
        shows: ["=errorsBefore(call)[0].odd", =after]
        control: [{ use: errorIsTheCause, with: { call: =call } }]
