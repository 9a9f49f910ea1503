# Finds a call that each tool accepts. Without one, a refusal proves little and the tool's output is never seen.
spec: 2
export: [finished, worked, gaveAnswer, wasRefused, refusalText, workingCall, quickCall]

define:
  # A result that is neither a request for input nor the promise of a task.
  finished(reply): >-
    isMap(reply.?result) && reply.result.?resultType.orValue('complete') == 'complete' &&
    !(has(reply.req.params.task) && has(reply.result.task))
  worked(reply): finished(reply) && reply.ok
  # Many tools report an error as a success, which is a finding of its own.
  gaveAnswer(reply): worked(reply) && !errorInside(reply.result).hasValue()
  wasRefused(reply): failed(reply) || worked(reply) && !gaveAnswer(reply)
  refusalText(reply): failureText(reply).substring(0, 200)
  workingCall(tool): >-
    has(facts.workingCalls[tool.name]) ? facts.workingCalls[tool.name] : untested('Even its plainest call could not be made.')
  # For the checks that send valid arguments, and so have to wait for the tool's work.
  quickCall(tool): >-
    !ranLong(workingCall(tool).res) ? workingCall(tool)
      : untested('The tool runs long, so it gets no further valid calls. Raise `patience`, or pass --slow.', 'settings.patience')
  saidBy(reply): "gaveAnswer(reply) ? '' : failureText(reply).substring(0, 1000)"
  firstTry(tool, call):
    value:
      tool: =tool
      res: =call.res
      arguments: =call.arguments
      tried: [=call.arguments]
      replies: [=call.res]
      said: =saidBy(call.res)
      needed: =tool
  isSettled(call): isNamed(call.tool.name) || call.res.outcome != 'answered' || ranLong(call.res)
  isOpen(call): "!isSettled(call) && !gaveAnswer(call.res)"
  # One tool's id may be the way to the next, so the few guesses are spread over rounds. An `extra` round is held only
  # if the one before it got somewhere. Tools that would take away what the others need have the `last` rounds.
  rounds:
    - { first: true, onlyKnown: true, guesses: 1, extra: false, last: false }
    - { first: false, onlyKnown: true, guesses: 1, extra: false, last: false }
    - { first: false, onlyKnown: true, guesses: 2, extra: false, last: false }
    - &extra { first: false, onlyKnown: true, guesses: 2, extra: true, last: false }
    - *extra
    - { first: false, onlyKnown: false, guesses: 6, extra: false, last: false }
    - *extra
    - { first: false, onlyKnown: true, guesses: 3, extra: false, last: true }
    - { first: false, onlyKnown: false, guesses: 6, extra: false, last: true }
  goesLast(call): run.sandbox != null && undoes(call.tool)
  takesPart(call, round): round.last == goesLast(call) && (isOpen(call) || round.first && !isSettled(call))
  roundAfter(done, calls, advanced): >-
    range(size(rounds)).find(i, i > done && (advanced || !rounds[i].extra) && calls.exists(c, takesPart(c, rounds[i])))
      .orValue(size(rounds))
  # A tool that writes gets something to write, which others may then find.
  neededBy(call): >-
    call.said != '' || mayChangeState(call) ? asDemanded(call.needed, call.arguments, call.said) : call.needed
  mayChangeState(call): run.sandbox != null && !seemsToRead(call.tool)
  makesMore(call): mayChangeState(call) && gaveAnswer(call.res)
  getsClues(call): call.tool.name in facts.readOnlyNames
  guessesFor(call, needed, known):
    cases:
      - { if: gaveAnswer(call.res), then: "=likelyValues(needed.inputSchema, known, 1)" }
      - { if: "!getsClues(call)", then: "=likelyValues(needed.inputSchema, {}, 6)" }
    else: =guessesAfter(needed, known, argumentsOf(call.replies.last().req.params), saidBy(call.replies.last()))
  # Those not yet tried. In a round of `onlyKnown`, just those that owe something to a clue.
  untried(call, guesses, round):
    let: { blind: "=round.onlyKnown ? likelyValues(call.tool.inputSchema, {}, 6) : []" }
    value: =guesses.filter(guess, !(guess in call.tried) && !(guess in blind)).take(round.guesses)
  # What was refused may work once another tool has made a record, or has set the server up.
  worthRepeating(call, guesses): (guesses.take(1) + [call.arguments]).distinct().filter(guess, guess in call.tried)
  resultsOf(calls): calls.filter(c, gaveAnswer(c.res)).mapBy(c, c.tool.name, c.res.result)
  workingOnes(calls, role): calls.filter(c, !isSettled(c) && gaveAnswer(c.res) && roleOf(c.tool) == role)
  # A tool need not repeat what it was told to call the record that it made.
  namesGiven(calls): >-
    workingOnes(calls.filter(c, mayChangeState(c)), 'creates').map(c, records(c.tool.name, {'structuredContent': c.arguments}))

