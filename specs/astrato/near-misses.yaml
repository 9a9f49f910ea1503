spec: 1
define:
  # The field as a caller would write it with another name in place of its own.
  renamed(field, name): "{'name': name, 'key': field.key.findAll('^(?:calculation|measure|dimension)\\\\W+').join('') + name}"
  literally(text): "'\\\\Q' + text + '\\\\E'"
  # The hits that a text names, in its order. The longest spelling wins, since one name may begin another.
  mentioned(text, hits): >-
    cel.bind(spellings, hits.map(h, [h.name, h.key]).flatten().filter(s, size(s) >= 4).distinct().sortBy(s, -size(s)),
      spellings == [] ? [] : text.findAll(spellings.map(s, literally(s)).join('|')).map(s, hits.filter(h, s in [h.name, h.key])[0]).distinct())
  withKey(hit): hit.put('key', firstText(([hit] + fieldsOf('measure')).filter(f, f.name == hit.name && f.key != '').map(f, f.key)))
  distinctiveMeasures: fieldsOf('measure').filter(f, size(essence(f.name)) >= 5)

routines:
  expectAlias:
    params: [args, aliased]
    steps:
      - { call: =executeQuery, with: =args, as: stored, require: hasRows(res) }
      - call: =executeQuery
        with: =aliased
        expect:
          - { that: succeeded(res), else: The query works with calculation and fails with measure. }
          - size(rowsOf(res)) == size(rowsOf(stored))
  # Asks for a measure that is not there, and searches for the same text.
  miss:
    params: [field, text]
    steps:
      - call: =executeQuery
        with: =queryFor('measure', settings.measureForm, renamed(field, text))
        as: refusal
        require: failed(res)
      - { use: search, with: { tool: =searchFields, text: =text }, as: lists }
      - let: { hits: "=lists.flatten().filter(h, kindOf(h) != 'dimension' && h.scores[0] >= 20).map(h, withKey(h))" }
    returns: { hits: =hits, named: "=mentioned(errorText(refusal).replace(text, ''), hits)" }

checks:
  - id: astrato/measure-as-source-kind
    says: measure is accepted in place of calculation as a sourceKind.
    level: must
    covers: [A109]
    let:
      form: =settings.sourceKindForm
      aliased: =parseJson(json(form).replace('"calculation"', '"measure"'))
    steps:
      - use: expectAlias
        with:
          args: =queryFor('measure', form, fieldsOf('measure')[0])
          aliased: =queryFor('measure', aliased, fieldsOf('measure')[0])

  - id: astrato/measure-as-key-prefix
    says: measure is accepted in place of calculation as a key's prefix.
    level: must
    covers: [A110]
    let:
      args: =queryFor('measure', settings.keyPrefixForm, fieldsOf('measure')[0])
      aliased: =args.put(measuresPath, parseJson(json(args.get(measuresPath)).replaceAll('"calculation([^"A-Za-z])', '"measure$1')))
    steps:
      - require: aliased != args
      - { use: expectAlias, with: { args: =args, aliased: =aliased } }

  - id: astrato/unknown-key-names-nearest
    says: A key that matches nothing is answered with the nearest real matches.
    level: must
    covers: [A111]
    steps:
      - for: { field: =distinctiveMeasures.take(2) }
        steps:
          - let: { text: "=field.name + 'x'" }
          - use: miss
            with: { field: =field, text: =text }
            as: seen
            require: seen.hits != []
            expect:
              that: "seen.named != []"
              else: "='The error names none of the fields that a search finds, such as ' + seen.hits[0].name + '.'"

  - id: astrato/unknown-question-names-nearest
    says: A stored-question id that matches nothing is answered with the nearest real matches.
    level: must
    covers: [A112]
    let: { question: "=facts.questions[0]" }
    steps:
      # Near its id and near its name, since either may be what is compared.
      - for: { id: "=[question.id + 'x', question.name + 'x'].filter(id, questionWithId(id).fits(executeQuestion))" }
        steps:
          - { call: =executeQuestion, with: =questionWithId(id), require: failed(res) }
        returns: =errorText(res).replace(id, '')
        as: errors
        require: errors != []
        expect: errors.exists(text, text.contains(question.id) || text.contains(question.name))

  - id: astrato/nearest-are-ranked-as-search
    says: The nearest matches come in the order of their scores in astrato_semantic_layer_search_fields.
    level: must
    covers: [A113]
    steps:
      - for: { field: "=distinctiveMeasures.take(2) + distinctiveMeasures.drop(2).reverse().take(3)" }
        steps:
          - use: miss
            with: { field: =field, text: "=field.name + 'x'" }
            as: seen
          - let: { scores: "=seen.named.map(h, h.scores[0])" }
            witness: { that: size(scores.distinct()) > 1, else: No error named two fields with different scores. }
            # A server may rank by the whole key, prefix included, which can reorder the lesser matches.
            expect:
              - scores == [] || scores[0] == max(scores)
              - json(settings.measureForm).contains('{key}') || scores == scores.sort().reverse()

  - id: astrato/nearest-break-ties
    says: Among nearest matches with equal scores, the order is that of a search.
    level: must
    covers: [A129]
    when: breaksTies
    steps:
      # In another case the name matches no key, yet it is still equal to one field and merely tied with others.
      - for: { field: "=fieldsOf('measure').filter(f, f.name in settings.tiedNames).take(6)" }
        steps:
          - let: { text: =field.name.upper() + ' ' }
          - use: miss
            with: { field: =field, text: =text }
            as: seen
            witness: tiersMeet(seen.named, text, [0, 1, 2], [1, 2, 3])
            expect: misordered(seen.named, text) == []
