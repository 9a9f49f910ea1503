# How long a list is, and what it says of that.
spec: 2
import:
  guarantees: [expectWithinLimit]
export: [smallReadingOf]
defaults:
  checks:
    when: { that: judgedHere, else: =elsewhere }
    budget: lists

define:
  hasSpareItems(list): has(list.paging.limit) && countOf(list) > list.paging.limit.least
  fewer(list): resized(list, list.arguments, min([2, countOf(list) - 1]))
  smallReadingOf(list): >-
    has(facts.smallReadings[list.name].found) ? facts.smallReadings[list.name]
    : untested('The tool gave no list under a smaller limit.')
  statesCount(list): isWanted('count', list.tool) && !list.found.rough && (list.promisesTotal || has(list.found.more))
  # A cursor is often given for any full page, so only a tool without one can know that such a page is the last.
  canFillLastPage(list): list.found.?more == false && isWhole(list, list) && !has(list.paging.cursor)
  repeatsIn(list): list.found.items.filter(item, has(item.id)).duplicates().map(item, item.id)
  isCut(list): list.found.?more == true || list.found.?total.orValue(0) > countOf(list)
  # Lists beside it that stay as they are matter only if nothing else says which one the limit is for.
  isTheLimited(list, small): >-
    small.found.rivals.all(count, count > sizeAsked(list, small.arguments)) ||
      small.found.rivals == list.found.rivals && (countOf(small) < countOf(list) || isNamedByLimit(list))
  isNamedByLimit(list): has(list.paging.limit.noun) && list.paging.limit.noun == list.found.layout.nouns[?0]
  mayBePerGroup(list, small, limit): >-
    small.found.groups != [] && small.found.groups.all(count, count <= limit) &&
      !json(list.tool.inputSchema.properties[?list.paging.limit.path[0]]).matches(r'(?i)\b(total|across|overall|combined)\b')
  # One group heeds the limit, and those over it are as they were.
  hasFixedGroups(list, small, limit): >-
    small.found.groups != [] && countOf(small) < countOf(list) &&
      small.found.groups.all(count, count <= limit || count in list.found.groups) &&
      small.found.groups.exists(count, count > limit)
  # Advice on a search that found nothing is the same for any search, in whatever language.
  searchesForNothing(list): >-
    list.found.layout.form in ['json', 'records'] ? [] : [punctuatedArguments(list.tool, list.arguments)].filter(each, each.hasValue())
  # In another layout, only the length of the whole list shows that it is the same list.
  countInMode(list, reply, limit):
    let:
      found: "=listing(reply.result, {'tool': list.name, 'key': list.found.layout.?key})"
      count: =size(found.?items.orValue([]))
    cases:
      - if: found.?layout.form == list.found.layout.form && found.layout.path == list.found.layout.path
        then: =size(found.keys.filter(key, key in list.found.keys).distinct())
      - { if: count == countOf(list) && count > limit + 8, then: =count }
    else: 0
  # The best few of a ranking have no total.
  callsItTotal(list): >-
    has(list.found.total) && list.found.namesTotal && !list.promisesTotal && saidOfTotal(list.tool) == [] &&
      !json(list.tool).matches('(?i)semantic|similar|vector|embedding|nearest|random|sampl')
  # A heading or a footer may pass for an item of a rough list.
  slackOf(list): "list.found.rough ? 3 : 0"
  isDocumented(list, count): json(list.tool).replaceAll(r'"(default|minimum)":\d+', '').matches('\\b' + string(count) + '\\b')
  mayBeCapped(list): >-
    countOf(list) >= 5 &&
      (has(list.paging.limit) ? countOf(list) < sizeAsked(list, list.arguments) : !canPage(list) || endsPaging(list))
  endsPaging(list): >-
    list.paging.?cursor.isIssued == true && list.found.isLast && !has(list.found.items[0].cursor)
  isRound(list): countOf(list) % 10 == 0 || countOf(list) % 25 == 0
  # Calls that can show items which the widest reading lacks, though they ask for no other kind of item.
  waysPast(list):
    let:
      plain: >-
        =[pageAfter(list.paging, list.arguments, countOf(list))]
          + sortsOf(list).map(sort, sort.arguments) + filtersPast(list) + datesPast(list)
    value: "=plain == [] ? searchesPast(list) : [{'arguments': plain[0]}]"
  # A search may look further than the plain list does, and a count that is not round is seldom a cap.
  filtersPast(list): >-
    filtersOf(list)
      .map(filter, countOf(list) % 10 == 0 && filter.test == 'equals' && !isBool(filter.value), filter.arguments)
  # Of a list that has the newest first, an earlier end shows the older items, unless it moves a window of time.
  datesPast(list): >-
    !(isRound(list) || endsPaging(list)) || hasWindow(list.tool) ? []
      : filtersOf(list).map(filter, endsEarlier(filter, list), filter.arguments)
  hasWindow(tool): json(tool).matches(r'(?i)\b(last|past|previous|next) (\d+ )?(hour|day|week|month)|window|today')
  endsEarlier(filter, list): >-
    filter.test == 'to' && filter.keepsAll && isString(filter.value) &&
      !has(ordering(list.found.items, [dotted(filter.fields[0]) + ' desc']).fault)
  # A search that gives a handful of items is plainly a selection.
  searchesPast(list): >-
    isRound(list) && countOf(list) >= 20 ? narrowerSearches(list.tool, list.arguments, list.found.items) : []
  belongs(item, way): "!has(way.pattern) || toText(item.get(way.field).orValue('')).matches(way.pattern)"
  unseenIn(other, way, list): >-
    bagDiff(other.found.keys, list.found.keys).map(difference, difference.?extra)
      .filter(key, belongs(other.found.items[other.found.keys.indexOf(key)], way))
  offersLookPast(list): mayBeCapped(list) && (isCut(list) || waysPast(list) != [])
  plainOf(list): "list.plain.put('found', listing(list.plain.res.result, {'like': list.found}))"
  # Whoever sets no limit on such a tool, and cannot turn a page, expects everything.
  seemsUnlimited(list): >-
    list.paging.?limit.suggestsAll == true && !canPage(list) &&
      !list.plain.arguments.get(list.paging.limit.path).hasValue()
  # A handful of items is plainly a selection.
  isCutUnasked(list):
    let: { count: "=seemsUnlimited(list) ? size(plainOf(list).?found.items.orValue([])) : 0" }
    value: >-
      =count >= 20 && count % 5 == 0 && count < countOf(list) &&
        resized(list, list.plain.arguments, sizeAsked(list, list.arguments)) == list.arguments

