# What a replay bundle holds. Its key names are not specified, so a part that cannot be found by name is untested.
spec: 1
define:
  partNames: >-
    {
      'document': 'document|semanticlayer$|semanticmodel', 'revisions': 'revision', 'catalog': 'catalog', 'runtime': 'runtime',
      'contracts': 'contracts|querycontract', 'parameters': 'param', 'analysis': 'analysis', 'version': 'compiler.*version',
      'selection': 'selection', 'candidates': 'candidates', 'sql': 'sql|statement'
    }
  partOf(bundle, part): >-
    part in settings.bundlePaths ? bundle.get(settings.bundlePaths[part]).orValue(null)
    : cel.bind(named, members(bundle).filter(m, plain(m.path.join('')).matches(partNames[part]) && isFilled(m.value)),
        named != [] ? named[0].value
        : untested('The bundle has no member named like its "' + part + '" part. Give the path in settings.bundlePaths.', 'settings.bundlePaths'))
  isFilled(value): "!(value in [null, '', [], {}])"
  areTelling(cells): size(cells) > 1 || cells.exists(cell, size(cell) >= 12)
  telltaleCells(res): rowsOf(res).take(20).map(row, cellsOf(row)).flatten().filter(cell, isString(cell) && size(cell) >= 6).distinct()

routines:
  bundle:
    params: [tool, args]
    steps:
      - { use: capture, with: { tool: =tool, args: =args }, as: made }
      - rpc: resources/read
        with: { uri: =replayUri(made) }
        require: { that: readable(res) && parseJson(contentsOf(res)).hasValue(), else: The bundle could not be read. }
      - let: { content: =parseJson(contentsOf(res)) }
    returns: { reply: =made, content: =content, text: =json(content) }
  expectParts:
    params: [tool, args, parts]
    steps:
      - { use: bundle, with: { tool: =tool, args: =args }, as: seen }
      - for: { part: =parts }
        steps:
          - expect:
              that: "isFilled(partOf(seen.content, part))"
              else: "='The bundle has nothing at ' + settings.bundlePaths[part] + '.'"

