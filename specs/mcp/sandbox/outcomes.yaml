# What a tool says of a write, against what came of it: a failure that was a success, or a success that was half one.
spec: 2
defaults:
  checks:
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true

define:
  # What is run or visited is rightly remembered, however it ended.
  runsInput(call): call.name.matches('(?i)run|exec|eval|navigat|query|test|build|compil|command|import|batch|bulk')
  neverWorked: >-
    workTried.filter(call, !(roleOf(call.tool) in ['reads', 'deletes']) && !runsInput(call) && staysLocal(call) &&
      wasRefused(facts.workingCalls[call.name].res) && witnessesOf(call) != [])
  witnessesOf(call): >-
    workTried.filter(other, roleOf(other.tool) == 'reads' && !looksBack({'call': other}) &&
      gaveAnswer(facts.workingCalls[other.name].res) && sharesNoun(call.tool, other.tool))
  # The reader is asked about the record that the call names.
  askedAbout(reader, arguments): >-
    merge(reader, {'arguments': reader.arguments.mapBy(key, key,
      key in arguments && !json(arguments[key]).contains(tagPrefix) ? arguments[key] : reader.arguments[key])})
  troublesIn(reply): size(reply.raw.replaceAll('(?i)fail|error|reject|invalid|denied|draft', '\u0001').split('\u0001'))
  # An attempt may be kept on record as one that failed.
  showsWrite(before, after, tag): >-
    gaveAnswer(after.res) && after.res.raw.contains(tag) && troublesIn(after.res) <= troublesIn(before.res)
  admitsWrite(reply): >-
    failureText(reply)
      .matches(r'(?i)\bbut\b|partial|however|may have|(was|were|been) (created|saved|added|stored|kept)')

  upstreamWriters: >-
    dialling.filter(call, roleOf(call.tool) != 'reads' &&
      !call.tool.?description.orValue('').matches('(?i)best.effort|if possible|ignor|silently'))
  isSideJob(request): >-
    request.purpose == 'reads' ||
      (request.host + request.path).matches(r'(?i)audit|\blogs?\b|notif|hook|embed|index|cache|search|query|validat')
  turnedDown(seen): needed(seen).filter(request, !request.accepted)
  failedInPart(seen): >-
    turnedDown(seen) != [] && turnedDown(seen) != needed(seen) && turnedDown(seen).none(each, isSideJob(each))
  # A reply that is the same whether or not the request fails cannot have told of it.
  hidesFailure(whole, part): >-
    failedInPart(part) && gaveAnswer(part.value) && dataChanges(part) == [] &&
      !changedBetween([whole.value.result], [part.value.result])
  claimsAll(reply): >-
    gaveAnswer(reply) && !fallsBack(reply) &&
      !soundsUndone(reply.?text.orValue('').replaceAll(r'(?i)(fail|error)\w*\W{1,4}(0|\[\]|null)|\b0 (fail|error)', ''))

routines:
  # Tries the calls that the tool has refused, with a tag in their text. Gives the first that a reader shows.
  failAndRead:
    params: [call, attempts]
    steps:
      - connect:
      - for: { attempt: =attempts }
        as: tries
        returns: { attempt: =attempt, res: =reply, shown: =shown }
        steps:
          - let:
              tag: =newTag
              arguments: =tracedArguments(call.tool, attempt, tag, true).arguments
              readers: =witnessesOf(call).take(4).map(reader, askedAbout(reader, arguments))
          - { use: readAll, with: { calls: =readers, pause: 0 }, as: before }
          - { call: =call.name, with: =arguments, tentative: true, as: reply }
          - {
              use: readAll,
              with: { calls: "=wasRefused(reply) && !admitsWrite(reply) ? readers : []", pause: 0 },
              as: after,
            }
          - let: { shown: "=range(size(after)).map(i, showsWrite(before[i], after[i], tag), after[i])" }
    returns: "=tries.find(each, each.shown != []).orValue(tries[0])"

  callWhile:
    params: [call, upstream, only]
    steps:
      - observe: { upstream: =upstream, only: =only }
        as: seen
        steps: [{ call: =call.name, with: =call.arguments, tentative: true, timeout: =waitMs }]
    returns: =seen

  # One call with every request accepted, and then one for each argument, in which the requests that hold it fail.
  failInParts:
    params: [call]
    steps:
      - let:
          traced: =tracedArguments(call.tool, call.arguments, newTag, false)
          own: "=merge(call, {'arguments': traced.arguments})"
      - { use: callWhile, with: { call: =own, upstream: accepted, only: "" }, as: whole }
      - require: { that: size(needed(whole)) > 1 && claimsAll(whole.value), else: The tool sent one request or failed. }
      - for: { tracer: =traced.tracers.take(8) }
        as: parts
        returns: { tracer: =tracer, seen: =seen }
        steps: [{ use: callWhile, with: { call: =own, upstream: error, only: =tracer.word }, as: seen }]
    returns:
      call: =own
      whole: =whole
      tried: =parts.exists(part, turnedDown(part.seen) != [])
      hidden: =parts.find(part, hidesFailure(whole, part.seen))

