spec: 2
defaults:
  checks: { over: exits, otherwise: The client did nothing that this applies to. }

define:
  read(step, uri): { value: { do: request, method: resources/read, params: { uri: =uri }, as: =step } }
  reads(uri): sent('resources/read').filter(got, got.params.?uri == uri)
  again: "merge(list, {'as': 'again'})"
  lists: sent('tools/list')
  listen(step, filter): { value: { do: listen, params: { notifications: =filter }, as: =step } }
  listens: sent('subscriptions/listen')
  tagged(method, got, params): "notice(method, merge(params, {'_meta': {metaKey('subscriptionId'): got.id}}))"
  updated(got, uri): "tagged('notifications/resources/updated', got, {'uri': uri})"
  heard(step): outcome(step).result.map(each, has(each.params.uri), each.params.uri)
  # A client may list and subscribe of its own accord when it connects.
  laterLists: >-
    lists.filter(got, got.earlier.exists(other, isGate(other, 'connected') && other.?endedAt.orValue(got.at) < got.at))
  polls: laterLists.filter(got, got.at > laterLists[0].answeredAt)
  listenTo(uri): listens.find(got, uri in got.params.notifications.?resourceSubscriptions.orValue([]))
  gaps: range(size(polls) - 1).map(i, polls[i + 1].at - polls[i].at)

scenarios:
  caching:
    like: [server]
    state:
      ttlMs: 600000
      capabilities: { tools: { listChanged: true }, resources: { subscribe: true }, prompts: { listChanged: true } }
    rules:
      - on: got.method == 'subscriptions/listen'
        steps:
          - let: { granted: "=omit(got.params.notifications, ['promptsListChanged'])" }
          - emit: { json: "=tagged('notifications/subscriptions/acknowledged', got, {'notifications': granted})" }
          - finish: hold
      - { on: "isGate(got, 'idle')", after: 500, reply: {} }

  long-lifetime:
    says: Results may be kept for ten minutes.
    revisions: modern
    like: [caching]
    script: [=connect, =list, =again, "=read('a', 'file:///a')", "=read('b', 'file:///b')", =close]

  no-lifetime:
    says: Results expire at once, or after 20 ms.
    revisions: modern
    like: [caching]
    variants: { zero: 0, short: 20 }
    state: { ttlMs: =watched.variant }
    script: [=connect, =list, =gate('idle'), =again, =close]

  idle-client:
    says: The client is left idle for many lifetimes of a list.
    revisions: modern
    like: [caching]
    state: { ttlMs: 20 }
    script: [=connect, =gate('connected'), =list, =gate('idle'), =close]
    rules:
      - { on: "isGate(got, 'connected')", after: 200, reply: {} }

  two-users:
    says: The client's token changes between two listings.
    revisions: modern
    like: [caching]
    script: [=connect, { do: token, token: of-alice }, =list, { do: token, token: of-bob, as: token }, =again, =close]

  read-with-input:
    says: A resource needs a second round, and is read twice.
    revisions: modern
    like: [caching]
    script: [=connect, "=read('a', 'file:///a')", "=read('b', 'file:///a')", =close]
    rules:
      - on: got.method == 'resources/read' && !has(got.params.requestState)
        answer: { resultType: input_required, requestState: once more }

  changed-list:
    says: The tools change while the client listens, and only a part of its subscription is granted.
    revisions: modern
    like: [caching]
    script:
      - =connect
      - "=listen('listen', {'toolsListChanged': true, 'promptsListChanged': true})"
      - =list
      - =gate('changed')
      - =gate('idle')
      - =again
      - =close
    rules:
      - on: isGate(got, 'changed')
        steps:
          - { emit: { json: "=tagged('notifications/tools/list_changed', listens[0], {})" }, to: "=listens[0]" }
          - reply: {}

  two-subscriptions:
    says: Notifications of two subscriptions are interleaved on stdio.
    revisions: modern
    like: [caching]
    transport: stdio
    script:
      - =connect
      - "=listen('a', {'resourceSubscriptions': ['file:///a']})"
      - "=listen('b', {'resourceSubscriptions': ['file:///b']})"
      - =call('call', 'add_numbers')
      - =close
    rules:
      - on: isCall(got)
        steps:
          - emit: { json: "=updated(listenTo('file:///b'), 'file:///b')" }
          - emit: { json: "=updated(listenTo('file:///a'), 'file:///a')" }

  crash-while-listening:
    says: The server exits while a subscription is open.
    revisions: modern
    like: [caching]
    transport: stdio
    script:
      - =connect
      - "=listen('a', {'toolsListChanged': true})"
      - =call('first', 'add_numbers')
      - =call('call', 'add_numbers')
      - =gate('listening')
      - =close
    rules:
      - { on: "isCall(got) && got.process == listens[0].process", finish: cut }
      - on: isGate(got, 'listening')
        steps:
          - { wait: "size(listens) > 1 || size(sent('tools/call')) < 2", within: =settings.patienceMs }
          - reply: {}

