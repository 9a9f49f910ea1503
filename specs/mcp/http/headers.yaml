spec: 1
define:
  # Each names something that does not exist, so nothing can run.
  namedRequests: >-
    [{'name': 'tools/call', 'feature': 'tools', 'member': 'name', 'prefix': ''},
    {'name': 'prompts/get', 'feature': 'prompts', 'member': 'name', 'prefix': ''},
    {'name': 'resources/read', 'feature': 'resources', 'member': 'uri', 'prefix': 'assay:'}].filter(r, declares(r.feature))
  encodedHeader(text): "'=?base64?' + base64(text) + '?='"
  # A header fault that is noticed, but refused in the wrong way, is refused so for every header.
  refusalFault(reply): >-
    errorFault(reply) != null ? errorFault(reply)
      : codeOf(reply) == -32020 || refused(reply) ? ['header refusal', reply.status, codeOf(reply)] : null
  isMismatch(reply): codeOf(reply) == -32020 || (reply.status == 400 && codeOf(reply) == null)

routines:
  expectMismatch:
    params: [method, params, headers, what]
    steps:
      - rpc: =method
        with: =params
        headers: =headers
        deliberate: true
        require: { that: isTelling(res), else: =untelling(res) }
        expect:
          that: "refusedWith(res, [-32020])"
          else: "=what + ' got ' + answerOf(res) + '.'"
          cause: =refusalFault(res)

checks:
  - id: mcp/http-unknown-method-404
    says: A method that the server does not have gets status 404.
    level: must
    covers: [http-unknown-method-404]
    steps:
      - let: { res: "=facts.unknownMethods[0]" }
        require: codeOf(res) == -32601
        expect: { that: res.status == 404, else: "='An unknown method got status ' + string(res.status) + '.'" }

  - id: mcp/header-version-matches-body
    says: A version header that differs from the body gets 400 and -32020.
    level: must
    covers: [header-version-matches-body]
    steps:
      - for: { version: ["2099-02-03", "2025-11-25"] }
        parallel: true
        steps:
          - rpc: =ordinaryMethod
            headers: { mcp-protocol-version: =version }
            deliberate: true
            require: { that: isTelling(res), else: =untelling(res) }
            # The header's version may also be unsupported, or send a dual-era server down its legacy path.
            expect:
              that: "modernOnly ? refusedWith(res, [-32020, -32022]) : res.status == 400"
              else: "='A header of ' + version + ' on a ' + server.revision + ' body got ' + answerOf(res) + '.'"
              cause: =refusalFault(res)

  - id: mcp/header-version-required
    says: A request without the version header gets 400 and -32020, unless the server serves clients that never send it.
    level: must
    covers: [header-version-required]
    steps:
      - rpc: =ordinaryMethod
        headers: { mcp-protocol-version: null }
        deliberate: true
        as: unversioned
        require: { that: isTelling(res), else: =untelling(res) }
      - if: "!modernOnly && !refusedWith(unversioned, [-32020])"
        use: echoes
        with: { version: "2025-03-26" }
        as: spoken
        require: { that: "!spoken", else: "The server also serves clients of 2025-03-26, which send no such header." }
      - let: { res: =unversioned }
        expect:
          that: refusedWith(res, [-32020])
          else: "='A request without MCP-Protocol-Version got ' + answerOf(res) + '.'"
          cause: =refusalFault(res)

  - id: mcp/header-method-validated
    says: A missing or differing Mcp-Method gets 400 and -32020.
    level: must
    covers: [header-method-validated]
    steps:
      - for: { value: [null, completion/complete, =upper(ordinaryMethod)] }
        parallel: true
        steps:
          - use: expectMismatch
            with:
              method: =ordinaryMethod
              params: {}
              headers: { mcp-method: =value }
              what: "=ordinaryMethod + (value == null ? ' without Mcp-Method' : ' with Mcp-Method: ' + value)"

  - id: mcp/header-name-validated
    says: A missing or differing Mcp-Name gets 400 and -32020.
    level: must
    covers: [header-name-validated]
    each: { request: =namedRequests }
    otherwise: &nothingNamed The server declares no tools, prompts or resources.
    steps:
      - let: { name: =request.prefix + unknownName() }
      - let: { other: =request.prefix + unknownName() }
      # A tool's name in another case is not sent, since it is not known to be unknown.
      - for: { value: "=[null, other, encodedHeader(other)] + (request.feature == 'tools' ? [] : [upper(name)])" }
        parallel: true
        steps:
          - use: expectMismatch
            with:
              method: =request.name
              params: "={request.member: name}"
              headers: { mcp-name: =value }
              what: "=value == null ? 'A request without Mcp-Name' : 'An Mcp-Name that differs from the body'"

  - id: mcp/header-base64-decoded
    says: An Mcp-Name in base64 form is decoded before it is compared.
    level: must
    covers: [header-base64-decoded]
    each: { request: =namedRequests }
    otherwise: *nothingNamed
    steps:
      - let: { name: =request.prefix + unknownName() }
      - rpc: =request.name
        with: "={request.member: name}"
        deliberate: true
        require: has(res.message) && !isMismatch(res)
      - rpc: =request.name
        with: "={request.member: name}"
        headers: { mcp-name: =encodedHeader(name) }
        deliberate: true
        require: { that: isTelling(res), else: =untelling(res) }
        expect:
          that: "!isMismatch(res)"
          else: An encoded Mcp-Name that matches the body was refused.
          cause: undecoded header

  - id: mcp/header-names-case-insensitive
    says: Header names are matched in any letter case.
    level: must
    covers: [header-names-case-insensitive]
    steps:
      - rpc: =ordinaryMethod
        require: has(res.result)
      - for:
          headers:
            - { MCP-METHOD: =ordinaryMethod, MCP-PROTOCOL-VERSION: =server.revision }
            - { mCp-mEtHoD: =ordinaryMethod, mCp-pRoToCoL-vErSiOn: =server.revision }
        steps:
          - rpc: =ordinaryMethod
            headers: =headers
            deliberate: true
            require: { that: isTelling(res), else: =untelling(res) }
            expect: { that: has(res.result), else: "=keys(headers).join(' and ') + ' got ' + answerOf(res) + '.'" }

  - id: mcp/modern-only-get-delete-405
    says: A server without the legacy transport answers GET and DELETE with 405.
    level: should
    covers: [modern-only-get-delete-405]
    when: &modernOnly { that: modernOnly, else: The server also speaks a legacy revision. }
    steps:
      - for: { method: [GET, DELETE] }
        parallel: true
        steps:
          - http: { method: =method }
            require: { that: isTelling(res), else: =untelling(res) }
            expect: { that: res.status == 405, else: "=method + ' got status ' + string(res.status) + '.'" }

  - id: mcp/modern-only-ignores-session
    says: A server without the legacy transport takes no notice of session and event ids, and issues none.
    level: should
    covers: [modern-only-ignores-session]
    when: *modernOnly
    steps:
      - rpc: =ordinaryMethod
        require: has(res.result)
        expect: { that: "!has(res.headers['mcp-session-id'])", else: The server issued a session id. }
      - for: { header: [mcp-session-id, last-event-id] }
        steps:
          - rpc: =ordinaryMethod
            headers: "={header: uuid()}"
            deliberate: true
            require: { that: isTelling(res), else: =untelling(res) }
            expect:
              - { that: has(res.result), else: "='A request with ' + header + ' got ' + answerOf(res) + '.'" }
              - { that: "!has(res.headers['mcp-session-id'])", else: The server echoed a session id. }