routines:
  # Makes calls that worked once more, in order. Only for a sandbox.
  repeatCalls:
    params: [calls]
    steps:
      - for: { call: =calls }
        independent: true
        as: repeated
        returns: { tool: =call.tool, res: =res }
        steps:
          - { call: =call.tool.name, with: =call.arguments, tentative: true }
    returns: =repeated

  # Tries a tool again, and keeps the first call that works.
  improveCall:
    params: [call, round, lore]
    steps:
      - let:
          needed: =neededBy(call)
          others: "=gaveAnswer(call.res) ? [] : lore.tools"
          usable: "=getsClues(call) ? clues(needed, lore.known, lore.results, call.said, others, run.folder) : {}"
          likely: =guessesFor(call, needed, usable)
          again: "=isOpen(call) && lore.changed ? worthRepeating(call, likely) : []"
          guesses: =untried(call, likely, round)
      - for: { arguments: =again + guesses }
        generated: true
        independent: true
        until: gaveAnswer(res)
        as: replies
        steps:
          - { call: =call.tool.name, with: =arguments }
      - let:
          better: "=replies.find(reply, gaveAnswer(reply))"
          said: =replies.take(size(again) + 2).map(reply, saidBy(reply)).distinct().join('\n')
    returns:
      call:
        tool: =call.tool
        res: =better.orValue(call.res)
        arguments: =better.?req.params.arguments.orValue(call.arguments)
        tried: =call.tried + guesses
        replies: =call.replies + replies
        said: "=better.hasValue() || gaveAnswer(call.res) ? '' : replies == [] ? call.said : said"
        needed: =needed
      advanced: =better.hasValue() || needed != call.needed
      wrote: =better.hasValue() && mayChangeState(call)

  # One round, with the identifiers that the tools have given so far.
  # `changed` says that a tool has written since the round before.
  improveCalls:
    params: [calls, hints, done, changed]
    steps:
      - let:
          round: =rounds[done]
          isStale: =changed && calls.exists(c, isOpen(c))
          # The first calls may have deleted what they made, and the last get records of their own to delete.
          lacksRecords: =round.last && round.onlyKnown || round.first && isStale && calls.exists(c, goesLast(c))
      - { use: repeatCalls, with: { calls: "=lacksRecords ? workingOnes(calls, 'creates') : []" }, as: made }
      - { use: repeatCalls, with: { calls: "=isStale ? workingOnes(calls, 'reads') : []" }, as: read }
      - let:
          results: =resultsOf(calls + read + made)
          sources: =(keys(resultsOf(made)) + keys(results)).distinct()
          found: =hints + sources.map(name, records(name, results[name])) + namesGiven(calls)
          known: "=size(calls) == 0 ? {} : identifiers(found)"
          lore:
            known: =known
            results: =results
            tools: =calls.map(c, c.tool)
            changed: =changed || lacksRecords
          taking: =calls.filter(c, takesPart(c, round))
      # A store may lose a write that overlaps another call.
      - for: { call: "=taking.filter(c, makesMore(c))" }
        independent: true
        as: alone
        returns: =outcome
        steps: [{ use: improveCall, with: { call: =call, round: =round, lore: =lore }, as: outcome }]
      - for: { call: "=taking.filter(c, !makesMore(c))" }
        parallel: true
        independent: true
        as: together
        returns: =outcome
        steps: [{ use: improveCall, with: { call: =call, round: =round, lore: =lore }, as: outcome }]
      - let:
          improved: =(alone + together).mapBy(each, each.call.tool.name, each)
          next: =calls.map(c, improved[?c.tool.name].?call.orValue(c))
    returns:
      calls: =next
      done: =roundAfter(done, next, values(improved).exists(each, each.advanced))
      changed: =values(improved).exists(each, each.wrote)

facts:
  readOnlyNames:
    steps: []
    returns: =server.readOnly.mapBy(tool, tool.name, true)

  # By tool name: the best `arguments` found, and the `res` that they got.
  workingCalls:
    budget: 5
    steps:
      - let:
          surveyed: =facts.survey.mapBy(c, c.tool, c)
          first: =triableTools.map(tool, tool.name in surveyed, firstTry(tool, surveyed[tool.name]))
          wanted: =first.flatMap(c, !gaveAnswer(c.res), argumentNames(c.tool))
      # The completions for a prompt's or template's argument may suit a tool's argument of the same name.
      - for: { asked: "=declares('completions') ? completable.filter(c, c.argument.name in wanted).take(10) : []" }
        parallel: true
        independent: true
        as: hints
        returns: "={asked.argument.name: res.result.completion.values}"
        steps:
          - { rpc: completion/complete, with: =asked }
      - use: improveCalls
        with:
          calls: =first
          hints: =hints
          done: 0
          changed: =first.exists(c, makesMore(c))
        as: best
        follow:
          while: res.done < size(rounds)
          use: improveCalls
          with: { calls: =res.calls, hints: =hints, done: =res.done, changed: =res.changed }
          max: =size(rounds)
      # The calls that were found must go on working.
      - let: { deleted: "=best.calls.exists(c, goesLast(c) && gaveAnswer(c.res) && size(c.replies) > 1)" }
      - { use: repeatCalls, with: { calls: "=deleted ? workingOnes(best.calls, 'creates') : []" } }
    returns: =best.calls.mapBy(call, call.tool.name, call)