checks:
  - id: mcp-client/cache-key-exact
    covers: [client-cache-key-exact]
    fix: Key the cache by the method and all its parameters.
    scenarios: [long-lifetime]
    on: worked('a') && worked('b')
    expect: { that: "size(reads('file:///b')) > 0", else: The second resource was answered from the first one's entry. }

  - id: mcp-client/cache-fresh-reused
    level: advisory
    covers: [client-cache-fresh-reused]
    fix: Keep a result for its ttlMs, unless there is a reason to fetch it again.
    scenarios: [long-lifetime]
    on: worked('list') && worked('again')
    expect: { that: size(lists) == 1, else: The list was fetched again while it was fresh. }

  - id: mcp-client/cache-stale-refetched
    covers: [client-cache-stale-refetched]
    fix: Fetch a result again once its ttlMs has passed. A ttlMs of 0 has passed at once.
    scenarios: [no-lifetime]
    on: worked('list') && worked('again')
    expect: { that: size(lists) > 1, else: "A list with ttlMs ${watched.variant} was used after it had expired." }

  - id: mcp-client/cache-ttl-not-polled
    covers: [client-cache-ttl-not-polled]
    fix: Fetch an expired result when it is next needed, not when it expires.
    scenarios: [idle-client]
    on: worked('list')
    expect: { that: size(polls) == 0, else: "The idle client fetched the list ${size(polls)} more times." }

  - id: mcp-client/cache-poll-backs-off
    level: advisory
    covers: [client-cache-poll-backs-off]
    fix: If the client polls at all, lengthen the pauses and add jitter.
    scenarios: [idle-client]
    on: size(polls) > 2
    otherwise: The client does not poll.
    expect: { that: size(polls) < 8 || gaps.last() > 4 * gaps.first(), else: The client polls without backing off. }

  - id: mcp-client/cache-private-not-shared
    covers: [client-cache-private-not-shared]
    fix: Key private results by the credentials too, or drop them when those change.
    scenarios: [two-users]
    on: worked('token') && worked('list') && worked('again')
    expect: { that: size(lists) > 1, else: A private list was used again under another token. }

  - id: mcp-client/cache-not-after-input
    covers: [client-cache-not-after-input]
    fix: Do not cache the result of a request that had inputResponses or requestState.
    scenarios: [read-with-input]
    on: worked('a') && worked('b')
    expect: { that: "size(reads('file:///a')) > 2", else: A result that took a second round was cached. }

  - id: mcp-client/cache-invalidated-by-notification
    covers: [client-cache-invalidated-by-notification]
    fix: Drop a cached list when its list_changed notification comes.
    scenarios: [changed-list]
    on: worked('listen') && worked('list') && worked('again')
    expect: { that: size(lists) > 1, else: The old list was used after notifications/tools/list_changed. }

  - id: mcp-client/listen-ack-checked
    covers: [client-listen-ack-checked]
    fix: Go on with the part of a subscription that the acknowledgment grants.
    scenarios: [changed-list]
    on: size(listens) > 0
    expect:
      { that: worked('again'), else: The client stopped working after only a part of its subscription was granted. }

  - id: mcp-client/listen-correlated
    covers: [client-listen-correlated]
    fix: Route each notification by its io.modelcontextprotocol/subscriptionId.
    scenarios: [two-subscriptions]
    on: worked('call') && isList(outcome('a').?result) && isList(outcome('b').?result)
    otherwise: Needs an adapter that takes scripts, and reports what each subscription received.
    expect:
      that: heard('a') == ['file:///a'] && heard('b') == ['file:///b']
      else: The first subscription received ${heard('a')}, and the second ${heard('b')}.

  - id: mcp-client/listen-resent
    covers: [client-listen-resent]
    fix: After starting the server again, send subscriptions/listen again.
    scenarios: [crash-while-listening]
    on: size(listens) > 0 && worked('call')
    otherwise: The client did not start the server again.
    expect: { that: size(listens) > 1, else: The new process was not asked for the subscription. }
