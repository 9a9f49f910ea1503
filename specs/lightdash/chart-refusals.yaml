spec: 1

routines:
  # Renders a query that has only just started. The poll afterwards shows whether it was still unfinished, and a render
  # of an unknown id shows how long an answer takes when there is nothing to wait for.
  renderEarly:
    params: [round]
    steps:
      - use: begin
        with: { tool: run_metric_query, arguments: =metricArguments(pollingMetricQuery) }
        as: start
      - call: render_chart
        with: =plotArguments(idOf(start), 'bar', pollingMetricQuery)
        deliberate: true
        as: chart
      - use: poll
        with: { id: =idOf(start) }
        as: after
      - call: render_chart
        with: =chartArguments(uuid(), 'table')
        deliberate: true
        as: baseline
    returns: { round: =round, start: =start, chart: =chart, after: =after, extraMs: =chart.ms - baseline.ms }

facts:
  # A busy machine can delay one answer, so a slow one is tried again.
  earlyRenders:
    steps:
      - use: renderEarly
        with: { round: 1 }
        as: tries
        follow:
          while: res.extraMs >= settings.waitMs * 0.6 && res.round < 3
          with: { round: =res.round + 1 }
          max: 4
    returns: =tries.all

checks:
  - id: lightdash/chart-refuses-an-unfinished-query
    says: render_chart refuses a metric query that is still running.
    level: must
    covers: [L165]
    slow: metricPollingTakesMinutes
    steps:
      - let: { early: "=facts.earlyRenders[0]" }
        require:
          that: isRunning(early.after)
          else: The query may have finished before the render. Set `slowMetricQuery` to one that outlasts two waits.
        expect: isRefused(early.chart)

  - id: lightdash/chart-does-not-wait
    says: render_chart answers for an unfinished query at once, without the wait.
    level: must
    covers: [L169]
    needs: [settings.slowMetricQuery]
    slow: metricPollingTakesMinutes
    steps:
      - require:
          that: settings.waitMs >= 50 && facts.earlyRenders[0].start.ms >= settings.waitMs * 0.8
          else: The server's wait is shorter than `waitMs`, or too short to time.
        expect: min(facts.earlyRenders.map(early, early.extraMs)) < settings.waitMs * 0.6

  - id: lightdash/chart-refuses-sql
    says: render_chart refuses the id of a finished run_sql query.
    level: must
    covers: [L166]
    slow: pollingTakesMinutes
    steps:
      - require:
          that: isRunning(polledSql.start) && isDone(polledSql.end)
          else: "`slowSql` did not complete by polling, and no other SQL has an id."
      - call: render_chart
        with: =chartArguments(idOf(polledSql.start), 'table')
        deliberate: true
        expect: isRefused(res)

  - id: lightdash/chart-refuses-sql-runner-queries
    says: render_chart refuses the id of a query from the SQL Runner.
    level: must
    covers: [L167]
    needs: [settings.sqlRunnerQueryUuid]
    steps:
      - call: render_chart
        with: =chartArguments(settings.sqlRunnerQueryUuid, 'table')
        deliberate: true
        expect: isRefused(res)

  - id: lightdash/chart-runs-no-query
    says: Rendering an ungrouped chart sends nothing to the warehouse.
    level: should
    covers: [L168]
    needs: [links.warehouse]
    steps:
      - fault: { link: warehouse }
        as: link
      - use: metric
        with: { config: =settings.metricQuery }
        as: query
      - let: { before: =size(link.attempts) }
      - use: render
        with: { query: =query, config: =settings.metricQuery, type: bar }
        as: chart
        require:
          that: before > 0 && isRendered(chart)
          else: The query did not pass through the link, or was not rendered.
        expect: size(link.attempts) == before
