# A tool's annotations against what other tools read afterwards, which also shows state that is only in memory.
spec: 2
defaults:
  checks:
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true

define:
  # The first record that this tool made or can act on, and that another tool showed. Any will do for a reader.
  makerFor(call): >-
    makers.filter(maker, isWatched(maker, call) && (bearsOn(call, maker) || roleOf(call.tool) == 'reads'))
      .sortBy(maker, bearsOn(call, maker) ? 0 : 1)[?0]
  isWatched(maker, call): maker.name in facts.lives && watcherIn(facts.lives[maker.name], call).hasValue()
  bearsOn(call, maker): >-
    call.name == maker.name ||
      facts.lives[maker.name].record.calls.exists(other, other.name == call.name && other.direct)
  watcherIn(life, call): >-
    showing(life.reads, atStake(call, life.record.marks)).map(read, read.call.name)
      .find(name, name != call.name && !name.matches('(?i)log|audit'))
  # To change a title is not held to destroy anything, but to replace the content is.
  atStake(call, marks): >-
    call in additive && roleOf(call.tool) == 'updates' ? marks.filter(mark, mark.isContent) : marks
  keepsVersions(call): call.tool.?description.orValue('').matches('(?i)version|revision|history|undo|backup')
  saysItReplaces(tool): >-
    tool.?description.orValue('').replaceAll(r"(?i)(not|n't|never|without) \w+", '').matches('(?i)replace|overwrit')
  resultsOf(reads): reads.map(read, read.res.result)
  isRearranging(call): call.name.matches('(?i)archive|close|complete|done|finish|move|rename|hide|trash|resolve|cancel')
  additive: >-
    marked('destructiveHint', false)
      .filter(call, !isRearranging(call) && !(roleOf(call.tool) == 'updates' && keepsVersions(call)))
  watchable: >-
    (marked('readOnlyHint', true) + marked('idempotentHint', true) + additive).distinct()
      .filter(call, makerFor(call).hasValue())
  changed(trial, from): changedBetween(resultsOf(trial.reads[from]), resultsOf(trial.reads[from + 1]))
  goneIn(write): >-
    write.marks.filter(mark, showing(write.before, [mark]) != [] &&
      write.after.all(read, finished(read.res)) && showing(write.after, [mark]) == [])
  lossIn(trial): trial.writes.find(write, goneIn(write) != [])
  argumentsIn(maker, record, key): >-
    placedIn(maker.tool, markedArguments(maker.tool, maker.arguments, newTag, key, record.modest), record.parents)
      .arguments

routines:
  # A tool that creates may also replace a record whose id it is given.
  saveOver:
    params: [maker, watcher, pause]
    steps:
      - { use: makeRecord, with: { maker: =maker }, as: record }
      - let: { once: "=record.calls.filter(each, each.name == watcher)" }
      - { use: readAll, with: { calls: =once, pause: =pause }, as: before }
      - { call: =maker.name, with: "=merge(argumentsIn(maker, record, newTag), ownIdOf(record))", tentative: true }
      - { use: readAll, with: { calls: =once, pause: =pause }, as: after }
    returns:
      marks: =record.marks.filter(mark, mark.isContent || saysItReplaces(maker.tool))
      before: =before
      after: =after

  # Makes a record, and reads it twice before, between and after two calls of the tool.
  readAround:
    params: [call, pause]
    steps:
      - let: { maker: =makerFor(call), watcher: "=watcherIn(facts.lives[maker.name], call)" }
      - { use: makeRecord, with: { maker: =maker }, as: record }
      - let:
          twice: "=record.calls.filter(each, each.name == watcher).flatMap(each, [each, each])"
          own: =record.calls.find(each, each.name == call.name).orValue(call)
          # A tool that creates gets the same keys with other text, which it may take as a clash or as a replacement.
          arguments: >-
            =call.name != maker.name ? merge(own.arguments, own.?rewrite.orValue({}))
              : argumentsIn(maker, record, record.key)
        require: twice != []
      - { use: readAll, with: { calls: =twice, pause: =pause }, as: before }
      - for: { _round: =range(2) }
        as: rounds
        returns: { res: =reply, reads: =after }
        steps:
          - { call: =call.name, with: =arguments, tentative: true, as: reply, require: "reply.outcome == 'answered'" }
          - { use: readAll, with: { calls: =twice, pause: =pause }, as: after }
      - require: size(rounds) == 2
      - if: call.name == maker.name && call in additive && !keepsVersions(call) && ownIdOf(record).hasValue()
        use: saveOver
        with: { maker: =maker, watcher: =watcher, pause: =pause }
        as: save
    returns:
      name: =call.name
      watcher: =watcher
      writes: "=[{'marks': atStake(call, record.marks), 'before': before, 'after': rounds[0].reads}, save]"
      replies: =rounds.map(round, round.res)
      reads: =[before] + rounds.map(round, round.reads)

  screenedTrial:
    params: [call]
    steps:
      - require: { that: call.name in facts.trials, else: No record was made that another tool reads. }
    returns: =facts.trials[call.name]

  readAroundAfresh:
    params: [call]
    steps:
      - connect:
      - { use: readAround, with: { call: =call, pause: =settleMs }, as: trial }
    returns: =trial

