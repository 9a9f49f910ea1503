spec: 1

define:
  isPrompt(chart): chart.ms < settings.waitMs * 0.8

routines:
  # Renders a query that has only just started.
  renderEarly:
    steps:
      - use: begin
        with: { tool: run_metric_query, arguments: =metricArguments(pollingMetricQuery) }
        as: start
      - call: render_chart
        with: =plotArguments(idOf(start), 'bar', pollingMetricQuery)
        deliberate: true
        as: chart
    returns: { start: =start, chart: =chart }

  # A slow answer counts as a wait only if one with nothing to wait for, a render of an unknown id, is much quicker.
  timeEarlyRender:
    params: [round, waits]
    steps:
      - use: renderEarly
        as: early
        require:
          that: settings.waitMs >= 50 && early.start.ms >= settings.waitMs * 0.8
          else: The server's wait is shorter than `waitMs`, or too short to time.
      - call: render_chart
        with: =chartArguments(uuid(), 'table')
        deliberate: true
        as: baseline
    returns:
      round: =round
      chart: =early.chart
      waits: "=waits + (!isPrompt(early.chart) && early.chart.ms > 4 * baseline.ms ? 1 : 0)"

checks:
  - id: lightdash/chart-refuses-an-unfinished-query
    says: render_chart refuses a metric query that is still running.
    level: must
    covers: [L165]
    slow: metricPollingTakesMinutes
    steps:
      - use: renderEarly
        as: early
      - use: poll
        with: { id: =idOf(early.start) }
        as: later
        require:
          that: isRunning(later)
          else: The query may have finished before the render. Set `slowMetricQuery` to one that outlasts two waits.
        expect: isRefused(early.chart)

  - id: lightdash/chart-does-not-wait
    says: render_chart answers for an unfinished query at once, without the wait.
    level: must
    covers: [L169]
    needs: [settings.slowMetricQuery]
    slow: metricPollingTakesMinutes
    exclusive: true
    let:
      # A busy machine can pass for a short wait, but not for a long one.
      enough: "=waitsAreLong ? 1 : 4"
    steps:
      - use: timeEarlyRender
        with: { round: 1, waits: 0 }
        as: timed
        follow:
          while: "!isPrompt(res.chart) && res.waits < enough && res.round < 3 * enough"
          with: { round: =res.round + 1, waits: =res.waits }
          max: 12
        require:
          - that: isPrompt(timed.chart) || timed.waits >= enough
            else: The server answers everything too slowly for a wait to show.
          - that: "!isPrompt(timed.chart) || !isDone(timed.chart)"
            else: The query may have finished before the render.
        expect:
          that: isPrompt(timed.chart)
          else: "='render_chart took ' + string(int(timed.chart.ms)) + ' ms over an unfinished query.'"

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
