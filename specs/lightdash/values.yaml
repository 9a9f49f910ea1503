spec: 1

define:
  hasNamedCells(x): hasObjectRows(x) && resultOf(x).columns.exists(column, column in rowsOf(x)[0])
  firstCell(x, name): cell(rowsOf(x)[0], name)
  # Some warehouses have no boolean type and give 1 and 0.
  isTruth(value, expected): "value == expected || value == (expected ? 1 : 0)"
  # A date may come as midnight in the server's zone, so any moment within a day of it will do.
  isIsoNear(value, instant): >-
    value.matches('^\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[+-]\\d\\d(:?\\d\\d)?)?)?$')
      && abs(time(value.substring(0, 10)) - time(instant)) <= 86400000
  literalOf(value): "value == null ? 'NULL' : isString(value) ? quoted(value) : upper(string(value))"

facts:
  values:
    steps:
      - use: select
        with:
          text: >-
            SELECT 42 AS whole, 0 AS zero_value, -7 AS negative, TRUE AS yes_value, FALSE AS no_value,
            '007' AS digits, 'true' AS word, 'null' AS null_word, '' AS blank, '<b>é & 漢</b>' AS markup,
            NULL AS no_value_at_all
        as: end
        require:
          that: hasNamedCells(end)
          else: The rows are not well formed.
    returns: =end

  # The types that drivers often give as text.
  wideNumbers:
    steps:
      - use: select
        with: { text: "='SELECT count(*) AS tally, sum(n * 1.25) AS total FROM (' + countTo(3) + ') AS t'" }
        as: end
        require:
          that: hasNamedCells(end)
          else: The rows are not well formed.
    returns: { count: "=firstCell(end, 'tally')", decimal: "=firstCell(end, 'total')" }

checks:
  - id: lightdash/integers-are-numbers
    says: Integers in rows are JSON numbers.
    level: must
    covers: [L136]
    steps:
      - expect: "['whole', 'zero_value', 'negative'].map(name, firstCell(facts.values, name)) == [42, 0, -7]"

  - id: lightdash/floats-are-numbers
    says: Floating-point values in rows are JSON numbers.
    level: must
    covers: [L136]
    steps:
      - require: hasNamedCells(facts.float.end)
        expect: firstCell(facts.float.end, 'ratio') == 1.5

  - id: lightdash/counts-are-numbers
    says: A count is a JSON number too, though drivers often give 64-bit integers as text.
    level: advisory
    covers: [L136]
    steps:
      - expect: facts.wideNumbers.count == 3

  - id: lightdash/metric-numbers-are-not-stringified
    says: A kind of number that run_sql gives as a JSON number is one in metric rows too.
    level: must
    covers: [L136]
    steps:
      - require:
          that: hasMetricTable(facts.metricSample.end)
          else: "`metricQuery` gave no well-formed rows."
      - let:
          end: =facts.metricSample.end
          wide: =facts.wideNumbers
          cells: "=isNumber(wide.decimal) ? numericCellsOf(end) : cellsOfTypes(end, ['count', 'count_distinct'])"
          # With 64-bit integers as text, only a fraction shows that the driver is not the cause.
          telling: "=cells.filter(value, isNumber(wide.count) || isNumber(wide.decimal) && string(value).contains('.'))"
        require:
          that: size(telling) > 0
          else: No metric cell is of a kind that run_sql gives as a number.
        expect:
          that: telling.filter(value, isString(value) && value.matches('^-?[0-9.]{1,15}$')) == []
          else: Numbers in metric rows are strings, though run_sql gives the same kinds as numbers.

  - id: lightdash/booleans-are-not-text
    says: Booleans in rows are not strings.
    level: must
    covers: [L137]
    steps:
      - expect:
          - isTruth(firstCell(facts.values, 'yes_value'), true)
          - isTruth(firstCell(facts.values, 'no_value'), false)

  - id: lightdash/strings-stay-strings
    says: Text stays as it is, even when it looks like a number, a boolean or null.
    level: must
    covers: [L139]
    steps:
      - expect:
          - "['digits', 'word', 'null_word', 'blank'].map(name, firstCell(facts.values, name)) == ['007', 'true', 'null', '']"
          - firstCell(facts.values, 'markup').contains('漢')

  - id: lightdash/null-stays-null
    says: SQL NULL is null, whatever the column's type.
    level: must
    covers: [L141]
    steps:
      - expect: firstCell(facts.values, 'no_value_at_all') == null
      - use: select
        with: { text: "SELECT 1 AS n, 5 AS whole, 'a' AS word, TRUE AS flag UNION ALL SELECT 2, NULL, NULL, NULL" }
        as: end
        require: hasNamedCells(end)
        expect: "['whole', 'word', 'flag'].map(name, cell(rowNumbered(end, 2), name)) == [null, null, null]"

  - id: lightdash/dates-are-iso-strings
    says: Dates and timestamps in rows are ISO strings.
    level: must
    covers: [L140]
    steps:
      - use: select
        with: { text: "SELECT DATE '2024-02-29' AS leap_day, TIMESTAMP '2024-02-29 12:30:45' AS leap_noon" }
        as: end
        require: hasNamedCells(end)
        expect:
          - isIsoNear(firstCell(end, 'leap_day'), '2024-02-29')
          - isIsoNear(firstCell(end, 'leap_noon'), '2024-02-29')

  - id: lightdash/any-values-keep-their-types
    says: Any table of integers, booleans, text and nulls comes back with the same values and types.
    level: must
    covers: [L136, L137, L139, L141]
    forAll:
      rows:
        type: array
        minItems: 1
        maxItems: 8
        items:
          type: object
          required: [whole, flag, word]
          additionalProperties: false
          properties:
            whole: { type: [integer, "null"], minimum: -2147483647, maximum: 2147483647 }
            flag: { enum: [false, true, null] }
            word: { enum: [a, "", "0", "007", "1.50", "1e3", "false", "NULL", NaN, "2024-02-29", "[1]", " a ", null] }
    steps:
      # The first row gives every column its type.
      - let: { table: "=[{'whole': 1, 'flag': true, 'word': 'a'}] + rows" }
      - use: select
        with:
          text: >-
            =selectRows(range(size(table)).map(i,
              [string(i) + ' AS n'] + ['whole', 'flag', 'word'].map(name, literalOf(table[i][name]) + ' AS ' + name)))
        as: end
        require: hasNamedCells(end) && size(rowsOf(end)) == size(table)
        expect:
          - table.all(i, row, cell(rowNumbered(end, i), 'whole') == row.whole)
          - table.all(i, row, cell(rowNumbered(end, i), 'word') == row.word)
          - >-
            table.all(i, row, row.flag == null
              ? cell(rowNumbered(end, i), 'flag') == null : isTruth(cell(rowNumbered(end, i), 'flag'), row.flag))

  - id: lightdash/rows-match-the-warehouse
    says: Rows read from the data set are what the warehouse itself answers.
    level: must
    covers: [L136, L139, L141]
    needs: [warehouse]
    steps:
      - require:
          that: warehouse.scale > 0
          else: The warehouse does not hold the data set.
      - let:
          text: >-
            ='SELECT id, status, quantity, is_gift, note FROM ' + warehouse.schema + '.orders WHERE id <= 40'
      - sql: =text
        as: truth
      - use: select
        with: { text: =text }
        as: end
        require: hasNamedCells(end)
        # The deployment's default limit may leave rows out.
        expect: >-
          rowsOf(end).map(row, truth.columns.map(column, cell(row, column.name))).filter(row, !(row in truth.rows)) == []
