# The CSV must be well formed and agree with the rows in its header, its length and its plain text. How it spells
# booleans, nulls, dates and formatted numbers is free, and so is its dialect.
spec: 1

define:
  isTable(csv): has(csv.rows) && csv.rows.all(record, size(record) == size(csv.rows[0]))
  widthOf(csv): "isTable(csv) ? size(csv.rows[0]) : 0"
  # Semicolons count only where they make more columns than commas do.
  csvOf(text): >-
    cel.bind(commas, parseCsv(text),
      !text.contains(';') ? commas : cel.bind(semicolons, parseCsv(text, ';'),
        widthOf(semicolons) > max([widthOf(commas), 1]) ? semicolons : commas))
  # With one column and no final line break, a last row with an empty cell leaves no trace.
  recordsOf(csv, rows): >-
    csv.rows.drop(1) + (size(csv.rows[0]) == 1 && size(csv.rows) == size(rows)
      && values(last(rows)).all(value, value in [null, '', false]) ? [['']] : [])

  # Not a date, a numeral, or what a spreadsheet would take for a formula.
  isPlainText(value): isString(value) && trim(value) != '' && !('0123456789+-=@.'.contains(trim(value).substring(0, 1)))
  loosely(text): trim(text.replace('\r\n', '\n'))
  agrees(text, value): "!isPlainText(value) || loosely(text) == loosely(value)"
  # SQL has no display formats, so a whole number that is written as one must be the same number.
  agreesExactly(text, value): >-
    isInteger(value) && abs(value) < 1e15
      ? text == string(value) || !text.matches('^-?\\d+$') : agrees(text, value)
  wrongSqlCells(records, result): >-
    zip(records, result.rows).map(pair, zip(pair[0], result.columns)
      .filter(both, !agreesExactly(both[0], pair[1][?both[1]].orValue(null)))
      .map(both, {'column': both[1], 'csv': both[0], 'row': pair[1][both[1]]})).flatten()
  columnAgrees(records, position, rows, id): >-
    rows.all(i, row, agrees(records[i][position], row[?id].orValue(null)))

  hasObjectRows(x): hasRows(x) && rowsOf(x).all(row, isMap(row))
  hasSqlTable(x): isSqlDone(x) && hasObjectRows(x) && resultOf(x).columns.all(column, isString(column))
  hasMetricTable(x): isMetricDone(x) && hasObjectRows(x)
  fieldIdsOf(x): keys(rowsOf(x)[0])
  entryOf(x, id): resultOf(x).?fields[id].orValue({})
  # The inside of a `fields` entry is not specified, so only a member with an unmistakable name is taken for the label.
  labelsOf(x, id): "[entryOf(x, id).?label, entryOf(x, id).?displayName].filter(label, isString(label)).take(1)"
  positionsOf(header, labels): >-
    range(size(header)).filter(position, header[position] in labels || !labels.exists(label, label in header))
  mayBeLabelledById(x, id): >-
    !has(resultOf(x).fields[id]) || walk(entryOf(x, id)).exists(node, node.value == id && !(node.key in ['id', 'fieldId']))

  textsSql(pairs): >-
    selectRows(range(size(pairs)).map(i,
      [string(i) + ' AS n', quoted(pairs[i][0]) + ' AS left_text', quoted(pairs[i][1]) + ' AS right_text']))
  holdsRows(csv, x): >-
    isTable(csv) && csv.rows[0] == resultOf(x).columns && size(csv.rows) == size(rowsOf(x)) + 1
      && wrongSqlCells(csv.rows.drop(1), resultOf(x)) == []
  # The checks on quoting report their own replies, and what their search for a line break would show.
  testsQuoting(x): >-
    x.?check.orValue('').startsWith('lightdash/csv-') || resultOf(x).columns.exists(column, lower(column) == 'lines_of_text')

facts:
  # Two rows, or one where the warehouse has no UNION.
  plainTexts:
    steps:
      - use: spell
        with:
          {
            template: "?",
            spellings: "=[2, 1].map(count, textsSql([['north', 'south'], ['east', 'west']].take(count)))",
          }
        as: found
    returns: =found.end

  # Quoting is to blame only where text that needs none comes through.
  soundCsv:
    steps:
      - require:
          that: hasSqlTable(facts.plainTexts) && holdsRows(csvOf(bodyOf(facts.plainTexts)), facts.plainTexts)
          else: Even plain text does not come through the CSV, so its quoting cannot be judged.
    returns: { hasUnion: =size(rowsOf(facts.plainTexts)) > 1 }

routines:
  expectInCsv:
    params: [end]
    steps:
      - require:
          that: hasSqlTable(end)
          else: The rows are not well formed.
      - let: { csv: =csvOf(bodyOf(end)) }
        expect:
          - that: has(csv.rows)
            else: "='The first block is not CSV: ' + csv.error"
          - that: isTable(csv) && size(csv.rows) == size(rowsOf(end)) + 1
            else: A comma, quote or line break split a record of the CSV.
          - csv.rows[0] == resultOf(end).columns
          - wrongSqlCells(csv.rows.drop(1), resultOf(end)) == []

  # Selects texts, two to a row, and expects to find each of them in the CSV.
  expectTextsInCsv:
    params: [pairs]
    steps:
      - use: select
        with: { text: "=textsSql(facts.soundCsv.hasUnion ? pairs : pairs.take(1))" }
        as: end
      - use: expectInCsv
        with: { end: =end }

