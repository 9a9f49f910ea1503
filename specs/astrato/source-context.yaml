# sourceContext is best effort: where it is absent, these checks are untested and never fail.
spec: 1
schemas:
  Connection: { type: object, required: [connectionId, name, driver] }
  DefaultLocation:
    type: object
    required: [resolvedFrom]
    properties: { kind: { type: string }, resolvedFrom: { type: string } }
    anyOf: [{ properties: { resolvedFrom: { const: unresolved } } }, { required: [kind, value] }]
  Locations:
    type: array
    items: { type: object, required: [kind, value], properties: { kind: { type: string }, value: { type: string } } }

define:
  contextsOf(res): metadata(res, 'sourceContext')
  hasContext(res): executed(res) && contextsOf(res) != []
  contextOf(res): contextsOf(res)[0]
  locationsIn(context): "[context.?additionalLocations].filter(list, isList(list)).flatten().map(l, l.value)"
  termsFor(driver): >-
    [['bigquery', 'project'], ['snowflake', 'database'], ['databricks', 'catalog']].filter(pair, driver.lower().contains(pair[0])).map(pair, pair[1])

routines:
  readContext:
    params: [tool, args]
    steps:
      - call: =tool
        with: =args.budget(tool, 262144)
        require: { that: hasContext(res), else: "The result had no sourceContext, which is best effort." }
    returns: =contextOf(res)

