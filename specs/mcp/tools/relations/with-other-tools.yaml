# What one tool has listed, another about the same records must know.
spec: 2
export: [givesList, fullestCall, sources, searchesOf]
defaults:
  checks:
    when: { that: judgedHere, else: =elsewhere }
    budget: lists

define:
  sources: "facts.wideReadings.map(list, {'tool': list.tool, 'arguments': list.arguments, 'result': list.res.result})"
  listCalled(name): facts.wideReadings.find(list, list.name == name)
  givesList(call): listCalled(call.name).hasValue()
  askers: "sources == [] ? [] : readers.filter(call, isWanted('lookup', call.tool))"

  # A tool that refuses every key gets no more calls, so those that looked for a working one count too.
  earlierReply(call, arguments): >-
    facts.workingCalls[call.name].replies.find(reply, reply.req.params.?arguments == arguments)
  visitsOf(call): facts.visits.filter(visit, visit.name == call.name)
  # The largest answer has most room for an argument to show.
  fullestCall(call): >-
    ([call] + visitsOf(call).filter(visit, gaveAnswer(visit.res))).sortBy(each, size(each.res.raw)).last()
  isDisowned(visit):
    let: { text: =refusalText(visit.res) }
    value: >-
      =wasRefused(visit.res) &&
        (readsLikeCrash(text) || saysUnknown(text) && !asksForAStep(text) && isOfTheItem(text, visit.lookup))
  saysUnknown(text): text.matches(r"(?i)not found|no such|(not|n't) exist|(unknown|invalid) (\w+ )?(id|key)|\b404\b")
  asksForAStep(text): >-
    text.matches(r'(?i)\b(download|install|import|index|load|sync|fetch)\w*\b.{0,60}\bfirst\b|found (locally|in (the )?(local|cache))')
  # An item may well lack the part that a tool gets.
  isOfTheItem(text, lookup): >-
    lookup.part == [] || text.matches('(?i)' + lookup.noun) && !text.matches('(?i)' + lookup.part.join('|'))
  isAnotherItem(visit, list): >-
    visit.lookup.part == [] && gaveAnswer(visit.res) && !visit.res.raw.contains(toText(visit.lookup.value)) &&
      isListed(visit.res.?json[visit.lookup.member].orValue(null), list, visit.lookup.member)
  isListed(key, list, member): key != null && key in valuesOf(list, member)

  searchesOf(call): (facts.searchesOfLists + facts.otherSearches).filter(each, each.name == call.name)
  isMissed(search): "gaveAnswer(search.res) ? foundNothing(search.res) : readsLikeCrash(refusalText(search.res))"
  isBlind(call): gaveAnswer(call.res) && !givesList(call) && foundNothing(call.res)
  # With any argument, or with a word on what it leaves out, a list may rightly be empty.
  listsAll(tool): >-
    tool.name.matches('(?i)list') && size(argumentNames(tool)) == size(values(paging(tool))) &&
      !tool.?description.orValue('').matches(narrowingWords)
  narrowingWords: { value: '(?i)\b(only|active|open|recent|current\w*|your|my|local\w*|saved|installed|cached)\b' }
  kinOf(call): facts.wideReadings.find(list, topicOf(call.tool) != '' && topicOf(list.tool) == topicOf(call.tool))

routines:
  searchEach:
    params: [calls]
    steps:
      - for:
          wanted: "=calls.flatMap(call, searches(call.tool, sources).map(search, {'call': call, 'search': search}))"
        parallel: true
        independent: true
        as: done
        steps: [{ use: ask, with: { call: =wanted.call, arguments: =wanted.search.arguments } }]
        returns: { name: =wanted.call.name, search: =wanted.search, res: =res }
    returns: =done

facts:
  # The invariants also judge these answers, and so see more records than the first.
  visits:
    budget: 2
    steps:
      - for: { wanted: "=askers.flatMap(call, lookups(call.tool, sources).map(each, {'call': call, 'lookup': each}))" }
        parallel: true
        independent: true
        as: visits
        steps:
          - let: { earlier: "=earlierReply(wanted.call, wanted.lookup.arguments)" }
          - if: "!earlier.hasValue()"
            use: ask
            with: { call: =wanted.call, arguments: =wanted.lookup.arguments }
            as: reply
        returns:
          name: =wanted.call.name
          tool: =wanted.call.tool
          arguments: =wanted.lookup.arguments
          lookup: =wanted.lookup
          res: "=earlier.hasValue() ? earlier : reply"
    returns: =visits
  searchesOfLists:
    budget: lists
    steps:
      - use: searchEach
        as: done
        with:
          calls: =askers.filter(call, givesList(call) && searches(call.tool, sources).exists(each, each.promised))
    returns: =done
  otherSearches:
    budget: 2
    steps: [{ use: searchEach, with: { calls: "=askers.filter(call, isBlind(call))" }, as: done }]
    returns: =done

checks:
  - id: mcp/tool-finds-listed-item
    covers: [tool-finds-listed-item]
    fix: >-
      Look the record up by the key that the list gives, in the same type and spelling, and allow for its empty fields.
    each: { call: "=askers.filter(call, visitsOf(call).exists(visit, visit.lookup.sure))" }
    otherwise: =noReader('gets by its key an item that another lists')
    steps:
      - for: { visit: =visitsOf(call) }
        steps:
          - let: { list: =listCalled(visit.lookup.source) }
            require:
              that: gaveAnswer(visit.res) || isDisowned(visit)
              else: "The tool refuses for reasons of its own: ${refusalText(visit.res)}"
          - expect:
              - that: gaveAnswer(visit.res)
                else: "${list.name} lists ${json(visit.lookup.value)}, but this tool says: ${refusalText(visit.res)}"
                cause: =refusalCause(visit.res)
              - that: "!isAnotherItem(visit, list)"
                else: Asked for ${json(visit.lookup.value)}, the tool gave ${json(visit.res.json[visit.lookup.member])}.
            shows: [=list.res, =visit.res]
            control: [{ use: listIsSteady, with: { list: =list } }]

  - id: mcp/list-finds-known-items
    covers: [list-finds-known-items]
    fix: Read the same store as the other tools, keep any index up to date, and escape the text that is searched for.
    each:
      call: >-
        =askers.filter(call, searchesOf(call) != [] || isBlind(call) && listsAll(call.tool) && kinOf(call).hasValue())
    otherwise: =noReader('searches or lists the records that another shows')
    let:
      usual: =searchesOf(call).filter(each, !each.search.unusual)
      missed: =searchesOf(call).filter(each, isMissed(each))
      list: "=usual == [] ? kinOf(call) : listCalled(usual[0].search.source)"
    steps:
      - require:
          that: searchesOf(call) == [] || size(usual) > 1 && usual.all(each, gaveAnswer(each.res) || isMissed(each))
          else: Two of its searches could not be made.
      - expect:
          - that: usual != []
            else: The tool lists nothing, while ${list.name} gives ${countOf(list)} such records.
          - that: usual.exists(each, !isMissed(each))
            else: >-
              Searches for ${usual.map(each, json(each.search.text)).join(' and ')} find nothing, though ${list.name}
              lists titles with them.
          - that: missed.none(each, each.search.unusual) || usual.exists(each, isMissed(each))
            else: >-
              A search for ${json(missed[0].search.text)} fails to find the title with it that ${list.name} lists,
              while plain words work.
        shows: [=list.res, "=missed[?0].?res.orValue(call.res)"]
        control: [{ use: listIsSteady, with: { list: =list } }]
