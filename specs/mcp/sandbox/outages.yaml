# The tools that send requests, while the stand-in for the network drops them, answers 500 or stays silent.
spec: 2
export: [dialling, waitMs, fallsBack, callDuring]
defaults:
  checks:
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true

settings:
  hangMs:
    description: Under --sandbox, a tool that has waited this many milliseconds for a failing upstream has hung.
    schema: { type: integer, minimum: 100 }
    # Clients commonly give up after a minute, and a tool may use all of it.
    default: 65000

define:
  outages: { value: { refused: dropped the connection, error: answered 500, silent: did not answer } }
  # Only the check for a hang waits longer.
  waitMs: min([settings.hangMs, 5000])
  # A tool that could not be screened may have crashed on the stand-in's 404.
  dials(call): screened(call) == [] || screened(call).exists(seen, needed(seen) != [])
  dialling: workTried.filter(call, dials(call)) + facts.lateDiallers
  # With an empty list, a tool has nothing to send.
  filledLists(call): >-
    [] in values(call.arguments) ? [tracedArguments(call.tool, call.arguments, newTag, false).arguments] : []
  # No upstream answers here, so the call that got furthest may have been refused like the rest.
  stuck: >-
    workTried.filter(call, !dials(call) && (wasRefused(facts.workingCalls[call.name].res) || filledLists(call) != []))
  otherArguments(call): >-
    filledLists(call) + describedExamples(call.tool).take(3).map(example, call.arguments.putAll([example])) +
      facts.workingCalls[call.name].tried.drop(1).take(3)
  triesOf(call): facts.outages.filter(each, each.name == call.name)
  stillWaiting(tries): tries.filter(each, !each.res.done || each.res.outcome == 'cancelled')
  # A server that takes calls in turn keeps all waiting behind one, so the first has a process to itself.
  batchesOf(tries): >-
    keys(outages).map(upstream, tries.filter(each, each.upstream == upstream))
      .flatMap(alike, [alike.take(1), alike.drop(1)]).filter(batch, batch != [])
  noneDials: { value: No tool sent a request to the network. }

  # Such a tool's result is the state of its upstream.
  isAboutHealth(tool): tool.name.matches('(?i)health|status|ping|check|diagnos|doctor|verify|valid|test|probe|monitor')
  fallsBack(reply): >-
    reply.raw.matches('(?i)cache|fall(ing |en )?.?back|offline|stale|queued|instead|local|partial|bundled')
  mentionsTrouble(reply): >-
    reply.?text.orValue('')
      .matches(r'(?i)error|fail|unavailable|unreachable|unable|could ?n.t|can.?not|\b500\b|timed? ?out')
  pretence(call, reply):
    cases:
      - { if: "!worked(reply) || isAboutHealth(call.tool) || fallsBack(reply)", then: null }
      - { if: "errorInside(reply.result, true).hasValue()", then: unmarked }
      - { if: mentionsTrouble(reply), then: null }
      - { if: "roleOf(call.tool) in ['creates', 'updates', 'deletes']", then: done }
      # An image or a file that was made from the upstream's error page.
      - { if: "!has(reply.text) && reply.result.?content.orValue([]) != []", then: done }
      - { if: isEmpty(reply), then: empty }
    else: null

routines:
  # One call in a process of its own.
  callDuring:
    params: [call, upstream, timeout]
    steps:
      - connect:
      - observe: { upstream: =upstream }
        as: seen
        steps: [{ call: =call.name, with: =call.arguments, tentative: true, timeout: =timeout }]
        require: { that: "needed(seen) != []", else: The call sent no request this time. }
    returns: =seen

  # All wait together, in one new process, so silence costs the run one wait.
  callAllDuring:
    params: [calls, upstream, timeout, within]
    steps:
      - connect:
      - observe: { upstream: =upstream }
        as: seen
        returns: =replies
        steps:
          - for: { call: =calls }
            independent: true
            as: replies
            returns: { name: =call.name, call: =call, upstream: =upstream, res: =res }
            steps: [{ call: =call.name, with: =call.arguments, tentative: true, timeout: =timeout, background: true }]
          - { wait: "replies.all(each, each.res.done)", within: =within }
    returns: =seen.value

  awaitBatches:
    params: [batches]
    steps:
      - for: { batch: =batches }
        parallel: true
        as: rounds
        returns: { isAlone: =size(batch) == 1, waiting: =stillWaiting(tries) }
        steps:
          - use: callAllDuring
            with:
              calls: =batch.map(each, each.call)
              upstream: =batch[0].upstream
              timeout: =settings.hangMs
              within: =settings.hangMs
            as: tries
    returns:
      hung: =rounds.flatMap(round, round.isAlone, round.waiting)
      waiting: =rounds.flatMap(round, round.waiting)

