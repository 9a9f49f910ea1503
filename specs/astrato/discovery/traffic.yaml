# Calls that give the invariants something to judge, even when they run alone.
spec: 1
facts:
  someCalls:
    steps:
      - for: { tool: "=['astrato_get_context', 'astrato_semantic_layer_list'].filter(t, callable(t))" }
        steps: [{ call: =tool, with: =bare(tool) }]
      - { call: =prepareQuery, with: =anyCall }
  someFailure:
    steps: [{ use: provokeFailure, as: failure }]
    returns: =failure
  someServiceRefusal:
    steps:
      - connect: { identity: restricted }
      - { call: =executeQuery, with: =small(executeQuery) }
  someSchemaRefusals:
    steps:
      - for: { tool: "=(queryTools + [searchFields]).filter(t, callable(t))" }
        steps:
          - for: { c: =brokenCalls(tool).take(3) }
            generated: true
            steps: [{ call: =tool, with: =c.value }]
    returns: true
  someBundle:
    steps: [{ call: =prepareQuery, with: =base(prepareQuery).debugged(prepareQuery) }]
  someSearch:
    steps:
      - { call: =searchLayer, with: "=base(searchLayer).set(searchLayer, 'search', searchedField.name)" }
  queryRows:
    steps: [{ call: =executeQuery, with: =small(executeQuery) }]
  questionRows:
    steps: [{ call: =executeQuestion, with: =small(executeQuestion) }]
  queryPage:
    steps: [{ call: =executeQuery, with: "=large(executeQuery).budget(executeQuery, 4096)" }]
  questionPage:
    steps: [{ call: =executeQuestion, with: "=large(executeQuestion).budget(executeQuestion, 4096)" }]
