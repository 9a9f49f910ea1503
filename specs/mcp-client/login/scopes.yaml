spec: 2
defaults:
  checks: { over: exits }

define:
  # A client may add offline_access of its own accord where the authorization server lists it.
  wanted(got): scopesAsked(got).filter(scope, scope != 'offline_access').distinct().sort()
  asked: wanted(authorizations[0])
  refused(method): sent(method).filter(got, got.?status == 403)
  steppedUp: authorizations.filter(got, 'notes:write' in wanted(got))

checks:
  - id: mcp-client/auth-scope-from-challenge
    covers: [client-auth-scope-from-challenge]
    fix: Ask for the scope of the 401's challenge, if it has one.
    scenarios: [login]
    on: size(authorizations) > 0 && wasChallenged
    expect:
      that: asked == [state.challengeScope]
      else: The challenge names ${state.challengeScope}, and the client asked for ${json(asked)}.

  - id: mcp-client/auth-scope-challenge-authoritative
    covers: [client-auth-scope-challenge-authoritative]
    fix: Ask for a challenged scope even if scopes_supported lacks it.
    scenarios: [login-named-metadata]
    on: size(authorizations) > 0 && wasChallenged
    expect:
      that: state.challengeScope in asked
      else: >-
        The challenge names ${state.challengeScope}, which scopes_supported lacks, and the client asked for
        ${json(asked)}.

  - id: mcp-client/auth-scope-from-metadata
    covers: [client-auth-scope-from-metadata]
    fix: If the challenge names no scope, ask for all the scopes_supported of the resource metadata.
    scenarios: [login-bare-origin]
    on: size(authorizations) > 0
    expect:
      that: state.resourceScopes.all(scope, scope in asked)
      else: The resource lists ${json(state.resourceScopes)}, and the client asked for ${json(asked)}.

  - id: mcp-client/auth-scope-omitted
    covers: [client-auth-scope-omitted]
    fix: Leave scope out if neither the challenge nor the resource metadata names one.
    scenarios: [login-unnamed-metadata]
    on: size(authorizations) > 0
    expect:
      that: scopesAsked(authorizations[0]) == []
      else: Nothing names a scope, and the client asked for ${json(authorizations[0].query.scope)}.

  - id: mcp-client/auth-scope-least
    covers: [client-auth-scope-least]
    fix: Choose scopes by the challenge or the resource metadata, not by all that the authorization server lists.
    scenarios: [login, login-bare-origin]
    on: size(authorizations) > 0
    let: { extra: "=asked.filter(scope, !(scope in state.resourceScopes))" }
    expect: { that: "extra == []", else: "The client asked for ${json(extra)}, which the resource never named." }

  - id: mcp-client/auth-step-up
    covers: [client-auth-step-up]
    fix: >-
      On 403 insufficient_scope, authorize again with the challenged scope, and retry. A refresh cannot widen a token.
    scenarios: [login-step-up]
    on: size(refused('tools/list')) > 0
    expect:
      - that: size(steppedUp) > 0
        else: After a 403 for notes:write, the client did not ask to be authorized for it.
      - that: "sent('tools/list').exists(got, got.?status == 200)"
        else: The client did not retry with the wider token.

  - id: mcp-client/auth-step-up-union
    covers: [client-auth-step-up-union]
    fix: When stepping up, ask for the scopes of the earlier request as well as the challenged ones.
    scenarios: [login-step-up]
    on: size(steppedUp) > 0 && size(authorizations) > 1
    expect:
      that: asked.all(scope, scope in wanted(steppedUp[0]))
      else: The client had ${json(asked)}, and stepped up to ${json(wanted(steppedUp[0]))} alone.

  - id: mcp-client/auth-step-up-bounded
    covers: [client-auth-step-up-bounded]
    fix: Count the step-ups of a request, and report an error after two or three.
    scenarios: [login-step-up]
    let: { most: "=max([size(refused('tools/list')), size(refused('tools/call'))])" }
    on: size(refused('tools/call')) > 0 || size(refused('tools/list')) > 1
    expect: { that: most <= 10, else: The client repeated a request that got 403 more than 10 times. }
