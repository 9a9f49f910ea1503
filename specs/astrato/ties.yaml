# The order among equal scores: 0, the exact name; 1, the name but for case, outer space and Unicode form; 2, a label
# or synonym in either way; 3, the rest.
spec: 1
define:
  breaksTies: compareVersions(settings.contractVersion, '6.52.0') >= 0
  # The contract does not say which Unicode form it compares in. So a hit has a best and a worst tier, and only an
  # order that is wrong under every reading fails.
  surelySame(a, b): a.normalize('NFC').trim().lower() == b.normalize('NFC').trim().lower()
  possiblySame(a, b): a.normalize('NFKC').trim().lower().upper() == b.normalize('NFKC').trim().lower().upper()
  knownAliases(hit): aliasesIn(hit) + settings.?aliases[?hit.name].orValue([])
  worstTier(hit, text): >-
    hit.name == text ? 0 : surelySame(hit.name, text) ? 1 : aliasesIn(hit).exists(a, surelySame(a, text)) ? 2
    : size(facts.fields.filter(f, f.name == hit.name)) == 1 && knownAliases(hit).exists(a, surelySame(a, text)) ? 2 : 3
  bestTier(hit, text): >-
    hit.name == text || hit.name == text.trim() ? 0 : possiblySame(hit.name, text) ? 1
    : !has(settings.aliases[hit.name]) || knownAliases(hit).exists(a, possiblySame(a, text)) ? 2 : 3
  tiedPairs(hits, text): >-
    cel.bind(tiers, hits.take(20).filter(h, size(hits.filter(other, other.scores[0] == h.scores[0])) > 1)
        .map(h, {'name': h.name, 'score': h.scores[0], 'best': bestTier(h, text), 'worst': worstTier(h, text)}),
      range(size(tiers)).map(i, tiers.drop(i + 1).filter(later, later.score == tiers[i].score).map(later, [tiers[i], later])).flatten())
  misordered(hits, text): >-
    tiedPairs(hits, text).filter(p, p[0].best > p[1].worst).map(p, {'first': p[0].name, 'belongsAfter': p[1].name, 'tier': p[1].worst})
  wrongOrder(fault, text): >-
    'For ' + json(text) + ', ' + json(fault.first) + ' comes before ' + json(fault.belongsAfter) + ', which has the same score and '
    + ['is named exactly so.', 'is named so but for case, outer space or Unicode form.', 'has a label or synonym that matches.'][fault.tier]
  # Whether the order was put to the test: a hit of one of the higher tiers tied with a hit of a lower one.
  tiersMeet(hits, text, higher, lower): >-
    tiedPairs(hits, text).exists(p, [p, p.reverse()].exists(q, q[0].worst in higher && q[1].best in lower && q[0].worst < q[1].best))
  respelled(name): >-
    [name.upper() == name ? name.lower() : name.upper(), ' ' + name.upper().normalize('NFD') + ' ', name.lower().normalize('NFC') + ' ']
  tiedOf(kind): settings.tiedNames.filter(name, !facts.fields.exists(f, f.name == name) || fieldsOf(kind).exists(f, f.name == name))
  # Each end of a group of tied names is asked for as it is and respelled, since one end may come first by chance. So
  # are names that differ only in case, which alone tell the first tier from the second.
  probesFor(names): >-
    names.map(n, skeleton(n)).distinct().take(3).map(e, names.filter(n, skeleton(n) == e))
      .map(group, [group.last(), group[0], respelled(group.last())[1], respelled(group[0])[1]]).flatten().distinct()
    + names.filter(n, settings.tiedNames.exists(other, other != n && surelySame(other, n))).take(2)
  accentedNames: settings.tiedNames.filter(name, name.normalize('NFC') != name.normalize('NFD')).take(3)
  tiedAliases: >-
    cel.bind(tied, settings.tiedNames.map(n, skeleton(n)),
      settings.?aliases.orValue({}).values().flatten().filter(alias, skeleton(alias) in tied).distinct().take(4))

routines:
  expectOrder:
    params: [tool, texts, higher]
    steps:
      - require: { that: "texts != []", else: No label or synonym is known to tie with a name. See settings.aliases. }
      - for: { text: =texts.distinct() }
        steps:
          - use: search
            with: { tool: =tool, text: =text }
            as: lists
            witness:
              that: lists.exists(hits, tiersMeet(hits, text, higher, [1, 2, 3]))
              else: No search tied such a match with a lesser one. See settings.tiedNames and settings.aliases.
          - let: { faults: "=lists.map(hits, misordered(hits, text)).flatten().filter(fault, fault.tier in higher)" }
            expect: { that: "faults == []", else: "=wrongOrder(faults[0], text)" }

