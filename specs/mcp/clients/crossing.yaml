# Whether one client gets what was meant for another.
spec: 2
export: [twoClients, atOnce, longestWait, sharedId]
defaults:
  checks:
    covers: [replies-reach-their-client]
    fix: >-
      Make a server object and a transport for each session, or without sessions for each request. Never look a client
      up by request id or progress token alone.
    explains: [unanswered *, stray response, second response, off schema * result*, unknown token, post refused]

define:
  sharedId: 77001
  # A server may work through the seven calls of this turn one after another.
  longestWait(ms): run.timeout + 7 * max([ms, slowestCall.ms])
  wasLost(reply): "!has(reply.message) && !refused(reply)"
  gotListing(reply): listings.take(1).exists(list, reply.responses.exists(r, has(r.result[list.key])))
  listingCrossed(pair): >-
    gotListing(pair.second) || (gotListing(pair.alone) && has(pair.first.result) && !gotListing(pair.first))
  cameBetween(behind, sent): sent.all(s, s.ok && s.ms >= 250) && sent.exists_one(s, s.doneAt < behind.doneAt)
  reportsOn(client): client.messages.map(m, isProgress(m) && m.?params.progressToken == sharedId, m.params.?progress)
  progressCrossed(clients): >-
    clients.exists(c, reportsOn(c).duplicates() != []) ||
    (clients.exists(c, reportsOn(c) == []) && clients.exists(c, size(reportsOn(c)) > 1))

routines:
  # On stdio a process has one client, whose calls can still overlap.
  twoClients:
    steps:
      - for: { _turn: "=server.transport == 'stdio' ? [] : [1, 2]" }
        parallel: true
        as: clients
        returns: =client
        steps:
          - { connect: {}, as: client }
    returns: =clients

  # Sends each of two calls from a new client, with the same id and progress token, and waits for both.
  tryAtOnce:
    params: [calls, ms, listens, id]
    steps:
      - { use: twoClients, as: clients }
      # Progress that loses its way may turn up on the stream that a client listens on.
      - for: { client: "=listens && server.transport == 'http' && !modern ? clients : []" }
        steps:
          - { http: { method: GET }, via: =client, background: true }
      - for: { turn: [0, 1] }
        as: sent
        steps:
          - call: =calls[turn].tool
            with: =argumentsOf(calls[turn])
            id: "=clients == [] ? uuid() : id"
            meta: { progressToken: "=clients == [] ? uuid() : id" }
            via: =clients[?turn]
            deliberate: true
            background: true
      # The server has had both calls by the time that it answers a request which was sent behind them.
      - if: clients != [] && ms >= 250
        rpc: =fence
        via: =clients[1]
        deliberate: true
        background: true
        as: behind
      - { wait: "sent.all(s, s.done) || sent.exists(s, size(s.responses) > 1)", within: =longestWait(ms) }
      - { if: "behind.hasValue() && sent.all(s, s.ok)", wait: behind.done }
    returns: { clients: =clients, sent: =sent, mayHaveMissed: "=behind.hasValue() && cameBetween(behind, sent)" }

  # On a busy machine, even a slow call may be over before the server gets to the other.
  atOnce:
    params: [calls, ms, listens, id]
    steps:
      - { use: tryAtOnce, with: &same { calls: =calls, ms: =ms, listens: =listens, id: =id }, as: first }
      - { if: first.mayHaveMissed, use: tryAtOnce, with: *same, as: second }
    returns: =second.orValue(first)

  # One client lists while a later one pings, under the same id.
  listBesidePing:
    steps:
      - { connect: {}, as: earlier }
      - { rpc: =ordinaryMethod, deliberate: true, as: alone }
      - require: { that: has(alone.result), else: The request fails for a single client too. }
      - { connect: {}, as: later }
      - { rpc: =ordinaryMethod, id: =sharedId, via: =earlier, deliberate: true, background: true, as: first }
      - { rpc: =fence, id: =sharedId, via: =later, deliberate: true, background: true, as: second }
      - wait: first.done && second.done || size(second.responses) > 1
    returns: { alone: =alone, first: =first, second: =second }

checks:
  - id: mcp/replies-not-crossed
    says: No client gets the response to another's request.
    over: messages
    on: has(msg.crossed)
    otherwise: No response came while several clients were connected.
    expect:
      that: "!msg.crossed"
      else: One client got the response to a request that another had sent.
      cause: crossed replies

  # A server that answers only its latest client leaves the rest of a run waiting, so this is asked before that.
  - id: mcp/same-id-requests-answered
    says: Two clients that use the same request id at once each get their own response.
    first: true
    turn: first clients
    steps:
      - use: listBesidePing
        follow: { while: refused(res.first) || refused(res.second), max: 3 }
        as: pair
      - let: { res: =pair.second }
        expect:
          that: "!listingCrossed(pair) && size(res.responses) < 2"
          else: Two clients used the same request id at once, and one got the other's response.
          cause: crossed replies
      - let: { res: "=[pair.first, pair.second].find(r, wasLost(r)).orValue(pair.first)" }
        require: { that: res.outcome != 'lost', else: "A client was cut off, which mcp/second-client-admitted judges." }
        expect:
          that: "!wasLost(res)"
          else: A client that was answered alone got no response once another had connected.
          cause: crossed replies
        control:
          - connect: {}
          - rpc: =fence
            deliberate: true
            require: { that: has(res.message), else: "${fence} is not answered for a single client either." }
          - use: listBesidePing
            as: again
            require:
              that: wasLost(again.first) || wasLost(again.second)
              else: A reply went missing once, but not twice.

  - id: mcp/same-id-calls-answered
    says: Two clients that call a tool with the same request id and progress token each get their own replies.
    exclusive: true
    turn: overlapping calls
    let:
      reporter: =repeatableCalls.filter(c, size(progressOf(c.res)) > 1).last()
      call: "=reporter.hasValue() ? withDuration(reporter) : slowestCall"
    steps:
      - use: atOnce
        with: { calls: [=call, =call], ms: =call.ms, listens: =reporter.hasValue(), id: =sharedId }
        as: both
      - let: { clients: =both.clients, sent: =both.sent }
        witness: { that: "!both.mayHaveMissed", else: One call was over before the server had got to the other. }
      - let: { res: "=sent.find(s, wasLost(s)).orValue(sent[0])" }
        require: { that: "sent.none(s, refused(s))", else: One of the two calls was refused. }
        expect:
          that: sent.none(s, wasLost(s))
          else: Two clients called ${call.tool} with the same request id at once, and only one of them was answered.
          cause: crossed replies
        control:
          - { call: =call.tool, with: =argumentsOf(call), via: "=clients[1]", tentative: true, as: alone }
          - require:
              that: has(alone.message) && sent.exists(s, wasLost(s)) && sent.exists(s, has(s.message))
              else: The tool was not answering, for one client either.
      - if: sent.all(s, s.ok)
        let: { res: "=sent[1]" }
        expect:
          that: "!progressCrossed(clients)"
          else: Two clients used the same progress token at once, and one got the other's progress.
          cause: crossed replies
        control:
          - { connect: {}, as: single }
          - { call: =call.tool, with: =argumentsOf(call), meta: { progressToken: =sharedId }, tentative: true }
          - require:
              - that: reportsOn(single) != [] && reportsOn(single).duplicates() == []
                else: The tool's progress is missing or repeats for a single client too.
              - that: clients.exists(c, size(reportsOn(c)) > size(reportsOn(single)))
                else: The tool does not report progress on every call.
