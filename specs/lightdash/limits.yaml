spec: 1

define:
  limitSchema: toolNamed('run_sql').inputSchema.properties.limit
  statedMaxima: >-
    mapsIn(limitSchema).map(node, [node.?maximum] + [node.?exclusiveMaximum].map(n, isNumber(n), n - 1)).flatten()
  # 10^n rows, from n tables of ten.
  manyRows(n): >-
    'SELECT t0.n FROM ' + range(n).map(i, '(' + countTo(10) + ') AS t' + string(i)).join(' CROSS JOIN ')

routines:
  limited:
    params: [text, limit]
    steps:
      - use: query
        with: { tool: run_sql, arguments: "=merge(sqlArguments(text), {'limit': limit})" }
        as: query
    returns: =query.end

checks:
  - id: lightdash/sql-limit-applied
    says: SQL returns as many rows as the limit allows, and no more.
    level: must
    covers: [L44]
    steps:
      - for:
          case:
            - { sql: =countTo(5), limit: 1, rows: 1 }
            - { sql: =countTo(5), limit: 4, rows: 4 }
            - { sql: =countTo(5), limit: 6, rows: 5 }
            - { sql: "='SELECT n FROM (' + countTo(5) + ') AS t LIMIT 4'", limit: 2, rows: 2 }
        parallel: true
        steps:
          - use: limited
            with: { text: =case.sql, limit: =case.limit }
            as: end
            require:
              that: isDone(end) && isList(rowsOf(end))
              else: "='A literal SELECT did not complete: ' + excerptOf(end)"
            expect: size(rowsOf(end)) == case.rows

  - id: lightdash/schema-shows-sql-limit
    says: The schema of run_sql states a row limit, as a maximum or in words.
    level: should
    covers: [L184]
    steps:
      - require:
          that: lists('run_sql')
          else: run_sql is not listed.
        expect: size(statedMaxima) > 0 || limitSchema.description.matches('\\d')

  - id: lightdash/stated-sql-limit-is-real
    says: The maximum in the schema of run_sql can be reached, and cannot be passed.
    level: must
    covers: [L184]
    steps:
      - require:
          - that: size(statedMaxima) > 0
            else: The schema of run_sql has no maximum for `limit`.
          - that: min(statedMaxima) < 100000
            else: The stated maximum is too many rows to fetch.
      - let:
          most: =min(statedMaxima)
          text: =manyRows(size(string(most)))
      - use: limited
        with: { text: =text, limit: 1 }
        as: control
        require:
          - that: hasRows(control)
            else: "='The warehouse could not make enough rows: ' + excerptOf(control)"
          - that: size(rowsOf(control)) == 1
            else: Even a limit of 1 was not applied.
      - use: limited
        with: { text: =text, limit: =most }
        as: full
        expect: size(rowsOf(full)) == most
      - use: limited
        with: { text: =text, limit: =most + 1 }
        as: over
        expect: "!hasRows(over) || size(rowsOf(over)) <= most"

  - id: lightdash/metric-limit-applied
    says: A metric query returns no more rows than its own limit.
    level: should
    covers: [L186]
    steps:
      - require:
          that: hasRows(facts.metricSample.end) && size(rowsOf(facts.metricSample.end)) > 1
          else: Set `metricQuery` to one with at least two rows.
      - use: metric
        with: { config: "=merge(settings.metricQuery, {'limit': 1})" }
        as: query
        require: hasRows(query.end)
        expect: size(rowsOf(query.end)) == 1

  - id: lightdash/large-metric-limit-is-lowered
    says: A metric query with a limit above the deployment's is not refused.
    level: should
    covers: [L186]
    steps:
      - require:
          - that: isDone(facts.metricSample.end)
            else: The metric query did not complete.
          - that: "!has(toolNamed('run_metric_query').inputSchema.properties.queryConfig.properties.limit.maximum)"
            else: The schema states a maximum, so a larger limit may be refused.
      - use: metric
        with: { config: "=merge(settings.metricQuery, {'limit': 1000000})" }
        as: query
        expect:
          that: "!isRefused(query.end)"
          else: "='A large limit was refused: ' + excerptOf(query.end)"

  - id: lightdash/metric-rows-are-capped
    says: A metric query returns no more rows than the deployment's limit.
    level: should
    covers: [L186]
    needs: [settings.largeMetricQuery, settings.maxMetricRows]
    steps:
      - use: metric
        with: { config: "=merge(settings.largeMetricQuery, {'limit': settings.maxMetricRows + 1})" }
        as: query
        require:
          that: size(rowsOf(query.end)) >= settings.maxMetricRows
          else: "`largeMetricQuery` did not reach `maxMetricRows`."
        expect: size(rowsOf(query.end)) == settings.maxMetricRows
