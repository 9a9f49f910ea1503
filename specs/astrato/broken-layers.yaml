spec: 1
define:
  inLayer(args, tool, layer): args.set(tool, 'layer', layer)
  # It need not name fields of that layer: a broken layer refuses whatever is selected.
  queryOn(layer): small(executeQuery).inLayer(executeQuery, layer)
  dry(args): args.set(executeQuery, 'dryRun', true)
  # Calls of astrato_data_prepare_query that select what smallQuery does.
  preparing(args): >-
    ['dimensions', 'measures'].filter(role, takes(prepareQuery, role) && takes(executeQuery, role) && has(settings.smallQuery))
      .filter(role, settings.smallQuery.get(argument(executeQuery, role).path).hasValue())
      .map(role, args.set(prepareQuery, role, settings.smallQuery.get(argument(executeQuery, role).path)))
  brokenCall(tool): "tool == executeQuery ? queryOn(settings.brokenLayer) : onLayer(tool, settings.brokenLayer)"
  validateTool: "'astrato_semantic_layer_validate'"
  validationErrors(res): >-
    walk(res.json.data).filter(n, isMap(n.value) && has(n.value.message) && isString(n.value.message)
      && string(n.value.?severity.orValue(n.value.?level.orValue(''))).lower() == 'error').map(n, n.value.message)
  # A query that names fields the layer lacks would fail on a healthy layer too, so the reason matters.
  refusedAsBroken(res): failed(res) && saysRepair(res)

routines:
  expectNoAnswer:
    params: [tool, args]
    steps:
      - call: =tool
        with: =args
        require: "!schemaRefused(res)"
        expect: { that: failed(res), else: "=tool + ' answered on a layer that the compiler rejects.'" }
  expectBlocked:
    params: [layer]
    steps:
      - { use: expectNoAnswer, with: { tool: =prepareQuery, args: "=onLayer(prepareQuery, layer)" } }
      - { use: expectNoAnswer, with: { tool: =executeQuery, args: =queryOn(layer) } }