routines:
  itemsAreFindings:
    params: [list]
    steps:
      - for: { arguments: =searchesForNothing(list) }
        as: listings
        steps: [{ use: ask, with: { call: =list, arguments: =arguments } }]
        returns: "=gaveAnswer(res) ? listing(res.result, {'like': list.found}).?keys.orValue([]) : []"
      - require:
          that: "!(list.found.keys in listings)"
          else: A search for nothing gives the same lines, so they may be no items.

  # A tool that gathers its upstream's pages may go round for ever when there is more than one.
  expectSmallAnswered:
    params: [list, small]
    steps:
      - shows: [=list.res, =small.res]
        expect:
          that: small.res.outcome != 'cancelled' || list.res.ms > run.timeout / 10
          else: >-
            Under a limit of ${sizeAsked(list, small.arguments)} no answer came in ${run.timeout} ms, while all
            ${countOf(list)} items took ${int(list.res.ms)} ms.
        control:
          - { use: succeed, with: { call: =list, arguments: =list.arguments } }
          - use: ask
            with: { call: =list, arguments: =small.arguments }
            require: { that: res.outcome == 'cancelled', else: A call went unanswered once and then worked. }

  expectDefaultLimitDisclosed:
    params: [list, plain]
    steps:
      - expect:
          that: plain.found.hintsAtMore || isDocumented(list, countOf(plain))
          else: >-
            With no limit given, the list stopped at ${countOf(plain)} items without a word; with one it has
            ${countOf(list)}.
        shows: [=plain.res, =list.res]
        control: [{ use: listIsSteady, with: { list: =list, reading: =plain } }]

  expectCapDisclosed:
    params: [list]
    steps:
      - let: { isDisclosed: "=list.found.hintsAtMore || isDocumented(list, countOf(list))" }
      - for: { way: "=isDisclosed ? [] : waysPast(list)" }
        generated: true
        as: looks
        steps: [{ use: readList, with: { list: =list, arguments: =way.arguments }, as: other }]
        returns: { res: =other.res, unseen: "=unseenIn(other, way, list)" }
      - let: { telling: "=looks.find(look, look.unseen != [])", unseen: "=telling.?unseen.orValue([])" }
        witness: { that: "isCut(list) || unseen != []", else: Nothing showed that the list was cut short. }
      - expect:
          that: unseen == []
          else: The list stopped at ${countOf(list)} items without a word, yet another call gave ${itemsCalled(unseen)}.
        shows: [=list.res, =telling.res]
        control: [{ use: listIsSteady, with: { list: =list } }]

facts:
  smallReadings:
    budget: lists
    steps:
      - for:
          list: >-
            =facts.wideReadings.filter(list, hasSpareItems(list) && (isWanted('limit', list.tool) || statesCount(list)))
        parallel: true
        independent: true
        as: readings
        steps: [{ use: ask, with: { call: =list, arguments: =fewer(list) } }]
        returns:
          name: =list.name
          small:
            arguments: =fewer(list)
            res: =res
            found: "=gaveAnswer(res) ? listing(res.result, {'like': list.found}) : [].first()"
    returns: =readings.mapBy(each, each.name, each.small)

