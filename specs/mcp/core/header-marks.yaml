spec: 1
define:
  # The subschemas of a tool's input that carry x-mcp-header, as {path, schema}.
  headerMarks(tool): >-
    objectAt(tool, 'inputSchema').map(root, walk(root)).flatten().filter(node, node.key == 'x-mcp-header' && isKeyword(node.path))
    .map(node, cel.bind(path, node.path.take(size(node.path) - 1), {'path': path, 'schema': tool.inputSchema.get(path)}))
  # Neither the name of a property nor a key inside an example value.
  isKeyword(path): >-
    !path.map(key, string(key).replace('/', '~')).join('/').replaceAll(r'(properties|\$defs|definitions)/[^/]*', 'named')
    .matches(r'named$|(^|/)(default|const|enum|examples)/')
  placeOf(mark): "(['inputSchema'] + mark.path.map(key, string(key))).join('.')"
  markedTools: server.tools.filter(tool, size(headerMarks(tool)) > 0)
  headerOf(mark): mark.schema['x-mcp-header']
  isToken(value): isString(value) && value.matches("^[!#$%&'*+.^_`|~0-9A-Za-z-]+$")
  isReachable(mark): size(mark.path) > 0 && mark.path.all(i, key, i % 2 == 1 || key == 'properties')
  typesOf(schema): >-
    ([schema] + objectsIn(schema, 'anyOf') + objectsIn(schema, 'oneOf')).map(s, has(s.type), isList(s.type) ? s.type : [s.type]).flatten()
  # Whole words only: max_tokens and pageToken are no secrets.
  sensitiveName: >-
    r'(?i)(pass_?(word|wd|phrase)|secret(_?key)?|(api|private|access)_?key|(access|auth|api|bearer|refresh|session)_?token|credentials?|authorization|(credit_?)?card_?number|credit_?card|social_?security_?number|(^|_)(ssn|cvv|email)|^token)$'

checks:
  - id: mcp/x-mcp-header-syntax
    says: An x-mcp-header value is an HTTP token.
    level: must
    covers: [x-mcp-header-syntax]
    when: &anyMark { that: size(markedTools) > 0, else: No tool uses x-mcp-header. }
    each: { tool: =markedTools }
    steps:
      - let: { malformed: "=headerMarks(tool).map(mark, headerOf(mark)).filter(value, !isToken(value))" }
        expect: { that: "malformed == []", else: "=json(malformed[0]) + ' cannot be part of a header name.'" }

  - id: mcp/x-mcp-header-unique
    says: The x-mcp-header values of a tool differ, ignoring case.
    level: must
    covers: [x-mcp-header-unique]
    when: *anyMark
    each: { tool: =markedTools }
    steps:
      - let: { repeated: "=headerMarks(tool).map(mark, lower(json(headerOf(mark)))).duplicates()" }
        expect: { that: "repeated == []", else: "='Two arguments share the header ' + repeated[0] + '.'" }

  - id: mcp/x-mcp-header-type
    says: Only strings, booleans and safe integers are mirrored into headers.
    level: must
    covers: [x-mcp-header-type]
    when: *anyMark
    each: { tool: =markedTools }
    steps:
      - for: { mark: =headerMarks(tool) }
        steps:
          - require: size(typesOf(mark.schema)) > 0
            expect:
              - that: typesOf(mark.schema).all(type, type in ['string', 'boolean', 'integer', 'null'])
                else: "=placeOf(mark) + ' is marked, but is not a string, a boolean or an integer.'"
              - that: >-
                  ['minimum', 'maximum'].all(bound, setMembers([mark.schema], bound).all(n, !isNumber(n) || abs(n) <= 9007199254740991))
                else: "=placeOf(mark) + ' is marked, but allows integers beyond 2^53 - 1.'"

  - id: mcp/x-mcp-header-reachable
    says: A marked property is reached through properties alone.
    level: must
    covers: [x-mcp-header-reachable]
    when: *anyMark
    each: { tool: =markedTools }
    steps:
      - let: { hidden: "=headerMarks(tool).filter(mark, !isReachable(mark))" }
        expect:
          that: hidden == []
          else: "='x-mcp-header is not allowed at ' + placeOf(hidden[0]) + '.'"

  - id: mcp/x-mcp-header-not-sensitive
    says: No argument that is named like a secret or personal data is mirrored into a header.
    level: should
    covers: [x-mcp-header-not-sensitive]
    when: *anyMark
    each: { tool: =markedTools }
    steps:
      - let:
          exposed: >-
            =headerMarks(tool).filter(mark, isReachable(mark)).map(mark, last(mark.path))
            .filter(name, name.replace('-', '_').matches(sensitiveName))
        expect: { that: "exposed == []", else: "=json(exposed[0]) + ' would travel in a header, which proxies log.'" }
