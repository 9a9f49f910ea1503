spec: 1

define:
  chartKeysOf(x): >-
    (keys(resultOf(x)) + keys(x.result.structuredContent)
      + walk(x.?result._meta.orValue({})).map(node, isString(node.key) && size(node.path) <= 2, node.key))
      .filter(key, lower(key).contains('chart') && !(has(resultOf(x)[key]) && resultOf(x)[key] == null))
  # A reply with no structured result is the fault of result-is-structured alone.
  isJudgeable(x): has(resultOf(x).status) || has(resultOf(x).rows) || isRefused(x)

facts:
  emptySqlResult:
    steps:
      - require:
          that: isDone(facts.emptySql.end)
          else: The empty query did not complete.
    returns: =resultOf(facts.emptySql.end)

checks:
  - id: lightdash/sql-completes
    says: A SELECT ends with the status done, at once or by polling.
    level: must
    covers: [L21]
    steps:
      - let: { end: =facts.sqlSample.end }
        require:
          - that: "!isRefused(end) && !isTerminal(end)"
            else: "='A literal SELECT failed: ' + excerptOf(end)"
          - that: isJudgeable(end)
            else: The reply has no structured result.
        expect: resultOf(end).status == 'done'

  - id: lightdash/sql-result-shape
    says: Completed SQL has its rows as a list of objects.
    level: must
    covers: [L22]
    on: isSqlDone(res)
    includes: [disturbed]
    traffic: [sqlSample]
    expect: isList(rowsOf(res)) && rowsOf(res).all(row, isMap(row))

  - id: lightdash/sql-columns-are-strings
    says: Completed SQL has its columns as a list of strings.
    level: must
    covers: [L23]
    on: isSqlDone(res)
    includes: [disturbed]
    traffic: [sqlSample]
    expect: isList(resultOf(res).columns) && resultOf(res).columns.all(column, isString(column))

  - id: lightdash/sql-row-count-is-a-number
    says: Completed SQL has a numeric rowCount.
    level: must
    covers: [L24]
    on: isSqlDone(res)
    includes: [disturbed]
    traffic: [sqlSample]
    expect: isNumber(resultOf(res).rowCount)

  - id: lightdash/sql-has-link-or-null
    says: Completed SQL has a sqlRunnerUrl, which may be null.
    level: must
    covers: [L25]
    on: isSqlDone(res)
    includes: [disturbed]
    traffic: [sqlSample]
    expect: isTextOrNull(resultOf(res).sqlRunnerUrl)

  - id: lightdash/sql-rows-keyed-by-column
    says: Each row's keys are the column names, in any order.
    level: must
    covers: [L26]
    on: isSqlDone(res) && hasRows(res) && rowsOf(res).all(row, isMap(row)) && resultOf(res).columns.all(c, isString(c))
    includes: [disturbed]
    traffic: [sqlSample]
    expect: rowsOf(res).all(row, bagDiff(keys(row), distinct(resultOf(res).columns)) == [])

  - id: lightdash/sql-columns-in-order
    says: The columns come in the order of the SELECT, and each name leads to its own value.
    level: must
    covers: [L26, L27]
    steps:
      - let: { end: =facts.sqlSample.end }
        require:
          that: isDone(end) && resultOf(end).columns.all(c, isString(c)) && isMap(rowsOf(end)[0])
          else: The sample query gave no well-formed result.
        expect:
          - resultOf(end).columns.map(column, lower(column)) == ['zulu', 'alpha', 'mike']
          - "['zulu', 'alpha', 'mike'].map(name, string(cell(rowsOf(end)[0], name))) == ['1', '2', '3']"

  - id: lightdash/sql-row-count
    says: rowCount is the number of rows returned.
    level: must
    covers: [L28]
    on: isSqlDone(res) && isNumber(resultOf(res).rowCount) && isList(rowsOf(res))
    includes: [disturbed]
    traffic: [sqlSample]
    expect: resultOf(res).rowCount == size(rowsOf(res))

  - id: lightdash/immediate-sql-has-no-id
    says: SQL that completes within the first call has no queryUuid.
    level: must
    covers: [L30]
    on: toolOf(res) == 'run_sql' && isDone(res)
    traffic: [sqlSample]
    otherwise: No SQL completed within its first call.
    expect: resultOf(res).?queryUuid.orValue(null) == null

  - id: lightdash/sql-has-no-chart
    says: SQL that completes at once carries no chart.
    level: must
    covers: [L174]
    on: isSqlDone(res) && !isPoll(res)
    traffic: [sqlSample]
    otherwise: No SQL completed within its first call.
    expect: chartKeysOf(res) == []

  - id: lightdash/polled-sql-has-no-chart
    says: SQL that completes by polling carries no chart.
    level: must
    covers: [L175]
    on: isSqlDone(res) && isPoll(res)
    includes: [disturbed]
    traffic: [sqlPolling]
    expect: chartKeysOf(res) == []

  - id: lightdash/empty-sql-succeeds
    says: A SELECT that matches nothing is done, not an error.
    level: must
    covers: [L15, L39]
    steps:
      - let: { end: =facts.emptySql.end }
        expect:
          - that: "!isRefused(end)"
            else: "='Zero rows came back as a failure: ' + excerptOf(end)"
          - resultOf(end).status == 'done'

  - id: lightdash/empty-sql-shape
    says: An empty result has an empty list of rows.
    level: must
    covers: [L40]
    steps:
      - expect: facts.emptySqlResult.rows == []

  - id: lightdash/empty-sql-keeps-columns
    says: An empty result keeps its columns.
    level: must
    covers: [L41]
    steps:
      - expect: bagDiff(facts.emptySqlResult.columns.map(column, lower(column)), ['zulu', 'alpha', 'mike']) == []

  - id: lightdash/empty-sql-counts-zero
    says: An empty result has a rowCount of 0.
    level: must
    covers: [L42]
    steps:
      - expect: facts.emptySqlResult.rowCount == 0

  - id: lightdash/empty-sql-keeps-link
    says: An empty result keeps its sqlRunnerUrl, which may be null.
    level: must
    covers: [L43]
    steps:
      - expect: isTextOrNull(facts.emptySqlResult.sqlRunnerUrl)

  - id: lightdash/empty-sql-is-prose
    says: With no rows, the first block is a sentence and not CSV.
    level: must
    covers: [L36]
    on: isSqlDone(res) && hasNoRows(res)
    traffic: [emptySql]
    expect:
      - trim(bodyOf(res)).contains(' ')
      - csvOf(bodyOf(res)).?rows[0].orValue([]) != resultOf(res).?columns.orValue(null)

  - id: lightdash/empty-sql-lists-columns
    says: That sentence lists the columns, joined by comma and space.
    level: should
    covers: [L37]
    on: isSqlDone(res) && hasNoRows(res) && size(resultOf(res).columns) > 0 && trim(bodyOf(res)).contains(' ')
    traffic: [emptySql]
    expect: bodyOf(res).contains(resultOf(res).columns.join(', '))

  - id: lightdash/sql-link-is-the-querys-own
    says: Different SQL gets a different sqlRunnerUrl.
    level: must
    covers: [L145]
    steps:
      - use: select
        with: { text: SELECT 4 AS other }
        as: other
        require:
          that: isString(resultOf(other).sqlRunnerUrl) && isString(resultOf(facts.sqlSample.end).sqlRunnerUrl)
          else: The server gave no link, as it may.
        expect: resultOf(other).sqlRunnerUrl != resultOf(facts.sqlSample.end).sqlRunnerUrl
