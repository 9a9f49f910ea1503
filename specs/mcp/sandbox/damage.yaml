# One odd call may leave a record that no reader can handle, a file that does not parse, or a transaction that is stuck.
spec: 2

define:
  # A reader may rightly miss what a write has removed. These words mean that it cannot work at all.
  soundsRuined(reply): >-
    wasRefused(reply) && (readsLikeCrash(refusalText(reply)) ||
      refusalText(reply).matches(r'(?i)\bJSON\b.*\b(position|input)|corrupt|malformed|transaction is aborted|database is locked'))
  # A reader of one file rightly fails on whatever was written to that file.
  readsOneFile(call): keys(call.arguments).exists(name, name.matches('(?i)path|file'))
  localCalls: >-
    workTried.filter(call, gaveAnswer(facts.workingCalls[call.name].res) && staysLocal(call)).sortBy(call, rankOf(call))
  storeReaders: >-
    localCalls.filter(call, roleOf(call.tool) == 'reads' && !readsOneFile(call)).sortBy(call, size(call.arguments)).take(4)
  oddArguments(call): boundaryCases(call.tool.inputSchema, call.arguments).map(case, case.value).take(30)
  ruinedIn(reads, before): >-
    reads.filter(read, soundsRuined(read.res) && before.exists(old, old.call.name == read.call.name && gaveAnswer(old.res)))

routines:
  # In a new process: each batch of calls, and the readers after it. Gives the first that ruined one, or the last.
  findRuin:
    params: [batches, pause]
    steps:
      - connect:
      - { use: readAll, with: { calls: =storeReaders, pause: 0 }, as: before }
      - for: { batch: =batches }
        as: rounds
        returns: { batch: =batch, last: =sent.last(), ruined: "=ruinedIn(reads, before)" }
        steps:
          - for: { arguments: =batch.all }
            as: sent
            steps: [{ call: =batch.name, with: =arguments, tentative: true, deliberate: true, timeout: 2000 }]
          - { use: readAll, with: { calls: =storeReaders, pause: =pause.orValue(0) }, as: reads }
      - require:
          that: before.exists(read, gaveAnswer(read.res))
          else: No tool that reads works in a new process.
    returns: =rounds.find(round, round.ruined != []).orValue(rounds.last())

checks:
  - id: mcp/odd-call-leaves-readers-working
    covers: [tool-keeps-store-usable]
    fix: Check a record before storing it, replace a file in one step, and roll back after an error.
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true
    steps:
      - require: { that: "storeReaders != []", else: No call of a tool that reads succeeded. }
      - use: findRuin
        with: { batches: "=localCalls.map(call, {'name': call.name, 'all': oddArguments(call)})" }
        as: first
      - if: first.ruined != []
        use: findRuin
        with: { batches: "=first.batch.all.map(arguments, {'name': first.batch.name, 'all': [arguments]})" }
        as: again
        require: { that: "again.ruined != []", else: "A reader stopped working once, but not in a new process." }
      - shows: [=again.last, "=again.ruined[0].res"]
        expect:
          that: "!again.hasValue()"
          else: >-
            After ${again.batch.name} got ${json(again.batch.all[0]).substring(0, 150)}, a call of
            ${again.ruined[0].call.name} that had worked says: ${refusalText(again.ruined[0].res)}
          cause: "=worked(again.last) && !isPlainValidCall(again.last) ? ['accepts', again.batch.name] : null"
        control:
          - let: { calls: "=first.batch.all.take(first.batch.all.indexOf(again.batch.all[0]) + 1)" }
          - use: findRuin
            with: { batches: [{ name: =first.batch.name, all: =calls }], pause: =settleMs }
            as: later
            require: { that: "later.ruined != []", else: The reader soon worked again. }
