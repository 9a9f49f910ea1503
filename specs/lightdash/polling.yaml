spec: 1

define:
  # A server that answers every query by polling needs no slow one.
  pollsAllSql: "!has(settings.slowSql) && has(facts.sqlSample) && isRunning(facts.sqlSample.start)"
  pollsAllMetrics: "!has(settings.slowMetricQuery) && has(facts.metricSample) && isRunning(facts.metricSample.start)"
  pollingSql: "pollsAllSql ? sampleSql : settings.slowSql"
  pollingMetricQuery: "pollsAllMetrics ? settings.metricQuery : settings.slowMetricQuery"
  polledSql: "pollsAllSql ? facts.sqlSample : facts.slowSql"
  polledMetric: "pollsAllMetrics ? facts.metricSample : facts.slowMetric"
  isOver(x): isDone(x) || isTerminal(x) || isRefused(x)
  pollingTakesMinutes: waitsAreLong && has(settings.slowSql)
  metricPollingTakesMinutes: waitsAreLong && has(settings.slowMetricQuery)

routines:
  # Starts a query that the check needs to find running.
  begin:
    params: [tool, arguments]
    steps:
      - call: =tool
        with: =arguments
        require:
          that: isRunning(res) && isString(idOf(res))
          else: "='The query was not left running: ' + excerptOf(res)"

  beginSql:
    params: [text]
    steps:
      - use: begin
        with: { tool: run_sql, arguments: =sqlArguments(text) }
        as: start
    returns: =start

  # The request in between gives the poll time to arrive.
  dropPoll:
    params: [round]
    steps:
      - use: beginSql
        with: { text: =pollingSql }
        as: start
      - after: =pollDelay(start)
        call: get_query_result
        with: =pollArguments(idOf(start))
        background: true
        deliberate: true
        as: lost
      - after: =min([start.ms, settings.waitMs, 5000]) / 5
        rpc: tools/list
      - let: { dropped: =!lost.done }
      - close: =lost
    returns: { round: =round, start: =start, dropped: =dropped }

  # The same query, polled without a break, shows that it can succeed.
  expectLikeUndisturbed:
    params: [start]
    steps:
      - use: finish
        with: { start: =start }
        as: query
        require:
          that: isDone(polledSql.end)
          else: The slow query does not complete even when it is left alone.
        expect:
          that: isDone(query.end)
          else: "='The query no longer completes: ' + excerptOf(query.end)"

facts:
  # For invariants, which go on judging whatever they see when this may not run.
  sqlPolling:
    steps:
      - require:
          that: run.slow || !pollingTakesMinutes
          else: It takes a long time. Pass --slow to run it.
    returns: =polledSql

  sqlPolledAgain:
    steps:
      - require:
          that: isRunning(facts.sqlPolling.start) && isDone(facts.sqlPolling.end)
          else: "`slowSql` did not complete by polling."
      - use: poll
        with: { id: =idOf(facts.sqlPolling.start) }
        as: again
    returns: =again

checks:
  - id: lightdash/polling-reaches-the-result
    says: The wait is no timeout. A running query carries on, and polling its id gives its result.
    level: must
    covers: [L93, L102]
    slow: pollingTakesMinutes
    steps:
      - require:
          - that: isRunning(polledSql.start)
            else: "`slowSql` was not left running."
          - that: isOver(polledSql.end)
            else: The last poll had no known status.
        expect:
          that: isDone(polledSql.end)
          else: "='The query was running, but polling it ended with: ' + excerptOf(polledSql.end)"

  - id: lightdash/polled-sql-shape
    says: SQL that completes by polling has the usual shape, and its id as well.
    level: must
    covers: [L32, L33]
    slow: pollingTakesMinutes
    steps:
      - require:
          that: isRunning(polledSql.start) && isDone(polledSql.end)
          else: "`slowSql` did not complete by polling."
      - let: { result: =resultOf(polledSql.end) }
        expect:
          - "['rows', 'columns', 'rowCount', 'sqlRunnerUrl'].filter(key, !(key in result)) == []"
          - result.queryUuid == idOf(polledSql.start)

  - id: lightdash/slow-metric-query-completes
    says: A metric query that was running ends, by polling, with the metric shape and its own fields.
    level: must
    covers: [L53, L93]
    slow: metricPollingTakesMinutes
    steps:
      - let: { end: =polledMetric.end }
        require:
          - that: isRunning(polledMetric.start)
            else: "`slowMetricQuery` was not left running."
          - that: isOver(end)
            else: The last poll had no known status.
        expect:
          - that: isDone(end)
            else: "='The query was running, but polling it ended with: ' + excerptOf(end)"
          - has(resultOf(end).fields) && has(resultOf(end).exploreUrl)
          - rowsOf(end).all(row, selectedIn(pollingMetricQuery).all(id, id in row))

  - id: lightdash/poll-keeps-the-id
    says: A poll answers for the id that it was given.
    level: must
    covers: [L93]
    on: isPoll(res) && isString(idOf(res))
    includes: [disturbed]
    traffic: [sqlPolling, metricPolledAgain]
    expect: idOf(res) == req.params.arguments.queryUuid

  - id: lightdash/poll-runs-nothing-again
    says: Polling follows the one execution, and does not send the query to the warehouse again.
    level: should
    covers: [L93]
    needs: [links.warehouse]
    steps:
      - fault: { link: warehouse }
        as: link
      - use: metric
        with: { config: =settings.metricQuery }
        as: query
      - use: completed
        with: { query: =query }
        as: end
      - let: { before: =size(link.attempts) }
      - use: poll
        with: { id: =idOf(end) }
        require:
          that: before > 0
          else: The query did not pass through the link.
        expect: size(link.attempts) == before

  - id: lightdash/dropped-poll-is-harmless
    says: After a poll's connection is dropped, the same id still leads to the result.
    level: must
    covers: [L106]
    transports: [http]
    slow: pollingTakesMinutes
    steps:
      - use: dropPoll
        with: { round: 1 }
        as: tries
        follow:
          while: "!res.dropped && res.round < 5 && !pollsAllSql"
          with: { round: =res.round + 1 }
          max: 5
        require:
          that: tries.dropped
          else: The server answered each poll before it could be dropped.
      - use: expectLikeUndisturbed
        with: { start: =tries.start }

  - id: lightdash/result-can-be-polled-again
    says: When the reply that held the result is lost, the same id gives it again.
    level: must
    covers: [L106]
    slow: pollingTakesMinutes
    steps:
      - let: { again: =facts.sqlPolledAgain }
        require:
          that: "!(statusOf(again) in ['expired', 'running'])"
          else: The result had expired, or the query was running again.
        expect:
          - that: isDone(again)
            else: "='A second poll for the result gave: ' + excerptOf(again)"
          - bagDiff(resultOf(again).?rows.orValue([]), resultOf(polledSql.end).?rows.orValue([])) == []

  - id: lightdash/pause-does-not-cancel
    says: A query that nobody polls for a while still completes.
    level: must
    covers: [L110]
    slow: waitsAreLong && (has(settings.slowSql) || pollsAllSql && facts.sqlSample.start.ms > 5000)
    steps:
      - use: beginSql
        with: { text: =pollingSql }
        as: start
      - after: =2 * min([start.ms, settings.waitMs]) + 5 * pollDelay(start)
        use: expectLikeUndisturbed
        with: { start: =start }
