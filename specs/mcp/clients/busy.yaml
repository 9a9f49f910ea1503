spec: 2

define:
  wasHeldUp(race): race.hasEnded && race.call.ms >= 200 && race.slowest.ms > race.call.ms / 2
  wasQuick(race): race.hasEnded && race.call.ms < 200
  cameTooLate(race): race.hasEnded && !wasHeldUp(race) && !wasQuick(race)
  whyNoSlowCall: >-
    timedCalls.exists(c, ranLong(c.res)) ? 'The slow calls outlast `patience`, so none was repeated. Pass --slow.'
      : 'No call took 250 ms. Name one that does in `slowCall`.'

routines:
  # Gives the slower of two pings, and whether the call had ended by the time that both were answered.
  pingDuring:
    params: [call]
    steps:
      - { use: startCall, with: { call: =call }, as: running }
      # No delay of ours can make the first ping late. The second is for a tool that does other things before it blocks.
      - { rpc: =fence, tentative: true, timeout: =run.timeout + call.ms, background: true, as: behind }
      - { wait: running.done, within: "=min([call.ms / 8, 100])" }
      - { rpc: =fence, tentative: true, timeout: =run.timeout + call.ms, as: later }
      - { wait: behind.done, within: =run.timeout + call.ms }
      - let: { slowest: "=behind.ms > later.ms ? behind : later" }
      # A tool that has just stopped blocking may be answered a moment after the ping.
      - { if: slowest.ms > call.ms / 2, wait: running.done, within: =slowest.ms / 8 }
    returns: { call: =running, slowest: =slowest, hasEnded: =running.done }

checks:
  - id: mcp/ping-not-held-up
    says: A slow call does not hold up a ping.
    covers: [responsive-while-busy]
    fix: Handle requests side by side, and move blocking work off the event loop, to a thread or an asynchronous client.
    exclusive: true
    steps:
      - require: { that: slowestCall.ms >= 250, else: =whyNoSlowCall }
      - for: { candidate: =slowCandidates.take(8) }
        until: "!res.done || res.ms >= 200"
        as: tries
        returns: { call: =candidate, race: =race }
        steps:
          - { use: pingDuring, with: { call: =candidate }, as: race }
          - let: { res: =race.call }
      - let: { call: =tries.last().call, first: =tries.last().race }
      - { if: cameTooLate(first), use: pingDuring, with: { call: =call }, as: second }
      - let: { race: =second.orValue(first), res: =race.slowest }
        require:
          - { that: has(res.message), else: The ping was not answered. }
          - { that: "!wasQuick(race)", else: =whyNoSlowCall }
          - { that: "!cameTooLate(race)", else: The ping went out too late to show whether it would have waited. }
      - expect:
          that: "!wasHeldUp(race)"
          else: ${fence} waited ${int(res.ms)} ms, until a call of ${call.tool} had ended.
        control:
          - use: pingDuring
            with: { call: =call }
            as: again
            require:
              that: wasHeldUp(again)
              else: &busy A ping was slow, but a busy machine or network may have been the cause.
          - use: quickFence
            with: { ms: "=min([res.ms, again.slowest.ms]) / 4" }
            as: isQuick
            require: { that: isQuick, else: *busy }
