spec: 1
define:
  searchTools: "[prepareQuery, searchLayer, searchFields]"
  hitLists(res): listsOf(res).map(list, list.items).filter(hits, hits.all(h, h.name != '' && h.scores != []))
  isSearch(res): isToolResult(res) && res.tool.name in searchTools + authoringTools && asked(res, 'search') && succeeded(res)
  scoreLists(res): hitLists(res).map(hits, hits.map(h, h.scores[0]))
  scoresOf(lists, name): lists.flatten().filter(h, h.name == name).map(h, h.scores[0]).distinct()
  # One with a space inside, where there is one.
  searchedField: >-
    facts.fields.filter(f, size(essence(f.name)) >= 4 && size(f.name) < 60).sortBy(f, f.name.matches('\\w \\w') ? 0 : 1)[0]
  # A field's own name may find nothing else, so two names run together and half of one are tried too.
  vagueSearches: >-
    cel.bind(other, facts.fields.filter(f, size(f.name) < 60 && essence(f.name) != essence(searchedField.name)).take(1).map(f, f.name),
      [searchedField.name, ([searchedField.name] + other).join(' '), searchedField.name.substring(0, int(size(searchedField.name) / 2))])
  deltaNames: "['Net Sales Δ', 'Net Sales % Δ', 'Net Sales % Δ%', 'Net Sales Δ%']"

routines:
  search:
    params: [tool, text]
    steps:
      - call: =tool
        with: =base(tool).set(tool, 'search', text)
        require:
          that: succeeded(res)
          else: "='A search with ' + tool + ' failed. settings.toolArguments can supply what it lacks.'"
    returns: =hitLists(res)
  expectSameScore:
    params: [texts]
    steps:
      - { use: search, with: { tool: =searchFields, text: =searchedField.name }, as: plainly }
      - let: { score: "=scoresOf(plainly, searchedField.name)" }
        require:
          that: "score != []"
          else: A search for a field's name showed no score for it. Give name and score in settings.resultPaths.
      - for: { text: =texts }
        steps:
          - use: search
            with: { tool: =searchFields, text: =text }
            as: lists
            expect:
              that: scoresOf(lists, searchedField.name) == score
              else: =json(searchedField.name) + ' scores ' + json(score) + ' for its own name and ' + json(scoresOf(lists, searchedField.name)) + ' for ' + json(text) + '.'

facts:
  rankedSearches:
    steps:
      - for: { tool: "=(searchTools + authoringTools).filter(t, callable(t) && takes(t, 'search'))" }
        steps:
          - for: { text: =vagueSearches }
            steps: [{ call: =tool, with: "=base(tool).set(tool, 'search', text)" }]
    returns: true

checks:
  - id: astrato/scores-in-range
    says: Scores lie between 0 and 100.
    level: must
    covers: [A114]
    on: isSearch(res)
    traffic: [someSearch]
    subject: =res.tool.name
    let: { scores: "=scoreLists(res).flatten()" }
    witness:
      &scored { that: "scores != []", else: No search showed scores. Give name and score in settings.resultPaths. }
    expect:
      that: scores.all(score, score >= 0 && score <= 100)
      else: "='A score is outside 0 to 100: ' + json(scores)"

  - id: astrato/scores-in-order
    says: Results come best first.
    level: must
    covers: [A115]
    on: isSearch(res)
    traffic: [rankedSearches]
    subject: =res.tool.name
    let: { scores: =scoreLists(res) }
    witness:
      - *scored
      - { that: "scores.exists(list, size(list.distinct()) > 1)", else: No search found fields with different scores. }
    expect:
      that: scores.all(list, list == list.sort().reverse())
      else: "='The results are not in order of score: ' + json(scores)"

  - id: astrato/score-ignores-punctuation
    says: Punctuation does not change a score.
    level: must
    covers: [A116]
    steps:
      - use: expectSameScore
        with: { texts: ["='(' + searchedField.name + ')?'", "=searchedField.name.replace(' ', ', ') + '.'"] }

  - id: astrato/score-ignores-symbols
    says: Symbols do not change a score.
    level: must
    covers: [A117]
    steps:
      - use: expectSameScore
        with: { texts: ["='$' + searchedField.name + '+'", "=searchedField.name.replace(' ', ' € ') + ' ='"] }

  - id: astrato/score-ignores-spacing
    says: Spacing does not change a score.
    level: must
    covers: [A118]
    steps:
      - use: expectSameScore
        with: { texts: ["='  ' + searchedField.name + ' '", "=searchedField.name.replace(' ', '   ')"] }

  - id: astrato/score-ignores-case
    says: Case does not change a score.
    level: must
    covers: [A119]
    steps:
      - use: expectSameScore
        with:
          texts: "=[searchedField.name.upper(), searchedField.name.lower()].filter(t, t.lower() == searchedField.name.lower())"

  - id: astrato/score-ignores-any-noise
    says: No mix of punctuation, symbols and spaces around the words of a search changes a score.
    level: must
    covers: [A116, A117, A118]
    forAll:
      before: &noise
        type: array
        minItems: 1
        maxItems: 4
        items: { enum: [" ", "  ", ",", ".", "?", "(", "-", "%", "+", "$", "€"] }
      between: *noise
      after: *noise
    examples: 8
    steps:
      - use: expectSameScore
        with: { texts: ["=before.join('') + searchedField.name.replace(' ', ' ' + between.join('')) + after.join('')"] }

  - id: astrato/net-sales-example
    says: The search Net Sales Δ gives 100 to all four measures of the contract's example.
    level: must
    covers: [A120]
    steps:
      - require:
          that: deltaNames.all(name, facts.fields.exists(f, f.name == name))
          else: The layer lacks the four Net Sales Δ measures. Publish the test model, and give its id in settings.layer.
      - use: search
        with: { tool: =searchFields, text: Net Sales Δ }
        as: lists
      # A page that is all ties may end before the fourth.
      - let:
          {
            judged: "=deltaNames.filter(name, scoresOf(lists, name) != [] || lists.flatten().exists(h, h.scores[0] < 100))",
          }
        require: lists != []
        witness: { that: size(judged) == 4, else: The first page of results did not hold all four. }
        expect:
          that: judged.all(name, scoresOf(lists, name) == [100])
          else: "='Each should score 100: ' + json(deltaNames.mapBy(name, name, scoresOf(lists, name)))"

  - id: astrato/stale-cursor-is-refused
    says: A search cursor from before contract 6.52.0 is refused, and the search works without it.
    level: must
    covers: [A144]
    when: breaksTies
    let: { args: "=base(searchFields).set(searchFields, 'search', settings.staleCursor.search)" }
    steps:
      - call: =searchFields
        with: =args.set(searchFields, 'cursor', settings.staleCursor.cursor)
        expect: { that: "!succeeded(res)", else: The stale cursor was accepted. }
      - call: =searchFields
        with: =args
        expect: succeeded(res)
