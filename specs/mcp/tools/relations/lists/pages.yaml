# Reads a list page by page, as a careful client would.
spec: 2
import:
  guarantees: [expectNoRepeats, expectSameItems]
export: [canPage]

define:
  mostPages: 5
  canPage(list): has(list.paging.offset) || has(list.paging.page) || has(list.paging.cursor)
  totalOf(list): "list.promisesTotal ? list.found.total : 0"
  # Engines stop counting exactly in the thousands, and a total that moves is no promise.
  isExact(list, pages): >-
    list.promisesTotal && totalOf(list) < 1000 && pages.all(page, page.found.?total.orValue(totalOf(list)) == totalOf(list))
  itemsDue(list):
    cases:
      - { if: totalOf(list) >= countOf(list), then: =totalOf(list) }
      - { if: "has(list.paging.limit) && isWhole(list, list)", then: =countOf(list) }
    else: 1000000
  # About three pages and a half, so that the last is a short one.
  pageSize(list): "int((itemsDue(list) <= 3 * countOf(list) ? itemsDue(list) : countOf(list)) / 3.5) + 1"
  hasUnknownBase(list): has(list.paging.page) && !has(list.paging.page.first)
  # A cursor must also be right after a page that the server made shorter than was asked.
  wasCutShort(list): >-
    has(list.paging.cursor) && has(list.paging.limit) && countOf(list) < min([totalOf(list), sizeAsked(list, list.arguments)])
  firstOf(list):
    let:
      count: "=wasCutShort(list) ? int(totalOf(list) / 3.5) + 1 : min([pageSize(list), countOf(list) - 1])"
      arguments: =resized(list, list.arguments, count)
    value: "=hasUnknownBase(list) ? arguments.put(list.paging.page.path, 1) : arguments"
  startsAlike(page, list): page.found.keys == list.found.keys.take(countOf(page))
  # A cursor under a name that we do not know would look like the end.
  hasEnded(list, pages): >-
    !has(pages.last().next) && (size(pages) > 1 || pages[0].found.?more == false || !has(list.paging.cursor))
  # Only the tool can issue its cursors, and neither the page, its last item nor the rest of the result has one.
  isDeadEnd(list, page): >-
    list.paging.?cursor.isIssued == true && !has(page.next) && page.found.isLast && !has(page.found.more) &&
      !mayHoldCursor(page)
  mayHoldCursor(page): >-
    json([page.found.items.last(), page.res.result.omit(['content', 'structuredContent'])])
      .matches(r'(?i)(cursor|token|next\w*)":("[^"]|[\d{])')
  # Items that are alike, such as the lines of a log, may well come twice.
  areDistinct(list, keys): >-
    has(list.found.layout.key) || list.found.keys.duplicates() == [] && (isWhole(list, list) ||
    size(keys) <= countOf(list))
  goesRound(pages): >-
    pages.map(page, has(page.next) && countOf(page) > 0, [page.next, page.found.keys]).duplicates() != []
  endsHere(list): >-
    has(list.paging.limit) && countOf(list) < sizeAsked(list, list.arguments) && totalOf(list) <= countOf(list)
  beyondTheEnd(list): pageAfter(list.paging, list.arguments, countOf(list) + 5)
  namesTheEnd(text): text.matches(r'(?i)\b(offset|page|past|beyond|no more|end of|out of range)\b[^"]')
  blamesSearch(text): >-
    text.matches(r'(?i)\b(broad\w*|different|other|fewer|more gener\w+),? (\w+ ){0,2}(keywords|terms|query|filters)') &&
      !namesTheEnd(text)
  goesNowhere(page): countOf(page) == 0 && page.found.?more == true

