# What the server tells a caller who has no token.
spec: 1
settings:
  oauth:
    description: Whether the server uses MCP's OAuth scheme. Discovered from its challenge and its metadata.
    schema: { type: boolean }
    discover: >-
      =server.authenticated && (hasMetadata || isGuarded && (metadataLink.hasValue()
        || challengeParam(facts.anonymous.refusal, 'scope').hasValue() || has(documentIn(facts.serverMetadata).token_endpoint)))

define:
  challengeOf(reply): reply.?headers['www-authenticate'].orValue('')
  challengeParam(reply, name): >-
    challengeOf(reply).findAll(r'(?i)(?:^|[\s,])' + name + r'\s*=\s*("[^"]*"|[^\s,]+)').map(v, v.replace('"', '')).first()
  scopesIn(reply): challengeParam(reply, 'scope').orValue('').split(' ').filter(scope, scope != '')
  guardedCall: "has(settings.scopedCall) ? settings.scopedCall : facts.survey.filter(c, succeeded(c.res)).first()"
  isGuarded: server.authenticated && has(facts.anonymous.refusal)
  # One machine has several names, and a server knows itself by only one of them.
  sameHost(href): "url(href).host in ['localhost', '[::1]'] ? href.replace('//' + url(href).host, '//127.0.0.1') : href"
  isOnOrigin(href): url(sameHost(url(href).href)).origin == url(sameHost(url(server.url).href)).origin
  metadataLink: challengeParam(facts.anonymous.?refusal, 'resource_metadata')
  wellKnown: "'/.well-known/oauth-protected-resource'"
  documentIn(reply): "reply.?status == 200 ? parseJson(reply.?body.orValue('')) : null"
  isMetadata(reply): has(documentIn(reply).resource) || has(documentIn(reply).authorization_servers)
  hasMetadata: facts.metadataReplies.exists(r, isMetadata(r))
  metadataReply: facts.metadataReplies.filter(r, isMetadata(r)).first()
  # Metadata on another origin, or behind a redirect, is not fetched.
  metadataInReach: >-
    hasMetadata || !facts.metadataReplies.exists(r, r.?status in [301, 302, 303, 307, 308])
      && !(metadataLink.hasValue() && url(metadataLink).hasValue() && !isOnOrigin(metadataLink))

routines:
  # Goes as far as an identity gets: the opening request, a listing, and a call that is known to work.
  # `headers` are sent with each.
  knock:
    params: [via, headers]
    steps:
      - rpc: "=modern ? 'server/discover' : 'initialize'"
        with: "=modern ? {} : server.hello.req.params"
        headers: =headers
        via: =via
        deliberate: true
        as: hello
      - if: has(hello.result) && !modern
        notify: notifications/initialized
        headers: =headers
        via: =via
        deliberate: true
      - if: has(hello.result) && declares('tools')
        rpc: tools/list
        headers: =headers
        via: =via
        deliberate: true
        as: listing
      - if: has(listing.result) && guardedCall.hasValue()
        call: =guardedCall.tool
        with: =argumentsOf(guardedCall)
        headers: =headers
        via: =via
        deliberate: true
        as: called
      - let: { tried: "=[hello, listing, called]" }
        require:
          that: tried.all(r, !(r.status in [429, 503]))
          else: The server did not reply, or asked for a pause.
    returns:
      last: =tried.last()
      refusal: =tried.filter(r, !has(r.result)).first()

facts:
  anonymous:
    steps:
      - { connect: { identity: anonymous, handshake: none }, as: client }
      - { use: knock, with: { via: =client, headers: {} }, as: knocked }
    returns: =knocked.put('client', client)
  # The challenge's link if it has one, and otherwise the two well-known places.
  metadataReplies:
    steps:
      - for:
          path: >-
            =metadataLink.hasValue()
              ? (url(metadataLink).hasValue() && isOnOrigin(metadataLink) ? [metadataLink.replaceAll('^[^/]*//[^/]*', '')] : [])
              : [wellKnown + url(server.url).path.replaceAll('^/$', ''), wellKnown].distinct()
        steps:
          - http: { method: GET, url: =url(server.url).origin + path }
            headers: { accept: application/json }
            via: =facts.anonymous.client
        as: replies
    returns: =replies
  serverMetadata:
    steps:
      - http: { method: GET, url: =url(server.url).origin + '/.well-known/oauth-authorization-server' }
        headers: { accept: application/json }
        via: =facts.anonymous.client

checks:
  - id: mcp/auth-follows-spec
    says: An HTTP server that wants credentials uses MCP's OAuth scheme.
    level: should
    covers: [auth-follows-spec]
    when: isGuarded && facts.anonymous.refusal.status in [401, 403]
    steps:
      - expect:
          that: settings.oauth
          else: The server wants credentials, but neither its challenge nor any metadata leads to an authorization server.

  - id: mcp/auth-challenge-header
    says: A 401 points to the resource's metadata in WWW-Authenticate.
    level: must
    covers: [auth-challenge-header]
    when: settings.oauth
    steps:
      - require:
          &challenged { that: facts.anonymous.refusal.status == 401, else: A request with no token did not get 401. }
        expect: { that: url(metadataLink).hasValue(), else: The challenge has no URL in resource_metadata. }

  - id: mcp/auth-challenge-scope
    says: The challenge of a 401 names the scopes to ask for.
    level: should
    covers: [auth-challenge-scope]
    when: settings.oauth
    steps:
      - require: *challenged
        expect: { that: size(scopesIn(facts.anonymous.refusal)) > 0, else: The challenge has no scope. }

  - id: mcp/auth-no-offline-access
    says: The server does not ask for the offline_access scope.
    level: should
    covers: [auth-no-offline-access]
    when: settings.oauth
    let:
      scopes: =scopesIn(facts.anonymous.?refusal) + documentIn(metadataReply).?scopes_supported.orValue([])
    steps:
      - require: { that: size(scopes) > 0, else: The server names no scope. }
        expect: "!('offline_access' in scopes)"
