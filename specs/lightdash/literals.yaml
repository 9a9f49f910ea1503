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
  nothingFrom(sql): "'SELECT * FROM (' + sql + ') AS t WHERE 1 = 0'"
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
          else: "='The warehouse accepts no known spelling of ' + template + ': ' + excerptOf(last(tries.all).end)"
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
      - require:
          that: isDone(facts.sqlSample.end)
          else: A literal SELECT did not complete.
      - use: sql
        with: { text: =nothingFrom(sampleSql) }
        as: query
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
