spec: 1
define:
  plainUrl(href): sameHost(url(href).href).split('?')[0].split('#')[0]
  # The identifier that a well-known URL is made from.
  lookedUpFor(reply): plainUrl(reply.url.replace(wellKnown, ''))

checks:
  - id: mcp/auth-prm-served
    says: The server publishes protected resource metadata where it says that it does.
    level: must
    covers: [auth-prm-served]
    when: settings.oauth
    steps:
      - require:
          - &inReach {
              that: metadataInReach,
              else: "The metadata is on another origin or behind a redirect, so it was not fetched.",
            }
          - that: hasMetadata || metadataLink.hasValue() || !since('2025-11-25')
            else: Nothing leads to metadata, which mcp/auth-prm-discoverable reports.
        expect:
          that: hasMetadata
          else: >-
            ="No protected resource metadata came from " + metadataLink.orValue('the well-known URLs') + "."

  - id: mcp/auth-prm-discoverable
    says: The metadata can be found from the challenge, or at a well-known URL.
    level: must
    covers: [auth-prm-discoverable]
    when: settings.oauth
    steps:
      - require: { that: metadataLink.hasValue() || metadataInReach, else: The well-known URL redirects. }
        expect:
          that: hasMetadata || url(metadataLink).hasValue()
          else: The challenge has no resource_metadata, and neither well-known URL has the metadata.

  - id: mcp/auth-prm-lists-servers
    says: The metadata names at least one authorization server.
    level: must
    covers: [auth-prm-lists-servers]
    when: settings.oauth
    steps:
      - require: &found [*inReach, { that: hasMetadata, else: No protected resource metadata was found. }]
      - let: { metadata: =documentIn(metadataReply) }
        expect:
          - isList(metadata.authorization_servers) && size(metadata.authorization_servers) > 0
          - metadata.authorization_servers.all(issuer, url(issuer).hasValue())

  - id: mcp/auth-prm-resource-matches
    says: The metadata's resource is the endpoint, or the identifier that the metadata was looked up for.
    level: must
    covers: [auth-prm-resource-matches]
    when: settings.oauth
    steps:
      - require: *found
      - let: { metadata: =documentIn(metadataReply) }
        expect: plainUrl(metadata.resource) in [plainUrl(server.url), lookedUpFor(metadataReply)]

  - id: mcp/auth-canonical-uri
    says: The resource's identifier has no needless trailing slash.
    level: should
    covers: [auth-canonical-uri]
    when: settings.oauth
    steps:
      - require: *found
      - let: { metadata: =documentIn(metadataReply) }
        require: { that: isString(metadata.resource), else: The metadata names no resource. }
        expect: "!metadata.resource.endsWith('/') || url(server.url).path.matches('./$')"

  - id: mcp/auth-server-metadata-early
    says: Authorization server metadata is served at the root of the origin.
    level: should
    covers: [auth-server-metadata-early]
    when: settings.oauth
    steps:
      - require: &direct
          that: facts.serverMetadata.status < 300 || facts.serverMetadata.status >= 400
          else: The metadata is behind a redirect, so it was not fetched.
        expect:
          that: isString(documentIn(facts.serverMetadata).token_endpoint)
          else: /.well-known/oauth-authorization-server gives no metadata.

  # Registration is optional and would change something, so /register is left alone.
  - id: mcp/auth-default-endpoints-early
    says: Without authorization server metadata, /authorize and /token are served.
    level: must
    covers: [auth-default-endpoints-early]
    when: settings.oauth && !has(documentIn(facts.serverMetadata).token_endpoint)
    steps:
      - require: *direct
      - http: { method: GET, url: =url(server.url).origin + '/authorize' }
        via: =facts.anonymous.client
        expect: res.status != 404
      - http: { method: POST, url: =url(server.url).origin + '/token', text: "" }
        headers: { content-type: application/x-www-form-urlencoded }
        via: =facts.anonymous.client
        expect: res.status != 404