checks:
  - id: astrato/context-comes-with-rows
    says: Both query tools give sourceContext beside their rows.
    level: must
    covers: [A68]
    each: { tool: =queryTools }
    steps:
      - use: readContext
        with: { tool: =tool, args: =small(tool) }
        as: context
        expect: isMap(context)

  - id: astrato/context-connection-shape
    says: The connection has connectionId, name and driver.
    level: must
    covers: [A69]
    on: hasContext(res) && contextOf(res).connection != null
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    includes: [disturbed]
    otherwise: No result had this part of sourceContext, which is best effort.
    expect:
      that: shape(contextOf(res).connection, 'Connection') == []
      else: ='In the connection, ' + shape(contextOf(res).connection, 'Connection')[0].message + '.'

  - id: astrato/context-names-the-connection
    says: The connection is the one that the published layer uses.
    level: must
    covers: [A70]
    needs: [settings.connection]
    each: { tool: =queryTools }
    steps:
      - { use: readContext, with: { tool: =tool, args: =small(tool) }, as: context, require: has(context.connection) }
      - expect: settings.connection.all(key, context.connection[key] == settings.connection[key])

  - id: astrato/default-location-shape
    says: The default location has kind, value and resolvedFrom.
    level: must
    covers: [A71]
    on: hasContext(res) && contextOf(res).defaultLocation != null
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    includes: [disturbed]
    otherwise: No result had this part of sourceContext, which is best effort.
    expect: shape(contextOf(res).defaultLocation, 'DefaultLocation') == []

  - id: astrato/default-location-is-configured
    says: The default location is the connection's configured one.
    level: must
    covers: [A72]
    needs: [settings.defaultLocation]
    each: { tool: =queryTools }
    steps:
      - { use: readContext, with: { tool: =tool, args: =small(tool) }, as: context }
      - require: has(context.defaultLocation.value)
        expect: context.defaultLocation.value == settings.defaultLocation

  - id: astrato/location-kind-fits-the-driver
    says: A location's kind is project on BigQuery, database on Snowflake and catalog on Databricks.
    level: must
    covers: [A73]
    on: hasContext(res) && has(contextOf(res).defaultLocation.kind) && termsFor(contextOf(res).connection.driver) != []
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    otherwise: No result came from BigQuery, Snowflake or Databricks.
    expect:
      that: contextOf(res).defaultLocation.kind in termsFor(contextOf(res).connection.driver)
      else: ='On ' + contextOf(res).connection.driver + ' a location is a ' + termsFor(contextOf(res).connection.driver)[0] + ', not a ' + json(contextOf(res).defaultLocation.kind) + '.'

  - id: astrato/per-user-location
    says: With per-user settings the location is the caller's own, resolved from user-settings.
    level: must
    covers: [A74, A75]
    needs: [settings.perUserLayer, settings.ownLocation]
    each: { tool: =queryTools }
    steps:
      - use: readContext
        with: { tool: =tool, args: "=small(tool).inLayer(tool, settings.perUserLayer)" }
        as: context
      - require: context.defaultLocation.resolvedFrom != 'unresolved'
        expect:
          - context.defaultLocation.value == settings.ownLocation
          - context.defaultLocation.resolvedFrom == 'user-settings'

  - id: astrato/unreadable-location-is-unresolved
    says: A location that cannot be read is reported as unresolved, with no value.
    level: must
    covers: [A76, A77]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - state: location-unreadable
      - { use: readContext, with: { tool: =tool, args: =args }, as: context, require: has(context.defaultLocation) }
      - expect: [context.defaultLocation.resolvedFrom == 'unresolved', "!has(context.defaultLocation.value)"]

  - id: astrato/unresolved-has-no-value
    says: An unresolved location never has a value.
    level: must
    covers: [A77]
    on: hasContext(res) && contextOf(res).defaultLocation.resolvedFrom == 'unresolved'
    traffic: [queryRows, questionRows]
    includes: [disturbed]
    otherwise: No location was unresolved. Give states.location-unreadable.
    expect:
      that: "!has(contextOf(res).defaultLocation.value)"
      else: An unresolved location has a value.

  - id: astrato/additional-locations-shape
    says: Each additional location has kind and value.
    level: must
    covers: [A79]
    on: hasContext(res) && !(contextOf(res).additionalLocations in [null, []])
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    includes: [disturbed]
    otherwise: No result listed an additional location.
    expect: shape(contextOf(res).additionalLocations, 'Locations') == []

  - id: astrato/additional-locations-distinct
    says: Additional locations are distinct.
    level: must
    covers: [A80]
    on: hasContext(res) && !(contextOf(res).additionalLocations in [null, []])
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    includes: [disturbed]
    otherwise: No result listed an additional location.
    expect:
      that: contextOf(res).additionalLocations.map(l, [l.?kind, l.?value]).duplicates() == []
      else: "='A location is listed twice: ' + json(contextOf(res).additionalLocations.map(l, [l.?kind, l.?value]).duplicates()[0])"

  - id: astrato/locations-hold-no-view-names
    says: Additional locations name no view.
    level: must
    covers: [A81]
    on: hasContext(res) && !(contextOf(res).additionalLocations in [null, []])
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    includes: [disturbed]
    otherwise: No result listed an additional location.
    let: { views: "=settings.?viewNames.orValue([])" }
    expect: walk(contextOf(res).additionalLocations).filter(n, plain(n.key).matches('^view') || n.value in views).map(n, n.path) == []

  - id: astrato/context-scope
    says: The scope is query or layer.
    level: must
    covers: [A82]
    on: hasContext(res) && has(contextOf(res).scope)
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    includes: [disturbed]
    otherwise: No result had this part of sourceContext, which is best effort.
    expect:
      that: contextOf(res).scope in ['query', 'layer']
      else: ='The scope is ' + json(contextOf(res).scope) + ', not query or layer.'

  - id: astrato/layer-scope-without-runtime
    says: Without runtime context the scope is layer, and every table source of the layer is listed.
    level: must
    covers: [A84, A85]
    needs: [settings.layerLocations]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - state: runtime-context-unavailable
      - { use: readContext, with: { tool: =tool, args: =args }, as: context }
      - expect:
          - context.scope == 'layer'
          - settings.layerLocations.filter(l, !(l in locationsIn(context)) && l != context.?defaultLocation.value.orValue('')) == []

  - id: astrato/custom-sql-locations-unlisted
    says: A location named inside custom SQL is not listed.
    level: must
    covers: [A86]
    needs: [settings.customSqlLocation]
    each: { tool: =queryTools }
    steps:
      - { use: readContext, with: { tool: =tool, args: "=large(tool).setIfTaken(tool, 'limit', 1)" }, as: context }
      - expect: "!(settings.customSqlLocation in locationsIn(context))"

  - id: astrato/context-does-not-steer-the-query
    says: A query reads the same rows whether or not its source context can be resolved.
    level: should
    covers: [A92]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - { call: =tool, with: =args, as: before, require: hasRows(res) }
      - state: runtime-context-unavailable
      - { call: =tool, with: =args, as: during, require: succeeded(res) }
      - leave: runtime-context-unavailable
      - call: =tool
        with: =args
        require: bagDiff(rowsOf(res), rowsOf(before)) == []
        expect: bagDiff(rowsOf(during), rowsOf(before)) == []
