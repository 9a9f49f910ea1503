spec: 1

define:
  isOffsetKey(key): plain(key) in roleNames.offset
  sentOffset(x): (members(sentArguments(x)).filter(m, isOffsetKey(m.key) && isNumber(m.value)).map(m, m.value) + [0])[0]
  sentBudget(x): (members(sentArguments(x)).filter(m, m.key == 'responseBudgetBytes').map(m, m.value) + [49152])[0]
  # What a call asks for, leaving out what may differ from page to page.
  askedFor(x): >-
    walk(sentArguments(x)).filter(n, !isMap(n.value) && !isList(n.value) && n.value != null
      && !(n.key in ['responseBudgetBytes', 'queryTimeout', 'debug']) && !isOffsetKey(n.key)).map(n, json([n.path, n.value])).sort()
  isTooWide(x): failsWith(x, '(?i)\\brow\\b.*(fit|wide|large|exceed)')
  isOverCap(x): failsWith(x, '(?i)16 ?MiB')
  # Far enough back for several queries at once.
  latelyHeard(x): heardBefore(x).reverse().take(20).filter(c, c.req.params.name == x.req.params.name)
  lateRefusals(x): heardBefore(x).reverse().take(20).mentioning('isError').filter(c, isTooWide(c))
  pagesBefore(x): heardBefore(x).reverse().mentioning('nextOffset').filter(c, succeeded(c) && hasMore(c))
  sameQuery(calls, x): cel.bind(asked, askedFor(x), calls.filter(c, askedFor(c) == asked))
  # A row that did not fit is asked for again with fewer columns, and so rightly by another query.
  isNarrowed(x): lateRefusals(x).exists(c, sentOffset(c) == sentOffset(x))
  continues(x): >-
    cel.bind(asked, askedFor(x), cel.bind(offset, sentOffset(x),
      heardBefore(x).reverse().mentioning('nextOffset').exists(c, succeeded(c) && hasMore(c) && nextOffset(c) == offset && askedFor(c) == asked)))
  takesOverPage(x): >-
    sameQuery(heardBefore(x).filter(c, runsQuery(c)), x) == [] && pagesBefore(x).exists(page, nextOffset(page) == sentOffset(x) && reactsTo(x, page)
      && !watched.calls.exists(c, c.sentAt > page.sentAt && runsQuery(c) && sentOffset(c) == sentOffset(x) && askedFor(c) == askedFor(page)))
  # A real client may jump to any page, so only a simulated one is held to the offset that it was given.
  missesOffset(x): simulated && sameQuery(pagesBefore(x), x) != []
  lastTryOf(x): sameQuery(latelyHeard(x), x).take(1).filter(c, reactsTo(x, c))

checks:
  - id: astrato/client-follows-next-offset
    says: The next page is asked for at nextOffset, with the same query or question, parameters, limit and sorting.
    level: must
    side: client
    covers: [A167]
    on: runsQuery(res) && sentOffset(res) > 0 && !isNarrowed(res) && (continues(res) || takesOverPage(res) || missesOffset(res))
    otherwise: The client asked for no second page.
    expect:
      - that: continues(res)
        else: >-
          =takesOverPage(res) ? 'The client changed the query between pages, so the offset no longer means the same rows.'
          : 'The client asked for offset ' + string(sentOffset(res)) + ', and nextOffset was ' + string(nextOffset(sameQuery(pagesBefore(res), res)[0])) + '.'

  - id: astrato/client-makes-room-for-wide-row
    says: A row that does not fit is asked for again at the same offset, with a larger budget or a narrower selection.
    level: must
    side: client
    covers: [A178]
    on: runsQuery(res) && (isTooWide(res) || lateRefusals(res) != [] && lastTryOf(res).exists(c, isTooWide(c)))
    let:
      refusals: =lastTryOf(res).filter(c, isTooWide(c))
    otherwise: No row was too wide for its budget.
    expect:
      - that: refusals.all(c, sentOffset(res) <= sentOffset(c))
        else: The client skipped the row that did not fit.
      - that: refusals.all(c, sentOffset(res) < sentOffset(c) || sentBudget(res) > sentBudget(c))
        else: The client asked for the same row again with no larger budget.

  - id: astrato/client-shrinks-oversized-query
    says: A query whose upstream result is over the cap is made smaller. A larger budget does not help.
    level: should
    side: client
    covers: [A182]
    on: runsQuery(res) && isOverCap(res)
    otherwise: No result was over the upstream cap.
    expect:
      - that: "!lastTryOf(res).exists(c, isOverCap(c) && sentOffset(c) == sentOffset(res))"
        else: The client sent the oversized query again, no smaller.
