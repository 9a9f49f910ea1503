# Finds the tools that return a list, and reads as much of each as one call gives. Other readings are held against that.
spec: 2
export:
  [
    lists,
    countOf,
    sizeAsked,
    isWhole,
    resized,
    itemsCalled,
    valuesOf,
    saidOfTotal,
    readList,
    listIsSteady,
    valuesAreSteady,
  ]

settings:
  lists:
    description: >-
      Corrections to what is inferred of a tool that returns a list, by its name: the argument that is its limit,
      offset, page or cursor (false for none), the path of its items, and the key that tells them apart.
    schema:
      type: object
      additionalProperties:
        type: object
        additionalProperties: false
        properties:
          limit: &role { anyOf: [{ type: string }, { const: false }] }
          offset: *role
          page: *role
          cursor: *role
          items: { type: string }
          key: { type: string }
    default: {}

define:
  correctionsFor(name): settings.lists[?name].orValue({})
  listIn(reply, name): "gaveAnswer(reply) ? listing(reply.result, correctionsFor(name).put('tool', name)) : absent"
  absent: "[].first()"
  isFull(reply, name): size(listIn(reply, name).?items.orValue([])) > 1
  # An object with no list in it is no search result that came out empty.
  foundLittle(reply, name): gaveAnswer(reply) && !isFull(reply, name) && (!has(reply.json) || listIn(reply, name).hasValue())
  # A whole table is asked for only where the data is disposable.
  broaderCalls(tool, arguments): >-
    (run.sandbox == null ? [] : tableReads(tool, arguments, facts.plainResults)) +
      broaderArguments(tool, arguments, facts.texts)

  lists(relation): facts.wideReadings.filter(list, isWanted(relation, list.tool) && canShow(relation, list.found))
  # Groups break up any order.
  canShow(relation, found): relation == 'limit' || !found.rough && (relation != 'sort' || found.groups == [])
  countOf(list): size(list.found.items)
  sizeAsked(list, arguments): arguments.get(list.paging.limit.path)
  # Nothing suggests that there are further items.
  isWhole(list, reading): >-
    !reading.found.hintsAtMore && (!has(list.paging.limit) || countOf(reading) < sizeAsked(list, reading.arguments))
      || reading.found.?more == false && reading.found.?total.orValue(0) <= countOf(reading)
  resized(list, arguments, count): firstPage(list.paging, arguments, count)
  valuesOf(reading, field): reading.found.items.map(item, item.get(field).orValue(null))
  # An item may keep its key while the value that it is sorted or filtered by changes.
  contentOf(reading, field): "field.hasValue() ? zip(reading.found.keys, valuesOf(reading, field)) : reading.found.keys"
  # Where a tool neither pages nor speaks of a total, `total` often just counts the items beside it.
  promisesTotal(tool, paging):
    let: { said: =saidOfTotal(tool) }
    value: "=said == [] ? canPage({'paging': paging}) : said.exists(text, !countsOnePage(text))"
  saidOfTotal(tool): >-
    json(tool.omit(['inputSchema'])).findAll(r'"description":"([^"]*)"').filter(text, text.matches(r'(?i)\btotal\b'))
  countsOnePage(text): text.matches(r'(?i)\btotal\b[\w ]{0,30}(returned|shown|in this)')
  itemsCalled(keys): "json(keys[0]).substring(0, 100) + (size(keys) > 1 ? ' and ' + string(size(keys) - 1) + ' more' : '')"

routines:
  readList:
    params: [list, arguments]
    steps:
      - { use: succeed, with: { call: =list, arguments: =arguments } }
      - let: { found: "=listing(res.result, {'like': list.found})" }
        require: { that: found.hasValue(), else: "The reply to ${json(arguments)} has another layout than the first." }
    returns: { arguments: =arguments, res: =res, found: =found }

  # The control for every difference between two readings.
  listIsSteady:
    params: [list, reading, field]
    required: [list]
    steps:
      - let: { before: =reading.orValue(list) }
      - use: readList
        with: { list: =list, arguments: =before.arguments }
        as: again
        require:
          that: >-
            bagDiff(contentOf(again, field), contentOf(before, field)) == [] &&
            again.found.?total == before.found.?total
          else: The list changed while it was read, so a difference between two readings shows nothing.

  # Live data may come round again in time for a repeat, so the readings at hand must agree too.
  valuesAreSteady:
    params: [list, readings, field]
    steps:
      - let: { known: "=contentOf(list, field)", seen: "=readings.flatMap(reading, contentOf(reading, field))" }
        require:
          that: seen.all(pair, !(pair[0] in list.found.keys) || pair in known)
          else: An item's `${dotted(field)}` changed between two readings, so their difference shows nothing.
      - { use: listIsSteady, with: { list: =list, field: =field } }

  readWidely:
    params: [call, paging]
    steps:
      # A tool may refuse a size that its schema allows.
      - for: { count: "=has(paging.limit) ? [paging.limit.most, min([paging.limit.most, 20])].distinct() : []" }
        until: gaveAnswer(res)
        as: tries
        steps: [{ use: ask, with: { call: =call, arguments: "=firstPage(paging, call.arguments, count)" } }]
      - let: { wide: "=tries.last().orValue(call.res)" }
      - for:
          arguments: "=foundLittle(wide, call.name) ? broaderCalls(call.tool, wide.req.params.arguments) : []"
        generated: true
        until: isFull(res, call.name)
        as: broader
        steps: [{ use: ask, with: { call: =call, arguments: =arguments } }]
    returns: =broader.last().orValue(wide)

facts:
  plainResults:
    steps: []
    returns: =readers.filter(call, gaveAnswer(call.res)).mapBy(call, call.name, call.res.result)
  texts:
    steps: []
    returns: =readers.map(call, gaveAnswer(call.res) && has(call.res.text), call.res.text)

  # For each tool that gave two items or more: the `arguments`, the `res`, the list `found` in it, and the `plain` call.
  wideReadings:
    budget: 3
    steps:
      - let:
          answering: =readers.filter(call, gaveAnswer(call.res) && isWanted('all', call.tool))
          seeds: =run.sandbox != null && answering.exists(call, foundLittle(call.res, call.name)) && makers != []
      - { if: seeds, use: seedStore }
      - for: { first: =answering }
        parallel: true
        independent: true
        as: readings
        steps:
          - { if: seeds, use: ask, with: { call: =first, arguments: =first.arguments }, as: again }
          - let:
              call: =first.put('res', again.orValue(first.res))
              paging: =paging(call.tool, correctionsFor(call.name))
          - use: readWidely
            with: { call: =call, paging: =paging }
            require: isFull(res, call.name)
          - let: { found: "=listIn(res, call.name)" }
        returns:
          name: =call.name
          tool: =call.tool
          paging: =paging
          arguments: =res.req.params.arguments
          res: =res
          found: =found
          plain: { arguments: =call.arguments, res: =call.res }
          promisesTotal: =has(found.total) && promisesTotal(call.tool, paging)
    returns: =readings
