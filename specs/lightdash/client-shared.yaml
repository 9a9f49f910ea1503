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
  askedId(x): string(x.?req.params.arguments.queryUuid.orValue(''))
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
  latest(calls, count): calls.drop(max([size(calls) - count, 0]))
  pollsAmong(calls, id): calls.filter(c, c.req.params.name == 'get_query_result' && c.req.params.?arguments.queryUuid == id)
  pollsOf(id): watched.calls.mentioning(id).latest(8).pollsAmong(id)
  startsOf(id): watched.calls.mentioning(id).take(1).filter(s, s.req.params.name != 'get_query_result' && isStart(s) && givenId(s) == id)
  # A query's start and its latest polls.
  lifeOf(start): "[start] + pollsOf(givenId(start))"
  # What the client had lately heard of a poll's query when it sent that poll.
  heardBefore(poll): heardLately(poll, 6)
  heardLately(poll, count): >-
    cel.bind(id, askedId(poll),
      startsOf(id).doneBefore(poll) + watched.calls.mentioning(id).doneBefore(poll).latest(count).pollsAmong(id))
  # The latest earlier starts of the same query. A title makes no difference to the warehouse.
  twinsOf(start): watched.calls.sameAs(start, ['title', 'description']).sentBefore(start).latest(8)
  # A simulated client has nobody to press a button.
  reactsTo(x, cause): >-
    cause.done && x.sentAt >= cause.doneAt && (simulated || x.sentAt - cause.doneAt <= askedWait(cause) + settings.clientReflexMs)
  followsFailure(poll): watched.calls.mentioning(askedId(poll)).doneBefore(poll).latest(1).exists(c, gotNoResult(c))
  # The failed polls in a row just before this one.
  failuresBefore(poll): >-
    cel.bind(heard, heardLately(poll, settings.clientMaxRetries + 3), cel.bind(since, max([0] + heard.map(c, !gotNoResult(c), c.sentAt)),
      heard.filter(c, c.sentAt > since)))
