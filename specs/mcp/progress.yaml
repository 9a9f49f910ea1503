spec: 2
export: [isProgress, tokenOf, requestBehind, crossingMs]
defaults:
  checks:
    traffic: [progressCalls]
    over: messages
    otherwise: No tool reported progress. Name one that does in the `notifyingCall` setting.

define:
  isProgress(message): message.?method == 'notifications/progress'
  tokenOf(reply): reply.?req.params._meta.progressToken
  gaveToken(reply, message): has(message.params.progressToken) && tokenOf(reply) == message.params.progressToken
  # Over HTTP, progress may come on a stream other than its request's.
  requestBehind(message, client): >-
    gaveToken(message.?res, message) ? message.res
      : (client.cancelled + client.messages.map(m, m.?res) + client.open).filter(e, gaveToken(e, message)).last()
  # The messages that report a request's work as finished.
  endsOf(request, client): >-
    has(request.result.task.taskId) ? endsOfTask(client, request.result.task.taskId) : request.messages.filter(m, m.kind == 'response')
  requestsTo(client): client.messages.filter(m, m.kind == 'request' && m.method != 'ping')
  openTokens(client): requestsTo(client).map(m, m.?params._meta.progressToken)
  shareStream(a, b): server.transport != 'http' || a.?res.sentAt == b.?res.sentAt
  cameInBurst(reply): progressOf(reply).first().at - reply.sentAt > ranFor(reply) * 0.9
  # By order: a request was answered midway with no report yet, and one sent at the first report came after the result.
  sawSilence(trial): has(trial.midway.message) && trial.midway.doneAt < progressOf(trial.call).first().at
  wasHeldBack(trial): cameInBurst(trial.call) || sawSilence(trial) && trial.call.doneAt < trial.behind.doneAt
  crossingMs: 250 # Messages on different HTTP streams can overtake one another by this much.

routines:
  # Makes a call of about `ms`. If its first half brings no report, requests beside it show what came before what.
  watchReports:
    params: [call, ms]
    steps:
      - call: =call.tool
        with: =argumentsOf(call)
        meta: { progressToken: =uuid() }
        background: true
        tentative: true
        timeout: =run.timeout
        as: sent
      - { wait: &heard "sent.done || size(progressOf(sent)) > 0", within: =ms / 2, as: isEarly }
      - { if: "!isEarly", rpc: =fence, tentative: true, as: midway }
      - wait: *heard
      - { if: "!isEarly", rpc: =fence, tentative: true, as: behind }
      - wait: sent.done
    returns: { call: =sent, midway: =midway, behind: =behind }

facts:
  # Tokens that careless code drops or converts, and a call with none.
  progressCalls:
    steps:
      - for: { call: [=settings.?notifyingCall] }
        steps:
          - for: { meta: "=(mayRepeat(call.tool) ? [0, -7, '12', ''] : [0]).map(t, {'progressToken': t}) + [{}]" }
            parallel: true
            steps:
              - { call: =call.tool, with: =argumentsOf(call), meta: =meta, background: true, as: sent }
              - { wait: sent.done, within: 1000 }
              # A long call has shown what it does with its token at its first report.
              - { wait: "sent.done || size(progressOf(sent)) > 0 || meta == {}", within: =settings.patience }
              - { if: "!sent.done", cancel: =sent }
          # Gives a timer that outlives its request the time to report once more.
          - after: 150
    returns: =facts.survey

