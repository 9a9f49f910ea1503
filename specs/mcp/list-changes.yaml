spec: 1
define:
  itemNames(replies, kind): itemsIn(replies, kind).map(item, item.?uri.orValue(item.?name))
  writes(tool): tool.?annotations.readOnlyHint != true
  changedMethod(kind): "'notifications/' + kind + '/list_changed'"
  announcedKinds: "['tools', 'resources', 'prompts'].filter(kind, announces(kind))"
  heard(client, kind, from): client.messages.exists(m, m.?method == changedMethod(kind) && m.at >= from)

routines:
  listNames:
    params: [kind, via]
    steps:
      - rpc: =kind + '/list'
        via: =via
        follow:
          while: isString(res.?result.nextCursor)
          with: { cursor: =res.result.nextCursor }
          max: 100
        as: pages
        require: { that: "pages.all.all(p, has(p.result))", else: ="The server did not serve " + kind + "/list." }
    returns: =itemNames(pages.all, kind)

  # Live data differs from one listing to the next, so a difference counts only if each side holds still.
  steadyDifference:
    params: [kind, one, another]
    steps:
      - { use: listNames, with: { kind: =kind, via: =one }, as: here }
      - { use: listNames, with: { kind: =kind, via: =another }, as: there }
      - if: bagDiff(here, there) != []
        for: { round: [1, 2] }
        steps:
          - { use: listNames, with: { kind: =kind, via: =one }, as: hereAgain }
          - { use: listNames, with: { kind: =kind, via: =another }, as: thereAgain }
        returns: =bagDiff(here, hereAgain) == [] && bagDiff(there, thereAgain) == []
        as: still
        require: { that: "still.all(same, same)", else: The list kept changing while it was compared. }
    returns: =bagDiff(here, there)

  # A tool that writes may have changed one process's data, so then only new connections are compared.
  compareListings:
    params: [kind]
    steps:
      - { use: steadyDifference, with: { kind: =kind, another: =facts.aside.conn }, as: used }
      - if: used != [] && server.callable.exists(t, writes(t))
        connect:
        as: one
      - { if: one.hasValue(), connect: {}, as: another }
      - { if: one.hasValue(), use: steadyDifference, with: { kind: =kind, one: =one, another: =another }, as: fresh }
      - let: { difference: =fresh.orValue(used) }
        expect: difference == []

  expectAnnounced:
    params: [kind]
    steps:
      - let:
          changes: =facts.listChanges.filter(c, c.kind == kind)
        require:
          that: size(changes) > 0
          else: ="No call in `changingCalls` changed the list of " + kind + "."
        expect:
          that: changes.all(c, c.announced)
          else: ="The list of " + kind + " changed, and no " + changedMethod(kind) + " came."

facts:
  # The calls that may change a list: those that write, or else all of them if a list has moved since the survey began.
  suspectedChanges:
    steps:
      - let:
          worked: =facts.survey.filter(c, settings.local && succeeded(c.res))
          writing: =worked.filter(c, writes(c.res.tool))
      - for: { kind: "=size(worked) > 0 && size(writing) == 0 ? announcedKinds : []" }
        steps:
          - { use: listNames, with: { kind: =kind }, as: names }
        returns: =bagDiff(names, itemNames(server.pages[kind], kind)) != []
        as: moved
    returns: "=(true in moved ? worked : writing).take(10).map(c, c.omit(['res']))"

  listChanges:
    steps:
      - let: { calls: =settings.changingCalls }
      - connect:
        as: client
      # Each kind has its own subscription and one asks for nothing, so that a change sent to the wrong one shows.
      - if: modern
        use: listen
        with: { filter: {} }
      - if: modern
        for: { kind: =announcedKinds }
        steps:
          - use: listen
            with: { filter: "={kind + 'ListChanged': true}" }
            as: stream
        returns: "=stream.notifications.exists(n, n.?params.notifications[kind + 'ListChanged'] == true) ? kind : ''"
        as: granted
      - if: "!modern && server.transport == 'http'"
        http: { method: GET }
        deliberate: false
        as: stream
      - for: { call: =calls }
        steps:
          - for: &kinds { kind: "=modern ? granted.filter(kind, kind != '') : announcedKinds" }
            steps: &list
              - { use: listNames, with: { kind: =kind }, as: names }
            returns: &named { kind: =kind, names: =names }
            as: before
          - call: =call.tool
            with: =argumentsOf(call)
            as: change
          - { for: *kinds, steps: *list, returns: *named, as: after }
          - for: { kind: "=zip(before, after).map(pair, bagDiff(pair[0].names, pair[1].names) != [], pair[0].kind)" }
            parallel: true
            steps:
              - wait: heard(client, kind, change.sentAt)
                within: "=stream.?status.orValue(200) == 200 ? min([run.timeout, 5000]) : settings.patience"
                as: announced
                # Without a GET stream, the server may have had nowhere to send it.
                require: announced || stream.?status.orValue(200) == 200
            returns: { kind: =kind, announced: =announced }
            as: changes
        returns: =changes
        as: rounds
    returns: =rounds.flatten()

checks:
  - id: mcp/tools-list-changed-sent
    says: A server that declares listChanged for tools announces a change to them.
    level: should
    covers: [tools-list-changed-sent]
    when: announces('tools')
    needs: [settings.changingCalls]
    exclusive: true
    steps:
      - { use: expectAnnounced, with: { kind: tools } }

  - id: mcp/resources-list-changed-sent
    says: A server that declares listChanged for resources announces a change to them.
    level: should
    covers: [resources-list-changed-sent]
    when: announces('resources')
    needs: [settings.changingCalls]
    exclusive: true
    steps:
      - { use: expectAnnounced, with: { kind: resources } }

  - id: mcp/prompts-list-changed-sent
    says: A server that declares listChanged for prompts announces a change to them.
    level: should
    covers: [prompts-list-changed-sent]
    when: announces('prompts')
    needs: [settings.changingCalls]
    exclusive: true
    steps:
      - { use: expectAnnounced, with: { kind: prompts } }
