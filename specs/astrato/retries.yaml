# What the server does when its engine fails, seen at the link between them.
spec: 1
define:
  routeTo(attempt): attempt.?request.path.orValue('').replaceAll('\\?.*', '')
  contentOf(attempt): attempt.?request.json.orValue(attempt.?request.body.orValue(attempt.?statement.orValue('')))
  # A query may take several requests, so an attempt is compared only with those to the same place.
  alike(attempts, first): attempts.filter(a, routeTo(a) == routeTo(first))
  retriesIn(attempts, healthy): >-
    alike(attempts, attempts[0]).drop(1).filter(a, size(alike(healthy, attempts[0])) == 1 || contentOf(a) == contentOf(attempts[0]))
  leavesOf(attempt): "walk([contentOf(attempt)]).filter(n, !isMap(n.value) && !isList(n.value)).map(n, [n.path, n.value])"
  # A retry may add a member of its own, such as a hint to use the cache, but none that changes the rows.
  narrowings(again, first): >-
    cel.bind(known, leavesOf(first).map(leaf, leaf[0]), leavesOf(again).filter(leaf, !(leaf[0] in known)
      && leaf[0].exists(key, plain(key).matches('^((row)?limit|maxrows|offset|top|sample|filters?|where|dimensions|measures)$'))))

routines:
  # Comes after the faults, since a server may answer a repeated query from its cache.
  healthyAttempts:
    params: [tool, args]
    steps:
      - fault: { link: engine }
        as: link
      - call: =tool
        with: =args
        require:
          that: "succeeded(res) && link.attempts != []"
          else: A healthy query did not pass through the engine link.
    returns: =link.attempts.map(a, a)

  askToWait:
    params: [tool, args, status, seconds, form]
    steps:
      - fault: { link: engine, reply: { status: =status, retryAfter: =seconds, retryAfterAs: =form }, times: 1 }
        as: link
      - call: =tool
        with: =args
        require: link.attempts != []
      - let: { attempts: "=link.attempts.map(a, a)" }
      - { use: healthyAttempts, with: { tool: =tool, args: =args }, as: healthy }
      - let: { retries: "=retriesIn(attempts, healthy)" }
    # Timers may fire a few milliseconds early.
    returns:
      retries: =size(retries)
      earlyByMs: "=retries.map(a, int(attempts[0].retryAt - a.at)).filter(ms, ms > 20)"

checks:
  - id: astrato/at-most-one-retry
    says: However the engine fails, and however often, a read is tried at most twice.
    level: must
    covers: [A62]
    needs: [links.engine]
    each: { tool: =queryTools }
    let:
      args: =small(tool)
      faults: >-
        =[{'reset': 'before'}, {'reset': 'during'}, {'refuse': true}]
          + (links.engine.protocol == 'http' ? [503, 502, 504, 429, 500] : []).map(status, {'reply': {'status': status, 'retryAfter': 0}})
    steps:
      - for: { fault: =faults }
        steps:
          - fault: { link: engine, reset: "=fault.?reset", refuse: "=fault.?refuse", reply: "=fault.?reply" }
            as: link
          - call: =tool
            with: =args
            require: link.attempts != []
        returns: { fault: =fault, attempts: "=link.attempts.map(a, a)" }
        as: rounds
      - { use: healthyAttempts, with: { tool: =tool, args: =args }, as: healthy }
      - let:
          counts: "=rounds.map(r, {'fault': r.fault, 'attempts': size(alike(r.attempts, r.attempts[0])), 'allowed': 2 * max([1, size(alike(healthy, r.attempts[0]))])})"
        require: counts != []
        expect:
          that: counts.filter(c, c.attempts > c.allowed) == []
          else: =counts.filter(c, c.attempts > c.allowed).map(c, 'The engine was asked ' + string(c.attempts) + ' times under the fault ' + json(c.fault) + '.')[0]

  - id: astrato/retry-is-the-same-read
    says: The retry asks the engine for what the first attempt did.
    level: must
    covers: [A63]
    needs: [links.engine]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - fault: { link: engine, reset: during, times: 1 }
        as: link
      - call: =tool
        with: =args
        require: link.attempts != []
      - let: { tries: "=alike(link.attempts, link.attempts[0])" }
        require: { that: size(tries) >= 2, else: "The server did not retry, which it need not." }
      - { use: healthyAttempts, with: { tool: =tool, args: =args }, as: healthy }
      # What differs between two healthy calls, such as a request id, is no part of the read. Nor is the time left.
      - let:
          usual: =alike(healthy, tries[0]).take(1).map(a, leavesOf(a)).flatten()
          read: "=leavesOf(tries[0]).filter(leaf, leaf in usual && !json(leaf[0]).matches('(?i)attempt|retr[yi]|timeout|deadline'))"
        require: read != []
        expect:
          that: tries.drop(1).exists(again, read.all(leaf, leaf in leavesOf(again)) && narrowings(again, tries[0]) == [])
          else: "='The retry asked for ' + json(contentOf(tries[1])) + ', and the first attempt for ' + json(contentOf(tries[0])) + '.'"

  - id: astrato/retry-waits-as-asked
    says: A retry never comes sooner than the engine's Retry-After asked.
    level: must
    covers: [A65]
    needs: [links.engine]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      - use: askToWait
        with: { tool: =tool, args: =args, status: 503, seconds: =settings.retryAfterSeconds, form: seconds }
        as: seen
        require: { that: seen.retries > 0, else: "The server did not retry, which it need not." }
        expect:
          that: seen.earlyByMs == []
          else: ='The retry came ' + string(seen.earlyByMs[0]) + ' ms sooner than Retry-After allowed.'

  - id: astrato/any-retry-delay-is-kept
    says: That holds for any delay, given in seconds or as a date, with 503 or 429.
    level: must
    covers: [A65]
    needs: [links.engine]
    slow: settings.retryAfterSeconds > 1
    let:
      calls: "=queryTools.map(tool, {'tool': tool, 'args': small(tool)})"
    forAll:
      which: { enum: [0, 1] }
      status: { enum: [503, 429] }
      form: { enum: "=run.slow ? ['date', 'seconds'] : ['date']" }
      seconds: { type: integer, minimum: 1, maximum: "=run.slow ? 4 * settings.retryAfterSeconds : 1" }
    examples: "=run.slow ? 8 : 1"
    steps:
      - use: askToWait
        with:
          tool: "=calls[which].tool"
          args: "=calls[which].args"
          status: =status
          seconds: =seconds
          form: =form
        as: seen
        witness: seen.retries > 0
        expect:
          that: seen.earlyByMs == []
          else: ='The retry came ' + string(seen.earlyByMs[0]) + ' ms sooner than Retry-After allowed.'

  - id: astrato/no-retry-when-delay-cannot-fit
    says: When the delay asked for is longer than the wait that remains, the call fails with no further attempt.
    level: must
    covers: [A66]
    needs: [links.engine]
    each: { tool: =queryTools }
    let: { args: =small(tool) }
    steps:
      # An hour is longer than the 22 minutes that any call may take.
      - fault: { link: engine, reply: { status: 503, retryAfter: 3600 } }
        as: link
      - call: =tool
        with: =args
        require: link.attempts != []
        expect:
          that: failed(res)
          else: The call did not fail although the engine asked for a delay of an hour.
      - let: { attempts: "=link.attempts.map(a, a)" }
      - { use: healthyAttempts, with: { tool: =tool, args: =args }, as: healthy }
      - expect:
          that: size(retriesIn(attempts, healthy)) == 0
          else: The engine asked for a delay of an hour, and was asked again sooner.
