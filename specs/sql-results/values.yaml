spec: 1

define:
  # Cells are matched by their row's id, so that a lost or misplaced row is not also reported as a wrong value.
  cellsOf(got): >-
    got.rows.map(row, got.truth.rows.filter(t, t[0] == number(cellOf(row, 0, 'id')))
      .map(t, {'got': cellOf(row, 1, 'v'), 'want': t[1]})).flatten()
  changed(got): cellsOf(got).filter(cell, !sameCell(cell.got, cell.want, got.truth.columns[1].type))
  column(name, source, filter): "'select id, ' + name + ' as v from ' + table(source) + ' where ' + filter + ' order by id'"

routines:
  survives:
    params: [sql]
    steps:
      - use: ask
        with: { sql: =sql }
        as: got
        require: size(cellsOf(got)) > 0
      # A limit that hid some rows may have hidden the very value that the server gets wrong.
      - witness:
          that: size(cellsOf(got)) >= size(got.truth.rows)
          else: Some rows did not arrive, so their values were not seen.
        expect:
          - changed(got) == []

checks:
  - id: sql-results/text
    says: Text arrives code point for code point.
    level: must
    covers: [text-exact]
    needs: [warehouse]
    steps:
      - for: { part: [0, 1, 2, 3] }
        steps:
          - use: survives
            with: { sql: "=column('content', 'texts', 'content is not null and id % 4 = ' + string(part))" }

  - id: sql-results/nulls
    says: NULL of any type arrives as null.
    level: must
    covers: [null-kept]
    needs: [warehouse]
    steps:
      - for: { type: [varchar, integer, "decimal(12, 2)", boolean, date] }
        steps:
          - use: survives
            with: { sql: "=column('cast(null as ' + type + ')', 'numbers', 'id <= 2')" }

  - id: sql-results/integers
    says: Integers arrive digit for digit, beyond 2^53 too.
    level: must
    covers: [integers-exact]
    needs: [warehouse]
    steps:
      - for: { name: [small, big] }
        steps:
          - use: survives
            with: { sql: "=column(name, 'numbers', 'id > 1')" }

  - id: sql-results/decimals
    says: Decimals keep their exact value.
    level: must
    covers: [decimals-exact]
    needs: [warehouse]
    steps:
      - use: survives
        with: { sql: "=column('exact', 'numbers', 'id > 1')" }

  - id: sql-results/floats
    says: Doubles arrive as the same double.
    level: must
    covers: [floats-exact]
    needs: [warehouse]
    steps:
      - use: survives
        with: { sql: "=column('approx', 'numbers', 'id > 1')" }

  - id: sql-results/not-a-number
    says: NaN and the infinities do not turn into NULL.
    level: should
    covers: [non-finite-kept]
    needs: [warehouse]
    steps:
      - for: { value: [NaN, Infinity, -Infinity] }
        steps:
          - use: ask
            with: { sql: '=column("cast(''" + value + "'' as double precision)", ''numbers'', ''id <= 2'')' }
            as: got
            require: size(cellsOf(got)) > 0
            expect:
              - that: cellsOf(got).all(cell, cell.got != null)
                else: =value + ' arrived as null, which a reader cannot tell from NULL.'

  - id: sql-results/booleans
    says: True and false stay apart from each other and from NULL.
    level: must
    covers: [booleans-kept]
    needs: [warehouse]
    steps:
      - use: ask
        with: { sql: "=column('flag', 'numbers', 'id > 1')" }
        as: got
        witness: size(cellsOf(got).map(cell, cell.want).distinct()) == 2
        expect:
          - >-
            cellsOf(got).all(cell, string(cell.got).lower() in (cell.want ? ['true', 't', '1'] : ['false', 'f', '0']))

  - id: sql-results/json-types
    says: Small integers are JSON numbers, and booleans are JSON booleans.
    level: should
    covers: [json-types]
    needs: [warehouse]
    steps:
      - for: { name: [small, flag] }
        steps:
          - use: ask
            with: { sql: "=column(name, 'numbers', 'id in (3, 4, 5)')" }
            as: got
            require: size(cellsOf(got)) > 0
            expect:
              - cellsOf(got).all(cell, kind(cell.got) == kind(cell.want))

  - id: sql-results/dates
    says: A date stays on its day.
    level: must
    covers: [dates-kept]
    needs: [warehouse]
    steps:
      - use: survives
        with: { sql: "=column('on_date', 'moments', 'id > 1')" }

  - id: sql-results/timestamps
    says: A timestamp keeps its clock time, and one with a zone keeps its instant, to the millisecond.
    level: must
    covers: [timestamps-kept]
    needs: [warehouse]
    steps:
      - for: { name: [wall_time, instant] }
        steps:
          - use: survives
            with: { sql: '=column(name, ''moments'', "label not in (''null'', ''microseconds'')")' }

  - id: sql-results/microseconds
    says: A timestamp keeps its microseconds.
    level: advisory
    covers: [microseconds-kept]
    needs: [warehouse]
    steps:
      - use: ask
        with: { sql: '=column(''instant'', ''moments'', "label = ''microseconds''")' }
        as: got
        require: size(cellsOf(got)) > 0 && isString(cellsOf(got)[0].got)
        expect:
          - cellsOf(got)[0].got.contains('123456')
