spec: 1
define:
  budgetOf(res): "res.req.params.get(['arguments'] + argument(res.tool.name, 'responseBudgetBytes').path).orValue(49152)"
  overBudget(res): "'The result data is ' + string(dataBytes(res)) + ' bytes, over its budget of ' + string(budgetOf(res)) + '.'"
  isMultibyte(res): cel.bind(text, json(rowsOf(res)), bytes(text) > size(text))
  flagsOf(res): found(res, 'omittedMetadata').filter(v, isMap(v))
  metadataBytes(res): sum([0] + (metadata(res, 'statement') + metadata(res, 'sourceContext')).map(v, jsonBytes(v)))
  # Metadata such as timings can move a page's end by a row.
  aboutAsLong(a, b): abs(size(rowsOf(a)) - size(rowsOf(b))) <= 1 + size(rowsOf(b)) / 100

routines:
  page:
    params: [tool, args, budget]
    steps:
      - call: =tool
        with: =args.budget(tool, budget)
        require: { that: hasRows(res), else: The query gave no rows. }
  # A page is asked for again with one byte less than it took. A server that counts even one byte too few overruns.
  squeeze:
    params: [tool, budget]
    steps:
      - { use: page, with: { tool: =tool, args: =large(tool), budget: =budget }, as: first }
      - expect: { that: dataBytes(first) <= budget, else: =overBudget(first) }
      - use: page
        with: { tool: =tool, args: =large(tool), budget: "=max([4096, dataBytes(first) - 1])" }
        as: second
        witness: { that: hasMore(second), else: The large query fits in one page. Give one with more rows. }
        expect: { that: dataBytes(second) <= budgetOf(second), else: =overBudget(second) }
    returns: =second
  # The wide row, with a budget that holds it only if the metadata gives way.
  crowdOut:
    params: [tool]
    steps:
      - { use: page, with: { tool: =tool, args: =wide(tool), budget: 262144 }, as: roomy }
      - let: { budget: "=dataBytes(roomy) - (jsonBytes(rowsOf(roomy).drop(1)) - 2) - int(metadataBytes(roomy) / 4)" }
        require:
          that: metadataBytes(roomy) >= 200 && budget >= 4096
          else: The wide row came with too little optional metadata to crowd out.
      - call: =tool
        with: =wide(tool).budget(tool, budget)