facts:
  # By tool name, for those that send several requests.
  partialFailures:
    steps:
      - { if: "upstreamWriters != []", connect: {} }
      - for: { call: =upstreamWriters }
        independent: true
        as: trials
        returns: =trial
        steps: [{ use: failInParts, with: { call: =call }, as: trial }]
    returns: =trials.filter(trial, trial.tried).mapBy(trial, trial.call.name, trial)

checks:
  - id: mcp/failed-write-leaves-nothing
    says: What a tool reports that it has failed to write does not read back.
    covers: [tool-admits-success]
    fix: Report success once the write is done, also when its reply is empty, or say that it was done in part.
    each: { call: =neverWorked }
    otherwise: No tool that writes refused every call.
    steps:
      - { use: failAndRead, with: { call: =call, attempts: "=facts.workingCalls[call.name].tried.take(8)" }, as: first }
      - { if: "first.shown != []", use: failAndRead, with: { call: =call, attempts: [=first.attempt] }, as: again }
      - let: { trial: =again.orValue(first) }
      - shows: [=trial.res, "=trial.shown[0].res"]
        expect:
          that: trial.shown == []
          else: >-
            ${trial.shown[0].call.name} shows what the call wrote, but the tool said: ${refusalText(trial.res)}

  # Only where the tool says so is it known that its API answers 204.
  - id: mcp/no-content-is-success
    says: A tool that documents the status 204 takes it as a success.
    covers: [tool-admits-success]
    fix: Parse the upstream's reply only if it has a body.
    each: { call: "=upstreamWriters.filter(call, call.tool.?description.orValue('').matches(r'\\b204\\b'))" }
    otherwise: No tool that writes says that its API answers 204.
    steps:
      - { use: callDuring, with: { call: =call, upstream: no-content, timeout: =waitMs }, as: empty }
      - require: { that: size(needed(empty)) == 1, else: The tool sent several requests. }
      - require: { that: "needed(empty)[0].purpose != 'reads'", else: The tool sent no write. }
      - expect:
          that: "!wasRefused(empty.value)"
          else: "When its upstream answered 204, the tool said: ${refusalText(empty.value)}"
        control:
          - use: callDuring
            with: { call: =call, upstream: accepted, timeout: =waitMs }
            as: full
            require: { that: gaveAnswer(full.value), else: The tool fails on a reply with a body too. }

  - id: mcp/partial-failure-reported
    says: A tool that sends several writes upstream says so when one of them fails.
    covers: [tool-reports-upstream-failure]
    fix: Check the reply to every request, and say which parts of the call were not done.
    each: { call: "=upstreamWriters.filter(call, call.name in facts.partialFailures)" }
    otherwise: No tool spread its arguments over several requests.
    let: { first: "=facts.partialFailures[call.name]" }
    steps:
      - { if: has(first.hidden), connect: {} }
      - { if: has(first.hidden), use: failInParts, with: { call: =call }, as: again }
      - let: { trial: =again.orValue(first) }
      - shows: [=trial.whole.value, =trial.hidden.seen.value]
        expect:
          that: "!has(trial.hidden)"
          else: >-
            The ${turnedDown(trial.hidden.seen)[0].method} request that held `${trial.hidden.tracer.field}` got a 500,
            and the tool answered just as it does when all succeed.
        control:
          - use: callWhile
            with: { call: =trial.call, upstream: silent, only: =trial.hidden.tracer.word }
            as: held
            require:
              that: "!worked(held.value) || held.value.ms > waitMs / 5"
              else: The tool does not wait for that request, so its result does not depend on it.
