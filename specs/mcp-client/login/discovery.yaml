spec: 2
defaults:
  checks: { over: exits }

define:
  # A client without OAuth may fetch other things of the server, such as its card.
  isOfLogin(got): >-
    got.origin != watched.origin || got.origin + got.path in values(resourcePlaces) ||
    got.path.matches('oauth|openid|/(register|authorize|token)$')
  aside: watched.received.filter(got, !got.atEndpoint && isOfLogin(got))
  atIssuer: aside.filter(got, got.origin == watched.secondOrigin)
  tried(places): aside.map(got, got.origin + got.path).filter(href, href in places).distinct()
  wentOn: size(registrations + authorizations + tokenRequests) > 0
  turnedAway: watched.received.filter(got, got.?status == 401 && size(grantsBehind(got)) > 0 && hadWorked(got))
  demandsHttps: >-
    (watched.?ending.orValue('') + json(watched.?outcomes.orValue({}))).matches(r'(?i)\bhttps\b[^:]|insecure')
  isRenewal(got): isTokenRequest(got) || isAuthorization(got)

checks:
  - id: mcp-client/auth-follows-spec
    covers: [client-auth-follows-spec]
    fix: On a 401, fetch the protected resource metadata and log in by OAuth.
    scenarios: [login]
    # A client with no authorization at all is not bound.
    on: size(aside) > 0 || watched.received.exists(got, has(got.headers.authorization))
    expect:
      that: size(aside) > 0
      else: The client sent credentials of its own, and looked for no metadata after the 401.

  - id: mcp-client/auth-challenge-parsed
    covers: [client-auth-challenge-parsed]
    fix: Find the Bearer challenge wherever it stands in WWW-Authenticate, and renew the token on a 401 to any request.
    scenarios: [login, login-awkward]
    on: canLogIn
    expect:
      - that: wasFetched(resourcePlaces[state.named]) || state.challengeStart == 'Bearer'
        else: The client missed the resource_metadata of a Bearer challenge that follows a Basic one.
      - that: turnedAway.take(1).all(got, got.later.exists(next, isRenewal(next)))
        else: A later request got 401, and the client neither refreshed its token nor logged in again.

  - id: mcp-client/auth-prm-used
    covers: [client-auth-prm-used]
    fix: Take the authorization server from authorization_servers in the protected resource metadata.
    scenarios: [login]
    on: size(atIssuer) > 0 || size(aside) > 0 && !demandsHttps
    otherwise: The client tried no login, or does not allow the simulated issuer's plain HTTP on loopback.
    expect:
      that: size(atIssuer) > 0
      else: The client never went to the authorization server that the resource metadata names.

  - id: mcp-client/auth-prm-from-challenge
    covers: [client-auth-prm-from-challenge]
    fix: Fetch the challenge's resource_metadata URL, and use the well-known URLs only if there is none.
    scenarios: [login-named-metadata]
    on: size(aside) > 0 && wasChallenged
    expect:
      that: wasFetched(resourcePlaces.own)
      else: The client did not fetch the resource_metadata URL of the challenge.

  - id: mcp-client/auth-prm-well-known-order
    covers: [client-auth-prm-well-known-order]
    fix: Try /.well-known/oauth-protected-resource with the endpoint's path after it, and then without.
    scenarios: [login-bare-origin, login-unnamed-metadata]
    beside: [login]
    on: state.named == 'nowhere' && (canLogIn || size(aside) > 0)
    let: { places: "=tried([resourcePlaces.path, resourcePlaces.root])" }
    expect:
      - that: "places[?0] == resourcePlaces.path"
        else: The client did not begin at the well-known URL with the endpoint's path.
      - that: state.servedAt.exists(place, resourcePlaces[place] in places)
        else: After a 404 there, the client did not try the well-known URL at the root.

  - id: mcp-client/auth-prm-resource-checked
    covers: [client-auth-prm-resource-checked]
    fix: Stop unless the metadata's resource is the server's URL, or a parent of it.
    scenarios: [login-foreign-resource]
    beside: [login]
    on: canLogIn && wasFetched(resourcePlaces.path)
    expect:
      that: "authorizations == []"
      else: The client asked for authorization by metadata whose resource is on another origin.

  - id: mcp-client/auth-metadata-rfc8414
    covers: [client-auth-metadata-rfc8414]
    fix: Fetch /.well-known/oauth-authorization-server, with the issuer's path after it, and use the endpoints in it.
    scenarios: [login, login-bare-origin]
    on: size(atIssuer) > 0
    let: { guesses: "=atIssuer.filter(got, got.path in ['/register', '/authorize', '/token'])" }
    expect:
      - { that: wasFetched(issuerDocument), else: "The client did not fetch ${url(issuerDocument).path}." }
      - { that: "guesses == []", else: "The client went to ${guesses[0].path}, which the metadata does not name." }

  - id: mcp-client/auth-metadata-oidc
    covers: [client-auth-metadata-oidc]
    fix: If there is no OAuth metadata, use OpenID Connect discovery.
    scenarios: [login-named-metadata, login-unnamed-metadata, login-openid-inserted]
    on: size(atIssuer) > 0
    expect:
      that: wasFetched(issuerDocument)
      else: The client did not fetch ${url(issuerDocument).path}, the only metadata.

  - id: mcp-client/auth-metadata-order
    covers: [client-auth-metadata-order]
    fix: Try OAuth's well-known URL, then OpenID's with the issuer's path after it, then OpenID's below the issuer.
    scenarios: [login-named-metadata, login-unnamed-metadata, login-openid-inserted]
    on: wasFetched(issuerDocument)
    let:
      places: =values(issuerPlaces(firstIssuer)).distinct()
      due: =places.take(places.indexOf(issuerDocument) + 1)
    expect:
      that: tried(places).take(size(due)) == due
      else: The client tried ${tried(places).map(href, url(href).path).join(', then ')}.

  - id: mcp-client/auth-metadata-issuer-checked
    covers: [client-auth-metadata-issuer-checked]
    fix: Stop unless the metadata's issuer is identical to the one that was looked up.
    scenarios: [login-foreign-issuer]
    beside: [login]
    on: canLogIn && wasFetched(issuerDocument)
    expect: { that: "!wentOn", else: The client used an endpoint from metadata that names another issuer. }

  - id: mcp-client/auth-pkce-support-checked
    covers: [client-auth-pkce-support-checked]
    fix: Stop if the authorization server's metadata has no code_challenge_methods_supported.
    scenarios: [login-without-pkce]
    beside: [login]
    on: canLogIn && wasFetched(issuerDocument)
    expect:
      that: "authorizations == []"
      else: The client asked for authorization although the metadata names no PKCE method.