checks:
  - id: lightdash/sql-csv-holds-the-rows
    says: With rows, the first block of an SQL result is CSV with a record for each row and the same text.
    level: must
    covers: [L34]
    on: hasSqlTable(res) && !testsQuoting(res) && !isSideNote(res.?text.orValue(''))
    includes: [disturbed]
    traffic: [sqlSample, plainTexts]
    let: { csv: "=csvOf(res.?text.orValue(''))" }
    expect:
      - that: has(csv.rows)
        else: "='The first block is not CSV: ' + csv.error"
      - csv.rows.all(record, size(record) == size(resultOf(res).columns))
      - size(recordsOf(csv, rowsOf(res))) == size(rowsOf(res))
      - wrongSqlCells(recordsOf(csv, rowsOf(res)), resultOf(res)) == []

  - id: lightdash/sql-csv-header
    says: The header of that CSV is the column names, in order.
    level: must
    covers: [L35]
    on: hasSqlTable(res) && !testsQuoting(res) && !isSideNote(res.?text.orValue('')) && isTable(csvOf(res.text))
    includes: [disturbed]
    traffic: [sqlSample]
    expect: csvOf(res.text).rows[0] == resultOf(res).columns

  - id: lightdash/csv-quotes-awkward-text
    says: Commas, quotes and line breaks in cells survive the CSV.
    level: must
    covers: [L19]
    steps:
      - for:
          pair:
            - ["a,b", plain]
            - ['say "when"', '"quoted", twice']
            - ["two\nlines", "Zoë, 漢字 😀"]
        parallel: true
        steps:
          - use: expectTextsInCsv
            with: { pairs: "=[pair, ['next', 'row']]" }

  - id: lightdash/csv-quotes-awkward-headers
    says: A comma in a column's name survives the CSV.
    level: must
    covers: [L35]
    steps:
      - require: isMap(facts.soundCsv)
      - use: spell
        with: { template: "SELECT 1 AS ?, 2 AS plain", spellings: ['"net, total"', "`net, total`"] }
        as: found
        require:
          that: hasSqlTable(found.end) && resultOf(found.end).columns.exists(column, column.contains(','))
          else: The warehouse did not keep the comma in a column's name.
      - use: expectInCsv
        with: { end: =found.end }

  - id: lightdash/csv-holds-any-text
    says: Whatever mix of commas, quotes, line breaks and scripts the cells hold, the CSV gives them back.
    level: must
    covers: [L19]
    forAll:
      rows:
        type: array
        minItems: 1
        maxItems: 4
        items:
          type: array
          minItems: 2
          maxItems: 2
          items: { type: array, maxItems: 5, items: { enum: [a, ",", '"', "\n", " ", é, 漢, 😀, <b>, "|"] } }
    steps:
      - use: expectTextsInCsv
        with: { pairs: "=rows.map(row, row.map(pieces, pieces.join('')))" }

  - id: lightdash/metric-csv-holds-the-rows
    says: With rows, the first block of a metric result is CSV with a record for each row and the same text.
    level: must
    covers: [L58]
    on: hasMetricTable(res) && hasOwnBody(res)
    includes: [disturbed]
    traffic: [metricSample]
    let: { csv: "=csvOf(res.?text.orValue(''))" }
    expect:
      - that: has(csv.rows)
        else: "='The first block is not CSV: ' + csv.error"
      - csv.rows.all(record, size(record) == size(fieldIdsOf(res)))
      - size(recordsOf(csv, rowsOf(res))) == size(rowsOf(res))
      - that: >-
          cel.bind(records, recordsOf(csv, rowsOf(res)), fieldIdsOf(res).all(id,
            positionsOf(csv.rows[0], labelsOf(res, id)).exists(position, columnAgrees(records, position, rowsOf(res), id))))
        else: The text of one field is missing from the CSV, or stands under another field's label.

  - id: lightdash/metric-csv-header-is-labels
    says: The header of that CSV holds display labels, not field ids.
    level: must
    covers: [L59]
    on: hasMetricTable(res) && hasOwnBody(res) && isMap(resultOf(res).fields) && isTable(csvOf(res.text))
    includes: [disturbed]
    traffic: [metricSample]
    let: { header: "=csvOf(res.text).rows[0]" }
    expect:
      - fieldIdsOf(res).filter(id, id in header && !mayBeLabelledById(res, id)) == []
      - fieldIdsOf(res).all(id, labelsOf(res, id).all(label, header.exists(heading, heading.contains(label))))

  - id: lightdash/metric-labels-leave-out-the-table
    says: The labels in that header do not name the table.
    level: should
    covers: [L60]
    on: hasMetricTable(res) && isTable(csvOf(res.text)) && fieldIdsOf(res).exists(id, size(labelsOf(res, id)) > 0)
    traffic: [metricSample]
    otherwise: No metric result had rows and a `label` in its `fields` to compare the header with.
    let:
      header: "=csvOf(res.text).rows[0]"
      labels: =fieldIdsOf(res).map(id, labelsOf(res, id)).flatten()
    expect: labels.filter(label, !(label in header) && header.exists(heading, heading.contains(label))) == []