checks:
  - id: mcp/progress-token-known
    says: Progress cites the token that a request gave, unchanged.
    covers: [progress-token-known]
    fix: Copy `_meta.progressToken` from the request as it is, type included, and send no progress if there is none.
    explains: [off schema notifications/progress params progressToken]
    # The request that created a task may be among the messages that the connection no longer keeps.
    on: isProgress(msg) && (!takesTasks || conn.keepsAll || requestBehind(msg, conn).hasValue())
    expect:
      that: requestBehind(msg, conn).hasValue()
      else: Progress cites the token ${json(msg.?params.progressToken.orValue(null))}, which no request gave.
      cause: unknown token

  - id: mcp/progress-increases
    covers: [progress-increases]
    fix: Send `progress` as a running total that is larger each time, and skip a notification when it has not grown.
    explains: [off schema notifications/progress params progress]
    on: isProgress(msg) && requestBehind(msg, conn).hasValue()
    # Order holds only within one stream.
    remember:
      key: =[conn.id, requestBehind(msg, conn).sentAt, msg.params.progressToken, msg.?res.sentAt]
      value: =msg.params.?progress.orValue(null)
    witness: { that: previous != null, else: No call reported progress twice. }
    expect:
      - { that: isNumber(msg.params.progress), else: Progress is not a number. }
      - that: previous == null || msg.params.progress > previous
        else: Progress went from ${previous} to ${msg.params.progress}.

  - id: mcp/progress-stops
    says: Progress ends when its request is answered, or when its task is over.
    covers: [progress-stops]
    fix: Stop the progress timer, and flush what it has queued, before sending the response or ending the task.
    traffic: [progressCalls, taskRuns]
    on: isProgress(msg) && requestBehind(msg, conn).hasValue() && !has(requestBehind(msg, conn).cancelledAt)
    let: { ends: "=endsOf(requestBehind(msg, conn), conn).filter(end, end.at < msg.at)" }
    expect:
      that: ends.all(end, !shareStream(end, msg) && msg.at - end.at < crossingMs)
      else: Progress arrived after the work was reported as finished.

  - id: mcp/progress-timely
    covers: [progress-timely]
    fix: Send each report as its step ends. Turn off buffering and compression for event streams, in any proxy too.
    exclusive: true
    let:
      suspect: =timedCalls.find(c, reportsOverTime(c.res) && cameInBurst(c.res))
      call: "=suspect.hasValue() ? suspect : settings.slowCall"
      ms: "=suspect.hasValue() ? ranFor(suspect.res) : settings.slowCall.ms"
      # Among the other checks a quick call may have seemed slow, so all but a long one are timed again alone.
      long: =timedCalls.find(c, paramsOf(c) == paramsOf(call) && ranFor(c.res) >= 2000)
    steps:
      - { if: "!long.hasValue()", use: watchReports, with: { call: =call, ms: =ms }, as: alone }
      - let: { trial: "=alone.orValue({'call': long.?res})" }
      - let: { res: =trial.call }
        require: { that: reportsOverTime(res), else: The call in `slowCall` was quick or reported too little. }
        expect:
          that: "!wasHeldBack(trial)"
          else: >-
            ${call.tool} ran for ${int(ranFor(res))} ms, and all ${size(progressOf(res))} of its progress reports
            came at the end of that time.
        control:
          - require: { that: "!ranLong(trial.call)", else: The call runs too long to be repeated. Pass --slow. }
          - use: watchReports
            with: { call: =call, ms: "=min([ms, ranFor(trial.call)])" }
            as: again
            require:
              that: reportsOverTime(again.call) && has(again.midway) && wasHeldBack(again)
              else: &busy Progress came late once, but a busy machine or network may have been the cause.
          # A tool that blocks its server holds up the request midway too, and so does a slow network.
          - if: "!sawSilence(again)"
            use: quickFence
            with: { ms: =ranFor(again.call) / 4 }
            as: isQuick
            require: { that: isQuick, else: *busy }

  - id: mcp/progress-own-tokens
    covers: [progress-own-tokens]
    fix: Take the progress tokens of the server's own requests from one counter.
    let:
      calls: =facts.plainCalls.filter(c, c.asks.exists(a, has(a.params._meta.progressToken))).take(2)
      tokens: =facts.capableCalls.flatMap(c, c.asks).map(a, a.?params._meta.progressToken)
    steps:
      - require: { that: size(tokens) > 0, else: The server asked for progress on none of its requests. }
        expect:
          that: tokens.all(t, isString(t) || isInteger(t))
          else: A request of the server has a progress token that is neither a string nor an integer.
      # Two requests are sure to be open together only if neither is answered.
      - connect:
          capabilities: =everyCapability
          answers: { elicitation/create: null, sampling/createMessage: null, roots/list: null }
        as: silent
      - for: { call: =calls + calls }
        steps:
          - let: { before: =size(requestsTo(silent)) }
            require: size(openTokens(silent)) < 4
          - { call: =call.tool, with: =call.arguments, background: true, as: sent }
          - { wait: sent.done || size(requestsTo(silent)) > before, within: =settings.patience }
      - let: { open: =openTokens(silent) }
        require: { that: size(open) > 1, else: The server never had two requests with tokens open at once. }
        expect: { that: "open.duplicates() == []", else: Two open requests of the server have the same progress token. }
