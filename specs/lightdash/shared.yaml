spec: 1

define:
  toolOf(x): "x.?req.method.orValue('') == 'tools/call' ? x.?req.params.name.orValue('') : ''"
  isStart(x): toolOf(x) in ['run_sql', 'run_metric_query']
  isPoll(x): toolOf(x) == 'get_query_result'
  isQuery(x): isStart(x) || isPoll(x)
  isRender(x): toolOf(x) == 'render_chart'
  isContractual(x): isQuery(x) || isRender(x)

  resultOf(x): x.result.structuredContent.result
  statusOf(x): x.?result.structuredContent.result.status.orValue('')
  idOf(x): resultOf(x).queryUuid
  isError(x): x.?result.isError.orValue(false) == true
  isRefused(x): isError(x) || has(x.error)
  isDone(x): statusOf(x) == 'done'
  isRunning(x): statusOf(x) == 'running'
  isTerminal(x): statusOf(x) in ['error', 'cancelled', 'expired']
  isAccepted(x): isDone(x) || isRunning(x)
  hasRows(x): has(x.result.structuredContent.result.rows) && isList(resultOf(x).rows) && size(resultOf(x).rows) > 0
  hasNoRows(x): has(x.result.structuredContent.result.rows) && resultOf(x).rows == []

  # A poll does not say what kind of query it answers for, so its members tell. Either kind may have extra ones.
  sqlLeaning(x): >-
    size(['columns', 'rowCount', 'sqlRunnerUrl'].filter(name, name in resultOf(x))) / 3
      - size(['fields', 'exploreUrl'].filter(name, name in resultOf(x))) / 2
  isSqlDone(x): isDone(x) && (toolOf(x) == 'run_sql' || isPoll(x) && sqlLeaning(x) > 0)
  isMetricDone(x): isDone(x) && (toolOf(x) == 'run_metric_query' || isPoll(x) && sqlLeaning(x) < 0)

  textsOf(x): x.result.content.map(block, has(block.text) && isString(block.text), block.text)
  bodyOf(x): x.result.content[0].text
  excerptOf(x): >-
    has(x.text) ? x.text.substring(0, min([size(x.text), 200])) : x.?error.message.orValue(x.outcome)
  isTextOrNull(value): isString(value) || value == null

  lists(name): server.tools.exists(tool, tool.name == name)
  toolNamed(name): server.tools.filter(tool, tool.name == name)[0]
  takes(name, argument): lists(name) && has(toolNamed(name).inputSchema.properties[argument])
  # On a connection that is pinned to one project, the argument may be optional or gone.
  sendsProject(name): >-
    takes(name, 'projectUuid')
      && (has(settings.projectUuid) || 'projectUuid' in toolNamed(name).inputSchema.?required.orValue([]))
  scopeFor(name): >-
    merge(
      sendsProject(name) ? {'projectUuid': settings.projectUuid} : {},
      takes(name, 'agentUuid') && settings.agentUuid != null ? {'agentUuid': settings.agentUuid} : {})
  sqlArguments(sql): "merge(scopeFor('run_sql'), {'sql': sql})"
  metricArguments(config): >-
    merge(scopeFor('run_metric_query'), {
      'title': 'Contract check',
      'description': 'A query by mcp-assay.',
      'queryConfig': merge({'sorts': []}, config)})
  pollArguments(id): "merge(scopeFor('get_query_result'), {'queryUuid': id})"

  pollDelay(x): >-
    has(resultOf(x).nextPollAfterMs) && isNumber(resultOf(x).nextPollAfterMs)
      ? min([max([resultOf(x).nextPollAfterMs, 0]), 60000]) : 1000
  longestWait: >-
    settings.waitMs + (settings.waitToleranceMs != null ? settings.waitToleranceMs : max([settings.waitMs * 0.3, 2000]))
  waitsAreLong: settings.waitMs > 5000

routines:
  # Polls as a well-behaved client does. Gives {start, polls, end}; `end` is `start` if there was nothing to poll.
  finish:
    params: [start]
    steps:
      - if: isRunning(start)
        after: =pollDelay(start)
        call: get_query_result
        with: =pollArguments(idOf(start))
        as: polled
        follow:
          while: isRunning(res) && now() - start.sentAt < settings.giveUpMs
          after: =pollDelay(res)
          max: 10000
        require:
          that: "!isRunning(res)"
          else: A query was still running after `giveUpMs`.
    returns:
      start: =start
      polls: "=isRunning(start) ? polled.all : []"
      end: "=isRunning(start) ? last(polled.all) : start"

  query:
    params: [tool, arguments]
    steps:
      - call: =tool
        with: =arguments
      - use: finish
        with: { start: =res }
        as: query
    returns: =query

  sql:
    params: [text]
    steps:
      - use: query
        with: { tool: run_sql, arguments: =sqlArguments(text) }
        as: query
    returns: =query

  metric:
    params: [config]
    steps:
      - use: query
        with: { tool: run_metric_query, arguments: =metricArguments(config) }
        as: query
    returns: =query

  # The finished result of a SELECT that the check relies on.
  select:
    params: [text]
    steps:
      - use: sql
        with: { text: =text }
        as: query
        require:
          that: isDone(query.end)
          else: "='A literal SELECT did not complete: ' + excerptOf(query.end)"
    returns: =query.end

  poll:
    params: [id]
    steps:
      - call: get_query_result
        with: =pollArguments(id)
