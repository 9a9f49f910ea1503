# Finding a project and a metric query on a deployment of which only the URL and a token are known. The contract does
# not fix the layout of these replies, so they are searched by member name.
spec: 1

define:
  dataOf(x): "has(x.result.structuredContent) ? x.result.structuredContent : x.?json.orValue({})"
  mapsIn(data): "[data].filter(value, isMap(value)) + walk(data).map(node, isMap(node.value), node.value)"
  namesExplore(node): "['exploreName', 'exploreId'].map(key, has(node[key]) && isString(node[key]), node[key])"
  projectsIn(data): mapsIn(data).map(node, has(node.projectUuid) && isString(node.projectUuid), node.projectUuid)
  projectSchema: "toolNamed(lists('run_sql') ? 'run_sql' : 'run_metric_query').inputSchema.properties.projectUuid"

  # [{explore, id, kind, type}], without fields that need a parameter or explores that need a filter.
  fieldsFound(data): >-
    mapsIn(data)
      .filter(node, size(namesExplore(node)) > 0 && !has(node.requiredFilters[0]))
      .map(node, mapsIn(node)
        .filter(field, has(field.fieldId) && has(field.kind) && !has(field.requiredParameters[0]))
        .map(field, {
          'explore': namesExplore(node)[0], 'id': field.fieldId, 'kind': field.kind,
          'type': field.?fieldType.orValue('')}))
      .flatten().distinct()
  # Text dimensions first, since only text must be the same in the CSV; counts first, since they are cheap.
  idsOfKind(fields, kind): >-
    fields.filter(field, field.kind == kind).sortBy(field, field.type in ['string', 'count'] ? 0 : 1).map(field, field.id)
  configOf(explore, dimensions, metrics): >-
    {'exploreName': explore, 'dimensions': dimensions.take(1), 'metrics': metrics.take(1), 'sorts': [], 'limit': 20}
  fullestFirst(configs): >-
    configs.sortBy(config, -size(config.dimensions + config.metrics))
      .filter(config, size(config.dimensions + config.metrics) > 0)
  configsFromFields(fields): >-
    fullestFirst(fields.map(field, field.explore).distinct().map(explore,
      cel.bind(own, fields.filter(field, field.explore == explore),
        configOf(explore, idsOfKind(own, 'dimension'), idsOfKind(own, 'metric')))))
  configsFromMetadata(data): >-
    fullestFirst(mapsIn(data)
      .filter(node, size(namesExplore(node)) > 0 && has(node.baseDimensions.fieldIds) && !has(node.requiredFilters[0]))
      .map(node, configOf(namesExplore(node)[0], node.baseDimensions.fieldIds, node.?baseMetrics.fieldIds.orValue([]))))

  # The extra seconds cover the pause before a poll.
  sleeping(sql, ms): "sql.replace('(0)', '(' + string(int(ms / 1000) + 2) + ')')"

routines:
  tryMetricQuery:
    params: [configs]
    steps:
      - use: metric
        with: { config: "=configs[0]" }
        as: query
    returns: { config: "=configs[0]", end: =query.end, rest: =configs.drop(1) }

  # Tries up to four queries until one has rows. Gives each as {config, end}.
  tryMetricQueries:
    params: [configs]
    steps:
      - require:
          that: size(configs) > 0
          else: No explore with a usable field was found.
      - use: tryMetricQuery
        with: { configs: =configs.take(4) }
        as: tries
        follow:
          while: "!hasRows(res.end) && size(res.rest) > 0"
          with: { configs: =res.rest }
          max: 5
    returns: =tries.all

facts:
  project:
    steps:
      - let: { found: "=[projectSchema.?const, projectSchema.?default, projectSchema.?enum[0]]" }
      - if: found == [] && lists('get_context')
        call: get_context
        as: context
      - if: found == [] && lists('get_context')
        let: { found: "=projectsIn(dataOf(context).?activeProject.orValue({})) + projectsIn(dataOf(context))" }
      - if: found == [] && lists('list_projects')
        call: list_projects
        as: listing
      - if: found == [] && lists('list_projects')
        let: { found: "=projectsIn(dataOf(listing)) + listing.?text.orValue('').findAll('[0-9a-f]{8}-[0-9a-f-]{27}')" }
      - require:
          that: size(found) > 0
          else: The server named no project.
    returns: =found[0]

  # A SELECT that can be made to take any time.
  sleeper:
    steps:
      - require:
          - that: run.slow || !waitsAreLong
            else: Pass --slow to have one made up.
          - that: "!isRunning(facts.sqlSample.start)"
            else: Every query is answered by polling, so none needs to be slow.
      - let: { text: SELECT 1 AS slow FROM (SELECT 1 AS one) AS t CROSS JOIN pg_sleep(0) }
      - use: select
        with: { text: =text }
    returns: =text

  # It divides by a count, which is known only after the sleep.
  failingSleeper:
    steps:
      - let: { text: "=facts.sleeper.replace('1 AS slow', '1 / (count(*) - 1) AS broken')" }
      - use: sql
        with: { text: =text }
        as: query
        require:
          that: isRefused(query.end) || isTerminal(query.end)
          else: The warehouse does not fail a division by zero.
    returns: =text

  greppedConfigs:
    steps:
      - call: grep_fields
        with: >-
          =merge(scopeFor('grep_fields'), {'patterns':
            ['count|total', 'sum|amount|revenue', 'status|type|name|category', 'id|date', 'a|e|i|o|u']})
    returns: =configsFromFields(fieldsFound(dataOf(res)))

  greppedQueries:
    steps:
      - use: tryMetricQueries
        with: { configs: =facts.greppedConfigs }
        as: tries
    returns: =tries

  workingMetricQuery:
    steps:
      - require:
          that: hasRows(last(facts.greppedQueries).end)
          else: "='No discovered query returned rows: ' + excerptOf(last(facts.greppedQueries).end)"
    returns: =last(facts.greppedQueries).config

  # Null and not null at once. Deployments that take filters in another form refuse it.
  contradictoryMetricQuery:
    steps:
      - let:
          config: =settings.metricQuery
          rule: { fieldId: "=config.dimensions[0]", fieldType: string, fieldFilterType: string }
          empty: >-
            =merge(config, {'filters': {'type': 'and', 'dimensions':
              ['isNull', 'notNull'].map(operator, merge(rule, {'operator': operator}))}})
      - use: metric
        with: { config: =empty }
        as: query
        require:
          that: isDone(query.end) && !hasRows(query.end)
          else: A filter that matches nothing could not be made up.
    returns: =empty

checks:
  - id: lightdash/grepped-ids-are-accepted
    says: Field ids from grep_fields are accepted by run_metric_query.
    level: should
    covers: [L179]
    steps:
      - expect:
          that: facts.greppedQueries.exists(query, !isRefused(query.end))
          else: "='Every query made of discovered ids was refused: ' + excerptOf(last(facts.greppedQueries).end)"

  - id: lightdash/metadata-ids-are-accepted
    says: Field ids from get_metadata are accepted by run_metric_query.
    level: should
    covers: [L179]
    steps:
      - require:
          that: isDone(facts.metricSample.end)
          else: The metric query did not complete.
      - call: get_metadata
        with: >-
          =merge(scopeFor('get_metadata'),
            {'requests': [{'type': 'explore', 'exploreIds': [settings.metricQuery.exploreName]}]})
      - use: tryMetricQueries
        with: { configs: =configsFromMetadata(dataOf(res)) }
        as: tries
        expect:
          that: "!isRefused(last(tries).end)"
          else: "='A query made of the listed ids was refused: ' + excerptOf(last(tries).end)"
