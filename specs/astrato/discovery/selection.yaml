# Learns how a query names a field, by trying the forms that the schema accepts.
spec: 1
define:
  quoted(text): cel.bind(j, json(text), j.substring(1, size(j) - 1))
  aliasOf(name): name.replaceAll('[^A-Za-z0-9]', '')
  entryOf(form, field): >-
    parseJson(json(form.entry).replace('{alias}', aliasOf(field.name)).replace('{key}', quoted(field.key)).replace('{name}', quoted(field.name)))
  selecting(args, kind, form, fields): >-
    args.set(executeQuery, kind + 's',
      form['as'] == 'list' ? fields.map(f, entryOf(form, f)) : fields.mapBy(f, aliasOf(f.name), entryOf(form, f)))
  queryFor(kind, form, field): base(executeQuery).selecting(kind, form, [field]).setIfTaken(executeQuery, 'limit', 5)
  usesSourceKind(form): >-
    members(form).exists(m, m.key == 'sourceKind' && m.value == 'calculation') && json(schemaOf(executeQuery)).contains('"sourceKind"')
  addressesByKey(form): >-
    json(form).contains('{key}') && !json(form).matches('\\{name\\}|sourceKind|reference') && fieldsOf('measure')[0].key.startsWith('calculation')

  # The schemas of a selection's entries, one for each branch.
  entrySchemas(kind, container): >-
    cel.bind(path, argument(executeQuery, kind + 's').path + [container == 'list' ? 0 : 'Chosen'],
      facts.slots[executeQuery].filter(s, s.path == path && s.schema != {} && !has(s.schema.anyOf) && !has(s.schema.oneOf))
        .map(s, s.schema.merge({'$schema': schemaOf(executeQuery)[?'$schema']})))
  storedKind(kind): "kind == 'measure' ? 'calculation' : kind"
  entryFrom(schema, kind, token): >-
    example(schema, subschemas(schema).map(s, s.schema.?properties.orValue({}).keys()).flatten().distinct()
      .mapBy(key, key, plain(key).matches('kind|type') ? [storedKind(kind), kind] : [token]))
  usualEntries(kind): >-
    [
      {'key': '{alias}', 'reference': {kind: '{name}'}}, {'key': '{alias}', 'reference': {kind: '{key}'}},
      {'reference': {kind: '{name}'}}, {'key': '{key}'}, {'name': '{name}'}, '{key}', '{name}',
      {'sourceKind': storedKind(kind), 'name': '{name}'}, {'sourceKind': storedKind(kind), 'key': '{key}'},
      {'sourceKind': storedKind(kind), 'key': '{name}'}
    ]
  formsToTry(kind, field, container): >-
    cel.bind(empty, bare(executeQuery),
      (usualEntries(kind) + entrySchemas(kind, container).map(s, [entryFrom(s, kind, '{name}'), entryFrom(s, kind, '{key}')]).flatten())
        .distinct().filter(entry, json(entry).contains('{name}') || json(entry).contains('{key}'))
        .map(entry, {'as': container, 'entry': entry}).filter(form, empty.selecting(kind, form, [field]).fits(executeQuery)))
  likelyForms(kind): >-
    cel.bind(lists, formsToTry(kind, fieldsOf(kind)[0], 'list'), lists != [] ? lists : formsToTry(kind, fieldsOf(kind)[0], 'map')).take(16)
  selectionsToTry(field): >-
    [{'key': '{key}'}, '{key}', {'sourceKind': 'calculation', 'name': '{name}'}, {'sourceKind': 'calculation', 'key': '{key}'}]
      .filter(entry, !json(entry).contains('sourceKind') || json(schemaOf(prepareQuery)).contains('"sourceKind"'))
      .map(entry, base(prepareQuery).set(prepareQuery, 'selection', [entryOf({'entry': entry}, field)])).filter(args, args.fits(prepareQuery))

routines:
  tryForm:
    params: [kind, forms]
    steps:
      - call: =executeQuery
        with: =queryFor(kind, forms[0], fieldsOf(kind)[0])
    returns: { works: =hasRows(res), form: "=forms[0]", others: =forms.drop(1) }
  firstWorkingForm:
    params: [kind, forms]
    steps:
      - use: tryForm
        with: { kind: =kind, forms: =forms }
        as: tried
        follow:
          while: "!res.works && res.others != []"
          with: { forms: =res.others }
          max: 16
        require: tried.works
    returns: =tried.form

facts:
  dimensionForm:
    steps:
      - use: firstWorkingForm
        with: { kind: dimension, forms: "=likelyForms('dimension')" }
        as: form
    returns: =form
  measureForm:
    steps:
      - use: firstWorkingForm
        with: { kind: measure, forms: "=likelyForms('measure')" }
        as: form
    returns: =form
  sourceKindForm:
    steps:
      - use: firstWorkingForm
        with: { kind: measure, forms: "=likelyForms('measure').filter(f, usesSourceKind(f))" }
        as: form
    returns: =form
  keyPrefixForm:
    steps:
      - use: firstWorkingForm
        with: { kind: measure, forms: "=likelyForms('measure').filter(f, addressesByKey(f))" }
        as: form
    returns: =form
  # Calls of astrato_data_prepare_query that select a stored measure, where it has an argument of its own for that.
  selections:
    steps:
      - for: { args: "=selectionsToTry(fieldsOf('measure')[0])" }
        steps: [{ call: =prepareQuery, with: =args, require: succeeded(res) }]
        returns: =args
        as: accepted
    returns: =accepted