checks:
  - id: astrato/data-fits-the-budget
    says: The data of every executed result is within its budget, in UTF-8 bytes.
    level: must
    covers: [A159]
    # Whether a replay's link counts is not said.
    on: executed(res) && has(res.json.data) && takes(res.tool.name, 'responseBudgetBytes') && !asked(res, 'debug')
    traffic: [queryPage, questionPage]
    subject: =res.tool.name
    includes: [disturbed]
    witness:
      that: hasMore(res)
      else: No result was large enough to need a second page. Give settings.largeQuery and settings.largeQuestion.
    expect: { that: dataBytes(res) <= budgetOf(res), else: =overBudget(res) }

  - id: astrato/any-budget-is-kept
    says: A page fits any budget, to the byte.
    level: must
    covers: [A159]
    each: { tool: =queryTools }
    forAll:
      times: { enum: [1, 1, 2, 3, 8, 63] }
      extra: { type: integer, minimum: 0, maximum: 4096 }
    examples: 5
    steps:
      - { use: squeeze, with: { tool: =tool, budget: =4096 * times + extra } }

  - id: astrato/budget-counts-utf8
    says: The budget counts UTF-8 bytes, not characters.
    level: must
    covers: [A160]
    each: { tool: =queryTools }
    steps:
      - use: squeeze
        with: { tool: =tool, budget: 6000 }
        as: reply
        witness: { that: isMultibyte(reply), else: The large query has no multibyte text. }

  - id: astrato/budget-counts-the-wrapper
    says: A stored question's wrapper counts toward the budget.
    level: must
    covers: [A161]
    steps:
      - for: { budget: [5000, 7000] }
        steps:
          - { use: squeeze, with: { tool: =executeQuestion, budget: =budget } }

  - id: astrato/default-budget
    says: With no budget given, 49,152 bytes apply.
    level: must
    covers: [A158]
    each: { tool: =queryTools }
    steps:
      - { use: page, with: { tool: =tool, args: =large(tool), budget: 49152 }, as: stated }
      - call: =tool
        with: =large(tool)
        as: unstated
        require: hasRows(res)
        expect:
          - { that: dataBytes(res) <= 49152, else: =overBudget(res) }
          - { that: "aboutAsLong(res, stated)", else: "The page differs from the one that a budget of 49,152 gives." }
      - use: page
        with: { tool: =tool, args: =large(tool), budget: 262144 }
        as: roomy
        witness:
          that: size(rowsOf(roomy)) > size(rowsOf(stated))
          else: "The large query fits in 49,152 bytes. Give a larger one."

  - id: astrato/budget-ignores-client-name
    says: The client's name does not change the budget.
    level: must
    covers: [A166]
    each: { tool: =queryTools }
    steps:
      - for: { name: [mcp-assay, claude-ai, openai-mcp] }
        steps:
          - connect: { clientInfo: { name: =name, version: 1.0.0 } }
          - { call: =tool, with: =large(tool), require: hasRows(res), witness: hasMore(res) }
        as: pages
        require: size(pages) > 1
        expect: pages.all(p, aboutAsLong(p, pages[0]))

  - id: astrato/wide-row-is-not-forced
    says: A row that cannot fit is not cut, skipped or delivered over budget.
    level: must
    covers: [A176]
    each: { tool: =queryTools }
    steps:
      - use: page
        with: { tool: =tool, args: =wide(tool), budget: 262144 }
        as: roomy
        require:
          that: "jsonBytes(rowsOf(roomy)[0]) > 4096"
          else: "The first row of the wide query fits in 4,096 bytes."
      - call: =tool
        with: =wide(tool).budget(tool, 4096)
        expect:
          - that: "!hasRows(res)"
            else: "Rows were delivered although the first cannot fit: it was cut, skipped or sent over budget."
          - that: "!succeeded(res) || (hasMore(res) && nextOffset(res) == 0)"
            else: The row that cannot fit was passed over in silence.

  - id: astrato/wide-row-fits-a-larger-budget
    says: The offset that could not fit works with a budget that is large enough.
    level: must
    covers: [A177]
    each: { tool: =queryTools }
    steps:
      - { use: page, with: { tool: =tool, args: =wide(tool), budget: 262144 }, as: roomy }
      - { call: =tool, with: "=wide(tool).budget(tool, 4096)", require: "!hasRows(res)" }
      - call: =tool
        with: =wide(tool).budget(tool, min([262144, dataBytes(roomy) + 512]))
        expect: hasRows(res)

  - id: astrato/budget-cannot-lift-caps
    says: The largest budget does not lift the server's cap on rows.
    level: must
    covers: [A179]
    needs: [settings.rowCap]
    each: { tool: =queryTools }
    steps:
      - use: page
        with: { tool: =tool, args: =capped(tool), budget: 262144 }
        as: roomy
        witness: size(rowsOf(roomy)) >= settings.rowCap
        expect: size(rowsOf(roomy)) <= settings.rowCap

  - id: astrato/upstream-read-is-capped
    says: An upstream result over 16 MiB fails, whatever the budget.
    level: must
    covers: [A181]
    each: { tool: =queryTools }
    steps:
      - call: =tool
        with: =oversized(tool).budget(tool, 262144)
        require: "!schemaRefused(res)"
        expect: failed(res)

  - id: astrato/metadata-yields-to-rows
    says: Optional metadata is dropped when that lets a row fit.
    level: must
    covers: [A184]
    each: { tool: =queryTools }
    steps:
      - use: crowdOut
        with: { tool: =tool }
        as: tight
        expect: { that: hasRows(tight), else: The row would have fitted without statement and sourceContext. }

  - id: astrato/omitted-flags-always-present
    says: Every executed result has omittedMetadata, with its statement and sourceContext flags.
    level: must
    covers: [A185]
    on: executed(res) && has(res.json.data)
    traffic: [queryRows, questionRows]
    subject: =res.tool.name
    includes: [disturbed]
    expect: ["flagsOf(res) != []", "isBool(flagsOf(res)[0].statement) && isBool(flagsOf(res)[0].sourceContext)"]

  - id: astrato/omitted-statement-is-absent
    says: When the statement flag is true, statement is absent.
    level: must
    covers: [A186]
    on: executed(res) && flagsOf(res)[0].statement == true
    traffic: [queryRows, questionRows, queryPage, questionPage]
    subject: =res.tool.name
    otherwise: No result omitted its statement. Give settings.wideQuery and settings.wideQuestion.
    expect: metadata(res, 'statement') == []

  - id: astrato/omitted-context-is-absent
    says: When the sourceContext flag is true, sourceContext is absent.
    level: must
    covers: [A187]
    on: executed(res) && flagsOf(res)[0].sourceContext == true
    traffic: [queryRows, questionRows, queryPage, questionPage]
    subject: =res.tool.name
    otherwise: No result omitted its sourceContext. Give settings.wideQuery and settings.wideQuestion.
    expect: metadata(res, 'sourceContext') == []
