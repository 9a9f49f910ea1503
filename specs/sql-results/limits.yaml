spec: 1

define:
  # The data set can number this many rows at any scale.
  mostRows: 40000
  # No LIMIT: a server may let the query's own limit replace its default one.
  numbered(count): >-
    "select id, 'é数😀' as v from (select (o.id - 1) * 40 + p.id as id from " + table('orders') + ' o cross join '
    + table('products') + ' p where o.id <= ' + string(int(count / 40) + 1) + ') as numbered where id <= ' + string(count) + ' order by id'
  # Enough rows to meet a declared limit, and otherwise most of the usual ones. A row takes over 16 bytes.
  beyondLimits: >-
    min([mostRows] + (has(settings.rowLimit) ? [settings.rowLimit + 2] : has(settings.byteLimit) ? [int(settings.byteLimit / 12)] : [2500]))
  withoutSql(r, sql): json(r.result).replace(sql, '')
  # Words such as "50 of 50" may mean a whole result, so with no setting only an unmistakable flag counts.
  isFlagged(r): >-
    has(settings.truncatedPath) ? saysCut(r)
      : walk(replyOf(r)).exists(m, m.value == true && isString(m.key) && m.key.matches('(?i)^(is_?)?truncated$|^has_?more$'))

facts:
  large:
    steps:
      - use: compare
        with: { sql: =numbered(beyondLimits) }
        as: pair
        require:
          that: succeeded(pair.res) && isList(rowsOf(pair.res))
          else: The server refuses a large result, so it cuts none.
    returns: { res: =pair.res, truth: =pair.truth, rows: =rowsOf(pair.res) }
  cut:
    steps:
      - require:
          that: size(facts.large.rows) < size(facts.large.truth.rows)
          else: No result was cut. If the server has a limit, give it as settings.rowLimit or settings.byteLimit.
    returns: =facts.large

checks:
  - id: sql-results/row-limit
    says: A result holds no more rows than the limit.
    level: must
    covers: [row-limit-holds]
    needs: [warehouse, settings.rowLimit]
    steps:
      - require:
          that: size(facts.large.truth.rows) > settings.rowLimit
          else: The limit is higher than the 40,000 rows that this check can ask for.
        expect:
          - size(facts.large.rows) <= settings.rowLimit

  - id: sql-results/byte-limit
    says: The rows of a result take no more UTF-8 bytes than the limit.
    level: must
    covers: [byte-limit-holds]
    needs: [warehouse, settings.byteLimit]
    steps:
      # Rows of 1,000 bytes but 400 characters: a count of characters overshoots, and few enough rows for a row limit.
      - use: ask
        with:
          sql: >-
            ='select o.id, w.content as v from ' + table('orders') + ' o cross join ' + table('wide_rows')
            + ' w where w.id = 2 and o.id <= ' + string(min([1000, int(settings.byteLimit / 1000) + 2])) + ' order by o.id'
        as: got
        witness:
          that: >-
            jsonBytes(got.truth.rows.take(has(settings.rowLimit) ? settings.rowLimit : 1000)) > settings.byteLimit
          else: No result that the row limit and the data set allow is larger than settings.byteLimit.
        expect:
          - jsonBytes(got.rows) <= settings.byteLimit

  - id: sql-results/cut-keeps-first-rows
    says: A result that is cut holds the first rows, with none skipped.
    level: must
    covers: [cut-is-prefix]
    needs: [warehouse]
    steps:
      - require: size(facts.cut.rows) > 0
        expect:
          - idsOf(facts.cut.rows).sort() == range(size(facts.cut.rows)).map(i, i + 1)

  - id: sql-results/cut-says-so
    says: A result that is cut says so.
    level: should
    covers: [cut-declared]
    needs: [warehouse]
    steps:
      # With no setting to go by, silence is proved only by a whole result that looks exactly the same.
      - if: "!saysCut(facts.cut.res) && !has(settings.truncatedPath)"
        call: =settings.tool
        with: =argumentsFor(numbered(size(facts.cut.rows)))
        require:
          that: withoutSql(res, numbered(size(facts.cut.rows))) == withoutSql(facts.cut.res, numbered(beyondLimits))
          else: A result was cut, and may say so in a way of its own. Name the member in settings.truncatedPath.
      - expect:
          - that: saysCut(facts.cut.res)
            else: >-
              ='Only ' + string(size(facts.cut.rows)) + ' of ' + string(size(facts.cut.truth.rows))
              + ' rows arrived, and the reply does not say that any were left out.'

  - id: sql-results/whole-is-not-marked
    says: A whole result is not marked as cut, even when it exactly fills the row limit.
    level: should
    covers: [whole-not-declared]
    needs: [warehouse]
    steps:
      - if: "!has(settings.truncatedPath) && !(has(facts.cut) && isFlagged(facts.cut.res))"
        require: isString(settings.truncatedPath)
      - for: { count: "=has(settings.rowLimit) ? [1, min([settings.rowLimit, mostRows])] : [1]" }
        steps:
          - use: ask
            with: { sql: =numbered(count) }
            as: got
            require: size(got.rows) == count
            expect:
              - "!isFlagged(got.res)"

  - id: sql-results/long-cells
    says: A long cell arrives whole, or the reply says that it was cut or refused.
    level: should
    covers: [cells-not-cut]
    needs: [warehouse]
    steps:
      - for: { id: [2, 3, 4] }
        steps:
          - use: compare
            with: { sql: "=column('content', 'wide_rows', 'id = ' + string(id))" }
            as: pair
            require: succeeded(pair.res) && size(rowsOf(pair.res)) == 1
          - let: { got: "=cellOf(rowsOf(pair.res)[0], 1, 'v')", want: "=pair.truth.rows[0][1]" }
            expect:
              # A cell that is not simply the start of the value carries a mark of its own, such as an ellipsis.
              - that: got == want || saysCut(pair.res) || !want.startsWith(got)
                else: ='A cell of ' + string(bytes(want)) + ' bytes was silently cut to ' + string(bytes(got)) + '.'
