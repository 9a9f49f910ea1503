spec: 1

define:
  sqlArguments(tool): >-
    ['sql', 'query', 'statement', 'sql_query', 'sqlQuery'].filter(name, has(tool.inputSchema.properties[name]))
  # `query` is also what search tools take, so a tool must mention SQL. Those that may be called come first.
  sqlTools: >-
    server.tools.filter(t, size(sqlArguments(t)) > 0 && json(t).matches('(?i)sql'))
      .sortBy(t, (t.name in server.callable.map(c, c.name) ? 0 : 2) + (t.name.matches('(?i)explain|valid|plan|analy') ? 4 : 0))
  argumentsFor(sql): put(settings.arguments, settings.sqlArgument, sql)
  table(name): warehouse.schema + '.' + name

  succeeded(r): has(r.result) && r.result.?isError.orValue(false) != true
  textsOf(r): r.result.?content.orValue([]).filter(b, has(b.text)).map(b, b.text)
  # Some servers wrap their JSON in a code fence or a warning, on lines of its own.
  jsonIn(text): >-
    cel.bind(whole, exactJson(text), whole.hasValue() ? whole.orValue(null)
      : exactJson(text.findAll('(?ms)^[\\[{].*[\\]}]\\r?$').first().orValue('')).orValue(null))
  # Read from the wire's own digits, so that any rounding is the server's and not ours.
  replyOf(r): >-
    {
      'json': has(r.text) ? jsonIn(r.text) : null,
      'blocks': textsOf(r).map(t, exactJson(t).orValue(null)).filter(b, (isMap(b) || isList(b)) && size(b) > 0),
      'structuredContent': has(r.result.structuredContent) ? exactJson(r.raw).result.structuredContent : null
    }
  rowsOf(r): replyOf(r).get(settings.rowsPath)
  # Some servers fold names to upper case.
  cellOf(row, index, name): "isList(row) ? row[index] : name in row ? row[name] : row[?upper(name)].orValue(null)"
  idsOf(rows): rows.map(row, number(cellOf(row, 0, 'id')))

  # The marker is put together by the database, so a server's echo of the SQL cannot be taken for a row.
  probeSql: >-
    "select n as id, 'as' || 'say' as v from (values (1), (2), (3)) as t (n) order by n"
  holdsProbe(rows): >-
    isList(rows) && size(rows) > 0 && rows.all(row, (isList(row) || isMap(row)) && size(row) == 2 && cellOf(row, 1, 'v') == 'assay')
  rowsPathIn(r): >-
    cel.bind(reply, replyOf(r),
      walk(reply).filter(m, m.value == 'assay' && size(m.path) > 2).map(m, m.path.take(size(m.path) - 2))
        .filter(path, holdsProbe(reply.get(path))).map(path, path.join('.')).first())

  isSet(value): "!(value.orValue(null) in [null, false, 0, '', 'false'])"
  saysCut(r): >-
    has(settings.truncatedPath) ? isSet(replyOf(r).get(settings.truncatedPath)) :
    textsOf(r).exists(t, !parseJson(t).hasValue() && mentionsCut(t)) ||
    walk([replyOf(r).omit(['structuredContent']).values(), r.result.omit(['content'])]).exists(m,
      (isString(m.key) && m.key.matches('(?i)truncat|has_?more|limited|partial|^next') && isSet(m.value)) ||
      (isString(m.value) && mentionsCut(m.value)))
  mentionsCut(text): text.substring(0, 2000).matches('(?i)truncat|limited to|first \\d+|more rows|\\d+ of \\d+')

  # The rows that a reply owes: all of them, unless a limit that the user or the server has declared was in the way.
  owed(r, truth): >-
    truth.rows.take(
      excused(r) ? size(rowsOf(r)) : has(settings.rowLimit) ? max([settings.rowLimit, size(rowsOf(r))]) : size(truth.rows))
  excused(r): >-
    (!has(settings.rowLimit) && saysCut(r)) || (has(settings.byteLimit) && 2 * jsonBytes(rowsOf(r)) > settings.byteLimit)
  # An object may leave out a member that is NULL.
  differences(r, truth): >-
    rowsDiff(rowsOf(r).map(row, isMap(row) ? truth.columns.map(c, cellOf(row, 0, c.name)) : row),
      {'columns': truth.columns, 'rows': owed(r, truth)})

facts:
  probe:
    steps:
      - call: =settings.tool
        with: =argumentsFor(probeSql)
        require:
          that: succeeded(res)
          else: The tool could not run a plain SELECT. Check settings.tool, settings.arguments and the server's database.
  # A wrong setting or a server on another database must not look like wrong rows.
  layout:
    steps:
      - require:
          that: holdsProbe(rowsOf(facts.probe))
          else: settings.rowsPath does not lead to the rows of a reply.
    returns: true
  dataSet:
    steps:
      - require:
          - facts.layout
          - that: warehouse.scale > 0
            else: The warehouse does not hold the data set. Set warehouse.seed to load it.
      - call: =settings.tool
        with: =argumentsFor('select id from ' + table('products') + ' where id <= 3')
        require:
          that: succeeded(res)
          else: The server cannot read the data set. Give it ${warehouse.url} or ${links.db.url}.
    returns: true

routines:
  # Puts one SELECT to the warehouse and to the server.
  compare:
    params: [sql]
    steps:
      - require: facts.dataSet
      - sql: =sql
        as: truth
      - call: =settings.tool
        with: =argumentsFor(sql)
    returns: { res: =res, truth: =truth }

  # For a result that no sensible limit refuses.
  ask:
    params: [sql]
    steps:
      - use: compare
        with: { sql: =sql }
        as: pair
        require:
          that: succeeded(pair.res) && isList(rowsOf(pair.res))
          else: The server gave no rows for this query; sql-results/generated-selects judges that.
    returns: { rows: =rowsOf(pair.res), res: =pair.res, truth: =pair.truth }
