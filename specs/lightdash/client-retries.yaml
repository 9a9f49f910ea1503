spec: 1

define:
  # Under `watch`, a start that the client dropped may have been cancelled by a person.
  isLostStart(x): stateOf(x) == 'lost' || simulated && stateOf(x) == 'dropped' && x.ms > settings.clientReflexMs
  isLostPoll(x): isPoll(x) && stateOf(x) == 'lost'
  isInvalid(x): stateOf(x) == 'refused' && excerptOf(x).lower().contains('validation')
  isFailure(x): stateOf(x) == 'error' || stateOf(x) == 'refused' && !isInvalid(x)
  # The last that the client had heard of each earlier run of this query, where this start was its answer to that.
  promptsOf(start): >-
    twinsOf(start).latest(3).map(t, lifeOf(t).sentBefore(start).last()).filter(c, reactsTo(start, c))

checks:
  - id: lightdash/client-leaves-lost-start
    says: A query whose start reply was lost is not resubmitted automatically, since it may be running.
    level: must
    side: client
    covers: [L112]
    on: isStart(res) && (isLostStart(res) || promptsOf(res).exists(c, isStart(c) && isLostStart(c)))
    otherwise: No start reply was lost.
    expect:
      - that: "!promptsOf(res).exists(c, isStart(c) && isLostStart(c))"
        else: The client resubmitted a query whose first reply was lost, so it may run twice.

  - id: lightdash/client-retries-only-the-poll
    says: After a lost poll, the query is not started again.
    level: must
    side: client
    covers: [L105]
    on: isLostPoll(res) || isStart(res) && promptsOf(res).exists(c, isLostPoll(c))
    otherwise: No poll was lost.
    expect:
      - that: isPoll(res)
        else: The client answered a lost poll by starting the query again. Poll with the same id instead.

  - id: lightdash/client-bounds-retries
    says: A poll that keeps failing is retried a limited number of times.
    level: must
    side: client
    covers: [L107]
    on: isPoll(res) && gotNoResult(res) && failuresBefore(res) != []
    otherwise: No poll failed twice in a row.
    expect:
      - that: size(failuresBefore(res)) <= settings.clientMaxRetries
        else: "='The client retried a failing poll more than ' + string(settings.clientMaxRetries) + ' times in a row.'"

  - id: lightdash/client-backs-off
    says: A poll that keeps failing is retried after a pause.
    level: must
    side: client
    covers: [L107]
    on: isPoll(res) && followsFailure(res) && size(failuresBefore(res)) >= 3
    let:
      tries: =failuresBefore(res).reverse().take(3)
      pauses: =zip(([res] + tries).take(3), tries).map(pair, int(pair[0].sentAt - pair[1].doneAt))
    otherwise: No poll was retried three times in a row.
    expect:
      # With random jitter, any one pause may be short.
      - that: max(pauses) >= settings.clientLeastPauseMs
        else: The client retried a failing poll three times with no pause.

  - id: lightdash/client-corrects-invalid-query
    says: Arguments that failed validation are not sent again unchanged.
    level: must
    side: client
    covers: [L115]
    on: isStart(res) && isInvalid(res)
    otherwise: No start failed validation.
    expect:
      - that: "!promptsOf(res).exists(c, isInvalid(c) && sentArguments(c) == sentArguments(res))"
        else: The client sent the refused arguments again, unchanged.

  - id: lightdash/client-does-not-retry-errors
    says: An application or warehouse error is not retried as if it would pass.
    level: must
    side: client
    covers: [L117]
    on: isQuery(res) && (isFailure(res) || isStart(res) && promptsOf(res).exists(c, isFailure(c)))
    otherwise: No query failed.
    expect:
      - that: "!isStart(res) || !promptsOf(res).exists(c, isFailure(c))"
        else: The client started a failed query again, unchanged.
      - that: "!isPoll(res) || !heardBefore(res).exists(c, stateOf(c) == 'refused' && reactsTo(res, c))"
        else: The client polled again after a tool error.
