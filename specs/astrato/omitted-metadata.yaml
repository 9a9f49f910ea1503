# Optional metadata gives way to rows, and flags say when it did.
spec: 1
define:
  flagsOf(res): found(res, 'omittedMetadata').filter(v, isMap(v))
  metadataBytes(res): sum([0] + (metadata(res, 'statement') + metadata(res, 'sourceContext')).map(v, jsonBytes(v)))
  # A budget that holds the first row of a page only if the metadata gives way.
  crowding(res): firstRowPage(res) - int(metadataBytes(res) / 4)
  hasWide(tool): "tool == executeQuery ? has(settings.wideQuery) : has(settings.wideQuestion)"

routines:
  crowdOut:
    params: [tool]
    steps:
      - { use: page, with: { tool: =tool, args: =wide(tool), budget: 262144 }, as: roomy }
      - let: { budget: =crowding(roomy) }
        require:
          that: metadataBytes(roomy) >= 200 && budget >= 4096
          else: The wide row came with too little optional metadata to crowd out.
      - call: =tool
        with: =wide(tool).budget(tool, min([262144, firstRowPage(roomy) + 128]))
        require:
          { that: hasRows(res), else: "The server keeps part of a budget in reserve, so what fits is not known." }
      - call: =tool
        with: =wide(tool).budget(tool, budget)

checks:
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
    expect:
      - { that: "flagsOf(res) != []", else: The result has no omittedMetadata. }
      - that: isBool(flagsOf(res)[0].statement) && isBool(flagsOf(res)[0].sourceContext)
        else: "='omittedMetadata needs a true or false statement and sourceContext, and is ' + json(flagsOf(res)[0]) + '.'"

  # A false flag promises nothing by itself, so only a statement that comes and goes with the budget counts.
  - id: astrato/dropped-statement-is-flagged
    says: A statement that is left out for size is flagged.
    level: should
    covers: [A185]
    each: { tool: =queryTools }
    steps:
      - for: { args: "=hasWide(tool) ? [wide(tool)] : [large(tool)]" }
        steps:
          - use: page
            with: { tool: =tool, args: =args, budget: 262144 }
            as: roomy
            require: { that: "statementOf(roomy) != ''", else: "No result showed a statement, which it need not." }
          - use: page
            with: { tool: =tool, args: =args, budget: "=max([4096, crowding(roomy)])" }
            as: tight
            require:
              that: statementOf(tight) == '' && flagsOf(tight) != []
              else: No result omitted its statement. Give settings.wideQuery and settings.wideQuestion.
            expect:
              that: flagsOf(tight)[0].statement != false
              else: A smaller budget dropped the statement, yet omittedMetadata.statement is false.

  - id: astrato/omitted-statement-is-absent
    says: When the statement flag is true, statement is absent.
    level: must
    covers: [A186]
    on: executed(res) && flagsOf(res)[0].statement == true
    traffic: [queryRows, questionRows, queryPage, questionPage]
    subject: =res.tool.name
    otherwise: No result omitted its statement. Give settings.wideQuery and settings.wideQuestion.
    expect:
      that: metadata(res, 'statement') == []
      else: omittedMetadata.statement is true, yet the statement is there.

  - id: astrato/omitted-context-is-absent
    says: When the sourceContext flag is true, sourceContext is absent.
    level: must
    covers: [A187]
    on: executed(res) && flagsOf(res)[0].sourceContext == true
    traffic: [queryRows, questionRows, queryPage, questionPage]
    subject: =res.tool.name
    otherwise: No result omitted its sourceContext. Give settings.wideQuery and settings.wideQuestion.
    expect:
      that: metadata(res, 'sourceContext') == []
      else: omittedMetadata.sourceContext is true, yet sourceContext is there.
