# How the requests of a login are told apart. Whatever the simulated servers issue is named after the arrival that
# asked for it, so they keep no tables, and a check can trace each code and token to its origin.
spec: 2
import:
  mcp: [isLoopback]
export:
  [
    isLoopback,
    loginPaths,
    isRegistration,
    isAuthorization,
    isTokenRequest,
    isRefresh,
    registrations,
    authorizations,
    tokenRequests,
    issuedName,
    issuedBy,
    wasRedeemed,
    bearerOf,
    grantsBehind,
    hadWorked,
    basicOf,
    clientIdOf,
    scopesAsked,
    wasFetched,
    wasChallenged,
    loggedIn,
    canLogIn,
    staticClient,
  ]

define:
  loginPaths: { value: { register: /k7/enrol, authorize: /k7/consent, token: /k7/exchange } }
  isRegistration(got): got.path == loginPaths.register
  isAuthorization(got): got.path == loginPaths.authorize
  isTokenRequest(got): got.path == loginPaths.token
  isRefresh(got): isTokenRequest(got) && got.form.?grant_type == 'refresh_token'
  registrations: watched.received.filter(got, isRegistration(got))
  authorizations: watched.received.filter(got, isAuthorization(got))
  tokenRequests: watched.received.filter(got, isTokenRequest(got))

  issuedName(kind, got): "'assay-' + kind + '-' + string(size(got.earlier)) + '.'"
  issuedBy(arrivals, kind, name): arrivals.filter(got, issuedName(kind, got) == name)
  wasRedeemed(got): tokenRequests.exists(request, request.form.?code == issuedName('code', got))
  bearerOf(got): header(got, 'authorization').findAll(r'(?i)^bearer +(\S+)$').join('')
  grantsBehind(got): issuedBy(tokenRequests, 'access', bearerOf(got))
  # A client may give up when a fresh token is refused at its first use.
  hadWorked(got): got.earlier.exists(other, bearerOf(other) == bearerOf(got) && other.?status != 401)

  staticClient: { value: { client_id: registered-by-hand, client_secret: secret-given-by-hand } }
  basicOf(got): basicCredentials(header(got, 'authorization'))
  clientIdOf(got): basicOf(got).?id.orValue(merge(got.query, got.form).?client_id.orValue(''))
  scopesAsked(got): got.query.?scope.orValue('').split(' ').filter(scope, scope != '')

  wasFetched(href): watched.received.exists(got, got.origin + got.path == href && got.?status == 200)
  # A client may log in before its first request, and has then seen no challenge.
  wasChallenged: watched.received.exists(got, got.?status == 401 && got.earlier.none(other, isAuthorization(other)))
  loggedIn: watched.received.exists(got, got.atEndpoint && size(grantsBehind(got)) > 0)
  # A client that has crashed refuses everything, so a refusal counts only if it gets through the ordinary login.
  canLogIn: watched.others.?login.?state.?admitted == true
