# How the client checks read a client's calls. They need no tools/list, and follow text-only replies too.
spec: 1

settings:
  clientToleranceMs:
    description: How much sooner than it was told a client may call, to allow for timers.
    schema: { type: integer, minimum: 0 }
    default: 50
  clientReflexMs:
    description: Under `watch`, a call that follows a reply within this time is taken as automatic, and not a person's.
    schema: { type: integer, minimum: 0 }
    default: 1000
  clientMaxRetries:
    description: How often in a row a client may retry a failed poll before that counts as unbounded.
    schema: { type: integer, minimum: 1 }
    default: 20
  clientLeastPauseMs:
    description: The shortest pause between retries that counts as backing off.
    schema: { type: integer, minimum: 0 }
    default: 20

define:
  simulated: has(watched.scenario)
  sentArguments(x): x.req.params.?arguments.orValue({})
  askedId(x): x.?req.params.arguments.queryUuid.orValue('')
  isTextOnly(x): has(x.text) && !isError(x) && !has(x.result.structuredContent)

  # running, done, error, cancelled or expired; otherwise refused (a tool error), lost, dropped (by the client), open or unclear.
  stateOf(x): >-
    statusOf(x) != '' && !isError(x) ? statusOf(x)
    : !x.done ? 'open'
    : x.outcome == 'cancelled' ? 'dropped'
    : !has(x.result) ? (x.outcome == 'lost' || x.?status.orValue(0) in [200, 502, 504] && !has(x.error) ? 'lost' : 'unclear')
    : isError(x) ? 'refused'
    : !isTextOnly(x) ? 'unclear'
    : x.text.startsWith('Query is still running') || x.text.startsWith('The query is still running') ? 'running'
    : x.text in ['Query error', 'Query cancelled', 'Query expired'] ? x.text.substring(6)
    : x.text.startsWith('Query returned 0 rows') || x.text.endsWith('\n') ? 'done' : 'unclear'
  hasEnded(x): stateOf(x) in ['done', 'error', 'cancelled', 'expired', 'refused']
  endedBadly(x): stateOf(x) in ['error', 'cancelled', 'expired']
  gotNoResult(x): x.done && !has(x.result)

  # The id that a reply gave, or else the empty string.
  givenId(x): >-
    isTextOnly(x) ? (textsOf(x).join(' ').findAll('queryUuid: ([0-9a-fA-F-]{36})').reverse() + [''])[0]
    : x.?result.structuredContent.result.queryUuid.orValue('')
  askedWait(x): >-
    isTextOnly(x) ? number((x.text.findAll('Wait ([0-9]+) ms') + ['0'])[0])
    : [x.?result.structuredContent.result.nextPollAfterMs.orValue(0), 0].filter(ms, isNumber(ms))[0]

  startsMade: watched.calls.filter(c, c.req.params.?name in ['run_sql', 'run_metric_query'])
  pollsOf(id): "id == '' ? [] : watched.calls.filter(c, c.req.params.?arguments.queryUuid == id && isPoll(c))"
  startsOf(id): "id == '' ? [] : startsMade.filter(s, givenId(s) == id)"
  # A query's start and its polls.
  lifeOf(start): "[start] + pollsOf(givenId(start))"
  answeredBefore(calls, x): calls.filter(c, c.done && c.doneAt <= x.sentAt && c.sentAt < x.sentAt)
  # What the client had heard of a poll's query when it sent that poll.
  heardBefore(poll): answeredBefore(startsOf(askedId(poll)) + pollsOf(askedId(poll)), poll)
  # The other starts of the same query, sent earlier. A title makes no difference to the warehouse.
  twinsOf(start): >-
    cel.bind(key, toolOf(start) == 'run_sql' ? 'sql' : 'queryConfig', cel.bind(query, sentArguments(start)[?key].orValue(null),
      watched.calls.filter(s, s.req.params.?arguments[?key] == query && s.sentAt < start.sentAt && toolOf(s) == toolOf(start)
        && sentArguments(s).omit(['title', 'description']) == sentArguments(start).omit(['title', 'description']))))
  # A simulated client has nobody to press a button.
  reactsTo(x, cause): >-
    cause.done && x.sentAt >= cause.doneAt && (simulated || x.sentAt - cause.doneAt <= askedWait(cause) + settings.clientReflexMs)
  # How many failed polls in a row came just before this one.
  failuresBefore(poll): >-
    cel.bind(heard, heardBefore(poll), cel.bind(since, max([0] + heard.map(c, !gotNoResult(c), c.sentAt)),
      heard.filter(c, c.sentAt > since)))
