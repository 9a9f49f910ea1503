# A protected server on the first origin, and its authorization server on the second. Like the plain server they are
# lenient: a faulty request is served, and left to the checks.
spec: 2
export: [resourcePlaces, issuerPlaces, firstIssuer, issuerDocument, loginScript, callbackIsBent]

define:
  resourcePlaces:
    value:
      path: ${watched.origin}/.well-known/oauth-protected-resource/mcp
      root: ${watched.origin}/.well-known/oauth-protected-resource
      own: ${watched.origin}/about/q4z.json
  # In the order in which a client has to try them.
  issuerPlaces(issuer):
    let: { origin: =url(issuer).origin, path: "=issuer.substring(size(url(issuer).origin))" }
    value:
      oauth: ${origin}/.well-known/oauth-authorization-server${path}
      openid: ${origin}/.well-known/openid-configuration${path}
      openidLast: ${issuer}/.well-known/openid-configuration
  firstIssuer: watched.secondOrigin + state.issuerPath
  issuerDocument: issuerPlaces(firstIssuer)[state.layout]
  nextIssuer: watched.origin + '/successor'
  issuerAt(got): "got.origin == watched.secondOrigin ? firstIssuer : nextIssuer"
  isAt(got, href): got.verb == 'GET' && got.origin + got.path == href

  resourceMetadata(issuer):
    value:
      resource: =state.resource
      authorization_servers: [=issuer]
      scopes_supported: =state.resourceScopes
  issuerMetadata(got):
    value:
      issuer: =issuerAt(got)
      authorization_endpoint: =got.origin + loginPaths.authorize + state.endpointQuery
      token_endpoint: =watched.?untrustedOrigin.orValue(got.origin) + loginPaths.token
      registration_endpoint: =got.origin + loginPaths.register
      jwks_uri: ${got.origin}/keys
      response_types_supported: [code]
      subject_types_supported: [public]
      id_token_signing_alg_values_supported: [RS256]
      grant_types_supported: [authorization_code, refresh_token]
      code_challenge_methods_supported: [plain, S256]
      token_endpoint_auth_methods_supported: [=state.authMethod]
      authorization_response_iss_parameter_supported: true
      scopes_supported: [notes:read, notes:list, notes:write, notes:purge, mail:send, offline_access]
  withoutNulls(members): omit(members, keys(members).filter(name, members[name] == null))
  published(members, changes): withoutNulls(merge(members, changes))

  challenge(members):
    let: { all: "=published({'realm': 'notes', 'resource_metadata': resourcePlaces[?state.named]}, members)" }
    value:
      WWW-Authenticate: >-
        ${state.challengeStart} ${entries(all).map(each, each.key + '=' + json(each.value)).join(', ')}
  isValid(got): grantsBehind(got).exists(grant, !state.moved || grant.origin == watched.origin)
  # A token expires for one method only, so that requests which run side by side do not start two logins.
  hasExpired(got): >-
    got.method in state.expiresAt && bearerOf(sent(got.method).find(first, isValid(first))) == bearerOf(got)
    && (state.soundLogins > 0 || hadWorked(got))
  # Only a new authorization widens a token, and none ever grants notes:purge.
  grantedTo(got): >-
    grantsBehind(got).flatMap(grant, issuedBy(authorizations, 'code', grant.form.?code.orValue('')))
    .flatMap(asked, scopesAsked(asked)).filter(scope, scope != 'notes:purge')
  # Before 2026-07-28 it is the server that has to repeat the earlier scopes.
  neededBy(got): "(state.isModern ? '' : state.challengeScope + ' ') + state.scopeOf[got.method]"

  callbackIsBent(got): size(got.earlier.filter(other, isTokenRequest(other))) >= state.soundLogins
  callback(got):
    let:
      sound: { code: "=issuedName('code', got)", state: =got.query.?state, iss: =issuerAt(got) }
      changes: "=callbackIsBent(got) ? merge(state.callback, state.bentCallback) : state.callback"
      to: =url(got.query.redirect_uri)
    value: "${to.href}${to.query == '' ? '?' : '&'}${queryText(merge(sound, changes))}"
  tokens(got):
    value:
      access_token: =issuedName('access', got)
      token_type: Bearer
      expires_in: 3600
      refresh_token: "=state.refreshes ? issuedName('refresh', got) : null"
  registered(got):
    value:
      client_id: =issuedName('client', got)
      client_secret: "=state.authMethod == 'none' ? null : state.secret"
      client_secret_expires_at: "=state.authMethod == 'none' ? null : 0"
      token_endpoint_auth_method: =state.authMethod

  loginScript(given):
    ["=merge({'do': 'login', 'as': 'login'}, given)", =connect, =list, "=call('call', 'test-tool')", =close]

scenarios:
  protected-server:
    like: [server]
    script: =loginScript({})
    state:
      tools: ["=tool('test-tool')"]
      admitted: false
      moved: false
      # The protected server
      resource: =watched.url
      resourceScopes: [notes:read, notes:list]
      servedAt: [path]
      named: path
      challengeStart: Bearer
      challengeScope: notes:read
      expiresAt: []
      scopeOf: {}
      # Its authorization server. The maps are changes to what it would send; a null removes a member.
      issuerPath: ""
      layout: oauth
      endpointQuery: ""
      authMethod: none
      secret: secret-of-the-client
      refreshes: false
      metadata: {}
      callback: {}
      soundLogins: 0
      bentCallback: {}
      tokens: {}
    rules:
      - { on: size(got.earlier) > 120, finish: scenario }
      - on: state.servedAt.exists(place, isAt(got, resourcePlaces[place]))
        reply: { json: "=withoutNulls(resourceMetadata(state.moved ? nextIssuer : firstIssuer))" }
      - on: isAt(got, issuerDocument) || state.moved && isAt(got, issuerPlaces(nextIssuer).oauth)
        reply: { json: "=published(issuerMetadata(got), state.metadata)" }
      - on: isRegistration(got) && isMap(got.?json)
        reply: { status: 201, json: "=published(got.json, registered(got))" }
      - { on: isAuthorization(got), reply: { status: 302, headers: { Location: =callback(got) } } }
      - on: isTokenRequest(got)
        reply: { headers: { Cache-Control: no-store }, json: "=published(tokens(got), state.tokens)" }
      - { on: isRegistration(got) || isAuthorization(got), reply: { status: 400, json: { error: invalid_request } } }
      - { on: "!got.atEndpoint", reply: { status: 404 } }
      - { on: bearerOf(got) == '', reply: { status: 401, headers: "=challenge({'scope': state.challengeScope})" } }
      - { on: isValid(got), update: { admitted: true } }
      - on: "!isValid(got) || hasExpired(got)"
        reply: { status: 401, headers: "=challenge({'error': 'invalid_token', 'scope': state.challengeScope})" }
      - on: got.method in state.scopeOf && !(state.scopeOf[got.method] in grantedTo(got))
        reply: { status: 403, headers: "=challenge({'error': 'insufficient_scope', 'scope': neededBy(got)})" }
      # Some adapters log in with an older client than the revision asks for.
      - { on: got.method == 'initialize' && state.isModern, answer: "=greeting('2025-11-25')" }

  protected:
    like: [protected-server]
    adapter: auth/metadata-default

  # A refusal ends a start, so it comes last. The sound second login shows that the adapter can redeem more than one.
  three-logins:
    state: { expiresAt: [tools/list, tools/call], soundLogins: 2 }