checks:
  - id: astrato/bundle-holds-document
    says: A bundle holds the published semantic document and its revisions.
    level: must
    covers: [A205]
    each: { tool: =queryTools }
    steps:
      - { use: expectParts, with: { tool: =tool, args: =small(tool), parts: [document, revisions] } }

  - id: astrato/bundle-holds-catalog
    says: A bundle holds the query catalog.
    level: must
    covers: [A206]
    each: { tool: =queryTools }
    steps:
      - { use: expectParts, with: { tool: =tool, args: =small(tool), parts: [catalog] } }

  - id: astrato/bundle-holds-runtime-model
    says: A bundle holds the runtime model.
    level: must
    covers: [A207]
    each: { tool: =queryTools }
    steps:
      - { use: expectParts, with: { tool: =tool, args: =small(tool), parts: [runtime] } }

  - id: astrato/bundle-holds-contracts
    says: A bundle holds the translated query contracts.
    level: must
    covers: [A208]
    each: { tool: =queryTools }
    steps:
      - { use: expectParts, with: { tool: =tool, args: =small(tool), parts: [contracts] } }

  - id: astrato/bundle-holds-parameters
    says: A bundle holds the resolved parameters.
    level: must
    covers: [A209]
    steps:
      - { use: expectParts, with: { tool: =executeQuestion, args: =filtered(executeQuestion), parts: [parameters] } }

  - id: astrato/bundle-holds-analysis
    says: A bundle holds the compiler's analysis.
    level: must
    covers: [A210]
    each: { tool: =queryTools }
    steps:
      - { use: expectParts, with: { tool: =tool, args: =small(tool), parts: [analysis] } }

  - id: astrato/bundle-holds-compiler-version
    says: A bundle holds the compiler's version, where the deployment has it.
    level: must
    covers: [A211]
    each: { tool: =queryTools }
    steps:
      - { use: expectParts, with: { tool: =tool, args: =small(tool), parts: [version] } }

  - id: astrato/bundle-holds-candidates
    says: A discovery bundle holds the assessed candidates.
    level: must
    covers: [A213]
    steps:
      - { use: expectParts, with: { tool: =prepareQuery, args: =base(prepareQuery), parts: [candidates] } }

  - id: astrato/bundle-holds-selection
    says: A discovery bundle holds the current selection.
    level: must
    covers: [A212]
    let: { selection: "=preparing(base(prepareQuery)) + facts.?selections.orValue([])" }
    steps:
      - require: { that: "selection != []", else: astrato_data_prepare_query shows no argument that takes a selection. }
      - use: expectParts
        with: { tool: =prepareQuery, args: "=selection[0]", parts: [selection] }

  - id: astrato/bundle-keeps-omitted-analysis
    says: Analysis that a tight budget leaves out of the reply is still in the bundle.
    level: should
    covers: [A214]
    each: { tool: =queryTools }
    steps:
      - { use: page, with: { tool: =tool, args: =large(tool), budget: 262144 }, as: roomy }
      - { use: bundle, with: { tool: =tool, args: "=large(tool).budget(tool, 4096)" }, as: seen }
      - let: { inline: "=analysisOf(roomy)" }
        require:
          that: inline != [] && jsonBytes(analysisOf(seen.reply)) < jsonBytes(inline)
          else: No analysis was left out of a reply. Give analysis in settings.resultPaths if it has another name.
        expect: inline[0].keys().filter(key, !seen.text.contains(json(key))) == []

  - id: astrato/bundle-holds-compiled-sql
    says: The SQL that a reply shows is in its bundle too.
    level: must
    covers: [A215]
    each: { tool: =queryTools }
    steps:
      - { use: bundle, with: { tool: =tool, args: =small(tool) }, as: seen }
      - let: { statement: =statementOf(seen.reply).trim() }
        require: { that: "statement != ''", else: "The reply shows no statement, so none may be available." }
      # SQL may be missing from a bundle, so only a path from the user makes its absence a fault.
      - expect: seen.text.contains(quoted(statement)) || isFilled(partOf(seen.content, 'sql'))

  - id: astrato/bundle-holds-no-credentials
    says: A bundle holds none of the request's credentials.
    level: must
    covers: [A219]
    each: { tool: =debugTools }
    steps:
      - require: { that: server.authenticated, else: The run has no credentials to look for. }
      - use: bundle
        with: { tool: =tool, args: =usualCall(tool) }
        as: seen
        expect: { that: "!leaks(seen.content)", else: The bundle holds a credential that the request carried. }

  - id: astrato/bundle-holds-no-rows
    says: A bundle holds no result rows.
    level: must
    covers: [A220]
    each: { tool: =queryTools }
    let:
      args: "=has(settings.largeQuery) && has(settings.largeQuestion) ? large(tool).budget(tool, 4096) : small(tool)"
    steps:
      - { use: bundle, with: { tool: =tool, args: =args }, as: seen, require: hasRows(seen.reply) }
      # A cell that is also a model or filter value is in a bundle that has no rows to hold, too.
      - use: bundle
        with:
          tool: "=tool == executeQuery ? prepareQuery : tool"
          args: "=tool == executeQuery ? base(prepareQuery) : args.from(tool, 1000000)"
        as: rowless
      - let: { cells: "=telltaleCells(seen.reply).filter(cell, !(rowless.text + json(args)).contains(quoted(cell)))" }
      # One short word, such as "completed", may be in a bundle by chance.
      - require:
          that: areTelling(cells)
          else: No cell is distinctive enough to look for. Give a large query with text in it.
        expect:
          that: "!areTelling(cells.filter(cell, seen.text.contains(json(cell))))"
          else: Cells of the result are in the bundle.

  - id: astrato/bundle-keeps-definitions
    says: The model's definitions stay in a bundle.
    level: must
    covers: [A221]
    each: { tool: =debugTools }
    steps:
      - require: fieldsOf('measure') != []
      - use: bundle
        with: { tool: =tool, args: =usualCall(tool) }
        as: seen
        expect: definesMeasures(seen.text)

  - id: astrato/bundle-keeps-filter-values
    says: Filter and parameter values stay in a bundle.
    level: must
    covers: [A222]
    needs: [settings.filterValue]
    each: { tool: =queryTools }
    steps:
      - use: bundle
        with: { tool: =tool, args: =filtered(tool) }
        as: seen
        expect: seen.text.contains(quoted(settings.filterValue))
