spec: 1

define:
  idBlocksOf(x): "textsOf(x).filter(text, trim(text).matches('^queryUuid: \\\\S+$'))"
  cellsOfTypes(x, types): >-
    fieldIdsOf(x).filter(id, entryOf(x, id).?type.orValue('') in types).map(id, rowsOf(x).map(row, row[?id])).flatten()
  numericCellsOf(x): cellsOfTypes(x, ['number', 'count', 'count_distinct', 'sum', 'average'])
  selectedIn(config): config.dimensions + config.metrics

routines:
  # The finished result of a metric query that the check relies on.
  completed:
    params: [query]
    steps:
      - require:
          that: isDone(query.end) && isString(idOf(query.end))
          else: "='The metric query did not complete with an id: ' + excerptOf(query.end)"
    returns: =query.end

facts:
  metricSample:
    steps:
      - use: metric
        with: { config: =settings.metricQuery }
        as: query
    returns: =query

  metricPolledAgain:
    steps:
      - use: completed
        with: { query: =facts.metricSample }
        as: first
      - use: poll
        with: { id: =idOf(first) }
        as: again
    returns: =again

  emptyMetric:
    steps:
      - use: metric
        with: { config: =settings.emptyMetricQuery }
        as: query
        require:
          that: "!hasRows(query.end)"
          else: "`emptyMetricQuery` returned rows."
    returns: =query

