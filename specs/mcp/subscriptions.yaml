spec: 1
define:
  acknowledged: "'notifications/subscriptions/acknowledged'"
  subscriptionOf(message): message.?params._meta[metaKey('subscriptionId')]
  # Each notification that has to be asked for, and the member of the filter that asks.
  filterKeys: >-
    {'notifications/tools/list_changed': 'toolsListChanged', 'notifications/prompts/list_changed': 'promptsListChanged',
     'notifications/resources/list_changed': 'resourcesListChanged', 'notifications/resources/updated': 'resourceSubscriptions'}
  listensFor(reply, method): >-
    reply.?method == 'subscriptions/listen'
      && !(reply.?req.params.notifications[filterKeys[method]].orValue(false) in [false, []])
  everyChange: >-
    {'toolsListChanged': true, 'promptsListChanged': true, 'resourcesListChanged': true,
     'resourceSubscriptions': listedUris.take(1)}
  isAcknowledged(reply): reply.notifications.exists(n, n.method == acknowledged)
  announces(kind): server.capabilities[?kind].listChanged == true
  offersChanges: >-
    ['tools', 'prompts', 'resources'].exists(kind, announces(kind)) || server.capabilities.?resources.subscribe == true

routines:
  listen:
    params: [filter, id, via]
    steps:
      - rpc: subscriptions/listen
        with: { notifications: =filter }
        id: =id
        via: =via
        background: true
        as: stream
      # On stdio an acknowledgment with a wrong id belongs to no exchange.
      - wait: >-
          stream.done || size(stream.notifications) > 0
            || stream.conn.messages.exists(m, m.?method == acknowledged && !has(m.res) && m.at >= stream.sentAt)
        within: "=offersChanges ? run.timeout : settings.patience"
    returns: =stream

facts:
  # They stay open for the run, one with each kind of id, and one of them asks for nothing.
  subscriptions:
    steps:
      - for: { asked: "=modern ? [{'filter': everyChange, 'id': uuid()}, {'filter': {}, 'id': 424242}] : []" }
        parallel: true
        steps:
          - use: listen
            with: { filter: =asked.filter, id: =asked.id, via: =facts.aside.conn }
            as: stream
        returns: =stream
        as: streams
    returns: =streams

checks:
  - id: mcp/listen-ack-first
    says: A subscription opens with its acknowledgment.
    level: must
    covers: [listen-ack-first]
    when: offersChanges || facts.subscriptions.exists(s, size(s.notifications) > 0)
    steps:
      - for: { stream: =facts.subscriptions }
        steps:
          - require:
              - { that: "!has(stream.error)", else: The server refused subscriptions/listen. }
              - that: size(stream.messages) > 0 || !stream.conn.messages.exists(m, m.?method == acknowledged && !has(m.res))
                else: An acknowledgment named no subscription, which mcp/listen-subscription-id reports.
            expect:
              that: stream.notifications[0].method == acknowledged
              else: The first thing on the subscription was not its acknowledgment.

  - id: mcp/listen-subscription-id
    says: Each notification on a subscription carries the id of the request that opened it.
    level: must
    covers: [listen-subscription-id]
    traffic: [subscriptions, listChanges]
    exclusive: true
    over: messages
    on: >-
      msg.method == acknowledged || msg.method in filterKeys
        && (msg.?res.method == 'subscriptions/listen' || !has(msg.res) && conn.open.exists(e, listensFor(e, msg.method)))
    otherwise: No subscription was opened.
    expect:
      that: msg.res.method == 'subscriptions/listen' && subscriptionOf(msg) == msg.res.req.id
      else: The subscription id is missing, or differs in value or type from the id of the listen request.

  - id: mcp/listen-filter-respected
    says: Changes are sent only to a subscription that asked for their kind.
    level: must
    covers: [listen-filter-respected]
    traffic: [subscriptions, listChanges]
    exclusive: true
    over: messages
    on: msg.method in filterKeys
    otherwise: Nothing changed. Name calls that change a list in the `changingCalls` setting.
    expect:
      that: "has(msg.res) ? listensFor(msg.res, msg.method) : conn.open.exists(e, listensFor(e, msg.method))"
      else: The client did not ask for this kind of notification.

  # The specification asks for a result in one place and a cancellation in another, so either will do.
  - id: mcp/listen-ends-gracefully
    says: A server that ends a subscription says so, with a result or a cancellation.
    level: should
    covers: [listen-graceful-result, listen-teardown-cancelled]
    traffic: [subscriptions]
    on: >-
      req.method == 'subscriptions/listen' && isAcknowledged(res) && !has(res.cancelledAt)
        && res.outcome in ['answered', 'unanswered']
    otherwise: The server ended no subscription.
    expect: has(res.result) || conn.messages.exists(m, isCancellation(m) && m.params.requestId == req.id)