routines:
  readPage:
    params: [list, arguments, before, number]
    steps:
      - { use: ask, with: { call: =list, arguments: =arguments } }
      - if: size(before) > 0 && has(list.paging.cursor) && list.found.layout.form == 'json' && wasRefused(res)
        expect:
          that: gaveAnswer(res)
          else: "The tool refused the cursor that its last page gave: ${refusalText(res)}"
        control:
          - { use: listIsSteady, with: { list: =list } }
          - use: ask
            with: { call: =list, arguments: =arguments }
            require: { that: wasRefused(res), else: A page failed once and then worked. }
      - let: { found: "=gaveAnswer(res) ? listing(res.result, {'like': list.found}) : null" }
        require: { that: has(found.keys), else: "The page ${json(arguments)} could not be read: ${refusalText(res)}" }
      - let: { keys: =before + found.keys }
    returns:
      number: =number
      res: =res
      found: =found
      keys: =keys
      next: =nextPage(list.paging, arguments, found, itemsDue(list) - size(keys))

  expectPagesAddUp:
    params: [list, pages]
    steps:
      - let: { keys: =pages.last().keys, ended: "=hasEnded(list, pages)" }
      - let:
          showsRepeats: "=size(pages) > 1 && size(keys) > countOf(pages[0]) && areDistinct(list, keys)"
          showsGaps: "=ended || size(keys) >= countOf(list) && startsAlike(pages[0], list)"
        witness:
          that: showsRepeats || showsGaps || goesRound(pages)
          else: Its items cannot be told apart, and its pages did not reach as far as one large page.
      - if: showsRepeats
        use: expectNoRepeats
        with: { pages: "=pages.map(page, page.found.keys)" }
      - if: showsGaps
        use: expectSameItems
        with: { items: "=keys.filter(key, key in list.found.keys).distinct()", expected: =list.found.keys.distinct() }
      - expect:
          - that: "!goesRound(pages)"
            else: Two pages hold the same items and lead to the same next page, so they never end.
          - that: "!ended || size(keys) == totalOf(list) || !isExact(list, pages)"
            else: The pages hold ${size(keys)} items, but give the total as ${totalOf(list)}.
          - that: size(pages.filter(page, goesNowhere(page))) < 2 || size(keys) < itemsDue(list)
            else: All ${size(keys)} items have come, yet empty pages go on saying that there are more.

checks:
  - id: mcp/list-pages-add-up
    covers: [list-pages-add-up]
    fix: Order by a unique key, start each page just after the last item of the one before, and offer no page past the end.
    when: { that: judgedHere, else: =elsewhere }
    budget: lists
    each: { list: "=lists('pages').filter(list, canPage(list))" }
    otherwise: =noReader('gave a list and takes a cursor, an offset or a page number')
    steps:
      - let: { first: =firstOf(list) }
      - use: readPage
        with: { list: =list, arguments: =first, before: [], number: 1 }
        as: last
        follow:
          while: has(res.next) && res.number < mostPages
          use: readPage
          with: { list: =list, arguments: =res.next, before: =res.keys, number: =res.number + 1 }
          max: =mostPages
      - let: { pages: =last.all }
        require:
          - that: "!has(list.paging.limit) || countOf(pages[0]) <= sizeAsked(list, first)"
            else: Its limit does not hold, so its pages cannot be told apart.
          - that: "!hasUnknownBase(list) || startsAlike(pages[0], list)"
            else: Nothing says whether its pages count from 0 or from 1.
      - expect:
          that: "!isDeadEnd(list, pages[0]) || countOf(pages[0]) >= countOf(list)"
          else: A page of ${countOf(pages[0])} gives no cursor, though a larger one has ${countOf(list)} items.
        shows: ["=pages[0].res", =list.res]
        control: [{ use: listIsSteady, with: { list: =list } }]
      - require:
          that: size(pages) > 1 || countOf(pages[0]) < itemsDue(list) && hasEnded(list, pages)
          else: No second page could be asked for.
      - use: expectPagesAddUp
        with: { list: =list, pages: =pages }
        shows: ["=pages[0].res", "=pages[?1].?res.orValue(list.res)"]
        control: [{ use: listIsSteady, with: { list: =list } }]

  - id: mcp/list-end-is-plain
    covers: [list-end-is-plain]
    fix: For a page past the end, return no items with the true total, or say that the offset is too large.
    when: { that: judgedHere, else: =elsewhere }
    budget: lists
    each: { list: "=lists('pages').filter(list, endsHere(list) && has(beyondTheEnd(list)))" }
    otherwise: =noReader('gave a whole list and takes an offset or a page number')
    steps:
      - use: ask
        with: { call: =list, arguments: =beyondTheEnd(list) }
        as: past
        require:
          - { that: past.outcome == 'answered', else: The call got no answer. }
          - that: gaveAnswer(past) || readsLikeCrash(refusalText(past)) || namesTheEnd(refusalText(past))
            else: "The tool refuses for reasons of its own: ${refusalText(past)}"
      - let: { found: "=gaveAnswer(past) ? listing(past.result, {'like': list.found}) : null" }
      - expect:
          - that: gaveAnswer(past) || !readsLikeCrash(refusalText(past))
            else: "A page past the end makes the tool crash: ${refusalText(past)}"
            cause: =refusalCause(past)
          - that: totalOf(list) == 0 || found.?total != 0
            else: A page past the end gives the total as 0, though the list has ${totalOf(list)} items.
            cause: =['false total', list.name]
          - that: >-
              !gaveAnswer(past) || !blamesSearch(past.?text.orValue('')) || blamesSearch(list.res.?text.orValue(''))
            else: A page past the end tells the caller to change a search that has ${countOf(list)} results.
        shows: [=list.res, =past]
        control: [{ use: listIsSteady, with: { list: =list } }]