facts:
  # The tools that send a request only when they get other arguments.
  lateDiallers:
    steps:
      - { if: "stuck.exists(call, otherArguments(call) != [])", connect: {} }
      - for: { call: =stuck }
        independent: true
        as: found
        returns: { name: =call.name, tool: =call.tool, arguments: "=tries.find(each, each.dialled).arguments" }
        steps:
          - for: { arguments: =otherArguments(call) }
            as: tries
            returns: { arguments: =arguments, dialled: "=needed(seen) != []" }
            steps: [{ observe: {}, as: seen, steps: [{ call: =call.name, with: =arguments, tentative: true }] }]
          - require: tries.exists(each, each.dialled)
    returns: =found

  # The reply of each tool under each outage.
  outages:
    steps:
      - for: { upstream: "=dialling == [] ? [] : keys(outages)" }
        parallel: true
        as: rounds
        returns: =tries
        steps:
          - use: callAllDuring
            with: { calls: =dialling, upstream: =upstream, timeout: =waitMs, within: =waitMs * (size(dialling) + 1) }
            as: tries
    returns: =rounds.flatten()

checks:
  - id: mcp/upstream-failure-survived
    says: The server outlives an upstream that fails.
    covers: [tool-reports-upstream-failure]
    fix: Catch the errors of the request, also those that it emits as events, and return a result with isError.
    each: { call: =dialling }
    otherwise: =noneDials
    let: { answered: "=triesOf(call).map(each, each.res.outcome != 'lost', each.upstream)" }
    steps:
      - for: { upstream: "=keys(outages).filter(each, !(each in answered))" }
        as: alone
        returns: { upstream: =upstream, res: =seen.value }
        steps: [{ use: callDuring, with: { call: =call, upstream: =upstream, timeout: =waitMs }, as: seen }]
      - let: { crashes: "=alone.filter(each, each.res.outcome == 'lost')" }
        expect:
          that: crashes == []
          else: When its upstream ${outages[crashes[0].upstream]}, ${crashes[0].res.cause}.
          cause: =unanswered(crashes[0].res)

  - id: mcp/upstream-failure-reported
    says: A tool whose upstream fails does not answer as if it had succeeded.
    covers: [tool-reports-upstream-failure]
    fix: Check the status of the upstream's reply, and on any failure return a result with isError set to true.
    each: { call: =dialling }
    otherwise: =noneDials
    let:
      tries: "=triesOf(call).filter(each, each.upstream != 'silent' && each.res.outcome == 'answered')"
      suspect: "=tries.find(each, pretence(call, each.res) != null)"
    steps:
      - require: { that: "tries != []", else: The tool gave no answer while its upstream failed. }
      - if: suspect.hasValue()
        use: callDuring
        with: { call: =call, upstream: =suspect.upstream, timeout: =waitMs }
        as: seen
        require: { that: "dataChanges(seen) == []", else: The tool did its work in its own files. }
      - let:
          reply: "=suspect.hasValue() ? seen.value : tries[0].res"
          how: =pretence(call, reply)
          outage: "=outages[suspect.orValue(tries[0]).upstream]"
        expect:
          - that: how != 'unmarked'
            else: When its upstream ${outage}, the tool described the failure but did not set isError.
      - expect:
          - that: how != 'done'
            else: When its upstream ${outage}, the tool answered as if its work had been done.
          - that: how != 'empty'
            else: When its upstream ${outage}, the tool answered as if there were no data.
        control:
          - require:
              that: triesOf(call).none(each, each.upstream == 'silent' && worked(each.res) && each.res.ms < waitMs / 5)
              else: The tool does not wait for its request, so its result does not depend on it.

  - id: mcp/upstream-wait-bounded
    covers: [tool-bounds-upstream-wait]
    fix: Give each request a timeout of well under a minute, and answer with isError when it passes or fails.
    steps:
      - require: { that: "facts.outages.exists(each, each.res.outcome != 'lost')", else: =noneDials }
      - { use: awaitBatches, with: { batches: =batchesOf(stillWaiting(facts.outages)) }, as: first }
      - if: first.hung == [] && first.waiting != []
        use: awaitBatches
        with: { batches: [=first.waiting.take(1)] }
        as: again
        require: { that: "again.hung != []", else: The calls waited for one another. }
      - let: { hung: =again.orValue(first).hung, res: "=hung[?0].?res" }
        expect:
          that: hung == []
          else: When its upstream ${outages[hung[0].upstream]}, ${hung[0].name} gave no answer in ${settings.hangMs} ms.
