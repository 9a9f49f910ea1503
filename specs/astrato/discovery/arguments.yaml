# Finds where each argument goes, from the schemas in tools/list.
spec: 1
define:
  executeQuery: "'astrato_data_execute_query'"
  executeQuestion: "'astrato_semantic_layer_execute_question'"
  prepareQuery: "'astrato_data_prepare_query'"
  searchLayer: "'astrato_semantic_layer_search'"
  searchFields: "'astrato_semantic_layer_search_fields'"
  planBatch: "'astrato_semantic_layer_plan_authoring_batch'"
  getSummary: "'astrato_semantic_layer_get_summary'"
  queryTools: "[executeQuery, executeQuestion]"

  callable(tool): server.callable.exists(t, t.name == tool)
  toolLike(pattern): server.callable.filter(t, t.name.matches(pattern))[0].name
  schemaOf(tool): >-
    server.tools.exists(t, t.name == tool) ? server.tools.filter(t, t.name == tool)[0].inputSchema
    : untested(tool + ' is not listed for this user.')
  fits(args, tool): violations(schemaOf(tool), args) == []

  # The names that each role's argument may have, in lower case and without underscores.
  roleNames: >-
    {
      'layer': ['semanticlayerid', 'semanticlayer', 'layerid', 'layer', 'layerref', 'semanticmodelid', 'modelid'],
      'question': ['id', 'questionid', 'question', 'questionkey', 'questionref', 'storedquestionid', 'savedquestionid'],
      'dimensions': ['dimensions'], 'measures': ['measures', 'metrics'], 'cursor': ['cursor', 'pagecursor'],
      'selection': ['selection', 'selections', 'selected', 'selectedfields', 'selectedkeys'],
      'offset': ['offset', 'rowoffset', 'pageoffset', 'skip', 'start', 'startat', 'startrow', 'startindex'],
      'limit': ['limit', 'rowlimit', 'take', 'maxrows', 'pagesize'],
      'uri': ['uri', 'resourceuri', 'snapshoturi', 'documenturi'], 'connection': ['connectionid', 'dataconnectionid', 'connection'],
      'draft': ['draft'], 'dryRun': ['dryrun'], 'debug': ['debug'], 'queryTimeout': ['querytimeout'],
      'includeSnapshot': ['includesnapshot'], 'responseBudgetBytes': ['responsebudgetbytes']
    }
  plain(key): string(key).lower().replace('_', '')
  # A subschema's place in the arguments. A list's item is 0, a map's member gets a name of ours, and null is no place.
  stepsOf(path, i): >-
    i > 0 && path[i - 1] == 'properties' && isKeyword(path, i - 1) ? [path[i]]
    : path[i] == 'items' ? [0] : path[i] == 'additionalProperties' ? ['Chosen']
    : isNumber(path[i]) || path[i] in ['properties', 'anyOf', 'oneOf', 'allOf'] ? [] : [null]
  isKeyword(path, i): i == 0 || path[i - 1] != 'properties'
  slotsOf(schema): >-
    subschemas(schema).filter(s, size(s.path) <= 20)
      .map(s, {'schema': s.schema, 'path': range(size(s.path)).map(i, stepsOf(s.path, i)).flatten()})
      .filter(s, s.path != [] && !(null in s.path)).sortBy(s, size(s.path))
  # An object that merely groups arguments plays no role, whatever it is called.
  ownArguments(slots): >-
    slots.filter(s, !(0 in s.path) && !('Chosen' in s.path)).map(s, s.put('name', plain(s.path.last())))
      .filter(s, !has(s.schema.properties) || s.name == 'draft')
  searchRank(slot): >-
    slot.schema.?type.orValue('') != 'string' || slot.path.exists(k, k in ['measures', 'dimensions', 'filters']) ? 9
    : cel.bind(key, plain(slot.path.filter(k, k != 0).last()), cel.bind(limited, slot.schema.?maxLength.orValue(0) == 200,
        key in ['search', 'searchtext', 'searchterm', 'searchquery', 'q'] ? 0
        : key in ['query', 'queries', 'text', 'term', 'targetname'] ? (limited ? 1 : 2)
        : limited && !key.matches('(id|key|cursor|ref)$') ? 3 : 9))
  rolesOf(slots, given): >-
    cel.bind(own, ownArguments(slots),
      roleNames.entries().map(role, {'role': role.key, 'slots': own.filter(s, s.name in role.value)})
        + [{'role': 'search', 'slots': slots.filter(s, searchRank(s) < 9).sortBy(s, searchRank(s))}])
      .map(r, r.role in given ? {'role': r.role, 'slots': [slotAt(slots, given[r.role])]} : r)
      .filter(r, r.slots != []).mapBy(r, r.role, r.slots[0])
  slotAt(slots, text): >-
    cel.bind(path, text.split('.').map(k, k == '0' ? 0 : k),
      (slots.filter(s, s.path == path) + [{'path': path, 'schema': {}}])[0])

  takes(tool, role): has(facts.roles[tool][role])
  argument(tool, role): >-
    takes(tool, role) ? facts.roles[tool][role]
    : untested('The schema of ' + tool + ' shows no argument for "' + role + '". If it has one, give its path in settings.argumentPaths.', 'settings.argumentPaths')
  set(args, tool, role, value): args.put(argument(tool, role).path, value)
  setIfTaken(args, tool, role, value): "takes(tool, role) ? args.set(tool, role, value) : args"
  budget(args, tool, bytes): args.set(tool, 'responseBudgetBytes', bytes)
  debugged(args, tool): args.set(tool, 'debug', true)
  # So that the budget ends a page, and not a default limit.
  unlimited(args, tool): >-
    takes(tool, 'limit') ? args.set(tool, 'limit', min([argument(tool, 'limit').schema.?maximum.orValue(5000), 5000])) : args

  # The least that a tool's schema accepts, naming nothing real.
  bare(tool): >-
    example(schemaOf(tool), {'scope': ['semantic'], 'operation': ['update'], 'entity': ['measure', 'calculation']})
      .merge(settings.toolArguments[?tool].orValue({}))
  onLayer(tool, layer): bare(tool).set(tool, 'layer', layer)
  isRequired(tool, role): example(schemaOf(tool)).get(argument(tool, role).path).hasValue()
  base(tool): >-
    takes(tool, 'layer') && (has(settings.layer) || isRequired(tool, 'layer')) ? onLayer(tool, settings.layer) : bare(tool)
  bestEffort(tool): "has(settings.layer) ? base(tool) : bare(tool)"
  inMainLayer(args, tool): >-
    takes(tool, 'layer') && !args.get(argument(tool, 'layer').path).hasValue() && has(settings.layer)
    ? args.set(tool, 'layer', settings.layer) : args

facts:
  slots:
    steps: []
    returns: =server.tools.filter(t, t.name.startsWith('astrato_') || t.name in settings.argumentPaths).mapBy(t, t.name, slotsOf(inlined(t.inputSchema)))
  roles:
    steps: []
    returns: =facts.slots.keys().mapBy(tool, tool, rolesOf(facts.slots[tool], settings.argumentPaths[?tool].orValue({})))