checks:
  - id: astrato/broken-layer-answers-nothing
    says: A layer that the compiler rejects answers no query, whatever is selected.
    level: must
    covers: [A31, A39]
    let:
      queries: >-
        =[small(executeQuery)]
          + (has(settings.dimensionForm) ? fieldsOf('dimension').take(2).map(f, queryFor('dimension', settings.dimensionForm, f)) : [])
          + (has(settings.measureForm) ? fieldsOf('measure').take(2).map(f, queryFor('measure', settings.measureForm, f)) : [])
    steps:
      - for: { args: =queries }
        steps:
          - use: expectNoAnswer
            with: { tool: =executeQuery, args: "=args.inLayer(executeQuery, settings.brokenLayer)" }
            as: refusal
            witness: refusedAsBroken(refusal)
      - if: has(settings.smallQuestion)
        use: expectNoAnswer
        with: { tool: =executeQuestion, args: "=small(executeQuestion).inLayer(executeQuestion, settings.brokenLayer)" }

  - id: astrato/published-model-is-the-default
    says: A broken draft does not block queries that do not target it.
    level: must
    covers: [A32]
    steps:
      - for: { tool: [=prepareQuery, =executeQuery] }
        steps:
          - call: =tool
            with: "=tool == executeQuery ? queryOn(settings.brokenDraftLayer) : onLayer(tool, settings.brokenDraftLayer)"
            require: succeeded(res) || refusedAsBroken(res)
            expect: succeeded(res)

  - id: astrato/draft-is-judged-when-targeted
    says: With draft, the saved draft is the model that is judged.
    level: must
    covers: [A33]
    steps:
      - for: { tool: [=prepareQuery, =executeQuery] }
        steps:
          - let:
              args: "=tool == executeQuery ? queryOn(settings.brokenDraftLayer) : onLayer(tool, settings.brokenDraftLayer)"
          - { use: expectNoAnswer, with: { tool: =tool, args: "=args.set(tool, 'draft', settings.draft)" } }

  - id: astrato/case-twins-block-queries
    says: Two measures whose names differ only in capitals block every query.
    level: must
    covers: [A34]
    steps:
      - { use: expectBlocked, with: { layer: =settings.caseTwinsLayer } }

  - id: astrato/removed-view-blocks-queries
    says: A measure that reads a removed view blocks every query.
    level: must
    covers: [A35]
    steps:
      - { use: expectBlocked, with: { layer: =settings.removedViewLayer } }

  - id: astrato/editor-errors-do-not-block
    says: Validation errors that the compiler accepts do not block queries.
    level: must
    covers: [A36]
    steps:
      - call: =validateTool
        with: =onLayer(validateTool, settings.editorErrorsLayer)
        require: { that: "validationErrors(res) != []", else: settings.editorErrorsLayer has no validation error. }
      - call: =executeQuery
        with: =queryOn(settings.editorErrorsLayer)
        require: succeeded(res) || refusedAsBroken(res)
        expect: succeeded(res)

  - id: astrato/prepare-refuses-broken-layer
    says: astrato_data_prepare_query fails on a broken layer when it is given a selection or a search.
    level: must
    covers: [A37]
    let:
      first: =onLayer(prepareQuery, settings.brokenLayer)
    steps:
      - for: { args: "=preparing(first) + [first.setIfTaken(prepareQuery, 'search', 'order')]" }
        steps:
          - { use: expectNoAnswer, with: { tool: =prepareQuery, args: =args } }

  - id: astrato/first-prepare-refuses-broken-layer
    says: It fails on the first call too, which selects nothing.
    level: must
    covers: [A38]
    steps:
      - { use: expectNoAnswer, with: { tool: =prepareQuery, args: "=onLayer(prepareQuery, settings.brokenLayer)" } }

  - id: astrato/dry-run-refuses-broken-layer
    says: A dry run fails on a broken layer.
    level: must
    covers: [A40]
    steps:
      - { use: expectNoAnswer, with: { tool: =executeQuery, args: =queryOn(settings.brokenLayer).dry() } }

  - id: astrato/broken-layer-error-explains
    says: The error says that the layer must be repaired.
    level: must
    covers: [A41]
    each: { tool: [=prepareQuery, =executeQuery] }
    steps:
      - call: =tool
        with: =brokenCall(tool)
        require: failed(res) && errorText(res) != ''
        expect:
          that: saysRepair(res)
          else: The error does not say that the layer must be repaired before it can be queried.

  - id: astrato/broken-layer-error-is-complete
    says: The error names every validation error.
    level: must
    covers: [A42]
    each: { tool: [=prepareQuery, =executeQuery] }
    steps:
      - { call: =tool, with: =brokenCall(tool), as: refusal, require: "failed(res) && errorText(res) != ''" }
      - call: =validateTool
        with: =onLayer(validateTool, settings.brokenLayer)
        require:
          that: "validationErrors(res) != []"
          else: astrato_semantic_layer_validate reported no error that could be read.
      - let:
          unnamed: =validationErrors(res).filter(message, !errorText(refusal).contains(message.replaceAll('[.\\s]+$', '')))
        expect: { that: "unnamed == []", else: "='The error leaves out: ' + unnamed.join(' ')" }

  - id: astrato/broken-layer-is-not-queried
    says: A query on a broken layer asks no more of the engine than compiling does.
    level: should
    covers: [A44]
    needs: [links.engine]
    let: { broken: =queryOn(settings.brokenLayer) }
    steps:
      - fault: { link: engine }
        as: link
      - call: =executeQuery
        with: =broken.dry()
      - let: { compiling: =size(link.attempts) }
      - call: =executeQuery
        with: =broken
        require: failed(res)
        expect: size(link.attempts) - compiling <= compiling