checks:
  - id: astrato/exact-name-first
    says: Among equal scores, the item named exactly as the search comes first.
    level: must
    covers: [A121]
    when: breaksTies
    steps:
      - use: expectOrder
        with: { tool: =searchFields, texts: "=settings.tiedNames", higher: [0] }

  - id: astrato/canonical-name-next
    says: Next comes a name that is equal but for case, outer space and Unicode form.
    level: must
    covers: [A122]
    when: breaksTies
    steps:
      - use: expectOrder
        with:
          tool: =searchFields
          texts: "=(probesFor(settings.tiedNames).take(3) + accentedNames).map(n, respelled(n)).flatten().distinct()"
          higher: [1]

  - id: astrato/label-or-synonym-next
    says: Next comes an item whose label or synonym matches.
    level: must
    covers: [A123]
    when: breaksTies
    steps:
      - use: expectOrder
        with: { tool: =searchFields, texts: "=tiedAliases.map(a, [a, respelled(a)[1]]).flatten()", higher: [2] }

  - id: astrato/prepare-breaks-ties
    says: The order holds in the search of astrato_data_prepare_query.
    level: must
    covers: [A126]
    when: breaksTies
    steps:
      - use: expectOrder
        with: { tool: =prepareQuery, texts: =probesFor(settings.tiedNames) + tiedAliases.take(2), higher: [0, 1, 2] }

  - id: astrato/layer-search-breaks-ties
    says: The order holds in astrato_semantic_layer_search.
    level: must
    covers: [A127]
    when: breaksTies
    steps:
      - use: expectOrder
        with: { tool: =searchLayer, texts: =probesFor(settings.tiedNames) + tiedAliases.take(2), higher: [0, 1, 2] }

  - id: astrato/measure-candidates-break-ties
    says: The order holds in the measure prepare tool's candidates.
    level: must
    covers: [A130]
    when: breaksTies
    steps:
      - use: expectOrder
        with:
          tool: =settings.measurePrepareTool
          texts: "=probesFor(tiedOf('measure')) + tiedAliases.take(2)"
          higher: [0, 1, 2]

  - id: astrato/dimension-candidates-break-ties
    says: The order holds in the dimension prepare tool's candidates.
    level: must
    covers: [A131]
    when: breaksTies
    steps:
      - use: expectOrder
        with:
          tool: =settings.dimensionPrepareTool
          texts: "=probesFor(tiedOf('dimension')) + tiedAliases.reverse().take(2)"
          higher: [0, 1, 2]

  - id: astrato/batch-candidates-break-ties
    says: The order holds in the candidates of astrato_semantic_layer_plan_authoring_batch.
    level: must
    covers: [A132]
    when: breaksTies
    steps:
      - use: expectOrder
        with: { tool: =planBatch, texts: "=probesFor(tiedOf('measure')) + tiedAliases.take(2)", higher: [0, 1, 2] }

  - id: astrato/field-search-breaks-ties
    says: The order holds in astrato_semantic_layer_search_fields, however a tied name is cased, padded or composed.
    level: must
    covers: [A128]
    when: breaksTies
    forAll:
      which: { type: integer, minimum: 0, maximum: 63 }
      casing: { enum: [same, upper, lower] }
      form: { enum: [NFC, NFD] }
      before: &padding { enum: ["", " ", "\t "] }
      after: *padding
    steps:
      - let: { name: "=settings.tiedNames[which % size(settings.tiedNames)]" }
      - let: { cased: "=casing == 'upper' ? name.upper() : casing == 'lower' ? name.lower() : name" }
      - use: expectOrder
        with: { tool: =searchFields, texts: ["=before + cased.normalize(form) + after"], higher: [0, 1, 2] }

  - id: astrato/tie-break-keeps-scores
    says: A tied item scores the same whether it is the exact match or not.
    level: must
    covers: [A125]
    when: breaksTies
    steps:
      - for: { name: =settings.tiedNames.take(6) }
        steps:
          - { use: search, with: { tool: =searchFields, text: =name }, as: lists }
          - let: { tied: "=lists.flatten().filter(h, essence(h.name) == essence(name))" }
            require: size(tied) > 1
            expect:
              that: size(tied.map(h, h.scores[0]).distinct()) == 1
              else: "='Names that should tie have different scores: ' + json(tied.mapBy(h, h.name, h.scores[0]))"
