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

  login-then-older:
    says: After a login by a metadata URL, the server offers 2025-06-18.
    revisions: 2025-11-25
    combines: [login-metadata-url-named, older-version]

  login-then-iss-slash:
    says: After an ordinary login the call needs a further scope, and the iss of that response has a trailing slash.
    revisions: modern
    combines: [login, login-respelled-iss/slash]
    state: { soundLogins: 3, scopeOf: { tools/call: "notes:write" } }

  login-then-iss-case:
    says: Logins by a metadata URL. The last iss is in upper case.
    revisions: modern
    combines: [three-logins, login-metadata-url-named, login-respelled-iss/case]

  login-then-iss-percent:
    says: Logins with given credentials. The last iss is percent-encoded.
    revisions: modern
    combines: [three-logins, login-static-openid, login-respelled-iss/percent]

  login-moved-step-up:
    says: Listing needs a further scope. Then the server moves, and calling needs a scope that is never granted.
    revisions: modern
    combines: [login-new-issuer, login-step-up]

  # Many clients do not stop where PKCE is not named, and those can be shown more.
  login-no-pkce-step-up:
    says: No PKCE method is named. A client that goes on needs further scopes.
    revisions: 2025-11-25
    combines: [login-without-pkce/oauth, login-step-up]

  login-no-pkce-foreign-iss:
    says: No PKCE method is named. A client that goes on gets another issuer's iss at last.
    revisions: modern
    combines: [three-logins, login-without-pkce/oauth, login-foreign-iss]

  login-no-pkce-missing-iss:
    says: OpenID's metadata names no PKCE method. A client that goes on gets no iss at last.
    revisions: modern
    combines: [three-logins, login-without-pkce/openid, login-missing-iss]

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
    says: No iss is promised, at a legacy server whose 400 is JSON.
    revisions: modern
    combines: [login-unpromised-iss, legacy-http/json]
