spec: 1

define:
  allText(x): textsOf(x).join('\n')
  durationsIn(text): >-
    text.findAll('(?i)(\\d[\\d,]*) ?(?:ms|milliseconds?)\\b').map(n, number(n.replace(',', '')))
      + text.findAll('(?i)(\\d+(?:\\.\\d+)?) ?(?:s|secs?|seconds?)\\b').map(n, number(n) * 1000)
  # A query that ends within the wait was not slow enough. One that the wait cuts off with a failure was.
  outlastedWait(x): >-
    isRunning(x) || x.ms > longestWait
      || x.ms >= settings.waitMs * 0.8 && settings.waitMs > 0 && (isRefused(x) || !(statusOf(x) in ['', 'done']))
  # A busy machine can stall for longer than a short wait's tolerance, so there an overrun counts when it happens again.
  mayBeStall(x): >-
    settings.waitToleranceMs == null && x.ms > longestWait && x.ms <= settings.waitMs + 15000
  overrunAfter(previous, x): "previous == null && mayBeStall(x) ? x.doneAt : previous"
  keepsToWait(previous, x): x.ms <= longestWait || mayBeStall(x) && (previous == null || x.sentAt < previous)
  tooLong(x): >-
    toolOf(x) + ' took ' + string(int(x.ms)) + ' ms, where the wait and its tolerance allow ' + string(int(longestWait)) + '.'

routines:
  slowQuery:
    params: [tool, arguments]
    steps:
      - use: query
        with: { tool: =tool, arguments: =arguments }
        as: first
      - let: { stalled: "=([first.start] + first.polls).exists(reply, mayBeStall(reply))" }
      - if: stalled
        use: query
        with: { tool: =tool, arguments: =arguments }
        as: second
    returns: "=stalled ? second : first"

facts:
  slowSql:
    steps:
      - use: slowQuery
        with: { tool: run_sql, arguments: =sqlArguments(settings.slowSql) }
        as: query
    returns: =query

  slowMetric:
    steps:
      - use: slowQuery
        with: { tool: run_metric_query, arguments: =metricArguments(settings.slowMetricQuery) }
        as: query
    returns: =query

checks:
  - id: lightdash/slow-sql-is-running
    says: SQL that outlasts the wait is answered with the status running.
    level: must
    covers: [L72]
    slow: pollingTakesMinutes
    steps:
      - let: { start: =polledSql.start }
        require:
          that: outlastedWait(start)
          else: "='`slowSql` did not outlast the wait: ' + excerptOf(start)"
        expect:
          - "!isRefused(start)"
          - resultOf(start).status == 'running'

  - id: lightdash/slow-metric-query-is-running
    says: A metric query that outlasts the wait is answered with the status running.
    level: must
    covers: [L73]
    slow: metricPollingTakesMinutes
    steps:
      - let: { start: =polledMetric.start }
        require:
          that: outlastedWait(start)
          else: "='`slowMetricQuery` did not outlast the wait: ' + excerptOf(start)"
        expect:
          - "!isRefused(start)"
          - resultOf(start).status == 'running'

  - id: lightdash/slow-poll-is-running
    says: A poll that the query outlasts is answered with the status running.
    level: must
    covers: [L74]
    slow: pollingTakesMinutes
    steps:
      - require:
          that: outlastedWait(polledSql.polls[0])
          else: No query outlasted its first poll. Set `slowSql` to one that outlasts two waits.
        expect:
          - "!isRefused(polledSql.polls[0])"
          - resultOf(polledSql.polls[0]).status == 'running'

  - id: lightdash/running-shape
    says: A running result has its id.
    level: must
    covers: [L75]
    on: isContractual(res) && isRunning(res)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: isString(resultOf(res).queryUuid)

  - id: lightdash/running-gives-an-interval
    says: A running result has a number of ms to wait.
    level: must
    covers: [L76]
    on: isContractual(res) && isRunning(res)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: isNumber(resultOf(res).nextPollAfterMs) && resultOf(res).nextPollAfterMs >= 0

  - id: lightdash/heartbeat-is-iso
    says: A running result has a heartbeat that is an ISO timestamp.
    level: must
    covers: [L77]
    on: isContractual(res) && isRunning(res)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: resultOf(res).heartbeatAt.matches('^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:[\\d.,]+)?(Z|[+-][\\d:]+)?$')

  - id: lightdash/running-has-no-rows
    says: A running result has no rows.
    level: must
    covers: [L78]
    on: isContractual(res) && isRunning(res)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: "!has(resultOf(res).rows)"

  - id: lightdash/running-text-has-the-id
    says: The text of a running result holds its id.
    level: must
    covers: [L79]
    on: isQuery(res) && isRunning(res) && isString(idOf(res))
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: allText(res).contains(idOf(res))

  - id: lightdash/running-text-says-to-wait
    says: The text of a running result says how to wait, in any words.
    level: must
    covers: [L80]
    on: isQuery(res) && isRunning(res)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: >-
      size(durationsIn(allText(res))) > 0
        || allText(res).matches('(?i)wait|poll|get_query_result|check (back|again)|later|shortly')

  - id: lightdash/running-text-warns-against-resubmitting
    says: The text of a running result warns against sending the query again, in any words.
    level: must
    covers: [L81]
    on: isQuery(res) && isRunning(res)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: >-
      allText(res).matches('(?i)duplicate|twice|(do not|n.t|never|no need|avoid|without|instead of|rather than|'
        + 'must not|should not|need not|refrain)[^.]*(submi|run|start|send|sent|issu|execut|repeat|retry|again)')

  - id: lightdash/running-text-gives-the-same-interval
    says: The text of a running result names the interval in nextPollAfterMs.
    level: should
    covers: [L85]
    on: isQuery(res) && isRunning(res) && isNumber(resultOf(res).nextPollAfterMs)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: durationsIn(allText(res)).exists(ms, abs(ms - resultOf(res).nextPollAfterMs) < 1)

  - id: lightdash/heartbeat-follows-the-checks
    says: A query's heartbeat never goes back, and does not stand still between replies that are seconds apart.
    level: should
    covers: [L84]
    on: isQuery(res) && isRunning(res) && isString(idOf(res)) && isNumber(time(resultOf(res).heartbeatAt))
    includes: [disturbed]
    traffic: [sqlPolling]
    let: { beat: =time(resultOf(res).heartbeatAt) }
    remember: { key: =idOf(res), value: { beat: =beat, at: =res.doneAt } }
    witness:
      that: previous != null
      else: No query was seen running twice. Set `slowSql` to one that outlasts two waits.
    expect:
      - previous == null || res.sentAt < previous.at || beat >= previous.beat
      - previous == null || res.doneAt - previous.at < 10000 || beat > previous.beat

  - id: lightdash/start-call-waits-briefly
    says: A start call answers within about the wait, however long the query takes.
    level: must
    covers: [L98]
    on: isStart(res) && (isRunning(res) || res.ms > longestWait)
    traffic: [sqlPolling]
    remember: { key: =toolOf(res), value: "=overrunAfter(previous, res)" }
    expect:
      that: keepsToWait(previous, res)
      else: =tooLong(res)

  - id: lightdash/poll-waits-briefly
    says: A poll answers within about the wait, however long the query takes.
    level: must
    covers: [L99]
    on: isPoll(res) && (isRunning(res) || res.ms > longestWait)
    traffic: [sqlPolling]
    remember: { key: =toolOf(res), value: "=overrunAfter(previous, res)" }
    expect:
      that: keepsToWait(previous, res)
      else: =tooLong(res)