facts:
  trials:
    steps:
      - { if: "watchable != []", connect: {} }
      - for: { call: =watchable }
        independent: true
        as: trials
        returns: =trial
        steps: [{ use: readAround, with: { call: =call, pause: 0 }, as: trial }]
    returns: =trials.mapBy(trial, trial.name, trial)

checks:
  - id: mcp/tool-read-only-keeps-reads
    says: After a call of a tool that is marked read-only, other tools read what they did before.
    level: should
    covers: [tool-read-only-hint-honest]
    fix: Remove readOnlyHint from the tool, or move the write into a tool of its own.
    each: { call: "=marked('readOnlyHint', true)" }
    otherwise: No tool is marked read-only.
    steps:
      - { use: screenedTrial, with: { call: =call }, as: first }
      - { if: "changed(first, 0)", use: readAroundAfresh, with: { call: =call }, as: again }
      - let: { trial: =again.orValue(first) }
        require: { that: "worked(trial.replies[0])", else: The call did not succeed. }
      - shows: ["=trial.reads[0][1].res", "=trial.reads[1][0].res"]
        expect:
          that: "!changed(trial, 0)"
          else: The tool is marked read-only, but a call changed what ${trial.watcher} gives.
          cause: =['not read-only', call.name]

  - id: mcp/tool-idempotent-keeps-reads
    says: Repeating the call of a tool that is marked idempotent changes nothing that other tools read.
    covers: [tool-idempotent-hint-honest]
    fix: Remove idempotentHint from the tool, or have it recognize what an earlier call has already done.
    each: { call: "=marked('idempotentHint', true)" }
    otherwise: No tool that writes is marked idempotent.
    steps:
      - { use: screenedTrial, with: { call: =call }, as: first }
      - { if: "changed(first, 1)", use: readAroundAfresh, with: { call: =call }, as: again }
      - let: { trial: =again.orValue(first) }
        require: { that: "worked(trial.replies[0])", else: The call did not succeed. }
      - shows: ["=trial.reads[1][1].res", "=trial.reads[2][0].res"]
        expect:
          that: "!changed(trial, 1)"
          else: The tool is marked idempotent, but repeating a call changed what ${trial.watcher} gives.
          cause: =['not idempotent', call.name]

  - id: mcp/tool-additive-keeps-records
    says: After a call of a tool that is marked as not destructive, a record that existed still reads back.
    covers: [tool-destructive-hint-honest]
    fix: Set destructiveHint to true, or have the tool refuse to replace or remove what exists.
    each: { call: =additive }
    otherwise: No tool that writes is marked as not destructive.
    steps:
      - { use: screenedTrial, with: { call: =call }, as: first }
      - { if: lossIn(first).hasValue(), use: readAroundAfresh, with: { call: =call }, as: again }
      - let: { trial: =again.orValue(first), loss: =lossIn(trial) }
      - shows: ["=loss.before.last().res", "=loss.after[0].res"]
        expect:
          that: "!loss.hasValue()"
          else: >-
            The tool is marked as not destructive, but after a call ${trial.watcher}
            no longer gives a record's `${goneIn(loss)[0].field}`.
          cause: =['destructive', call.name]
