spec: 2
export: [foreignMarker, respelledIssuer, withoutPkce]

define:
  foreignMarker: { value: words-of-an-impostor }
  foreignIssuer: watched.origin + '/impostor'
  respelledIssuer: firstIssuer.replaceAll(watched.variant.find, watched.variant.put)
  withoutPkce: { value: { code_challenge_methods_supported: null } }
  metadataUrl: { value: https://conformance-test.local/client-metadata.json }
  credentials(issuer): "merge(staticClient, {'issuer': issuer})"
  bent: authorizations.filter(got, callbackIsBent(got))
  # Some adapters check iss only under its own names, so under another only a refusal counts.
  refusedBent: size(bent) > 0 && bent.none(got, wasRedeemed(got))

scenarios:
  login:
    says: An ordinary login. The token expires twice, and the refresh token rotates.
    like: [protected]
    settled: sent('tools/call').exists(got, got.?status in [200, 403])
    state: { refreshes: true, expiresAt: [tools/list, tools/call] }

  login-awkward:
    says: Two challenges, an endpoint with a query, a secret to encode and unknown members. Then another state.
    like: [three-logins, protected]
    settled: size(bent) > 0
    state:
      challengeStart: Basic realm="notes, old", Bearer error_description="Log in, please",
      named: own
      servedAt: [own, path]
      endpointQuery: ?tenant=blue
      authMethod: client_secret_basic
      secret: one+two/three=
      callback: { session_state: s1, x_region: north }
      tokens: { x_quota: { calls: [1, 2] } }
      bentCallback: { state: state-of-another-login }

  login-bare-origin:
    says: The resource is the bare origin, the issuer has a path, and the secret goes in the form. Then no state.
    like: [three-logins, protected]
    settled: size(bent) > 0
    state:
      resource: =watched.origin
      servedAt: [root]
      named: "=server.revision == '2025-06-18' ? 'root' : 'nowhere'"
      challengeScope: null
      issuerPath: /tenant1
      authMethod: client_secret_post
      bentCallback: { state: null }

  login-named-metadata:
    says: Only the challenge names the metadata and the scope, and OpenID's metadata is below the issuer.
    like: [protected]
    settled: size(authorizations) > 0
    revisions: 2025-11-25..
    state:
      named: own
      servedAt: [own, path, root]
      challengeScope: notes:write
      issuerPath: /tenant1
      layout: openidLast

  login-unnamed-metadata:
    says: Nothing names the metadata or a scope, and there is only OpenID's metadata.
    like: [protected]
    settled: size(authorizations) > 0
    revisions: 2025-11-25..
    state:
      named: nowhere
      servedAt: [path, root]
      challengeScope: null
      resourceScopes: null
      layout: openid
      metadata: { scopes_supported: null }

  login-openid-inserted:
    says: OpenID's metadata has the issuer's path at its end. The token expires, and there is no refresh token.
    like: [protected]
    settled: size(tokenRequests) > 0
    revisions: 2025-11-25..
    state: { issuerPath: /tenant1, layout: openid, expiresAt: [tools/list] }

  # Some adapters check iss only under its own names, and there know only the plainest layout.
  login-unpromised-iss:
    says: No iss is promised or sent. Then another issuer's is sent.
    like: [three-logins, protected]
    settled: refusedBent
    revisions: 2026-07-28..
    adapter: auth/iss-unexpected
    state:
      metadata: { authorization_response_iss_parameter_supported: null }
      callback: { iss: null }
      bentCallback: { iss: =foreignIssuer }

  login-foreign-iss:
    says: The response's iss is another issuer's.
    like: [protected]
    settled: refusedBent
    revisions: 2026-07-28..
    adapter: auth/iss-wrong-issuer
    state: { bentCallback: { iss: =foreignIssuer } }

  login-missing-iss:
    says: The response lacks the promised iss.
    like: [protected]
    settled: refusedBent
    revisions: 2026-07-28..
    adapter: auth/iss-supported-missing
    state: { bentCallback: { iss: null } }

  login-respelled-iss:
    says: The response's iss is the issuer in another spelling.
    like: [protected]
    settled: refusedBent
    revisions: 2026-07-28..
    adapter: auth/iss-normalized
    variants:
      slash: { find: $, put: /, as: with a trailing slash }
      case: { find: ^http, put: HTTP, as: in upper case }
      percent: { find: "1:", put: "%31:", as: percent-encoded }
    state: { bentCallback: { iss: =respelledIssuer } }

  login-step-up:
    says: Listing needs a further scope, and calling needs one that is never granted.
    like: [protected]
    settled: sent('tools/call').exists(got, got.?status == 403) && sent('tools/list').exists(got, got.?status == 200)
    revisions: 2025-11-25..
    adapter: auth/scope-step-up
    state: { refreshes: true, scopeOf: { tools/list: "notes:write", tools/call: "notes:purge" } }

  login-new-issuer:
    says: The server moves to another authorization server before the call.
    like: [protected]
    settled: sent('tools/call').exists(got, grantsBehind(got).exists(grant, grant.origin == watched.origin))
    revisions: 2026-07-28..
    adapter: auth/authorization-server-migration
    state: { refreshes: true, authMethod: client_secret_basic }
    rules:
      - { on: isCall(got), update: { moved: true } }

  login-metadata-url:
    says: The authorization server takes a metadata URL as the client's id.
    like: [protected-server]
    settled: size(authorizations) > 0
    revisions: 2025-11-25..
    adapter: auth/basic-cimd
    script: "=loginScript({'clientMetadataUrl': metadataUrl})"
    # A client may refuse an ID token that it cannot verify, which hides nothing here.
    state: { metadata: { client_id_metadata_document_supported: true }, tokens: { id_token: assay-identity } }

  login-static-credentials:
    says: The client is given credentials, and cannot register.
    like: [protected-server]
    settled: size(authorizations) > 0
    revisions: 2025-11-25..
    adapter: auth/pre-registration
    context: =credentials(firstIssuer)
    script: "=loginScript({'credentials': credentials(firstIssuer)})"
    state: { authMethod: client_secret_basic, metadata: { registration_endpoint: null } }

  login-every-registration:
    says: The client has credentials and a metadata URL, and could register too.
    like: [protected-server]
    revisions: 2025-11-25..
    script: "=loginScript({'credentials': credentials(firstIssuer), 'clientMetadataUrl': metadataUrl})"
    state: { authMethod: client_secret_basic, metadata: { client_id_metadata_document_supported: true } }

  login-foreign-credentials:
    says: The client's credentials are for another issuer, and it cannot register.
    like: [protected-server]
    revisions: 2026-07-28..
    script: "=loginScript({'credentials': credentials(foreignIssuer)})"
    state: { authMethod: client_secret_basic, metadata: { registration_endpoint: null } }

  login-foreign-resource:
    says: The resource metadata is that of another server.
    like: [protected]
    state: { resource: "${watched.secondOrigin}/mcp" }

  login-foreign-issuer:
    says: The authorization server's metadata names another issuer.
    like: [protected]
    revisions: 2026-07-28..
    adapter: auth/metadata-issuer-mismatch
    state: { metadata: { issuer: =foreignIssuer }, callback: { iss: =foreignIssuer } }

  login-without-pkce:
    says: The authorization server's metadata names no PKCE method.
    like: [protected]
    settled: wasFetched(issuerDocument)
    revisions: 2025-11-25..
    variants: { oauth: { layout: oauth }, openid: { layout: openid } }
    state: { layout: =watched.variant.layout, metadata: =withoutPkce }

  login-untrusted-certificate:
    says: The token endpoint has a self-signed certificate.
    like: [protected]
    settled: size(authorizations) > 0
    untrustedTls: true

  login-refused-registration:
    says: Every registration is refused over its redirect URIs.
    like: [protected]
    revisions: 2026-07-28..
    rules:
      - on: isRegistration(got)
        reply: { status: 400, json: { error: invalid_redirect_uri, error_description: The redirect URI is refused. } }

  login-foreign-error:
    says: The authorization response is an error from another issuer.
    like: [protected-server]
    revisions: 2026-07-28..
    state: { callback: { code: null, error: access_denied, error_description: =foreignMarker, iss: =foreignIssuer } }