checks:
  - id: mcp/list-limit-holds
    covers: [list-limit-holds]
    fix: Pass the limit on to the query, or cut the list to it before you return it.
    each: { list: "=lists('limit').filter(list, hasSpareItems(list))" }
    otherwise: =noReader('takes a limit and has items enough for it to matter')
    steps:
      - if: facts.smallReadings[?list.name].?res.outcome == 'cancelled'
        use: expectSmallAnswered
        with: { list: =list, small: "=facts.smallReadings[list.name]" }
      - let: { small: =smallReadingOf(list) }
      - let: { limit: "=sizeAsked(list, small.arguments)" }
        require:
          - that: countOf(small) <= limit || isTheLimited(list, small)
            else: The result has several lists, and the limit may be another's. Name its `items` in the setting `lists`.
          - that: countOf(small) <= limit || !mayBePerGroup(list, small, limit) && !hasFixedGroups(list, small, limit)
            else: Its items come in groups, and the limit may be for each, or for one.
          - that: countOf(small) <= limit || countOf(small) > limit + slackOf(list)
            else: The items of its text could not be counted exactly.
      - use: expectWithinLimit
        with: { items: =small.found.items, limit: =limit, more: true }
        shows: [=list.res, =small.res]
        control: [{ use: itemsAreFindings, with: { list: =list } }]
      - for: { mode: "=list.found.rough ? [] : otherModes(list.tool, small.arguments).take(2)" }
        generated: true
        steps:
          - { use: succeed, with: { call: =list, arguments: =mode.arguments }, as: other }
          - let: { count: "=countInMode(list, other, limit)" }
            expect:
              that: count <= limit
              else: With `${mode.name}` set to ${json(mode.value)}, ${count} items came, over the limit of ${limit}.
            shows: [=small.res, =other]

  - id: mcp/list-cap-disclosed
    covers: [list-cap-disclosed]
    fix: State the cap or default limit in the schema or description, or return a total, a cursor or a flag for more.
    each: { list: "=lists('cap').filter(list, isCutUnasked(list) || offersLookPast(list))" }
    otherwise: =noReader('gave fewer items than were asked for and offers a way to look past them')
    steps:
      - { if: isCutUnasked(list), use: expectDefaultLimitDisclosed, with: { list: =list, plain: =plainOf(list) } }
      - { if: offersLookPast(list), use: expectCapDisclosed, with: { list: =list } }

  - id: mcp/list-count-true
    covers: [list-count-true]
    fix: Count the matching items before you cut the page, and work out the flag for more items from that count.
    each: { list: "=lists('count').filter(list, hasSpareItems(list) && statesCount(list))" }
    otherwise: =noReader('takes a limit and states a total, or whether there are more items')
    steps:
      - let: { small: =smallReadingOf(list) }
      - require: { that: countOf(small) < countOf(list), else: A smaller limit gave no fewer items. }
        expect:
          - that: small.found.?more != false
            else: A page of ${countOf(small)} says that there are no more items, but a larger one has ${countOf(list)}.
          - that: "!list.promisesTotal || small.found.?total.orValue(countOf(list)) >= countOf(list)"
            else: A page of ${countOf(small)} gives the total as ${small.found.total}, but a larger one has ${countOf(list)} items.
            cause: =['false total', list.name]
        shows: [=list.res, =small.res]
        control: [{ use: listIsSteady, with: { list: =list } }]
      - if: canFillLastPage(list)
        for: { arguments: "=[resized(list, list.arguments, countOf(list))]" }
        generated: true
        steps:
          - { use: readList, with: { list: =list, arguments: =arguments }, as: full }
          - expect:
              that: full.found.?more != true || countOf(full) < countOf(list)
              else: A page with all ${countOf(list)} items says that there are more.
            shows: [=list.res, =full.res]
            control: [{ use: listIsSteady, with: { list: =list } }]

  - id: mcp/list-total-counts-all
    covers: [list-total-counts-all]
    fix: Count the matching items before you cut the list, or call the number `count` and add a flag for more.
    each: { list: "=lists('count').filter(list, hasSpareItems(list) && callsItTotal(list))" }
    otherwise: =noReader('takes a limit, has no pages, and gives a total of its results')
    steps:
      - let: { small: =smallReadingOf(list) }
      - require: { that: countOf(small) < countOf(list), else: A smaller limit gave no fewer items. }
        expect:
          that: small.found.?total != countOf(small) || small.found.hintsAtMore
          else: >-
            Under a limit of ${countOf(small)} the total is ${countOf(small)}, with no sign of more, but a larger limit
            gives ${countOf(list)} items.
        shows: [=list.res, =small.res]
        control: [{ use: listIsSteady, with: { list: =list } }]

  - id: mcp/list-has-no-doubles
    covers: [list-has-no-doubles]
    fix: Return each record once. Look for a join without DISTINCT, or a list that outlives the call.
    each:
      list: =lists('count').filter(list, has(list.found.items[1].id) && !list.name.matches('(?i)sql|query|log|history'))
    otherwise: =noReader('gave a list of two or more items with ids')
    steps:
      - expect:
          that: repeatsIn(list) == []
          else: >-
            One answer has the record ${itemsCalled(repeatsIn(list).distinct())} more than once, alike in every field.
        shows: [=list.res, =list.res]
