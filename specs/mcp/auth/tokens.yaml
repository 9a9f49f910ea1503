spec: 1
settings:
  scopedCall:
    description: >-
      A call that needs a token with certain scopes, as {tool, arguments, scopes}. Without it, tokens are tried on the
      opening request, tools/list and one callable tool.
    schema:
      type: object
      required: [tool]
      properties:
        { tool: { type: string }, arguments: { type: object }, scopes: { type: array, items: { type: string } } }
      additionalProperties: false

routines:
  knockWithHeader:
    params: [authorization]
    steps:
      - require: &guarded
          that: isGuarded
          else: Nothing that was tried needs a token. Name a call that does in the `scopedCall` setting.
      - { connect: { identity: anonymous, handshake: none }, as: client }
      - { use: knock, with: { via: =client, headers: { authorization: =authorization } }, as: knocked }
    returns: =knocked.?refusal.orValue(knocked.last)
  knockAs:
    params: [identity]
    steps:
      - require: *guarded
      - { connect: { identity: =identity, handshake: none }, as: client }
      - { use: knock, with: { via: =client, headers: {} }, as: knocked }
    returns: =knocked.?refusal.orValue(knocked.last)

facts:
  underScoped:
    steps:
      - use: knockAs
        with: { identity: underScoped }
        as: reply
        require:
          that: "!has(reply.result) || has(settings.scopedCall)"
          else: The underScoped identity was let in. Name a call that it may not make in the `scopedCall` setting.
    returns: =reply

checks:
  - id: mcp/auth-missing-token-401
    says: A request that needs a token and has none gets 401, within a session too.
    level: must
    covers: [auth-missing-token-401]
    when: settings.oauth
    steps:
      - require:
          that: isGuarded || has(settings.scopedCall)
          else: Name a call that needs a token in the `scopedCall` setting.
      - let: { res: =facts.anonymous.?refusal.orValue(facts.anonymous.last) }
        expect: res.status == 401
      - if: has(server.hello.conn.sessionId) && facts.anonymous.refusal.method == 'initialize' && declares('tools')
        rpc: tools/list
        headers: { authorization: null }
        deliberate: true
        require:
          - { that: has(server.hello.sentHeaders.authorization), else: The credentials are not a bearer token. }
          - that: "!(res.status in [429, 503])"
            else: The server did not reply, or asked for a pause.
        expect: { that: res.status == 401, else: A request with a session id and no token did not get 401. }

  - id: mcp/auth-invalid-token-401
    says: A made-up or expired token gets 401.
    level: must
    covers: [auth-invalid-token-401]
    when: settings.oauth
    steps:
      - {
          use: knockWithHeader,
          with: { authorization: ="Bearer " + unknownName() },
          as: reply,
          expect: reply.status == 401,
        }
      - if: has(identities.expired)
        use: knockAs
        with: { identity: expired }
        as: late
        expect: { that: late.status == 401, else: The expired token did not get 401. }

  # The specification does not say what is malformed, so 401 will do as well.
  - id: mcp/auth-malformed-400
    says: A malformed Authorization header gets 400 or 401.
    level: must
    covers: [auth-malformed-400]
    when: settings.oauth
    steps:
      - for: { header: [Bearer, Bearer two words] }
        steps:
          - { use: knockWithHeader, with: { authorization: =header }, as: reply, expect: "reply.status in [400, 401]" }

  - id: mcp/auth-audience-checked
    says: A token that was issued for another server is refused.
    level: must
    covers: [auth-audience-checked]
    when: settings.oauth
    needs: [identities.otherAudience]
    steps:
      - { use: knockAs, with: { identity: otherAudience }, as: reply, expect: "!has(reply.result)" }

  - id: mcp/auth-forbidden-403
    says: A valid token with too little scope gets 403.
    level: must
    covers: [auth-forbidden-403]
    when: settings.oauth
    needs: [identities.underScoped]
    steps:
      - let: { res: =facts.underScoped }
        expect: res.status == 403

  - id: mcp/auth-insufficient-scope-challenge
    says: A 403 for lack of scope has a Bearer challenge with the error, the scopes and the metadata's URL.
    level: should
    covers: [auth-insufficient-scope-challenge]
    when: settings.oauth
    needs: [identities.underScoped]
    steps:
      - require: &forbidden { that: facts.underScoped.status == 403, else: The underScoped identity did not get 403. }
        expect:
          - challengeOf(facts.underScoped).matches(r'(?i)(^|,\s*)Bearer\s')
          - challengeParam(facts.underScoped, 'error') == 'insufficient_scope'
          - size(scopesIn(facts.underScoped)) > 0
          - challengeParam(facts.underScoped, 'resource_metadata').hasValue()

  - id: mcp/auth-scopes-in-one-challenge
    says: One challenge names every scope that the operation needs.
    level: should
    covers: [auth-scopes-in-one-challenge]
    when: settings.oauth
    needs: [identities.underScoped, settings.scopedCall]
    steps:
      - require:
          - that: size(settings.scopedCall.?scopes.orValue([])) > 1
            else: Give `scopedCall` two or more `scopes` that it needs and the underScoped identity lacks.
          - *forbidden
          - that: facts.underScoped.method == 'tools/call' && size(scopesIn(facts.underScoped)) > 0
            else: The call in `scopedCall` drew no challenge with scopes.
        expect: settings.scopedCall.scopes.all(scope, scope in scopesIn(facts.underScoped))

  - id: mcp/auth-scope-hierarchy
    says: A broad scope is good for what the narrower ones that it implies allow.
    level: must
    covers: [auth-scope-hierarchy]
    when: settings.oauth
    needs: [identities.broadScoped, settings.scopedCall]
    steps:
      - use: knockAs
        with: { identity: broadScoped }
        as: reply
        require: { that: reply.status != 401, else: The broadScoped identity's token was not accepted. }
        expect: reply.status != 403
