spec: 1
define:
  monotonic(values): values == values.sort() || values == values.sort().reverse()
  ordersRows(column): >-
    column.duplicates() == [] && (column.all(v, isNumber(v)) ? monotonic(column)
      : column.all(v, isString(v)) && (monotonic(column) || monotonic(column.map(v, v.lower()))
        || (column.all(v, v.matches('[0-9]')) && monotonic(column.map(v, number(v.findAll('[0-9]+')[0]))))))
  # Pages of an unsorted query may differ for good reason, so order is judged only where the rows or the user show one.
  isSorted(rows): >-
    settings.?largeIsSorted.orValue(has(settings.largeSql) ||
      (size(rows) >= 8 && range(size(cellsOf(rows[0]))).exists(i, ordersRows(rows.map(row, cellsOf(row)[i])))))
  from(args, tool, offset): args.set(tool, 'offset', offset)
  asLists(rows): rows.map(row, cellsOf(row))
  misplaced(row, at, rows): >-
    cel.bind(home, rows.indexOf(row), 'At offset ' + string(at) + (
      home > at ? ', rows were skipped up to offset ' + string(home) + '.'
      : home >= 0 ? ', the row of offset ' + string(home) + ' came again.'
      : at < size(rows) ? ', a cell was cut or changed: ' + json(bagDiff(cellsOf(row), cellsOf(rows[at])))
      : ', a row came after the last.'))

routines:
  # The large query's rows: the warehouse's own answer, or else the server's at the largest budget.
  truth:
    params: [tool]
    steps:
      - use: page
        with: { tool: =tool, args: =large(tool), budget: 262144 }
        as: roomy
        require:
          that: isSorted(rowsOf(roomy))
          else: The large query's rows show no order. Sort it and set settings.largeIsSorted.
      - if: has(settings.largeSql) && has(warehouse.dialect)
        sql: =settings.largeSql.replace('{schema}', warehouse.schema)
        as: oracle
      - if: "!has(settings.largeSql) || !has(warehouse.dialect)"
        use: page
        with: { tool: =tool, args: =large(tool), budget: 262144 }
        as: again
        require: { that: rowsOf(again) == rowsOf(roomy), else: The large query's rows changed between two reads. }
    returns: >-
      =has(settings.largeSql) && has(warehouse.dialect) ? oracle.merge({'whole': true})
        : {'rows': rowsOf(roomy), 'whole': !hasMore(roomy)}
  expectRows:
    params: [rows, truth, offset]
    steps:
      - let: { wanted: "=truth.rows.drop(offset).take(size(rows))" }
      - let: { got: "=truth.whole ? rows : rows.take(size(wanted))" }
      - if: has(truth.columns)
        expect: "rowsDiff(asLists(got), {'columns': truth.columns, 'rows': wanted}) == []"
      - if: "!has(truth.columns)"
        let: { wrong: "=range(size(got)).filter(i, i >= size(wanted) || got[i] != wanted[i])" }
        expect: { that: "wrong == []", else: "=misplaced(got[wrong[0]], offset + wrong[0], truth.rows)" }

facts:
  queryTruth:
    steps: [{ use: truth, with: { tool: =executeQuery }, as: truth }]
    returns: =truth
  questionTruth:
    steps: [{ use: truth, with: { tool: =executeQuestion }, as: truth }]
    returns: =truth

checks:
  - id: astrato/offset-advances-by-rows
    says: nextOffset is the offset asked for plus the rows delivered.
    level: must
    covers: [A168]
    on: executed(res) && hasMore(res) && hasRows(res) && takes(res.tool.name, 'offset')
    traffic: [queryPage, questionPage]
    subject: =res.tool.name
    otherwise: No result needed a second page. Give settings.largeQuery and settings.largeQuestion.
    let: { offset: "=offsetIn(req.params.arguments, res.tool.name)" }
    expect:
      that: nextOffset(res) == offset + size(rowsOf(res))
      else: ='After ' + string(size(rowsOf(res))) + ' rows from offset ' + string(offset) + ', nextOffset is ' + json(nextOffset(res)) + '.'

  - id: astrato/pages-add-up
    says: At any budget, following nextOffset gives every row once and in order.
    level: must
    covers: [A169]
    each: { tool: =queryTools }
    let:
      truth: "=tool == executeQuery ? facts.queryTruth : facts.questionTruth"
      # No more than about a dozen pages, and more than one.
      least: =min([262144, max([4096, int(jsonBytes(truth.rows) / 10)])])
    forAll:
      budget:
        type: integer
        minimum: =least
        maximum: "=min([262144, max([least, int(jsonBytes(truth.rows) / 2)])])"
    examples: 3
    steps:
      - call: =tool
        with: =large(tool).budget(tool, budget)
        as: pages
        follow:
          while: hasRows(res) && hasMore(res) && nextOffset(res) > offsetIn(req.params.arguments, tool) && nextOffset(res) < size(truth.rows)
          with: "={}.from(tool, nextOffset(res))"
          max: 100
        require: pages.all.all(p, succeeded(p))
      - let: { rows: "=pages.all.map(p, rowsOf(p)).flatten()" }
      - use: expectRows
        with: { rows: =rows, truth: =truth, offset: 0 }
        expect:
          that: size(rows) >= size(truth.rows)
          else: "='The pages ended after ' + string(size(rows)) + ' of ' + string(size(truth.rows)) + ' rows.'"
        witness: { that: size(pages.all) > 1, else: The large query fits in one page. Give one with more rows. }

  - id: astrato/cells-stay-intact
    says: On any page, every cell is whole.
    level: must
    covers: [A170]
    each: { tool: =queryTools }
    let: { truth: "=tool == executeQuery ? facts.queryTruth : facts.questionTruth" }
    forAll:
      budget: { type: integer, minimum: 4096, maximum: 8192 }
      offset: { type: integer, minimum: 0, maximum: =int(size(truth.rows) / 2) }
    examples: 6
    steps:
      - use: page
        with: { tool: =tool, args: "=large(tool).from(tool, offset)", budget: =budget }
        as: reply
        witness: hasMore(reply)
      - { use: expectRows, with: { rows: =rowsOf(reply), truth: =truth, offset: =offset } }

  - id: astrato/each-page-checks-permission
    says: A page is refused once the caller's permission is gone.
    level: must
    covers: [A171]
    each: { tool: =queryTools }
    needs: [states.permission-revoked]
    steps:
      - { use: page, with: { tool: =tool, args: =large(tool), budget: 4096 }, as: first, require: hasMore(first) }
      - let: { next: "=large(tool).budget(tool, 4096).from(tool, nextOffset(first))" }
      - { call: =tool, with: =next, require: hasRows(res) }
      - state: permission-revoked
      - call: =tool
        with: =next
        expect: { that: "!succeeded(res)", else: A later page was served after the permission was revoked. }

  - id: astrato/each-page-reads-live-data
    says: A later page shows a change in the data.
    level: must
    covers: [A172]
    each: { tool: =queryTools }
    needs: [states.data-changed]
    steps:
      - { use: page, with: { tool: =tool, args: =large(tool), budget: 4096 }, as: first, require: hasMore(first) }
      - let: { next: "=large(tool).from(tool, nextOffset(first))" }
      - { use: page, with: { tool: =tool, args: =next, budget: 4096 }, as: before }
      - state: data-changed
      - use: page
        with: { tool: =tool, args: =next, budget: 4096 }
        as: after
        expect: { that: rowsOf(after) != rowsOf(before), else: The page was the same after the data changed. }
