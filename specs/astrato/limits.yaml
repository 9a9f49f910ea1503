# The limits that the contract puts on arguments. These need no settings: the calls name nothing real.
spec: 1
define:
  objectsTo(res, key): schemaRefused(res) && statementIn(res).matches('\\b' + literally(key) + '\\b')
  searchKey(tool): argument(tool, 'search').path.filter(k, k != 0).last()
  turnedDown(res, key): objectsTo(res, key) || (failed(res) && errorText(res).contains('200'))
  refusedTooSoon(text): >-
    'A search of 200 code points was refused.' + (bytes(text) == 200 ? '' : ' Its length was counted in UTF-16 units or bytes.')
  authoringTools: "[planBatch] + [settings.?measurePrepareTool.orValue(''), settings.?dimensionPrepareTool.orValue('')].filter(t, t != '')"

routines:
  expectOptional:
    params: [tool, role]
    steps:
      - expect:
          that: takes(tool, role) || json(schemaOf(tool)).contains(json(role))
          else: ="tools/list shows no " + role + " argument on " + tool + "."
      - expect: { that: "!isRequired(tool, role)", else: "=role + ' is listed as required.'" }
      - call: =tool
        with: =bare(tool)
        expect: { that: "!objectsTo(res, role)", else: "='A call without ' + role + ' was refused for that.'" }
  expectBound:
    params: [tool, role, inside, outside]
    steps:
      - call: =tool
        with: =bare(tool).set(tool, role, inside)
        expect: { that: "!objectsTo(res, role)", else: "=role + ' of ' + string(inside) + ' was refused.'" }
        require: "!schemaRefused(res) || objectsTo(res, role)"
      - call: =tool
        with: =bare(tool).set(tool, role, outside)
        expect: { that: schemaRefused(res), else: "=role + ' of ' + string(outside) + ' was not refused.'" }
  expectSearchLimit:
    params: [tool, text]
    steps:
      # In a real layer where one is known, in case the limit is applied after the layer is looked up.
      - let: { args: "=bestEffort(tool)" }
      - call: =tool
        with: =args.set(tool, 'search', text)
        expect: { that: "!turnedDown(res, searchKey(tool))", else: =refusedTooSoon(text) }
        as: longest
        require: "!schemaRefused(res) || turnedDown(res, searchKey(tool))"
      - call: =tool
        with: =args.set(tool, 'search', text + 'a')
        require: succeeded(longest) || has(argument(tool, 'search').schema.maxLength) || turnedDown(res, searchKey(tool))
        expect:
          that: "schemaRefused(res) || turnedDown(res, searchKey(tool))"
          else: A search of 201 code points was not refused.
  # A limit that is wrong for plain letters shows nothing about how characters are counted.
  requirePlainLimit:
    params: [tool]
    steps:
      - { call: =tool, with: "=bestEffort(tool).set(tool, 'search', 'a'.repeat(200))", as: longest }
      - call: =tool
        with: =bestEffort(tool).set(tool, 'search', 'a'.repeat(201))
        require:
          that: "!turnedDown(longest, searchKey(tool)) && (schemaRefused(res) || turnedDown(res, searchKey(tool)))"
          else: "='The limit of ' + tool + ' was not seen to be 200 plain letters.'"
    returns: true

facts:
  fieldSearchLimit:
    steps: [{ use: requirePlainLimit, with: { tool: =searchFields } }]
    returns: true

