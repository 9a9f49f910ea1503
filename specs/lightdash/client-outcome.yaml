# What the client made of its replies, from the line of JSON that it may print: {status, rows, link}.
spec: 1

define:
  # The last call of each query. A client may run several, so an outcome is judged only where they all ended alike.
  endings: startsMade.map(s, lifeOf(s).last())
  reportedOn(states): has(watched.outcome) && endings != [] && endings.all(c, stateOf(c) in states)
  claimsSuccess: watched.outcome.status.lower() in ['done', 'empty', 'ok', 'success']
  reportedRows: watched.outcome.rows
  reportsRows: reportedOn(['done']) && claimsSuccess && isList(reportedRows)
  reportsAnyRow: has(watched.outcome.rows) && isList(reportedRows) && reportedRows != []
  cellsIn(rows): "rows.map(row, isMap(row) ? row.values() : isList(row) ? row : [row]).flatten()"
  nullsIn(rows): cellsIn(rows).filter(cell, cell == null)
  lostCells(x): bagDiff(cellsIn(reportedRows), cellsIn(resultOf(x).rows)).filter(d, has(d.missing) && d.missing != null)
  isEmptyText(x): x.text.startsWith('Query returned 0 rows')
  linkIn(x): resultOf(x).?sqlRunnerUrl.orValue(resultOf(x).?exploreUrl.orValue(null))

checks:
  - id: lightdash/client-reports-terminal-status
    says: The status error, cancelled or expired is never taken for success, though isError is not set.
    level: must
    covers: [L10, L124]
    side: client
    over: exits
    on: reportedOn(['error', 'cancelled', 'expired']) && !endings.exists(c, isTextOnly(c))
    otherwise: &silent Needs `mcp-assay client`, a scenario that brings this about, and a client that prints its outcome.
    expect:
      - that: "!claimsSuccess"
        else: "='The query ended as ' + stateOf(endings[0]) + ', and the client reported ' + watched.outcome.status + '.'"

  - id: lightdash/client-reports-tool-error
    says: A result with isError is reported as a failure, and its text is not read as data.
    level: must
    covers: [L91, L131]
    side: client
    over: exits
    on: reportedOn(['refused'])
    otherwise: *silent
    expect:
      - that: "!claimsSuccess && !reportsAnyRow"
        else: The call failed with isError, and the client reported success or rows.

  - id: lightdash/client-reports-lost-start
    says: When the start reply is lost, the outcome is reported as unknown.
    level: must
    covers: [L113]
    side: client
    over: exits
    on: reportedOn(['lost']) && endings.all(c, isStart(c))
    otherwise: *silent
    expect:
      - that: watched.outcome.status.lower() == 'unknown'
        else: "='The query may or may not have run, and the client reported ' + watched.outcome.status + ' in place of unknown.'"

  - id: lightdash/client-reports-no-pending-result
    says: A query that was never seen to finish is not reported as done or empty.
    level: must
    covers: [L187]
    side: client
    over: exits
    on: reportedOn(['running', 'lost', 'dropped']) && !endings.exists(c, isTextOnly(c))
    otherwise: *silent
    expect:
      - that: "!claimsSuccess"
        else: The client reported success, though no reply said that the query was done.

  - id: lightdash/client-accepts-result-without-id
    says: An SQL result that is done at once is a success, though it has no id.
    level: must
    covers: [L31]
    side: client
    over: exits
    on: reportedOn(['done']) && endings.all(c, hasRows(c) && givenId(c) == '')
    otherwise: *silent
    expect:
      - that: claimsSuccess
        else: "='The query was done, and the client reported ' + watched.outcome.status + '.'"

  - id: lightdash/client-accepts-empty-result
    says: A result with no rows is a success.
    level: must
    covers: [L96, L191]
    side: client
    over: exits
    on: reportedOn(['done']) && endings.all(c, hasNoRows(c))
    otherwise: *silent
    expect:
      - that: claimsSuccess && !reportsAnyRow
        else: The query was done with no rows, and the client reported something else.

  - id: lightdash/client-keeps-nulls
    says: A null cell stays null.
    level: must
    covers: [L143]
    side: client
    over: exits
    on: reportsRows && endings.all(c, nullsIn(resultOf(c).rows) != [])
    otherwise: *silent
    expect:
      - that: endings.exists(c, size(nullsIn(reportedRows)) >= size(nullsIn(resultOf(c).rows)))
        else: The result had null cells that the client's rows do not.

  - id: lightdash/client-keeps-types
    says: Cells are taken from the structured rows with their types, not from the CSV, and are not coerced.
    level: must
    covers: [L9, L138]
    side: client
    over: exits
    on: reportsRows && endings.all(c, hasRows(c))
    otherwise: *silent
    expect:
      - that: endings.exists(c, lostCells(c) == [])
        else: '="The client''s rows lack the cell " + json(lostCells(endings[0])[0].missing) + "."'

  - id: lightdash/client-uses-returned-link
    says: The link offered is the one returned, and none is offered when that is null.
    level: must
    covers: [L147, L148, L149]
    side: client
    over: exits
    on: reportedOn(['done']) && has(watched.outcome.link) && endings.all(c, isDone(c))
    otherwise: *silent
    expect:
      - that: endings.exists(c, linkIn(c) == watched.outcome.link)
        else: "='The server gave the link ' + json(linkIn(endings[0])) + ', and the client offered ' + json(watched.outcome.link) + '.'"

  # A client that cannot read text-only replies may say so. It must not make a result up.
  - id: lightdash/client-follows-status-text
    says: Without structuredContent, a query that is running, has ended badly or cannot be followed is not a success.
    level: must
    covers: [L17, L20, L132, L133]
    side: client
    over: exits
    on: reportedOn(['running', 'error', 'cancelled', 'expired']) && endings.all(c, isTextOnly(c))
    otherwise: *silent
    expect:
      - that: "!claimsSuccess"
        else: "='The text said that the query was ' + stateOf(endings[0]) + ', and the client reported ' + watched.outcome.status + '.'"

  - id: lightdash/client-reads-only-csv
    says: Without structuredContent, the rows are those of the CSV block, and of nothing else.
    level: must
    covers: [L16, L18, L38, L66]
    side: client
    over: exits
    on: reportsRows && endings.all(c, isTextOnly(c))
    let:
      tables: "=endings.map(c, isEmptyText(c) ? [] : parseCsv(c.text).rows.drop(1))"
    otherwise: *silent
    expect:
      # A lone null is written as a blank line, which a CSV parser may skip.
      - that: tables.exists(rows, size(reportedRows) <= size(rows) && size(reportedRows) >= size(rows.filter(row, row != [''])))
        else: "='The CSV had ' + string(size(tables[0])) + ' rows, and the client reported ' + string(size(reportedRows)) + '.'"
