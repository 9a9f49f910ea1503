# Writes that overlap may leave a lock held, or end the process. One process screens all tools that write.
spec: 2

define:
  # A tool whose record cannot be followed is sent the call that worked, four times.
  plainWriters: >-
    workTried.filter(call, roleOf(call.tool) != 'reads' && gaveAnswer(facts.workingCalls[call.name].res) &&
      writers.none(writer, writer.name == call.name))
  screeningMs: min([run.timeout, 5000])
  variantsOf(maker): >-
    range(4).map(_each, markedArguments(maker.tool, maker.arguments, newTag, newTag,
      facts.lives[maker.name].record.modest).arguments)
  silentIn(replies): replies.filter(reply, reply.outcome in ['cancelled', 'lost'])

routines:
  # Gives the replies to four writes, and if all came, to the first one again.
  writeAndGoOn:
    params: [writer, together, timeout]
    steps:
      - if: writer in writers && !isMaker(writer)
        use: openText
        with: { writer: =writer, count: 4 }
        as: text
      - let:
          sent: >-
            =text.hasValue() ? text.words.map(word, editOf(text, word, newTag))
              : isMaker(writer) ? variantsOf(writer.maker) : range(4).map(_each, writer.arguments)
      - for: { arguments: =sent }
        parallel: =together
        until: res.outcome != 'answered'
        as: writes
        steps: [{ call: =listed(writer.name), with: =arguments, tentative: true, timeout: =timeout }]
      - if: silentIn(writes) == []
        call: =listed(writer.name)
        with: =sent[0]
        tentative: true
        timeout: =timeout
        as: next
    returns: { writer: =writer, replies: "=writes + [next]", silent: "=silentIn(writes + [next])" }

  screenFirst:
    params: [left, earlier]
    steps:
      - for: { writer: =left.take(1) }
        independent: true
        as: trials
        returns: =trial
        steps: [{ use: writeAndGoOn, with: { writer: =writer, together: true, timeout: =screeningMs }, as: trial }]
    returns: { left: =left.drop(1), trials: =earlier + trials }

checks:
  - id: mcp/concurrent-writes-answered
    covers: [tool-survives-concurrent-writes]
    fix: Queue the writes to one store, and release its lock on every path, errors included.
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true
    steps:
      - require: { that: "writers + plainWriters != []", else: No call of a tool that writes succeeded. }
      - connect:
      - use: screenFirst
        with: { left: =writers + plainWriters, earlier: [] }
        as: screened
        follow:
          while: res.left != [] && res.trials.all(trial, trial.silent == [])
          with: { left: =res.left, earlier: =res.trials }
          max: =size(writers + plainWriters)
      - let: { suspect: "=screened.trials.find(trial, trial.silent != [])" }
        require: { that: "screened.trials != []", else: No call of a tool that writes succeeded. }
      - { if: suspect.hasValue(), connect: {} }
      - if: suspect.hasValue()
        use: writeAndGoOn
        with: { writer: =suspect.writer, together: true, timeout: =run.timeout }
        as: again
        require: { that: "again.silent != []", else: "A call went unanswered once, but not in a new process." }
      - shows: ["=again.replies[0]", "=again.silent[0]"]
        expect:
          that: "!again.hasValue()"
          else: >-
            When four calls of ${again.writer.name} were sent together,
            ${size(again.replies) > 4 ? 'the next' : 'one of them'} got no answer.
          cause: =unanswered(again.silent[0])
        control:
          - connect:
          - use: writeAndGoOn
            with: { writer: =again.writer, together: false, timeout: =run.timeout / 4 }
            as: inTurn
            require: { that: "inTurn.silent == []", else: Calls that are made in turn are slow or unanswered too. }
