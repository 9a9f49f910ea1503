spec: 1
define:
  urisIn(res): walk(res.json.data).filter(n, isString(n.value) && n.value.startsWith('nash-mcp://resources/')).map(n, n.value)
  contentsOf(res): >-
    res.result.contents.map(c, has(c.text) ? c.text : fromBase64(c.blob)).join('')
  readable(res): has(res.result.contents) && res.result.contents != []
  # A catalogue may list measures that are derived and not defined, so only the test model's must all be there.
  definesMeasures(text): >-
    cel.bind(there, fieldsOf('measure').map(f, text.contains(quoted(f.name)) || (f.key != '' && text.contains(quoted(f.key)))),
      hasModel ? !(false in there) : true in there)
  # A server may have a shorter lifetime than it was said to, so only a prompt read can be demanded.
  withinLifetime(made, res): res.doneAt - made.sentAt < settings.replayLifetimeMs && res.doneAt - made.doneAt < 3000
  unreadable(res): "'resources/read gave no contents for a URI that a tool had just issued: ' + res.raw"
  snapshotArguments: base(getSummary).set(getSummary, 'includeSnapshot', true)

routines:
  snapshot:
    steps:
      - call: =getSummary
        with: =snapshotArguments
        require: succeeded(res)
  expectLink:
    params: [tool, args]
    steps:
      - call: =tool
        with: =args.inMainLayer(tool)
        require: succeeded(res)
        expect: { that: "linksOf(res) != []", else: The reply has no resource_link block. }

facts:
  snapshotUri:
    steps:
      - { use: snapshot, as: summary, require: "urisIn(summary) + linksOf(summary) != []" }
    returns: =(urisIn(summary) + linksOf(summary))[0]
  ossieCall:
    steps:
      - let: { tool: "=toolLike('export.*ossie|ossie.*(export|download)')" }
      - { call: =tool, with: =base(tool), require: succeeded(res) }
    returns: { tool: =tool, arguments: =req.params.arguments }
  # A reply that names no resource may be complete and not progressive.
  informationSchemaCall:
    steps:
      - let: { tool: "=toolLike('information_?schema')" }
      - if: "takes(tool, 'connection')"
        call: =executeQuery
        with: =small(executeQuery)
        as: queried
        require: hasContext(res)
      - call: =tool
        with: "=takes(tool, 'connection') ? base(tool).set(tool, 'connection', contextOf(queried).connection.connectionId) : base(tool)"
        require: succeeded(res) && urisIn(res) + linksOf(res) != []
    returns: { tool: =tool, arguments: =req.params.arguments }
  # A tool may want a resource of another kind, so it is used only if it takes a snapshot.
  uriTool:
    steps:
      - let: { tool: "=server.callable.filter(t, takes(t.name, 'uri'))[0].name" }
      - call: =tool
        with: =base(tool).set(tool, 'uri', facts.snapshotUri)
        require: succeeded(res)
    returns: =tool

checks:
  - id: astrato/resource-uri-form
    says: A resource URI in a result has the form nash-mcp://resources/{id}.
    level: must
    covers: [A146]
    on: isToolResult(res) && res.tool.name in debugTools + [getSummary] && succeeded(res) && (linksOf(res) != [] || res.text.contains('"resourceUri"'))
    traffic: [snapshotUri, someBundle]
    let: { uris: "=members(res.json.data).filter(m, m.key == 'resourceUri' && isString(m.value)).map(m, m.value)" }
    witness: uris + urisIn(res) != []
    # Guides have a family of their own.
    expect:
      that: (uris + urisIn(res)).filter(uri, !uri.matches('^nash-mcp://(resources|guides)/\\S+$')) == []
      else: "='A resource URI is not of the form nash-mcp://resources/{id}: ' + json(uris + urisIn(res))"

  - id: astrato/uri-works-in-later-tools
    says: A resource URI from one tool can be passed to another.
    level: must
    covers: [A148]
    let: { tool: =settings.uriTool }
    steps:
      - { use: snapshot, as: summary, require: "urisIn(summary) != []" }
      - call: =tool
        with: =base(tool).set(tool, 'uri', urisIn(summary)[0])
        require: succeeded(res) || withinLifetime(summary, res)
        expect: succeeded(res)

  - id: astrato/uri-can-be-read
    says: A resource URI from a tool can be read through MCP resources.
    level: must
    covers: [A149]
    steps:
      - let: { tool: "=callable(getSummary) ? getSummary : prepareQuery" }
      - call: =tool
        with: "=tool == getSummary ? snapshotArguments : base(tool).debugged(tool)"
        as: summary
        require: succeeded(res) && urisIn(res) != []
      - rpc: resources/read
        with: { uri: "=urisIn(summary)[0]" }
        require: readable(res) || withinLifetime(summary, res)
        expect: { that: readable(res), else: =unreadable(res) }

  - id: astrato/snapshot-is-linked
    says: A snapshot asked for with includeSnapshot comes with a resource_link block.
    level: must
    covers: [A150]
    steps:
      - { use: expectLink, with: { tool: =getSummary, args: =snapshotArguments } }

  - id: astrato/ossie-export-is-linked
    says: An Apache Ossie export comes with a resource_link block.
    level: must
    covers: [A151]
    steps:
      - { use: expectLink, with: { tool: =settings.ossieCall.tool, args: =settings.ossieCall.arguments } }

  - id: astrato/information-schema-is-linked
    says: A progressive information-schema response comes with a resource_link block.
    level: must
    covers: [A152]
    steps:
      - use: expectLink
        with: { tool: =settings.informationSchemaCall.tool, args: =settings.informationSchemaCall.arguments }

  - id: astrato/whole-document-in-two-calls
    says: Asking for a snapshot and reading its link gives the complete document.
    level: must
    covers: [A153]
    steps:
      - { use: snapshot, as: summary, require: "linksOf(summary) != []" }
      - rpc: resources/read
        with: { uri: "=linksOf(summary)[0]" }
        require: readable(res)
        expect: { that: parseJson(contentsOf(res)).hasValue(), else: The snapshot is not whole JSON. }
      # A document that names none of them may know its measures by id.
      - let: { document: =json(parseJson(contentsOf(res))) }
        require: fieldsOf('measure').exists(f, document.contains(quoted(f.name)))
        expect: definesMeasures(document)
