# Legal tool definitions that hosts are reported to refuse. One result names the tools concerned.
spec: 1
define:
  listOfNames(names): "names.take(5).join(', ') + (size(names) > 5 ? ' and ' + string(size(names) - 5) + ' more' : '')"
  whereIs(part): "part.tool + (part.path == [] ? '' : ' (' + dotted(part.path) + ')')"
  hasType(schema, name): schema.?type == name || isList(schema.?type) && name in schema.type
  hasAny(schema, keywords): keywords.exists(keyword, has(schema[keyword]))
  olderDialect(schema): isMap(schema) && dialect(schema) != '2020-12'

facts:
  # Every subschema of every inputSchema.
  inputParts:
    steps:
      - for: { tool: =toolsWith('inputSchema') }
        independent: true
        as: parts
        steps: []
        returns: "=subschemas(tool.inputSchema).map(part, {'tool': tool.name, 'path': part.path, 'schema': part.schema})"
    returns: =parts.flatten()

routines:
  expectNone:
    params: [found, effect]
    steps:
      - expect: { that: "found == []", else: "=listOfNames(found.distinct()) + ': ' + effect" }

checks:
  - id: mcp/interop-root-combinator
    says: An inputSchema has no anyOf, oneOf or allOf at its root.
    level: advisory
    covers: [interop-root-combinator]
    when: &anyTool { that: size(server.tools) > 0, else: The server lists no tool. }
    steps:
      - use: expectNone
        with:
          found: "=toolsWith('inputSchema').filter(t, hasAny(t.inputSchema, ['anyOf', 'oneOf', 'allOf'])).map(t, t.name)"
          effect: Claude's API is reported to refuse the whole tool set over a combinator at the root.

  - id: mcp/interop-array-items
    says: Every array in an inputSchema says what its items are.
    level: advisory
    covers: [interop-underspecified-container]
    when: *anyTool
    steps:
      - use: expectNone
        with:
          found: "=facts.inputParts.filter(p, hasType(p.schema, 'array') && !hasAny(p.schema, ['items', '$ref'])).map(p, whereIs(p))"
          effect: VS Code and OpenAI's API are reported to refuse an array without items.

  - id: mcp/interop-object-properties
    says: Every object in an inputSchema says what its members are.
    level: advisory
    covers: [interop-underspecified-container]
    when: *anyTool
    steps:
      - use: expectNone
        with:
          found: >-
            =facts.inputParts.filter(p, hasType(p.schema, 'object') && !has(p.schema.properties) && (p.path == [] ||
              !hasAny(p.schema, ['additionalProperties', 'patternProperties', '$ref', 'allOf', 'anyOf', 'oneOf']))).map(p, whereIs(p))
          effect: VS Code and OpenAI's API are reported to refuse an object without properties.

  - id: mcp/interop-enum-strings
    says: Every enum in an inputSchema lists only strings.
    level: advisory
    covers: [interop-enum-strings]
    when: *anyTool
    steps:
      - use: expectNone
        with:
          found: "=facts.inputParts.filter(p, isList(p.schema.?enum) && !p.schema.enum.all(v, isString(v))).map(p, whereIs(p))"
          effect: Gemini is reported to refuse the tool set over an enum of other values.

  # Recommended by the specification, which expressly allows other dialects all the same.
  - id: mcp/schema-prefer-2020-12
    says: Schemas are written in JSON Schema 2020-12.
    level: advisory
    covers: [schema-prefer-2020-12, interop-older-dialect]
    when: *anyTool
    steps:
      - use: expectNone
        with:
          found: "=toolsWith('inputSchema').filter(t, olderDialect(t.inputSchema) || olderDialect(t.?outputSchema.orValue(null))).map(t, t.name)"
          effect: hosts that know only 2020-12 are reported to fail each call when $schema names another dialect.

  - id: mcp/interop-schema-valid
    says: Schemas are valid, although this revision does not yet demand it.
    level: advisory
    covers: [interop-schema-valid]
    when: *anyTool
    each: { tool: =toolsWith('inputSchema') }
    steps:
      - for: { schema: =toolSchemas(tool) }
        steps:
          # With no default dialect, it is enough to be valid in a common one.
          - let:
              faults: >-
                =has(schema['$schema']) || schemaFaults(schema) == [] ? schemaFaults(schema)
                  : schemaFaults(merge(schema, {'$schema': 'http://json-schema.org/draft-07/schema#'}))
            expect:
              { that: "faults == []", else: "='Hosts that compile the schema will refuse it: ' + summaryOf(faults)" }

  - id: mcp/interop-names
    says: Tool and argument names keep to the rules of model APIs.
    level: advisory
    covers: [interop-names]
    when: *anyTool
    steps:
      - let: { tools: =toolsWith('name') }
      - use: expectNone
        with:
          found: "=tools.map(t, t.name).filter(name, !name.matches(r'^[\\w-]+$'))"
          effect: OpenAI's and Claude's APIs are reported to fail every prompt unless names have only letters, digits, _ and -.
      - use: expectNone
        with:
          found: "=tools.map(t, t.name).filter(name, size('mcp__server__' + name) > 64)"
          effect: with a prefix such as Claude Code's mcp__server__, the name passes the reported limit of 64 characters.
      - use: expectNone
        with:
          found: >-
            =tools.map(t, objectAt(t.?inputSchema.orValue({}), 'properties').map(p, keys(p)).flatten()
              .filter(key, !key.matches(r'^[\w.-]+$') || size(key) > 64).map(key, t.name + ' (' + key + ')')).flatten()
          effect: Claude's API is reported to refuse argument names other than 1 to 64 letters, digits, _, - and dots.

  - id: mcp/interop-tool-list-size
    says: The tool list is not far beyond what hosts will take.
    level: advisory
    covers: [interop-oversize]
    when: *anyTool
    steps:
      - let:
          { weight: "=sum(server.tools.map(t, jsonBytes(isMap(t) ? t.omit(['icons', '_meta', 'outputSchema']) : t)))" }
        expect:
          that: weight <= oversizeBytes
          else: "='The tool definitions take ' + string(weight) + ' bytes; hosts such as Claude Code are reported to cap input at about 25,000 tokens.'"