checks:
  - id: astrato/timeout-is-optional
    says: Both query tools list queryTimeout as optional.
    level: must
    covers: [A55]
    each: { tool: =queryTools }
    steps:
      - { use: expectOptional, with: { tool: =tool, role: queryTimeout } }

  - id: astrato/timeout-is-whole
    says: A fraction is refused as queryTimeout.
    level: must
    covers: [A56]
    each: { tool: =queryTools }
    steps:
      - { use: expectBound, with: { tool: =tool, role: queryTimeout, inside: 130, outside: 130.5 } }

  - id: astrato/timeout-minimum
    says: The least queryTimeout is 120.
    level: must
    covers: [A57]
    each: { tool: =queryTools }
    steps:
      - { use: expectBound, with: { tool: =tool, role: queryTimeout, inside: 120, outside: 119 } }

  - id: astrato/timeout-maximum
    says: The greatest queryTimeout is 600.
    level: must
    covers: [A58]
    each: { tool: =queryTools }
    steps:
      - { use: expectBound, with: { tool: =tool, role: queryTimeout, inside: 600, outside: 601 } }

  - id: astrato/budget-is-optional
    says: Both query tools list responseBudgetBytes as optional.
    level: must
    covers: [A154]
    each: { tool: =queryTools }
    steps:
      - { use: expectOptional, with: { tool: =tool, role: responseBudgetBytes } }

  - id: astrato/budget-is-whole
    says: A fraction is refused as responseBudgetBytes.
    level: must
    covers: [A155]
    each: { tool: =queryTools }
    steps:
      - { use: expectBound, with: { tool: =tool, role: responseBudgetBytes, inside: 4106, outside: 4106.5 } }

  - id: astrato/budget-minimum
    says: The least responseBudgetBytes is 4,096.
    level: must
    covers: [A156]
    each: { tool: =queryTools }
    steps:
      - { use: expectBound, with: { tool: =tool, role: responseBudgetBytes, inside: 4096, outside: 4095 } }

  - id: astrato/budget-maximum
    says: The greatest responseBudgetBytes is 262,144.
    level: must
    covers: [A157]
    each: { tool: =queryTools }
    steps:
      - { use: expectBound, with: { tool: =tool, role: responseBudgetBytes, inside: 262144, outside: 262145 } }

  - id: astrato/prepare-search-limit
    says: astrato_data_prepare_query takes a search of at most 200 characters.
    level: must
    covers: [A138]
    steps:
      - { use: expectSearchLimit, with: { tool: =prepareQuery, text: "='a'.repeat(200)" } }

  - id: astrato/layer-search-limit
    says: astrato_semantic_layer_search takes at most 200 characters.
    level: must
    covers: [A139]
    steps:
      - { use: expectSearchLimit, with: { tool: =searchLayer, text: "='a'.repeat(200)" } }

  - id: astrato/field-search-limit
    says: astrato_semantic_layer_search_fields takes at most 200 characters.
    level: must
    covers: [A140]
    steps:
      - { use: expectSearchLimit, with: { tool: =searchFields, text: "='a'.repeat(200)" } }

  - id: astrato/authoring-search-limit
    says: An authoring query is at most 200 characters.
    level: must
    covers: [A141]
    each: { tool: =authoringTools }
    steps:
      - { use: expectSearchLimit, with: { tool: =tool, text: "='a'.repeat(200)" } }

  - id: astrato/search-limit-in-code-points
    says: The limit on a search counts code points, not UTF-16 units, bytes or graphemes.
    level: must
    covers: [A142]
    each: { tool: "=[prepareQuery, searchLayer, searchFields] + authoringTools" }
    steps:
      - { use: requirePlainLimit, with: { tool: =tool } }
      - for: { text: ["='𝒳'.repeat(200)", "='e\\u0301'.repeat(100)"] }
        steps:
          - { use: expectSearchLimit, with: { tool: =tool, text: =text } }

  - id: astrato/any-search-of-200-code-points
    says: Any mix of 200 code points is a legal search, and one more is not.
    level: must
    covers: [A142]
    forAll:
      astral: { type: integer, minimum: 0, maximum: 100 }
      threeByte: { type: integer, minimum: 0, maximum: 100 }
    examples: 8
    steps:
      - require: facts.fieldSearchLimit
      - use: expectSearchLimit
        with:
          tool: =searchFields
          text: ="😀".repeat(astral) + "数".repeat(threeByte) + "a".repeat(200 - astral - threeByte)

  - id: astrato/debug-is-accepted
    says: astrato_data_prepare_query and both query tools accept debug.
    level: must
    covers: [A194]
    each: { tool: "=[prepareQuery] + queryTools" }
    steps:
      - { use: expectOptional, with: { tool: =tool, role: debug } }
      - call: =tool
        with: =bare(tool).debugged(tool)
        expect:
          that: "!objectsTo(res, 'debug')"
          else: debug was refused.
