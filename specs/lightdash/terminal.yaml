spec: 1

define:
  isTerminalResult(x): isTerminal(x) && (isPoll(x) || isStart(x) && !isError(x))

routines:
  expectEnd:
    params: [end, status]
    steps:
      - expect:
          - that: "!isRefused(end)"
            else: "='The end came as a failure of the call, not as an ordinary result: ' + excerptOf(end)"
          - resultOf(end).status == status

facts:
  lateFailure:
    steps:
      - require:
          that: run.slow || !waitsAreLong || !has(settings.lateFailingSql)
          else: It takes a long time. Pass --slow to run it.
      - use: beginSql
        with:
          text: "=!has(settings.lateFailingSql) && pollsAllSql ? brokenSql(unknownTable) : settings.lateFailingSql"
        as: start
      - use: finish
        with: { start: =start }
        as: query
    returns: =query

checks:
  - id: lightdash/late-failure-is-a-status
    says: A query that fails after the first wait is reported by an ordinary result with the status error.
    level: must
    covers: [L118]
    slow: waitsAreLong && has(settings.lateFailingSql)
    steps:
      - use: expectEnd
        with: { end: =facts.lateFailure.end, status: error }

  - id: lightdash/late-failure-persists
    says: Polling a failed query again never turns it into a success.
    level: must
    covers: [L116]
    slow: waitsAreLong && has(settings.lateFailingSql)
    steps:
      - require:
          that: statusOf(facts.lateFailure.end) == 'error'
          else: The query did not end with the status error.
      - use: poll
        with: { id: =idOf(facts.lateFailure.start) }
        as: again
        expect: "!isDone(again)"

  - id: lightdash/cancelled-is-a-status
    says: A cancelled query is reported by an ordinary result with the status cancelled.
    level: must
    covers: [L119]
    slow: waitsAreLong && (has(settings.cancelledSql) || has(settings.slowSql) && has(states['query-cancelled']))
    steps:
      - let:
          { text: "=has(settings.cancelledSql) ? settings.cancelledSql : [states['query-cancelled'], pollingSql][1]" }
      - use: beginSql
        with: { text: =text }
        as: start
      - if: "!has(settings.cancelledSql)"
        state: query-cancelled
        with: =pollArguments(idOf(start))
      - use: finish
        with: { start: =start }
        as: query
        require:
          # Without a slow query, it may have finished before it could be cancelled.
          - that: has(settings.cancelledSql) || has(settings.slowSql) || !isDone(query.end)
            else: The query finished before it was cancelled. Set `slowSql`.
          - that: has(settings.cancelledSql) || statusOf(query.end) != 'error' || isDone(polledSql.end)
            else: The slow query fails even when it is left alone.
      - use: expectEnd
        with: { end: =query.end, status: cancelled }

  - id: lightdash/expired-is-a-status
    says: An expired query is reported by an ordinary result with the status expired.
    level: must
    covers: [L120]
    slow: waitsAreLong && (has(settings.expiringSql) || has(settings.slowSql) && has(states['query-expired']))
    steps:
      - let: { text: "=has(settings.expiringSql) ? settings.expiringSql : [states['query-expired'], pollingSql][1]" }
      - use: beginSql
        with: { text: =text }
        as: start
      - if: "!has(settings.expiringSql)"
        state: query-expired
        with: =pollArguments(idOf(start))
      - use: finish
        with: { start: =start }
        as: query
      # Some deployments expire only what has finished.
      - if: isDone(query.end) && !has(settings.expiringSql)
        leave: query-expired
      - if: isDone(query.end) && !has(settings.expiringSql)
        state: query-expired
        with: =pollArguments(idOf(start))
      - if: isDone(query.end)
        use: poll
        with: { id: =idOf(start) }
        as: later
        require:
          that: "!has(settings.expiringSql) || !isDone(later)"
          else: "`expiringSql` completed and did not expire."
      - use: expectEnd
        with: { end: "=isDone(query.end) ? later : query.end", status: expired }

  - id: lightdash/expired-result-is-a-status
    says: A finished query that then expires is reported by an ordinary result with the status expired.
    level: must
    covers: [L120]
    needs: [states.query-expired]
    steps:
      # Its own limit keeps a server that reuses results from handing out the id that other checks hold.
      - use: metric
        with: { config: "=merge(settings.metricQuery, {'limit': 3})" }
        as: query
      - use: completed
        with: { query: =query }
        as: end
      - state: query-expired
        with: =pollArguments(idOf(end))
      - use: poll
        with: { id: =idOf(end) }
        as: later
        require:
          that: "!isDone(later) || !hasRows(later) && hasRows(end)"
          else: The state did not expire a query that had finished.
      - use: expectEnd
        with: { end: =later, status: expired }

  - id: lightdash/terminal-shape
    says: A terminal result has its id.
    level: must
    covers: [L121]
    on: isTerminalResult(res)
    includes: [disturbed]
    traffic: [lateFailure]
    expect: isString(resultOf(res).queryUuid)

  - id: lightdash/terminal-error-is-text-or-null
    says: A terminal result has an error, which is text or null.
    level: must
    covers: [L122]
    on: isTerminalResult(res)
    includes: [disturbed]
    traffic: [lateFailure]
    expect: isTextOrNull(resultOf(res).error)