checks:
  - id: lightdash/metric-query-completes
    says: A metric query ends with the status done, at once or by polling.
    level: must
    covers: [L48]
    steps:
      - let: { end: =facts.metricSample.end }
        require:
          - that: "!isRefused(end) && !isTerminal(end)"
            else: "='`metricQuery` failed: ' + excerptOf(end)"
          - that: isJudgeable(end)
            else: The reply has no structured result.
        expect: resultOf(end).status == 'done'

  - id: lightdash/metric-has-its-id
    says: A completed metric query has its id.
    level: must
    covers: [L49]
    on: isMetricDone(res)
    includes: [disturbed]
    traffic: [metricSample]
    expect: isString(resultOf(res).queryUuid)

  - id: lightdash/metric-result-shape
    says: A completed metric query has its rows as a list of objects.
    level: must
    covers: [L50]
    on: isMetricDone(res)
    includes: [disturbed]
    traffic: [metricSample]
    expect: isList(rowsOf(res)) && rowsOf(res).all(row, isMap(row))

  - id: lightdash/metric-fields-are-a-map
    says: A completed metric query has a map of fields.
    level: must
    covers: [L51]
    on: isMetricDone(res)
    includes: [disturbed]
    traffic: [metricSample]
    expect: isMap(resultOf(res).fields)

  - id: lightdash/metric-has-link-or-null
    says: A completed metric query has an exploreUrl, which may be null.
    level: must
    covers: [L52]
    on: isMetricDone(res)
    includes: [disturbed]
    traffic: [metricSample]
    expect: isTextOrNull(resultOf(res).exploreUrl)

  - id: lightdash/metric-rows-keyed-by-field-id
    says: Each row has the ids of the fields that were asked for.
    level: must
    covers: [L54]
    steps:
      - require:
          that: hasMetricTable(facts.metricSample.end)
          else: "`metricQuery` gave no well-formed rows."
        expect: rowsOf(facts.metricSample.end).all(row, selectedIn(settings.metricQuery).all(id, id in row))

  - id: lightdash/fields-keyed-like-rows
    says: Every id in the rows has an entry in fields.
    level: must
    covers: [L55]
    on: hasMetricTable(res) && isMap(resultOf(res).fields)
    includes: [disturbed]
    traffic: [metricSample]
    expect: fieldIdsOf(res).filter(id, !(id in resultOf(res).fields)) == []

  - id: lightdash/metric-values-are-raw
    says: Metric rows hold the values themselves, not their display forms or a wrapper around both.
    level: must
    covers: [L136]
    on: hasMetricTable(res)
    traffic: [metricSample]
    expect:
      - rowsOf(res).all(row, values(row).all(value, !has(value.raw) && !has(value.value.raw)))
      - numericCellsOf(res).filter(value, isString(value) && !value.matches('^(-?[\\d.]+([eE][+-]?\\d+)?|NaN|-?Infinity)$')) == []

  - id: lightdash/metric-numbers-are-typed
    says: A numeric field is a JSON number too, though drivers often give decimals and 64-bit integers as text.
    level: advisory
    covers: [L136]
    on: hasMetricTable(res)
    traffic: [metricSample]
    witness:
      that: size(numericCellsOf(res)) > 0
      else: No entry of `fields` said that its field is numeric.
    expect: numericCellsOf(res).filter(value, isString(value)) == []

  - id: lightdash/polled-metric-shape
    says: Polling a finished metric query gives the same shape and the same rows.
    level: must
    covers: [L53]
    steps:
      - let: { again: =facts.metricPolledAgain, first: =facts.metricSample.end }
        require:
          that: statusOf(again) != 'expired'
          else: The result had already expired.
        expect:
          - resultOf(again).status == 'done'
          - "['queryUuid', 'rows', 'fields', 'exploreUrl'].filter(key, key in resultOf(first) && !(key in resultOf(again))) == []"
          - bagDiff(rowsOf(again), rowsOf(first)) == []

  - id: lightdash/metric-id-has-its-own-block
    says: A metric result has a block that holds only its id.
    level: should
    covers: [L64]
    on: isMetricDone(res) && isString(idOf(res))
    includes: [disturbed]
    traffic: [metricSample]
    expect: "('queryUuid: ' + idOf(res)) in idBlocksOf(res).map(text, trim(text))"

  - id: lightdash/metric-id-block-is-right
    says: An id block names this query, since text-only clients give it to render_chart.
    level: must
    covers: [L49]
    on: isMetricDone(res) && isString(idOf(res)) && size(idBlocksOf(res)) > 0
    includes: [disturbed]
    traffic: [metricSample]
    otherwise: No metric result had an id block.
    expect: "idBlocksOf(res).all(text, trim(text) == 'queryUuid: ' + idOf(res))"

  - id: lightdash/metric-body-comes-first
    says: The id block follows the body. Other blocks may come anywhere after the body.
    level: should
    covers: [L13]
    on: isMetricDone(res) && size(idBlocksOf(res)) > 0
    traffic: [metricSample]
    otherwise: No metric result had an id block.
    expect: "!(bodyOf(res) in idBlocksOf(res))"

  - id: lightdash/metric-id-is-outside-the-csv
    says: The id is not part of the first block.
    level: must
    covers: [L65]
    on: isMetricDone(res) && isString(idOf(res)) && !(bodyOf(res) in idBlocksOf(res))
    includes: [disturbed]
    traffic: [metricSample]
    expect: "!bodyOf(res).contains(idOf(res))"

  - id: lightdash/parameter-note-is-outside-the-csv
    says: For a query with parameters, the first block is still only the CSV.
    level: must
    covers: [L65]
    needs: [settings.parameterMetricQuery]
    steps:
      - use: metric
        with: { config: =settings.parameterMetricQuery }
        as: query
        require:
          that: hasMetricTable(query.end)
          else: "='`parameterMetricQuery` gave no rows: ' + excerptOf(query.end)"
        expect: size(recordsOf(csvOf(bodyOf(query.end)), rowsOf(query.end))) == size(rowsOf(query.end))

  - id: lightdash/empty-metric-query-succeeds
    says: A metric query that matches nothing is done, with no rows.
    level: must
    covers: [L15, L68]
    steps:
      - let: { end: =facts.emptyMetric.end }
        require: isJudgeable(end)
        expect:
          - that: "!isRefused(end)"
            else: "='`emptyMetricQuery` came back as a failure: ' + excerptOf(end)"
          - resultOf(end).status == 'done'
          - rowsOf(end) == []

  - id: lightdash/empty-metric-text
    says: With no rows, the first block of a metric result says so in the documented words.
    level: must
    covers: [L67]
    on: isMetricDone(res) && hasNoRows(res) && hasOwnBody(res)
    traffic: [emptyMetric]
    expect: bodyOf(res).startsWith('Query returned 0 rows.')

  - id: lightdash/metric-link-is-the-querys-own
    says: A different metric query gets a different exploreUrl.
    level: must
    covers: [L146]
    steps:
      - let: { config: =settings.metricQuery }
        require:
          that: size(config.dimensions) > 0 && size(config.metrics) > 0
          else: "`metricQuery` needs a dimension and a metric."
      - use: metric
        with: { config: "=merge(config, {'dimensions': [], 'sorts': []})" }
        as: other
        require:
          that: isString(resultOf(other.end).exploreUrl) && isString(resultOf(facts.metricSample.end).exploreUrl)
          else: The server gave no link, as it may.
        expect: resultOf(other.end).exploreUrl != resultOf(facts.metricSample.end).exploreUrl
