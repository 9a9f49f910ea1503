spec: 1

define:
  chartArguments(id, type): >-
    merge(scopeFor('render_chart'), {'queryUuid': id, 'chartConfig': {
      'defaultVizType': type, 'xAxisLabel': 'x', 'yAxisLabel': 'y'}})
  plotArguments(id, type, config): >-
    merge(chartArguments(id, type), {'chartConfig': {
      'xAxisDimension': config.?dimensions[0], 'yAxisMetrics': config.metrics.take(1)}})
  isRendered(x): isRender(x) && isDone(x)
  isChartResult(x): >-
    isRender(x) && isMap(resultOf(x)) && !isError(x) && !(isRunning(x) && has(x.req.params.arguments.chartConfig.groupBy[0]))
  plainTextsIn(value): walk(value).map(node, isPlainText(node.value), node.value).distinct()

routines:
  render:
    params: [query, config, type]
    steps:
      - use: completed
        with: { query: =query }
        as: end
      - call: render_chart
        with: =plotArguments(idOf(end), type, config)

facts:
  barChart:
    steps:
      - require:
          that: hasRows(facts.metricSample.end) && size(settings.metricQuery.dimensions) * size(settings.metricQuery.metrics) > 0
          else: "`metricQuery` needs rows, a dimension and a metric."
      - use: render
        with: { query: =facts.metricSample, config: =settings.metricQuery, type: bar }
        as: chart
    returns: =chart

  emptyChart:
    steps:
      - use: render
        with: { query: =facts.emptyMetric, config: =settings.emptyMetricQuery, type: bar }
        as: chart
    returns: =chart

checks:
  - id: lightdash/chart-accepts-a-finished-query
    says: render_chart accepts the id of a completed metric query.
    level: must
    covers: [L164]
    steps:
      - expect:
          that: "!isRefused(facts.barChart)"
          else: "='render_chart refused it: ' + excerptOf(facts.barChart)"

  - id: lightdash/chart-result-shape
    says: A rendered chart has the status done.
    level: must
    covers: [L153]
    on: isChartResult(res)
    includes: [disturbed]
    traffic: [barChart]
    expect: resultOf(res).status == 'done'

  - id: lightdash/chart-keeps-the-id
    says: A rendered chart has the id that it was given.
    level: must
    covers: [L154]
    on: isChartResult(res)
    includes: [disturbed]
    traffic: [barChart]
    expect: resultOf(res).queryUuid == req.params.arguments.queryUuid

  - id: lightdash/chart-has-link-or-null
    says: A rendered chart has an exploreUrl, which may be null.
    level: must
    covers: [L155]
    on: isChartResult(res)
    includes: [disturbed]
    traffic: [barChart]
    expect: isTextOrNull(resultOf(res).exploreUrl)

  - id: lightdash/chart-option-is-a-placeholder
    says: The option of a rendered chart is empty or null.
    level: must
    covers: [L156]
    on: isChartResult(res)
    includes: [disturbed]
    traffic: [barChart]
    expect: resultOf(res).echartsOption == null || resultOf(res).echartsOption == {}

  - id: lightdash/chart-has-meta
    says: Over a direct connection, a chart comes with _meta.
    level: should
    covers: [L157]
    when: "!settings.bridged"
    steps:
      - require:
          that: isRendered(facts.barChart)
          else: No chart was rendered.
        expect:
          that: has(facts.barChart.result._meta)
          else: The chart has no `_meta`. If the target is a bridge, which may hide it, set `bridged`.

  - id: lightdash/chart-meta-holds-the-option
    says: When the result holds the placeholder, the full option is in _meta.result.
    level: must
    covers: [L157]
    on: isRendered(res) && resultOf(res).echartsOption == {} && has(res.result._meta)
    traffic: [barChart]
    otherwise: No chart came with an option and `_meta`.
    # The contract does not name the member.
    expect: >-
      entries(omit(res.result._meta.result, ['rows', 'fields'])).exists(entry, isMap(entry.value) && size(entry.value) > 0)

  - id: lightdash/chart-meta-holds-the-data
    says: The query's rows and fields are in _meta.result.
    level: must
    covers: [L158]
    steps:
      - let: { chart: =facts.barChart, rows: =rowsOf(facts.metricSample.end) }
        require:
          that: isRendered(chart) && has(chart.result._meta)
          else: No chart came with `_meta`.
        expect:
          - size(chart.result._meta.result.rows) == size(rows)
          - cel.bind(sent, plainTextsIn(chart.result._meta.result.rows), plainTextsIn(rows).filter(text, !(text in sent)) == [])
          - size(chart.result._meta.result.fields) > 0

  - id: lightdash/chart-text-is-a-status
    says: The text of a chart is a short message, not the query's CSV.
    level: must
    covers: [L163]
    steps:
      - let: { text: =allText(facts.barChart), end: =facts.metricSample.end }
        require:
          that: isRendered(facts.barChart) && hasMetricTable(end) && hasOwnBody(end)
          else: No chart was rendered from a well-formed result.
        expect:
          - size(text.replaceAll('https?://\\S+', '')) <= 2000
          - that: >-
              !loosely(text).contains(loosely(bodyOf(end)).split('\n').take(2).join('\n'))
                && !textsOf(facts.barChart).exists(block, cel.bind(csv, csvOf(block),
                  widthOf(csv) == size(fieldIdsOf(end)) && size(csv.rows) == size(rowsOf(end)) + 1))
            else: The text of the chart holds the query's rows as CSV.

  - id: lightdash/table-has-no-option
    says: A table is a success whose option is null.
    level: must
    covers: [L160, L162]
    steps:
      - require:
          that: isRendered(facts.barChart)
          else: No chart was rendered.
      - use: render
        with: { query: =facts.metricSample, config: =settings.metricQuery, type: table }
        as: table
        expect:
          - "!isRefused(table)"
          - resultOf(table).echartsOption == null

  - id: lightdash/empty-chart-has-no-option
    says: A chart of zero rows is a success whose option is null.
    level: must
    covers: [L161, L162]
    steps:
      - require:
          that: isRendered(facts.barChart)
          else: No chart was rendered.
        expect:
          - "!isRefused(facts.emptyChart)"
          - resultOf(facts.emptyChart).echartsOption == null

  - id: lightdash/empty-chart-text
    says: The text for a chart of zero rows says so in the known words.
    level: should
    covers: [L173]
    steps:
      - require:
          that: isRendered(facts.emptyChart)
          else: The empty query was not rendered.
        expect: >-
          bodyOf(facts.emptyChart).startsWith(
            'Result rendered for queryUuid: ' + idOf(facts.emptyMetric.end) + ', but the query returned 0 rows.')

  - id: lightdash/any-chart-is-a-placeholder
    says: Whatever the chart's type and labels, its option stays out of the structured result.
    level: must
    covers: [L156]
    let:
      types: >-
        =toolNamed('render_chart').?inputSchema.properties.chartConfig.properties.defaultVizType.enum
          .orValue(['table', 'bar', 'line'])
    forAll:
      type: { enum: =types }
      label: { type: string, maxLength: 12 }
    examples: 12
    steps:
      - use: completed
        with: { query: =facts.metricSample }
        as: end
      - call: render_chart
        with: "=merge(plotArguments(idOf(end), type, settings.metricQuery), {'chartConfig': {'xAxisLabel': label}})"
        require:
          that: isRendered(res)
          else: No chart was rendered.
        expect: resultOf(res).echartsOption == null || resultOf(res).echartsOption == {}
