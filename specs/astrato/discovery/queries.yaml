# Finds queries for each purpose: in the published test model by name, and elsewhere by trying a few.
spec: 1
define:
  modelFields(names): names.map(name, facts.fields.filter(f, f.name == name)[0])
  dimensionsQuery(fields): base(executeQuery).selecting('dimension', settings.dimensionForm, fields)
  modelQuery(dimensions, measures): >-
    cel.bind(args, dimensionsQuery(modelFields(dimensions)),
      measures == [] ? args : args.selecting('measure', settings.measureForm, modelFields(measures)))
  questionWithId(id): base(executeQuestion).set(executeQuestion, 'question', id)
  modelQuestion(name): questionWithId(facts.questions.filter(q, q.name == name)[0].id)

  soundsCheap(item): "!item.name.matches('(?i)slow|sleep|timeout|\\\\bhang|oversize')"
  soundsRejected(res): errorText(res).matches('(?i)engine rejected|upstream \\(4')
  # A short first page may have ended at a wide row, or may hold one that was cut or forced in.
  isShort(res): "!hasRows(res) || size(rowsOf(res)) <= 8"
  wideRows(res): "hasRows(res) ? cel.bind(rows, rowsOf(res), range(size(rows)).filter(i, jsonBytes(rows[i]) > 4096)) : []"
  purposesOf(tight, wide): >-
    wide != [] ? ['wide'] : hasRows(tight) ? (hasMore(tight) ? ['large', 'any'] : ['small']) : soundsRejected(tight) ? ['rejected'] : []
  # The large one with the most to give; the small one, or failing that any that gave rows.
  surveyed(survey, purpose): >-
    (survey.filter(s, purpose in s.purposes).sortBy(s, purpose == 'large' ? -s.weight : 0)
      + survey.filter(s, purpose == 'small' && 'any' in s.purposes))[0].args

routines:
  # Deliberate, so that a query which turns out slow is dropped and not held against the server.
  tryQuery:
    params: [tool, args, budget]
    steps:
      - call: =tool
        with: =args.setIfTaken(tool, 'responseBudgetBytes', budget)
        deliberate: true
        timeout: =min([20000, run.timeout])
  survey:
    params: [tool, candidates]
    steps:
      - for: { args: "=candidates.map(args, args.unlimited(tool))" }
        steps:
          - { use: tryQuery, with: { tool: =tool, args: =args, budget: 4096 }, as: tight }
          - if: tight.outcome == 'answered' && isShort(tight) && !soundsRejected(tight)
            use: tryQuery
            with: { tool: =tool, args: =args, budget: 262144 }
            as: roomy
          - let: { wide: "=wideRows(roomy.orValue({})).filter(i, i == 0 || takes(tool, 'offset'))" }
        returns:
          args: "=wide == [] || wide[0] == 0 ? args : args.from(tool, wide[0])"
          purposes: =purposesOf(tight, wide)
          weight: "=hasRows(tight) ? jsonBytes(rowsOf(tight)[0]) * (found(tight, 'totalRecords').filter(n, isNumber(n)) + [1000])[0] : 0"
        as: tried
    returns: =tried

facts:
  querySurvey:
    steps:
      - let: { fields: "=fieldsOf('dimension').filter(f, soundsCheap(f))" }
      - use: survey
        with:
          tool: =executeQuery
          candidates: =(fields.take(10).map(f, [f]) + [fields.take(2), fields.take(4)]).distinct().map(chosen, dimensionsQuery(chosen))
        as: tried
    returns: =tried
  questionSurvey:
    steps:
      - use: survey
        with:
          tool: =executeQuestion
          candidates: =facts.questions.filter(q, soundsCheap(q)).take(10).map(q, questionWithId(q.id))
        as: tried
    returns: =tried
