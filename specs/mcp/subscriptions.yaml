spec: 2
export: [subscriptionOf, announces, announcedKinds, listen]

define:
  isAcknowledgment(message): message.?method == 'notifications/subscriptions/acknowledged'
  # On stdio an acknowledgment with a wrong id belongs to no exchange.
  strayAcknowledgments(stream): stream.conn.messages.filter(m, isAcknowledgment(m) && !has(m.res))
  subscriptionOf(message): message.?params._meta[metaKey('subscriptionId')]
  # Each notification that has to be asked for, and the member of the filter that asks.
  filterKeys:
    value:
      notifications/tools/list_changed: toolsListChanged
      notifications/prompts/list_changed: promptsListChanged
      notifications/resources/list_changed: resourcesListChanged
      notifications/resources/updated: resourceSubscriptions
  everyChange:
    value:
      toolsListChanged: true
      promptsListChanged: true
      resourcesListChanged: true
      resourceSubscriptions: =listedUris.take(1)
  isListen(reply): reply.?method == 'subscriptions/listen'
  listensFor(reply, method): isListen(reply) && !(reply.?req.params.notifications[filterKeys[method]].orValue(false) in [false, []])
  anyListensFor(client, method): client.open.exists(e, listensFor(e, method))
  announces(kind): server.capabilities[?kind].listChanged == true
  announcedKinds: "['tools', 'resources', 'prompts'].filter(kind, announces(kind))"
  declaresChange(method): >-
    method.endsWith('/updated') ? server.capabilities.?resources.subscribe == true : announces(method.split('/')[1])
  offersChanges: announcedKinds != [] || server.capabilities.?resources.subscribe == true

routines:
  listen:
    params: [filter, id, via]
    steps:
      - { rpc: subscriptions/listen, with: { notifications: =filter }, id: =id, via: =via, background: true }
      - wait: res.done || size(res.notifications) > 0 || strayAcknowledgments(res).exists(m, m.at >= res.sentAt)
        within: "=offersChanges ? run.timeout : settings.patience"

facts:
  # They stay open for the run, one with each kind of id, and one of them asks for nothing.
  subscriptions:
    steps:
      - for: { asked: "=modern ? [{'filter': everyChange, 'id': uuid()}, {'filter': {}, 'id': 424242}] : []" }
        parallel: true
        steps:
          - { use: listen, with: { filter: =asked.filter, id: =asked.id, via: =facts.aside.conn } }
        as: streams
    returns: =streams

checks:
  - id: mcp/listen-served
    covers: [listen-served]
    fix: Serve subscriptions/listen for each kind of change that is declared, or drop `listChanged` and `subscribe`.
    when: { that: offersChanges, else: The server offers no notice of changes. }
    steps:
      - let: { res: "=facts.subscriptions[0]" }
        require: { that: isAboutTheRequest(res), else: =notAboutTheRequest(res) }
        expect:
          that: "!refused(res) && !has(res.error) || res.notifications.exists(n, isAcknowledgment(n))"
          else: Changes are declared, but subscriptions/listen got ${answerOf(res)}.
      - let: { granted: "=res.notifications.find(n, isAcknowledgment(n)).?params.notifications" }
        require: { that: isMap(granted), else: The subscription was not acknowledged. }
      - let: { withheld: "=announcedKinds.filter(kind, granted[?kind + 'ListChanged'] != true)" }
        expect:
          that: withheld == []
          else: listChanged is declared for ${withheld.join(' and ')}, but a subscription to that is not granted.

  - id: mcp/changes-declared
    covers: [changes-declared]
    fix: Declare `listChanged` in the list's capability, or `subscribe` for updates of a resource.
    traffic: [subscriptions, listChanges]
    exclusive: true
    over: messages
    on: msg.method in filterKeys
    otherwise: Nothing changed. Name calls that change a list in the `changingCalls` setting.
    expect:
      that: declaresChange(msg.method)
      else: The server sent ${msg.method}, which its capabilities do not declare.

  - id: mcp/listen-ack-first
    says: A subscription opens with its acknowledgment.
    covers: [listen-ack-first]
    fix: Send notifications/subscriptions/acknowledged before anything else on a subscription.
    when:
      that: offersChanges || facts.subscriptions.exists(s, size(s.notifications) > 0)
      else: The server offers no notice of changes.
    steps:
      - for: { stream: =facts.subscriptions }
        steps:
          - require:
              - { that: "!has(stream.error)", else: The server refused subscriptions/listen. }
              - that: size(stream.messages) > 0 || strayAcknowledgments(stream) == []
                else: An acknowledgment named no subscription, which mcp/listen-subscription-id reports.
            expect:
              that: isAcknowledgment(stream.notifications[0])
              else: The first thing on the subscription was not its acknowledgment.
            # Silence may come of a busy machine, or of a connection that was lost to another check.
            control:
              - if: stream.notifications == []
                use: listen
                with: { filter: =stream.req.params.notifications, id: =uuid() }
                require: { that: "res.notifications == []", else: Only one of two subscriptions stayed silent. }

  - id: mcp/listen-subscription-id
    says: Each notification on a subscription carries the id of the request that opened it.
    covers: [listen-subscription-id]
    fix: >-
      Put the id of the subscriptions/listen request in each notification's _meta, as
      `io.modelcontextprotocol/subscriptionId`.
    explains: [off schema notifications/* _meta io.modelcontextprotocol/subscriptionId]
    traffic: [subscriptions, listChanges]
    exclusive: true
    over: messages
    on: "isAcknowledgment(msg) || msg.method in filterKeys && (has(msg.res) ? isListen(msg.res) : anyListensFor(conn, msg.method))"
    otherwise: No subscription was opened.
    expect:
      that: isListen(msg.res) && subscriptionOf(msg) == msg.res.req.id
      else: The subscription id is missing, or differs in value or type from the id of the listen request.

  - id: mcp/listen-filter-respected
    says: Changes are sent only to a subscription that asked for their kind.
    covers: [listen-filter-respected]
    fix: Keep each subscription's filter, and send it only the kinds of notification that it asked for.
    traffic: [subscriptions, listChanges]
    exclusive: true
    over: messages
    on: msg.method in filterKeys
    otherwise: Nothing changed. Name calls that change a list in the `changingCalls` setting.
    expect:
      that: "has(msg.res) ? listensFor(msg.res, msg.method) : anyListensFor(conn, msg.method)"
      else: The client did not ask for this kind of notification.

  # The specification asks for a result in one place and a cancellation in another, so either will do.
  - id: mcp/listen-ends-gracefully
    says: A server that ends a subscription says so, with a result or a cancellation.
    level: should
    covers: [listen-graceful-result, listen-teardown-cancelled]
    fix: Answer the subscriptions/listen request with a result before closing its stream.
    traffic: [subscriptions]
    on: >-
      req.method == 'subscriptions/listen' && res.notifications.exists(n, isAcknowledgment(n))
        && !has(res.cancelledAt) && res.outcome in ['answered', 'unanswered']
    otherwise: The server ended no subscription.
    expect:
      that: has(res.result) || conn.messages.exists(m, isCancellation(m) && m.params.requestId == req.id)
      else: A subscription ended with neither a result nor a cancellation.
