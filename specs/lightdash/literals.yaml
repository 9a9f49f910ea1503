# SELECTs that need no table and mean the same on every warehouse. They hold no apostrophe, backslash, `$`, `;` or
# comment, which dialects and SQL preprocessors treat differently. Names are compared without case, since some
# warehouses fold them to upper case.
spec: 1

define:
  cell(row, name): "name in row ? row[name] : row[upper(name)]"
  rowsOf(x): resultOf(x).rows
  rowNumbered(x, n): rowsOf(x).filter(row, cell(row, 'n') in [n, string(n)])[0]
  selectRows(rows): "rows.map(cells, 'SELECT ' + cells.join(', ')).join(' UNION ALL ')"
  countTo(n): selectRows(range(n).map(i, [string(i + 1) + ' AS n']))
  # Each gives one row with 1 in place of its `?`, and none with 0.
  filteredSamples: >-
    ['SELECT * FROM (' + sampleSql + ') AS t WHERE 1 = ?', sampleSql + ' WHERE 1 = ?', sampleSql + ' LIMIT ?']
  sampleSql: "'SELECT 1 AS zulu, 2 AS alpha, 3 AS mike'"
  quoted(text): '"''" + (text.contains("\n") ? text.replace("\n", facts.lineBreak) : text) + "''"'

routines:
  trySpelling:
    params: [template, spellings]
    steps:
      - use: sql
        with: { text: "=template.replace('?', spellings[0])" }
        as: query
    returns: { spelling: "=spellings[0]", end: =query.end, rest: =spellings.drop(1) }

  # The first spelling that the warehouse accepts in place of the template's `?`, as {spelling, end}.
  spell:
    params: [template, spellings]
    steps:
      - use: trySpelling
        with: { template: =template, spellings: =spellings }
        as: tries
        follow:
          while: "!isDone(res.end) && size(res.rest) > 0"
          with: { spellings: =res.rest }
          max: 10
        require:
          that: isDone(last(tries.all).end)
          else: >-
            ='The warehouse accepts no known spelling of ' + template.replace('?', spellings[0]) + ': '
              + excerptOf(last(tries.all).end)
    returns: =last(tries.all)

facts:
  sqlSample:
    steps:
      - use: sql
        with: { text: =sampleSql }
        as: query
    returns: =query

  emptySql:
    steps:
      # A refusal is about the missing rows only if the same statement is accepted when it has a row.
      - use: spell
        with: { template: "?", spellings: "=filteredSamples.map(sql, sql.replace('?', '1'))" }
        as: control
      - use: sql
        with: { text: "=filteredSamples[size(filteredSamples) - size(control.rest) - 1].replace('?', '0')" }
        as: query
        require:
          that: "!hasRows(query.end)"
          else: A SELECT that should match nothing returned rows.
    returns: =query

  lineBreak:
    steps:
      - use: spell
        with: { template: "SELECT 'a?b' AS lines_of_text", spellings: ["\n", "' || chr(10) || '"] }
        as: found
    returns: =found.spelling

  # A bare 1.5 is a decimal, which many drivers give as text.
  float:
    steps:
      - use: spell
        with: { template: SELECT CAST(1.5 AS ?) AS ratio, spellings: [DOUBLE PRECISION, DOUBLE, FLOAT64] }
        as: found
    returns: =found
