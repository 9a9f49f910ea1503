spec: 1

define:
  # A person may abandon a query and run it again, so under `watch` only a restart in place of the first poll counts.
  isAbandonedFor(earlier, start): >-
    cel.bind(life, lifeOf(earlier), stateOf(life.last()) == 'running' && life.last().sentAt < start.sentAt
      && (simulated || size(life) == 1 && reactsTo(start, earlier)))
  # Twins that were left unpolled, each for the next.
  restartsBefore(start): >-
    cel.bind(left, twinsOf(start).filter(t, stateOf(lifeOf(t).last()) == 'running'),
      left.filter(t, (left + [start]).exists(s, s.sentAt >= t.doneAt && isAbandonedFor(t, s))))

checks:
  - id: lightdash/client-starts-once
    says: A query that is running is polled, and never started again to see how it is doing.
    level: must
    side: client
    covers: [L89, L95]
    on: isStart(res) && stateOf(res) == 'running' || isPoll(res) && hasEnded(res) && startsOf(askedId(res)) != []
    otherwise: No query was seen running.
    expect:
      # Equal queries may run side by side, so a twin counts only once its own poll is clearly not coming.
      - that: "!isPoll(res) || startsOf(askedId(res)).all(s, !twinsOf(s).exists(t, isAbandonedFor(t, s)))"
        else: The client started this query while the same one was running, and left that one unpolled.
      - that: >-
          !isStart(res) || cel.bind(left, restartsBefore(res),
            size(left) < 2 || size(left) < 8 && res.sentAt - left[0].doneAt < askedWait(left[0]) + settings.clientReflexMs)
        else: The client keeps starting the same query instead of calling get_query_result.

  - id: lightdash/client-polls-running-query
    says: A client that is told its query is running goes on to poll it.
    level: must
    side: client
    covers: [L92]
    over: exits
    on: startsMade != [] && isRunning(startsMade.last())
    otherwise: Judged by `mcp-assay client`, which sees the client exit.
    expect:
      - that: "!isRunning(lifeOf(startsMade.last()).last())"
        else: The client exited while its latest query was still running.

  - id: lightdash/client-waits-between-polls
    says: After a running reply, the next poll waits for nextPollAfterMs.
    level: must
    side: client
    covers: [L82]
    on: isPoll(res) && stateOf(heardBefore(res).last()) == 'running'
    let:
      running: =heardBefore(res).last()
      waited: =int(res.sentAt - running.doneAt)
    otherwise: No running query was polled.
    expect:
      - that: waited >= askedWait(running) - settings.clientToleranceMs
        else: "='The client was told to wait ' + string(askedWait(running)) + ' ms, and polled after ' + string(waited) + '.'"

  - id: lightdash/client-polls-one-at-a-time
    says: A query is not polled while an earlier poll of it is open.
    level: must
    side: client
    covers: [L108]
    on: isPoll(res) && heardBefore(res).exists(c, stateOf(c) == 'running')
    otherwise: No running query was polled.
    expect:
      # The end of a poll that was cut off may be seen a little after the client saw it.
      - that: >-
          pollsOf(askedId(res)).all(p, p.sentAt >= res.sentAt
            || p.done && p.doneAt <= res.sentAt + (gotNoResult(p) ? settings.clientReflexMs : 0))
        else: This poll was sent while an earlier poll of the same query was still open.

  - id: lightdash/client-leaves-room-to-wait
    says: A client's timeout leaves room for the server's wait of about 50 s.
    level: must
    side: client
    covers: [L101]
    # Elsewhere a dropped call may be a person's doing, or a newer query's.
    on: >-
      isQuery(res) && (has(res.result) && res.ms >= 49000
        || stateOf(res) == 'dropped' && watched.?scenario in ['long-waits', 'full-wait'] && startsMade.last().sentAt <= res.sentAt)
    otherwise: No call waited the whole 50 s. Run the scenario full-wait.
    expect:
      - that: has(res.result)
        else: "='The client gave up on a call after ' + string(int(res.ms)) + ' ms.'"

  - id: lightdash/client-stops-when-done
    says: Polling stops once the query is done.
    level: must
    side: client
    covers: [L96]
    on: isPoll(res) && stateOf(res) == 'done' && heardBefore(res).exists(c, stateOf(c) == 'running')
    let:
      finished: =heardBefore(res).filter(c, stateOf(c) == 'done')
      recent: =finished.reverse().take(5)
    otherwise: No query was polled until it was done.
    expect:
      # A real client may fetch a result again, so under `watch` only a loop counts.
      - that: "simulated ? finished == [] : size(recent) < 5 || !zip(([res] + recent).take(5), recent).all(p, reactsTo(p[0], p[1]))"
        else: The client went on polling a query that it had been told was done.

  - id: lightdash/client-stops-on-terminal-status
    says: Polling stops at the status error, cancelled or expired, though isError is not set.
    level: must
    side: client
    covers: [L97, L109]
    on: isPoll(res) && endedBadly(res)
    otherwise: No poll gave a terminal status.
    expect:
      - that: "!heardBefore(res).exists(c, endedBadly(c) && reactsTo(res, c))"
        else: "='The client polled again after the status ' + stateOf(res) + '.'"
