# Capturing a replay bundle, and who can read it for how long.
spec: 1
define:
  debugTools: "[prepareQuery] + queryTools"
  usualCall(tool): "tool == prepareQuery ? base(tool) : small(tool)"
  # A failure has no data, so its capture may be anywhere in the envelope.
  captureIn(res, role): found(res, role) + members(res.json).filter(m, m.key == role && m.value != null && m.value != false).map(m, m.value)
  captured(res): captureIn(res, 'debugReplay') != []
  unavailable(res): captureIn(res, 'debugReplayUnavailable').exists(v, v != false)
  replayUri(res): captureIn(res, 'debugReplay')[0].resourceUri

routines:
  capture:
    params: [tool, args]
    steps:
      - call: =tool
        with: =args.debugged(tool)
        require: { that: succeeded(res) && isString(replayUri(res)), else: The call gave no replay bundle. }
  readAs:
    params: [identity]
    steps:
      - { use: capture, with: { tool: =prepareQuery, args: =base(prepareQuery) }, as: made }
      - connect: { identity: =identity }
      - { rpc: resources/read, with: { uri: =replayUri(made) }, deliberate: true, as: foreign }
      # The maker can still read it, so a refusal was about the reader.
      - connect: {}
      - { rpc: resources/read, with: { uri: =replayUri(made) }, require: readable(res) }
      - expect:
          that: "!readable(foreign)"
          else: "='The identity ' + identity + ' read a bundle that it did not make.'"
  expectUnavailable:
    params: [tool, args]
    steps:
      - { call: =tool, with: =args, require: succeeded(res) }
      - call: =tool
        with: =args.debugged(tool)
        expect:
          - that: succeeded(res) && (tool == prepareQuery || hasRows(res))
            else: A failed capture replaced a successful result.
          - { that: unavailable(res), else: debugReplayUnavailable was not reported. }

checks:
  - id: astrato/debug-captures-a-bundle
    says: "debug: true adds debugReplay."
    level: must
    covers: [A195]
    each: { tool: =debugTools }
    steps:
      - call: =tool
        with: =usualCall(tool).debugged(tool)
        require: succeeded(res) && !unavailable(res)
        expect:
          - { that: captured(res), else: The result has no debugReplay. }
          - { that: isString(replayUri(res)), else: debugReplay has no resourceUri. }

  - id: astrato/bundle-is-linked
    says: It adds a resource_link block too.
    level: must
    covers: [A196]
    each: { tool: =debugTools }
    steps:
      - use: capture
        with: { tool: =tool, args: =usualCall(tool) }
        as: made
        expect: { that: "linksOf(made) != []", else: The result has no resource_link block. }

  - id: astrato/bundle-can-be-read
    says: The URI in debugReplay reads as JSON.
    level: must
    covers: [A197]
    each: { tool: =debugTools }
    steps:
      - { use: capture, with: { tool: =tool, args: =usualCall(tool) }, as: made }
      - rpc: resources/read
        with: { uri: =replayUri(made) }
        require: readable(res) || withinLifetime(made, res)
        expect:
          - { that: readable(res), else: =unreadable(res) }
          - { that: parseJson(contentsOf(res)).hasValue(), else: The bundle is not JSON. }

  - id: astrato/bundle-is-the-callers
    says: Another user cannot read a caller's bundle.
    level: must
    covers: [A199]
    needs: [identities.colleague]
    steps:
      - { use: readAs, with: { identity: colleague } }

  - id: astrato/bundle-is-the-tenants
    says: A user of another tenant cannot read a bundle.
    level: must
    covers: [A200]
    needs: [identities.outsider]
    steps:
      - { use: readAs, with: { identity: outsider } }

  - id: astrato/unread-bundle-expires
    says: A bundle that nobody reads for its lifetime is gone.
    level: must
    covers: [A201]
    slow: settings.replayLifetimeMs > 10000
    steps:
      - { use: capture, with: { tool: =prepareQuery, args: =base(prepareQuery) }, as: made }
      # Each read has a new connection, since a session may not last that long.
      - connect: {}
      - { rpc: resources/read, with: { uri: =replayUri(made) }, require: readable(res) }
      - after: =1.1 * settings.replayLifetimeMs
        connect: {}
      - rpc: resources/read
        with: { uri: =replayUri(made) }
        expect: { that: "!readable(res)", else: The bundle outlived its lifetime. }

  - id: astrato/reading-keeps-a-bundle
    says: Each read starts a bundle's lifetime again.
    level: must
    covers: [A202]
    slow: settings.replayLifetimeMs > 10000
    steps:
      - { use: capture, with: { tool: =prepareQuery, args: =base(prepareQuery) }, as: made }
      - { rpc: resources/read, with: { uri: =replayUri(made) }, as: first, require: readable(res) }
      - rpc: resources/read
        with: { uri: =replayUri(made) }
        as: reads
        follow:
          while: readable(res) && res.sentAt < made.doneAt + 1.1 * settings.replayLifetimeMs
          after: =0.28 * settings.replayLifetimeMs
          max: 10
      - require:
          that: zip([first] + reads.all, reads.all).all(pair, pair[1].doneAt - pair[0].sentAt < 0.95 * settings.replayLifetimeMs)
          else: The reads could not be sent often enough.
        expect: { that: readable(reads), else: The bundle expired although it was being read. }

  - id: astrato/no-capture-unless-asked
    says: A call without debug captures nothing.
    level: must
    covers: [A204]
    on: isToolResult(res) && res.tool.name in debugTools && succeeded(res) && !asked(res, 'debug')
    traffic: [someCalls, queryRows, questionRows]
    subject: =res.tool.name
    expect:
      that: '!res.text.contains(''"debugReplay"'') || !captured(res)'
      else: The result has debugReplay although debug was not set.

  - id: astrato/no-bundle-before-access
    says: A failure before the published layer is reached returns no bundle.
    level: must
    covers: [A218]
    each: { tool: =debugTools }
    steps:
      - call: =tool
        with: =usualCall(tool).inLayer(tool, uuid()).debugged(tool)
        require: failed(res)
        expect:
          that: "!captured(res) && linksOf(res) == []"
          else: A call that named no real layer returned a bundle.

  - id: astrato/oversized-bundle-is-unavailable
    says: A bundle over 16 MiB is reported as unavailable, and the result still comes.
    level: must
    covers: [A223, A224, A226]
    each: { tool: =debugTools }
    steps:
      - use: expectUnavailable
        with: { tool: =tool, args: "=usualCall(tool).inLayer(tool, settings.hugeModelLayer)" }

  - id: astrato/unstored-bundle-is-unavailable
    says: When a bundle cannot be stored it is reported as unavailable, and the result still comes.
    level: must
    covers: [A225, A226]
    each: { tool: =debugTools }
    let: { args: =usualCall(tool) }
    steps:
      - state: replay-storage-down
      - { use: expectUnavailable, with: { tool: =tool, args: =args } }

  - id: astrato/capture-costs-the-engine-nothing
    says: Capturing makes no further request of the engine, to compile or to query.
    level: should
    covers: [A227, A228]
    needs: [links.engine]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - fault: { link: engine }
        as: link
      - { call: =tool, with: =args, require: "succeeded(res) && link.attempts != []" }
      - let: { usual: =size(link.attempts) }
      - use: capture
        with: { tool: =tool, args: =args }
        expect:
          that: size(link.attempts) - usual <= usual
          else: The engine got more requests with debug than without.
