# Logins that share a start, as in ../combined.yaml.
spec: 2

scenarios:
  # Where the metadata lies has no bearing on how the client gets its id or its token.
  login-metadata-url-named:
    says: A metadata URL is taken as the client's id, and only the challenge names the metadata.
    revisions: 2025-11-25..
    combines: [login-metadata-url, login-named-metadata]
    settled: true

  login-static-openid:
    says: The client is given credentials, and OpenID's metadata has the issuer's path at its end.
    revisions: 2025-11-25..
    combines: [login-static-credentials, login-openid-inserted]
    settled: true

  login-untrusted-unnamed:
    says: Nothing names the metadata, and the token endpoint has a self-signed certificate.
    revisions: 2025-11-25..
    combines: [login-untrusted-certificate, login-unnamed-metadata]
    settled: size(authorizations) > 0

  login-then-older:
    says: After a login with given credentials, the server offers 2025-06-18.
    revisions: 2025-11-25
    combines: [login-static-openid, older-version]

  login-then-unknown-version:
    says: After a login by a metadata URL, the server offers a version that does not exist.
    revisions: 2025-11-25
    combines: [login-metadata-url-named, unknown-version]

  # A client that refuses another spelling of the issuer has been seen to compare iss.
  login-then-iss-slash:
    says: After an ordinary login the call needs a further scope, and the iss of that response has a trailing slash.
    revisions: modern
    combines: [login, login-respelled-iss/slash, login-foreign-iss]
    state: { soundLogins: 3, scopeOf: { tools/call: "notes:write" } }

  login-then-iss-case:
    says: Logins by a metadata URL. The last iss is in upper case.
    revisions: modern
    combines: [three-logins, login-metadata-url-named, login-respelled-iss/case]
    settled: size(authorizations) > 0
    # Only here is the issuer's path known.
    state: { bentCallback: { iss: =respelledIssuer } }

  login-then-no-iss:
    says: Logins with given credentials. The last response lacks the promised iss.
    revisions: modern
    combines: [three-logins, login-static-openid, login-missing-iss]

  login-moved-step-up:
    says: Listing needs a further scope. Then the server moves, and calling needs a scope that is never granted.
    revisions: modern
    combines: [login-new-issuer, login-step-up]

  # Many clients do not stop where PKCE is not named, and those can be shown more.
  login-no-pkce-step-up:
    says: No PKCE method is named. A client that goes on needs further scopes.
    revisions: 2025-11-25
    combines: [login-without-pkce/oauth, login-step-up]

  login-no-pkce-iss-case:
    says: No PKCE method is named. A client that goes on gets an iss in upper case at last.
    revisions: modern
    combines: [login-then-iss-case, login-without-pkce/oauth]
    state: { metadata: "=merge(state.metadata, withoutPkce)" }

  login-no-pkce-untrusted:
    says: OpenID's metadata names no PKCE method. A client that goes on meets a self-signed certificate.
    revisions: 2025-11-25..
    combines: [login-untrusted-unnamed, login-without-pkce/openid]
    state: { metadata: "=merge(state.metadata, withoutPkce)" }

  # The client logs in for its probe, and only then finds the server to be legacy.
  login-awkward-legacy:
    says: An awkward login, at a legacy server whose 400 is empty.
    revisions: modern
    combines: [login-awkward, legacy-http/empty]

  login-bare-origin-legacy:
    says: The resource is the bare origin of a legacy server whose 400 is HTML.
    revisions: modern
    combines: [login-bare-origin, legacy-http/html]

  login-unpromised-iss-legacy:
    says: No iss is promised, and the last is percent-encoded, at a legacy server whose 400 is JSON.
    revisions: modern
    combines: [login-unpromised-iss, login-respelled-iss/percent, legacy-http/json]
    state: { bentCallback: { iss: =respelledIssuer } }
