# How the authoring tools mark and resolve their candidates.
spec: 1
define:
  namesFor(tool): >-
    cel.bind(kind, tool == settings.?dimensionPrepareTool.orValue('') ? 'dimension' : 'measure',
      (fieldsOf(kind).take(1).map(f, f.name) + (has(settings.tiedNames) ? tiedOf(kind).reverse() : [])).distinct().take(9))
  exactIn(hits): hits.filter(h, h.match == 'exact')
  # What stands beside the candidates, and then around that.
  surroundings(res, path): "[res.json.data.get(path.take(size(path) - 1)), res.json.data].filter(x, isMap(x))"
  targetsBeside(res, path): >-
    surroundings(res, path).map(x, among(x, byName(x), 'resolved', ['resolved', 'resolvedto', 'resolvedtarget', 'preparedtarget'])).flatten()
  isSet(value): value != false && value != 0 && isFilled(value)
  # A reply that gives no sign, or both, says nothing that can be held against it.
  outcomeOf(res, path): >-
    cel.bind(all, surroundings(res, path).map(x, members(x)).flatten(), cel.bind(targets, targetsBeside(res, path),
      cel.bind(resolved, targets.take(1).exists(t, isSet(t)) || all.exists(m, m.value == 'resolved'),
        cel.bind(open, all.exists(m, m.value in ['ambiguous', 'unresolved'] || (plain(m.key).startsWith('ambigu') && isSet(m.value))),
          'resolved' in settings.resultPaths ? (targets.exists(t, isSet(t)) ? 'resolved' : 'open')
          : resolved && open ? 'unknown' : resolved ? 'resolved' : open || targets != [] ? 'open' : 'unknown'))))

routines:
  candidates:
    params: [tool, text]
    steps:
      - call: =tool
        with: =base(tool).set(tool, 'search', text)
      - let: { lists: "=listsOf(res).filter(list, list.items.all(h, h.name != '' && h.scores != []))" }
        require: size(lists) == 1
    returns: { hits: "=lists[0].items", outcome: "=outcomeOf(res, lists[0].path)" }

checks:
  - id: astrato/equal-candidate-is-marked
    says: A candidate equal to its query carries a match of exact or canonical.
    level: must
    covers: [A133]
    when: breaksTies
    each: { tool: =authoringTools }
    steps:
      - for: { text: "=namesFor(tool).take(3).map(name, [name, respelled(name)[1]]).flatten()" }
        steps:
          - { use: candidates, with: { tool: =tool, text: =text }, as: seen }
          - let: { equal: "=seen.hits.filter(h, surelySame(h.name, text))" }
            require: equal != []
            expect:
              - that: equal.all(h, h.match in ['exact', 'canonical'])
                else: ='A candidate equal to ' + json(text) + ' has no match of exact or canonical.'
              - that: equal.all(h, h.name != text || h.match == 'exact')
                else: ='The candidate named exactly ' + json(text) + ' is not marked exact.'

  - id: astrato/only-exact-match-resolves
    says: A query whose best candidate is its only exact match resolves to it.
    level: must
    covers: [A135]
    when: breaksTies
    each: { tool: =authoringTools }
    steps:
      - for: { text: =namesFor(tool) }
        steps:
          - use: candidates
            with: { tool: =tool, text: =text }
            as: seen
            require:
              - exactIn(seen.hits) == seen.hits.take(1)
              - that: "seen.outcome != 'unknown'"
                else: The reply does not show whether it resolved. Give resolved in settings.resultPaths.
            expect:
              that: seen.outcome == 'resolved'
              else: =json(text) + ' did not resolve, though its best candidate is its only exact match.'

  - id: astrato/two-exact-matches-stay-ambiguous
    says: Two exact matches stay ambiguous, whatever ranks between them.
    level: must
    covers: [A136]
    when: breaksTies
    each: { tool: =authoringTools }
    steps:
      - for: { text: =namesFor(tool) }
        steps:
          - use: candidates
            with: { tool: =tool, text: =text }
            as: seen
            require:
              - that: size(exactIn(seen.hits)) >= 2
                else: No query had two exact matches. Put such a name in settings.tiedNames.
              - that: "seen.outcome != 'unknown'"
                else: The reply does not show whether it resolved. Give resolved in settings.resultPaths.
            expect:
              that: seen.outcome == 'open'
              else: =json(text) + ' resolved, though it has two exact matches.'
