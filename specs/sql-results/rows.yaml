spec: 1

define:
  # Booleans and times have checks of their own, which allow for their many spellings.
  orderColumns: "['customer_id', 'status', 'quantity', 'amount', 'discount', 'note']"
  filters: >-
    ['1 = 1', 'discount is null', 'quantity >= 3', "status <> 'completed'", 'is_gift', "note = ''", 'amount > 100.5',
     "note like '%,%'", 'customer_id % 7 = 3', "ordered_on >= date '2024-02-29'"]
  measures: "['count(*)', 'count(discount)', 'sum(quantity)', 'sum(amount)', 'min(amount)', 'max(discount)']"
  groupings: "['o.status', 'o.quantity', 'c.country', 'c.segment', 'p.category']"

routines:
  agrees:
    params: [sql]
    steps:
      - use: compare
        with: { sql: =sql }
        as: pair
        require: size(pair.truth.rows) > 0
        expect:
          - that: succeeded(pair.res)
            else: "='The server failed a SELECT that the warehouse answers: ' + sql"
      - require: "!excused(pair.res) || size(rowsOf(pair.res)) > 0"
        expect:
          - that: differences(pair.res, pair.truth) == []
            else: "='The rows are not those that the warehouse gives for: ' + sql"

checks:
  - id: sql-results/generated-selects
    says: Any projection, filter, order and window of a table gives the warehouse's rows.
    level: must
    covers: [rows-equal]
    needs: [warehouse]
    forAll:
      columns: { type: array, items: { enum: =orderColumns }, maxItems: 4 }
      filter: { enum: =filters }
      sortKey: { enum: "=['id'] + orderColumns" }
      direction: { enum: [asc, desc] }
      offset: { type: integer, minimum: 0, maximum: 40 }
      count: { type: integer, minimum: 1, maximum: 10 }
    steps:
      - use: agrees
        with:
          sql: >-
            ='select * from (select ' + (['id'] + columns.distinct()).join(', ') + ' from ' + table('orders') + ' where ' + filter
            + ' order by ' + sortKey + ' ' + direction + (sortKey == 'id' ? '' : ', id') + ' offset ' + string(offset)
            + ' limit ' + string(count) + ') as page order by id ' + direction

  - id: sql-results/generated-aggregates
    says: Any grouping of joined tables gives the warehouse's totals.
    level: must
    covers: [rows-equal]
    needs: [warehouse]
    forAll:
      grouping: { enum: =groupings }
      totals: { type: array, items: { enum: =measures }, minItems: 1, maxItems: 3 }
      filter: { enum: =filters }
    steps:
      - use: agrees
        with:
          sql: >-
            ='select ' + grouping + ' as bucket, ' + range(size(totals)).map(i, totals[i] + ' as m' + string(i)).join(', ')
            + ' from ' + table('orders') + ' o join ' + table('customers') + ' c on c.id = o.customer_id join '
            + table('products') + ' p on p.id = o.product_id where o.id <= 1000 and ' + filter + ' group by 1 order by 1'

  - id: sql-results/no-row-lost
    says: Every row arrives, as often as the query gives it.
    level: must
    covers: [rows-complete]
    needs: [warehouse]
    steps:
      - use: ask
        with: { sql: "='select id % 3 as id from ' + table('ties') + ' where id <= 8 order by 1'" }
        as: got
        require:
          that: "!excused(got.res) || size(got.rows) >= size(got.truth.rows)"
          else: The server cut a result of 8 rows. Give its limit as settings.rowLimit.
        expect:
          - bagDiff(idsOf(got.rows), idsOf(owed(got.res, got.truth))) == []

  - id: sql-results/order-kept
    says: Rows arrive in the order that the query asks for.
    level: must
    covers: [rows-ordered]
    needs: [warehouse]
    steps:
      - for: { order: [id desc, "score desc nulls last, id", "score nulls first, id desc"] }
        steps:
          - use: ask
            with: { sql: "='select id, score from ' + table('ties') + ' where id <= 9 order by ' + order" }
            as: got
          - let: { ids: =idsOf(got.rows).distinct(), asked: =idsOf(got.truth.rows) }
            require: size(ids) > 1
            expect:
              - ids.filter(id, id in asked) == asked.filter(id, id in ids)

  - id: sql-results/no-column-lost
    says: A row of many columns has them all.
    level: must
    covers: [columns-complete]
    needs: [warehouse]
    steps:
      - use: ask
        with: { sql: "='select * from ' + table('wide_columns') + ' order by id'" }
        as: got
        require: size(got.rows) > 0
        expect:
          - got.rows.all(row, size(row) >= size(got.truth.columns))

  - id: sql-results/same-named-columns
    says: Two columns of one name both arrive, or the query is refused.
    level: should
    covers: [columns-same-name]
    steps:
      - require: facts.layout
      - call: =settings.tool
        with: =argumentsFor('select 1 as id, 2 as id from (values (1), (2), (3)) as t (n)')
        expect:
          - that: "!succeeded(res) || rowsOf(res).all(row, size(row) >= 2)"
            else: One column silently replaced another of the same name, as happens with `select *` over a join.

  - id: sql-results/zero-rows
    says: A query with no rows is a success with no rows.
    level: must
    covers: [empty-is-success]
    steps:
      - require: facts.layout
      - call: =settings.tool
        with: =argumentsFor('select n as id from (values (1)) as t (n) where n = 0')
        expect:
          - succeeded(res)
          - rowsOf(res).orValue(null) in [null, []]

  - id: sql-results/concurrent-calls
    says: Calls that overlap each get their own rows.
    level: must
    covers: [results-not-mixed]
    steps:
      - require: facts.layout
      - for: { n: [1, 2, 3, 4] }
        parallel: true
        steps:
          - call: =settings.tool
            with: =argumentsFor('select ' + string(n) + ' as id from (values (1), (2), (3)) as t (n)')
            require: succeeded(res) && size(rowsOf(res)) > 0
            expect:
              - idsOf(rowsOf(res)).distinct() == [n]
