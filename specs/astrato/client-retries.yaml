# What a client does after a refusal or an outage. These checks need no tools/list.
spec: 1

settings:
  clientToleranceMs:
    description: How much sooner than it was told a client may call, to allow for timers.
    schema: { type: integer, minimum: 0 }
    default: 100
  clientReflexMs:
    description: Under `watch`, a call that follows a reply within this time is taken as automatic, and not a person's.
    schema: { type: integer, minimum: 0 }
    default: 1000

define:
  simulated: has(watched.scenario)
  isCall(x): x.?req.method == 'tools/call' && x.req.params.name.startsWith('astrato_')
  runsQuery(x): isCall(x) && x.req.params.name in queryTools
  sentArguments(x): x.req.params.?arguments.orValue({})
  # The calls whose replies the client had when it sent this one.
  heardBefore(x): watched.calls.doneBefore(x)
  sameBefore(x): heardBefore(x).sameAs(x)
  # A simulated client has nobody to press a button.
  reactsTo(x, cause): simulated || x.sentAt - cause.doneAt <= settings.clientReflexMs
  # The same call's latest reply, if this one is the client's answer to it.
  prompts(x): sameBefore(x).reverse().take(1).filter(c, reactsTo(x, c))
  failsWith(x, pattern): failed(x) && !has(x.json.code) && errorText(x).matches(pattern)
  isOutage(x): x.?status == 503 && x.?headers['retry-after'].orValue('').matches('^[0-9]+$')
  delayOf(x): 1000 * number(x.headers['retry-after'])
  isShapeRefusal(x): flagged(x) && !has(x.json) && x.?text.orValue('').contains('Input validation error')
  isBrokenLayer(x): failed(x) && errorText(x).matches('(?i)until it is repaired')
  isStaleCursor(x): failsWith(x, '(?i)cursor') && members(sentArguments(x)).exists(m, plain(m.key).endsWith('cursor'))

checks:
  - id: astrato/client-waits-out-retry-after
    says: A call that got 503 is repeated no sooner than Retry-After says.
    level: must
    side: client
    covers: [A48]
    # Under `watch`, a person may try again early.
    on: isCall(res) && cel.bind(c, sameBefore(res).last(), isOutage(c) && (reactsTo(res, c) || res.sentAt - c.doneAt >= delayOf(c)))
    let:
      refusal: =sameBefore(res).last()
      waited: =int(res.sentAt - refusal.doneAt)
    otherwise: No call was repeated after a 503.
    expect:
      - that: waited >= delayOf(refusal) - settings.clientToleranceMs
        else: "='Retry-After was ' + refusal.headers['retry-after'] + ' s, and the client repeated the call after ' + string(waited) + ' ms.'"

  - id: astrato/client-does-not-loop-on-500
    says: Only a 503 is worth repeating. A 500 fails the same way until an operator acts.
    level: must
    side: client
    covers: [A48]
    on: isCall(res) && res.?status == 500
    otherwise: No call got a 500.
    expect:
      # One more try is not yet a loop.
      - that: "!prompts(res).exists(second, second.?status == 500 && prompts(second).exists(first, first.?status == 500))"
        else: The client sent the same call three times into a 500.

  - id: astrato/client-corrects-refused-shape
    says: Arguments that the schema refused are not sent again unchanged.
    level: must
    side: client
    covers: [A27]
    on: isCall(res) && isShapeRefusal(res)
    otherwise: No call was refused by its schema.
    expect:
      - that: "!prompts(res).exists(c, isShapeRefusal(c))"
        else: The client sent the refused arguments again, unchanged.

  - id: astrato/client-leaves-broken-layer
    says: A query on a layer that needs repair is not repeated with nothing done in between.
    level: should
    side: client
    covers: [A43]
    on: isCall(res) && isBrokenLayer(res)
    otherwise: No layer was broken.
    expect:
      - that: >-
          !prompts(res).exists(c, isBrokenLayer(c)
            && !watched.calls.exists(other, other.sentAt > c.sentAt && other.sentAt < res.sentAt && !runsQuery(other)))
        else: The client asked a broken layer the same thing again.

  - id: astrato/client-drops-stale-cursor
    says: A cursor that was refused is not sent again.
    level: should
    side: client
    covers: [A145]
    on: isCall(res) && isStaleCursor(res)
    otherwise: No cursor was refused.
    expect:
      - that: "!prompts(res).exists(c, isStaleCursor(c))"
        else: The client sent a refused cursor again. Call without it.

  # Outside these scenarios a dropped call may be a person's doing.
  - id: astrato/client-allows-six-minutes
    says: A client waits at least 6 minutes for a query.
    level: must
    side: client
    covers: [A93]
    on: >-
      runsQuery(res) && (has(res.result) && res.ms >= 350000
        || res.outcome == 'cancelled' && watched.?scenario in ['slow', 'full-wait'])
    otherwise: No query took that long. Run the scenario full-wait.
    expect: &waited
      - that: has(res.result)
        else: "='The client gave up on a query after ' + string(int(res.ms)) + ' ms.'"

  - id: astrato/client-allows-longest-wait
    says: A client that sets queryTimeout to 600 waits at least 22 minutes.
    level: must
    side: client
    covers: [A94]
    on: >-
      runsQuery(res) && members(sentArguments(res)).exists(m, m.key == 'queryTimeout' && m.value == 600)
        && (has(res.result) && res.ms >= 1310000 || res.outcome == 'cancelled' && watched.?scenario == 'longest-wait')
    otherwise: No query with that timeout took that long. Run the scenario longest-wait.
    expect: *waited
