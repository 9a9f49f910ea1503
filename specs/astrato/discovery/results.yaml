# Finds the members of a result by their names, at any depth, unless settings.resultPaths places them.
spec: 1
define:
  succeeded(res): has(res.json.ok) && res.json.ok == true
  failed(res): has(res.json.ok) && res.json.ok == false
  flagged(res): has(res.result.isError) && res.result.isError == true
  errorText(res): "!has(res.json.error) ? '' : isString(res.json.error) ? res.json.error : json(res.json.error)"
  linksOf(res): res.result.content.filter(b, b.type == 'resource_link').map(b, b.uri)
  isQueryCall(res): has(res.tool.name) && res.tool.name in queryTools && has(res.result)
  asked(res, role): takes(res.tool.name, role) && res.req.params.get(['arguments'] + argument(res.tool.name, role).path).orValue(false) != false
  executed(res): isQueryCall(res) && succeeded(res) && !asked(res, 'dryRun')

  # The members of `x` at any depth, by plain name. The shallowest of a name wins.
  byName(x): members(x).reverse().mapBy(m, plain(m.key), m.value)
  placed(x, role): "[settings.resultPaths[role]].flatten().map(path, x.get(path))"
  # The values in `x` that play a role which the contract does not name, likeliest first. `all` is byName(x).
  among(x, all, role, names): "role in settings.resultPaths ? placed(x, role) : names.map(name, all[?name])"
  found(res, role): >-
    !has(res.json.data) ? [] : role in settings.resultPaths ? placed(res.json.data, role).filter(v, v != null)
    : members(res.json.data).filter(m, m.key == role && m.value != null).map(m, m.value)
  analysisOf(res): among(res.json.data, byName(res.json.data), 'analysis', ['queryanalysis', 'analysis']).filter(v, isMap(v) && v != {})
  # omittedMetadata has flags of the same names.
  metadata(res, role): found(res, role).filter(v, !isBool(v))
  statementOf(res): (metadata(res, 'statement').filter(v, isString(v)) + [''])[0]

  tablesIn(res): >-
    cel.bind(named, found(res, 'rows').filter(v, isList(v)), named != [] || 'rows' in settings.resultPaths ? named
      : members(res.json.data).filter(m, isList(m.value) && m.value.take(1).all(row, isList(row) || isMap(row))
          && !m.path.exists(k, plain(k).matches('col|field|header|schema|location|analysis|parameter|warning|dimensions|measures|sort|filter')))
          .sortBy(m, -size(m.value)).map(m, m.value))
  hasRows(res): succeeded(res) && has(res.json.data) && tablesIn(res).take(1).exists(rows, rows != [])
  rowsOf(res): >-
    cel.bind(tables, tablesIn(res), tables != [] ? tables[0]
      : untested('The rows of a result could not be found. Give their path in settings.resultPaths.', 'settings.resultPaths'))
  cellsOf(row): "isMap(row) ? row.values() : isList(row) ? row : [row]"
  hasMore(res): found(res, 'nextOffset').exists(offset, isNumber(offset) && offset >= 0)
  nextOffset(res): found(res, 'nextOffset')[0]
  dataBytes(res): jsonBytes(res.json.data)

  firstText(values): (values.filter(v, isString(v)) + [''])[0]
  itemOf(item, place): >-
    cel.bind(all, byName(item), {
      'id': firstText(among(item, all, 'id', ['id', 'semanticlayerid', 'layerid', 'questionid'])),
      'name': firstText(among(item, all, 'name', ['name', 'fieldname', 'title', 'displayname'])),
      'key': firstText(among(item, all, 'key', ['key', 'sourcekey', 'fieldkey', 'id', 'fieldid'])),
      'kinds': among(item, all, 'kind', ['kind', 'sourcekind', 'entity', 'entitytype', 'fieldtype', 'role', 'type']) + [place],
      'scores': among(item, all, 'score', ['score', 'relevance', 'matchscore', 'similarity']).filter(v, isNumber(v)),
      'match': firstText(among(item, all, 'match', ['match'])),
      'labels': among(item, all, 'label', ['label', 'caption']),
      'synonyms': among(item, all, 'synonyms', ['synonyms', 'aliases']).filter(v, isList(v))
    })
  kindOf(item): >-
    firstText((item.kinds + [item.key]).filter(h, isString(h)).map(h, h.lower().findAll('^(dimension|measure|calculation|metric)')).flatten()
      .map(word, word == 'dimension' ? word : 'measure'))
  # Each list of named things in a reply, as {path, items}.
  listsOf(res): >-
    !succeeded(res) ? [] : (isList(res.json.data) ? [{'path': [], 'key': '', 'value': res.json.data}] : walk(res.json.data))
      .filter(n, isList(n.value) && n.value != [] && n.value.all(item, isMap(item)))
      .map(n, {'path': n.path, 'items': n.value.map(item, itemOf(item, n.key))})
      .filter(list, list.items.all(item, item.name != '' || item.id != ''))
  itemsOf(res): listsOf(res).map(list, list.items).flatten()
