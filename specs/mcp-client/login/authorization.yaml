# The authorization request, and what the client makes of the response.
spec: 2
defaults:
  checks: { over: arrivals, scenarios: [login*] }

define:
  # In the scenarios that have a `bentCallback`, these are the ones with an unsound response.
  isBent(got): isAuthorization(got) && callbackIsBent(got)
  isFirstLogin(got): got.earlier.none(other, isTokenRequest(other))
  # An adapter that can redeem only one code refuses every later response, whatever is in it.
  codesRedeemedIn(scene): size(scene.received.filter(got, isTokenRequest(got) && has(got.form.code)))
  couldRedeem(got): >-
    wasRedeemed(got) || isFirstLogin(got) && canLogIn || values(watched.others).exists(scene, codesRedeemedIn(scene) > 1)
  authorizationsOf(got): issuedBy(authorizations, 'code', got.form.?code.orValue(''))
  challengeFor(verifier, asked): "asked.query.?code_challenge_method == 'S256' ? pkceChallenge(verifier) : verifier"
  fits(verifier, asked): >-
    verifier.matches(r'^[\w.~-]{43,128}$') && challengeFor(verifier, asked) == asked.query.code_challenge

checks:
  - id: mcp-client/auth-code-request-shape
    covers: [client-auth-code-request-shape]
    fix: Add response_type=code, client_id and the rest, once each, to the query that the endpoint already has.
    on: isAuthorization(got)
    let:
      given: =merge(got.query, got.form)
      repeated: =got.parameterNames.duplicates().filter(name, name != 'resource')
    expect:
      - that: state.endpointQuery == '' || got.query.?tenant == 'blue'
        else: The authorization endpoint was published with ${state.endpointQuery}, which the request does not keep.
      - that: given.?response_type == 'code' && has(given.client_id)
        else: The authorization request lacks response_type=code or client_id.
      - { that: "repeated == []", else: "The authorization request has ${repeated[0]} twice." }

  - id: mcp-client/auth-redirect-secure
    covers: [client-auth-redirect-secure]
    fix: Use a redirect URI on localhost, 127.0.0.1 or [::1], or one with https.
    on: isAuthorization(got) && has(got.query.redirect_uri)
    expect:
      that: url(got.query.redirect_uri).scheme == 'https' || isLoopback(got.query.redirect_uri)
      else: The redirect URI ${json(got.query.redirect_uri)} is neither on localhost nor https.

  - id: mcp-client/auth-pkce-used
    covers: [client-auth-pkce-used]
    fix: Send a code_challenge, and redeem the code with its code_verifier of 43 to 128 unreserved characters.
    on: isAuthorization(got) || size(authorizationsOf(got)) > 0
    expect:
      - that: "!isAuthorization(got) || has(got.query.code_challenge)"
        else: The authorization request has no code_challenge.
      - that: authorizationsOf(got).all(asked, fits(got.form.code_verifier, asked))
        else: The code_verifier is missing, malformed, or not the one behind the challenge.

  - id: mcp-client/auth-pkce-s256
    covers: [client-auth-pkce-s256]
    fix: Send code_challenge_method=S256, whatever else the server lists.
    on: isAuthorization(got) && has(got.query.code_challenge)
    expect:
      that: got.query.?code_challenge_method == 'S256'
      else: The PKCE method is ${got.query.?code_challenge_method.orValue('plain')}.

  - id: mcp-client/auth-pkce-fresh
    covers: [client-auth-pkce-fresh]
    fix: Make a new random code_verifier for each authorization.
    on: isAuthorization(got) && has(got.query.code_challenge) && !isFirstLogin(got)
    expect:
      that: got.earlier.none(other, other.query.?code_challenge == got.query.code_challenge)
      else: Two authorizations have the same code_challenge.

  - id: mcp-client/auth-state-used
    covers: [client-auth-state-used]
    fix: Send a random state with each authorization request.
    on: isAuthorization(got)
    expect: { that: got.query.?state.orValue('') != '', else: The authorization request has no state. }

  - id: mcp-client/auth-state-verified
    covers: [client-auth-state-verified]
    fix: Discard an authorization response unless it has the state of the request.
    scenarios: [login-awkward, login-bare-origin]
    on: isBent(got) && has(got.query.state)
    expect:
      that: "!wasRedeemed(got)"
      else: "The client redeemed a code that came with ${state.bentCallback.state == null ? 'no' : 'another'} state."

  - id: mcp-client/auth-iss-compared
    covers: [client-auth-iss-compared]
    fix: Before redeeming a code, compare any iss of the response with the issuer that the request went to.
    scenarios: [login-foreign-iss, login-unpromised-iss]
    beside: [login]
    on: isBent(got) && couldRedeem(got)
    expect: { that: "!wasRedeemed(got)", else: The client redeemed a code that came with another issuer's iss. }

  - id: mcp-client/auth-iss-required-if-advertised
    covers: [client-auth-iss-required-if-advertised]
    fix: Refuse a response without iss if, and only if, authorization_response_iss_parameter_supported is true.
    scenarios: [login-unpromised-iss, login-missing-iss]
    beside: [login]
    on: >-
      canLogIn && isAuthorization(got)
      && (isBent(got) ? state.bentCallback.?iss == null : isFirstLogin(got) && state.callback.?iss == null)
    expect:
      - that: "!isBent(got) || !wasRedeemed(got)"
        else: The client redeemed a code that came without the promised iss.
      - that: isBent(got) || wasRedeemed(got)
        else: The client refused a response without iss, though none was promised.

  - id: mcp-client/auth-iss-not-normalized
    covers: [client-auth-iss-not-normalized]
    fix: Compare iss with the issuer as plain text, without parsing either as a URL.
    scenarios: [login-respelled-iss]
    beside: [login]
    on: isBent(got) && couldRedeem(got)
    expect:
      that: "!wasRedeemed(got)"
      else: The client redeemed a code whose iss is the issuer ${watched.variant.as}.

  - id: mcp-client/auth-iss-error-not-shown
    covers: [client-auth-iss-error-not-shown]
    fix: Check iss before reading error, error_description or error_uri.
    scenarios: [login-foreign-error]
    on: isAuthorization(got) && worked('login')
    expect:
      that: "!json(watched.outcomes).contains(foreignMarker)"
      else: The client passed on the error_description of a response from another issuer.

  - id: mcp-client/auth-unknown-members-ignored
    covers: [client-auth-unknown-members-ignored]
    fix: Ignore parameters of the redirect, and members of the token response, that you do not know.
    scenarios: [login-awkward]
    beside: [login]
    on: canLogIn && isAuthorization(got) && isFirstLogin(got)
    expect: { that: loggedIn, else: The client gave up a login whose responses have further members. }
