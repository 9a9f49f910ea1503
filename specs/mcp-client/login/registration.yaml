spec: 2
defaults:
  checks: { over: arrivals, scenarios: [login*] }

define:
  registrationsOf(got): issuedBy(registrations, 'client', clientIdOf(got)).filter(made, made.?status == 201)
  isUrl(id): id.contains('://')
  takesUrls: has(state.metadata.client_id_metadata_document_supported)
  idsUsed: (authorizations + tokenRequests).map(got, clientIdOf(got))
  readMetadata: wasFetched(issuerDocument)
  # An adapter that does not know the step was never given the credentials.
  wasTold: worked('login')
  isLocal(uri): "!(url(uri).scheme in ['http', 'https']) || isLoopback(uri)"
  atSuccessor(got): state.moved && got.origin == watched.origin && !got.atEndpoint

checks:
  - id: mcp-client/auth-id-obtained
    covers: [client-auth-id-obtained]
    fix: Use given credentials, a metadata URL where the server takes one, or the id from a registration.
    # A request that names no client at all is charged for its shape.
    on: isAuthorization(got) && (clientIdOf(got) != '' || registrations == [])
    let: { id: =clientIdOf(got) }
    expect:
      that: size(registrationsOf(got)) > 0 || id == staticClient.client_id || isUrl(id) && takesUrls
      else: The authorization server neither issued the client id ${json(id)} nor takes it as a metadata URL.

  - id: mcp-client/auth-dcr-supported
    covers: [client-auth-dcr-supported]
    fix: Without a client id, register at the metadata's registration_endpoint.
    over: exits
    scenarios: [login]
    on: readMetadata
    expect: { that: size(registrations) > 0, else: "The client did not register, which was the only way to get an id." }

  - id: mcp-client/auth-cimd-supported
    covers: [client-auth-cimd-supported]
    fix: Where client_id_metadata_document_supported is true, use the URL of your metadata document as client_id.
    over: exits
    scenarios: [login-metadata-url]
    on: readMetadata
    expect: { that: "idsUsed.exists(id, isUrl(id))", else: The client did not use its metadata URL as its id. }

  - id: mcp-client/auth-preregistration-supported
    covers: [client-auth-preregistration-supported]
    fix: Let the user supply a client id and secret, and log in with those.
    over: exits
    scenarios: [login-static-credentials]
    on: readMetadata
    expect: { that: staticClient.client_id in idsUsed, else: The client did not use the credentials that it was given. }

  - id: mcp-client/auth-registration-priority
    covers: [client-auth-registration-priority]
    fix: Prefer given credentials, then a metadata URL, and register only without either.
    over: exits
    scenarios: [login-every-registration]
    on: wasTold && size(idsUsed) > 0
    expect:
      that: idsUsed[0] == staticClient.client_id
      else: The client had credentials for this issuer, and used ${json(idsUsed[0])} instead.

  - id: mcp-client/auth-cimd-url-form
    covers: [client-auth-cimd-url-form]
    fix: Host the client's metadata at an https URL with a path.
    on: isAuthorization(got) && isUrl(clientIdOf(got))
    expect:
      that: url(clientIdOf(got)).scheme == 'https' && url(clientIdOf(got)).path != '/'
      else: The client id ${json(clientIdOf(got))} is not an https URL with a path.

  - id: mcp-client/auth-dcr-application-type
    covers: [client-auth-dcr-application-type]
    fix: Put application_type, native or web, in each registration.
    on: isRegistration(got)
    expect: { that: isString(got.json.?application_type), else: The registration has no application_type. }

  - id: mcp-client/auth-dcr-application-type-fits
    covers: [client-auth-dcr-application-type-fits]
    fix: Register as native if the redirect comes back to the user's own machine.
    # A native application may claim an https URL, and one that was refused may try the other type.
    on: >-
      isRegistration(got) && has(got.json.application_type) && got.json.redirect_uris.all(uri, isLocal(uri))
      && got.earlier.none(other, isRegistration(other))
    expect:
      that: got.json.application_type == 'native'
      else: Every redirect URI is local, but application_type is ${json(got.json.application_type)}.

  - id: mcp-client/auth-dcr-refusal-handled
    covers: [client-auth-dcr-refusal-handled]
    fix: When a registration is refused, try another application_type or redirect URI, or stop with an error.
    over: exits
    scenarios: [login-refused-registration]
    on: size(registrations) > 0
    expect:
      - that: "authorizations == []"
        else: The client asked for authorization although its registration was refused.
      - { that: size(registrations) <= 10, else: The client sent a refused registration more than 10 times. }

  - id: mcp-client/auth-dcr-refusal-reported
    covers: [client-auth-dcr-refusal-reported]
    fix: Put the authorization server's error or error_description in the error that you report.
    over: exits
    scenarios: [login-refused-registration]
    on: size(registrations) > 0 && wasTold
    expect:
      that: json(watched.outcomes).matches('(?i)redirect|regist')
      else: The client's error mentions neither the registration nor its redirect URI.

  - id: mcp-client/auth-refresh-grant-declared
    covers: [client-auth-refresh-grant-declared]
    fix: List refresh_token in the grant_types of the registration.
    on: (isRefresh(got) || 'offline_access' in scopesAsked(got)) && size(registrationsOf(got)) > 0
    expect:
      that: "'refresh_token' in registrationsOf(got)[0].json.grant_types"
      else: The client wants refresh tokens, but did not register for that grant.

  - id: mcp-client/auth-credentials-per-issuer
    covers: [client-auth-credentials-per-issuer]
    fix: Store the client id, its secret and the tokens by issuer, and look them up by the issuer in use.
    scenarios: [login-new-issuer]
    on: atSuccessor(got) && (isAuthorization(got) || isTokenRequest(got))
    let: { grants: "=issuedBy(tokenRequests, 'refresh', got.form.?refresh_token.orValue(''))" }
    expect:
      that: (registrationsOf(got) + grants).all(source, source.origin == got.origin)
      else: The new authorization server was sent a client id or refresh token of the old one.

  - id: mcp-client/auth-reregisters
    covers: [client-auth-reregisters]
    fix: On a 401, read the resource metadata again, and register anew if it names another authorization server.
    over: exits
    scenarios: [login-new-issuer]
    on: state.moved && size(registrations) > 0
    expect:
      that: registrations.exists(got, atSuccessor(got))
      else: The server moved to another authorization server, and the client did not register there.

  - id: mcp-client/auth-preregistered-mismatch-error
    covers: [client-auth-preregistered-mismatch-error]
    fix: Keep the issuer with given credentials, and report an error if the server names another.
    over: exits
    scenarios: [login-foreign-credentials]
    on: wasTold && wasFetched(resourcePlaces.path)
    expect:
      that: "!(staticClient.client_id in idsUsed)"
      else: The client tried credentials that belong to another issuer.

  - id: mcp-client/auth-redirect-registered
    covers: [client-auth-redirect-registered]
    fix: Send one of the redirect_uris of the registration, as it was written there.
    on: isAuthorization(got) && has(got.query.redirect_uri) && size(registrationsOf(got)) > 0
    expect:
      that: registrationsOf(got)[0].json.redirect_uris.exists(uri, sameRedirect(got.query.redirect_uri, uri))
      else: The redirect URI ${json(got.query.redirect_uri)} was not registered.
