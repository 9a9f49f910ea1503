spec: 1

define:
  # The name is the schema's too, since some warehouses complain of that first.
  brokenSql(name): "'SELECT 1 AS one FROM ' + name + '.' + name"
  unknownTable: unknownName().replace('-', '_')
  soundArguments(name): >-
    name == 'run_sql' ? sqlArguments(sampleSql)
      : name == 'run_metric_query' ? metricArguments(settings.metricQuery)
      : merge(scopeFor(name), {'queryUuid': uuid()})
  essentialArgument(name): "name == 'run_sql' ? 'sql' : name == 'run_metric_query' ? 'queryConfig' : 'queryUuid'"

routines:
  expectToolError:
    params: [reply]
    steps:
      - expect:
          - that: "!has(reply.error)"
            else: "='The failure came as a JSON-RPC error, not as a tool result: ' + excerptOf(reply)"
          - reply.result.isError == true

facts:
  brokenSql:
    steps:
      - let: { table: =unknownTable }
      - use: sql
        with: { text: =brokenSql(table) }
        as: query
    returns: { table: =table, start: =query.start, end: =query.end }

  unknownExplore:
    steps:
      - use: metric
        with:
          config: { exploreName: =unknownName(), dimensions: [assay_no_such_field], metrics: [] }
        as: query
    returns: =query

checks:
  - id: lightdash/execution-failure-is-a-tool-error
    says: SQL that the warehouse rejects within the first call gives isError.
    level: must
    covers: [L128]
    steps:
      - require:
          that: "!isRunning(facts.brokenSql.start)"
          else: The server reported the failure only by polling, as it may.
      - use: expectToolError
        with: { reply: =facts.brokenSql.start }

  - id: lightdash/start-failure-is-a-tool-error
    says: A metric query that cannot start, because its explore does not exist, gives isError.
    level: must
    covers: [L125]
    steps:
      - require:
          that: "!isRunning(facts.unknownExplore.start)"
          else: The server reported the failure only by polling, as it may.
      - use: expectToolError
        with: { reply: =facts.unknownExplore.start }

  - id: lightdash/missing-argument-is-a-tool-error
    says: A call that lacks its essential argument gives isError.
    level: must
    covers: [L126]
    each: { name: "=contractTools.filter(name, lists(name))" }
    otherwise: None of the contract's tools is listed.
    steps:
      - call: =name
        with: "=omit(name == 'run_metric_query' ? metricArguments({}) : soundArguments(name), [essentialArgument(name)])"
      - use: expectToolError
        with: { reply: =res }

  - id: lightdash/schema-refusals-are-tool-errors
    says: Whatever part of its own schema a call breaks, a refusal is a tool error and never a JSON-RPC error.
    level: must
    covers: [L126]
    each: { name: "=contractTools.filter(name, lists(name))" }
    otherwise: None of the contract's tools is listed.
    let:
      takesId: =essentialArgument(name) == 'queryUuid'
    steps:
      # Arguments that a lax server lets through meet an unknown id, to which any reply is allowed.
      - if: takesId
        call: =name
        with: =soundArguments(name)
        deliberate: true
        require:
          that: isError(res)
          else: The reply to an unknown id is not a tool error, so a refusal cannot be told from it.
      - for:
          case: >-
            =boundaryCases(toolNamed(name).inputSchema, soundArguments(name))
              .filter(case, !case.valid && size(case.path) > 0).take(16)
        generated: true
        steps:
          - call: =name
            with: =case.value
            # The contract says how a refusal looks, not how strict validation is.
            require:
              that: "!isAccepted(res)"
              else: The server refused none of the invalid arguments.
          - use: expectToolError
            with: { reply: =res }

  - id: lightdash/forbidden-project-is-a-tool-error
    says: A query in a project that the caller may not use gives isError.
    level: must
    covers: [L127]
    each: { name: "=['run_sql', 'run_metric_query'].filter(name, takes(name, 'projectUuid'))" }
    otherwise: No start tool takes a `projectUuid`.
    steps:
      - call: =name
        with: >-
          =merge(soundArguments(name),
            {'projectUuid': settings.forbiddenProjectUuid != null ? settings.forbiddenProjectUuid : uuid()})
        require:
          - that: settings.forbiddenProjectUuid != null || !isAccepted(res)
            else: The server ran the query in a project that does not exist. Set `forbiddenProjectUuid`.
          - that: "!(res.?status.orValue(0) in [401, 403])"
            else: The request was refused before it reached the tool.
      - use: expectToolError
        with: { reply: =res }

  - id: lightdash/error-text-comes-first
    says: A tool error has its text in the first block.
    level: must
    covers: [L129]
    on: isContractual(res) && isError(res)
    includes: [disturbed]
    traffic: [brokenSql, unknownExplore]
    expect: trim(bodyOf(res)) != ''

  - id: lightdash/error-cause-is-not-in-a-later-block
    says: If a tool error names the table at fault, its first block does.
    level: must
    covers: [L129]
    steps:
      - let: { broken: =facts.brokenSql }
        require:
          that: isError(broken.start) && trim(bodyOf(broken.start)) != '' && lower(allText(broken.start)).contains(lower(broken.table))
          else: The error for a missing table was not a tool error that names it.
        expect: lower(bodyOf(broken.start)).contains(lower(broken.table))

  - id: lightdash/error-has-no-structured-content
    says: A tool error has no structuredContent.
    level: must
    covers: [L130]
    on: isContractual(res) && isError(res)
    includes: [disturbed]
    traffic: [brokenSql, unknownExplore]
    expect: res.?result.structuredContent.orValue(null) == null

  - id: lightdash/caught-errors-say-error-running
    says: An error caught while a start tool runs its query begins with "Error running".
    level: should
    covers: [L134]
    each: { name: "=['run_sql', 'run_metric_query'].filter(name, lists(name))" }
    otherwise: Neither start tool is listed.
    steps:
      - let: { start: "=name == 'run_sql' ? facts.brokenSql.start : facts.unknownExplore.start" }
        require:
          # A schema that lists the explores refuses an unknown one in its own words.
          that: >-
            isError(start) && trim(bodyOf(start)) != ''
              && violations(toolNamed(name).inputSchema, start.req.params.arguments) == []
          else: The failure was not caught within the first call.
        expect: bodyOf(start).startsWith('Error running')

  - id: lightdash/failure-persists
    says: SQL that failed fails again when it is sent unchanged.
    level: must
    covers: [L116]
    steps:
      - require:
          that: isRefused(facts.brokenSql.end) || isTerminal(facts.brokenSql.end)
          else: A SELECT from a missing table did not fail.
      - use: sql
        with: { text: =brokenSql(facts.brokenSql.table) }
        as: again
        expect: "!isDone(again.end)"
