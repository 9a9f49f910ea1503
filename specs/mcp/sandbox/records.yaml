# Makes a record with each tool that creates one, and follows it through the tools that read, update and delete it.
# One process screens all tools. A suspect goes through it again in a new one, with time for each write to settle.
spec: 2
export:
  [
    makers,
    listed,
    showing,
    looksBack,
    following,
    tookEffect,
    soundsUndone,
    keepsOnPurpose,
    isFlagged,
    settleMs,
    tagPrefix,
    newTag,
    makeRecord,
    readAll,
  ]
defaults:
  checks:
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true
    each: { maker: =makers }
    otherwise: No tool creates a record that holds free text.

define:
  settleMs: "1000"
  # No word starts so, which tells our tags from a server's own text.
  tagPrefix: { value: zq }
  newTag: tagPrefix + uuid().substring(0, 8)
  creatingActions: >-
    workTried.flatMap(call, actionsOf(call.tool))
      .map(tool, roleOf(tool) == 'creates', {'name': tool.name, 'tool': tool, 'arguments': {}})
  makers: (creators + creatingActions).filter(call, markedArguments(call.tool, call.arguments, tagPrefix).marks != [])
  # The tool to call: `notes` for its action `notes (create)`.
  listed(name): "name in facts.workingCalls ? name : name.replaceAll(' [(].*', '')"
  # A reader that was sent a mark's tag may only be repeating it, unless it gives the rest of the text too.
  shows(read, mark): >-
    worked(read.res) && traceOf(read.res.result, mark).count > 0 &&
      (!json(read.call.arguments).contains(mark.tag) || findsByTag(read, mark))
  findsByTag(read, mark): >-
    mark.text != mark.tag && mark.tag in values(read.call.arguments) && traceOf(read.res.result, mark).whole
  showing(reads, marks): reads.filter(read, marks.exists(mark, shows(read, mark)))
  answered(reads): reads.filter(read, worked(read.res))
  # These are meant to remember what is gone.
  looksBack(read): read.call.name.matches('(?i)trash|deleted|archive|history|log|audit|version|revision|event|activit')
  following(record, role): record.calls.filter(call, call.role == role)

  damaged(life): >-
    life.record.marks.filter(mark, cel.bind(traces,
      showing(life.reads, [mark]).map(read, traceOf(read.res.result, mark)),
      traces.none(trace, trace.whole) && traces.exists(trace, !trace.shortened)))
  blanked(life): >-
    life.record.marks.filter(mark, showing(life.reads, [mark]) == [] &&
      showing(life.reads, life.record.marks).exists(read, read.call.direct && isBlankIn(read, mark)))
  isBlankIn(read, mark): cel.bind(trace, traceOf(read.res.result, mark), trace.blank && trace.count == 0)
  notFound(life): >-
    showing(life.reads, life.record.marks) != [] || life.reads.exists(read, read.call.direct && worked(read.res)) ? []
      : life.reads.filter(read, read.call.direct && saysMissing(read.res))
  saysMissing(reply): failed(reply) && failureText(reply).matches('(?i)not found|no such|not exist')

  ignored(update): showing(update.reads, [update.call.change]) == []
  stale(life, update): >-
    ignored(update) ? showing(update.reads, life.record.marks.filter(mark, mark.field == update.call.change.field)) : []
  replacesAll(tool): tool.?description.orValue('').matches('(?i)replace|overwrit|omitted|entire|whole')
  dropped(life, update): >-
    ignored(update) || replacesAll(update.call.tool) ? [] : life.record.marks.filter(mark,
      mark.field != update.call.change.field && vanished(update, mark))
  vanished(update, mark): showing(update.before, [mark]) != [] && showing(update.reads, [mark]) == []

  keepsOnPurpose(tool): >-
    tool.?description.orValue('').matches('(?i)soft|trash|archiv|recycle|mark|schedul|restor|confirm')
  isFlagged(read): read.res.raw.matches('(?i)deleted|trash|archived|removed|inactive')
  # A reader may say that the record is deleted, if it did not say so before.
  isNewlyFlagged(read, before): isFlagged(read) && before.none(old, old.res.?result == read.res.result)
  lingering(removal): >-
    showing(removal.reads, removal.marks).filter(read, !looksBack(read) && !isNewlyFlagged(read, removal.before))
  # A tool may answer that it did nothing without calling that an error.
  tookEffect(reply): worked(reply) && !soundsUndone(reply.?text.orValue(''))
  # A status of "confirmed" asks for no confirmation.
  soundsUndone(text): >-
    text.replaceAll(r'(?i)(status|state)\W{1,6}confirmed', '')
      .matches(r'(?i)not found|no such|confirm|dry.?run|\bfail|\berror\b|success\W+false')

routines:
  readAll:
    params: [calls, pause]
    steps:
      - after: =pause
        for: { call: =calls }
        as: reads
        returns: { call: =call, res: =res }
        steps: [{ call: =listed(call.name), with: =call.arguments, tentative: true }]
    returns: =reads

  makeRecord:
    params: [maker, further]
    steps:
      - let: { key: =newTag }
      - for: { modest: [false, true] }
        until: tookEffect(res)
        as: tries
        returns: { modest: =modest, marks: =marked.marks, arguments: =arguments, res: =res }
        steps:
          - let:
              marked: =markedArguments(maker.tool, maker.arguments, key, key, modest)
              arguments: "=merge(marked.arguments, further.orValue({}))"
          - { call: =listed(maker.name), with: =arguments, tentative: true }
      - let: { made: =tries.last() }
        require: { that: tookEffect(made.res), else: The tool did not accept a made-up record. }
      - let:
          creation: { tool: =maker.tool, arguments: =made.arguments, result: =made.res.result, marks: =made.marks }
    returns:
      key: =key
      modest: =made.modest
      marks: =made.marks
      arguments: =made.arguments
      res: =made.res
      calls: =followUps(creation, workTried.map(call, call.tool), newTag)

  live:
    params: [maker, pause]
    steps:
      - { use: makeRecord, with: { maker: =maker }, as: record }
      - let: { readers: "=following(record, 'reads')" }
      - { use: readAll, with: { calls: =readers, pause: =pause }, as: reads }
      - let: { visible: "=showing(reads, record.marks) != []" }
      - for: { call: "=following(record, 'updates').filter(call, visible && has(call.change)).take(1)" }
        independent: true
        as: updates
        returns: { call: =call, res: =change, before: =reads, reads: =later }
        steps:
          - {
              call: =listed(call.name),
              with: =call.arguments,
              tentative: true,
              as: change,
              require: tookEffect(change),
            }
          - { use: readAll, with: { calls: =readers, pause: =pause }, as: later }
      # Another record is deleted, because a search for the old text no longer finds one that was updated.
      - for:
          { name: "=following(record, 'deletes').map(call, visible && !keepsOnPurpose(call.tool), call.name).take(1)" }
        independent: true
        as: removals
        returns: { name: =name, res: =removal, marks: =doomed.marks, before: =before, reads: =later }
        steps:
          - { use: makeRecord, with: { maker: =maker }, as: doomed }
          - { use: readAll, with: { calls: "=following(doomed, 'reads')", pause: =pause }, as: before }
          - call: =listed(name)
            with: =doomed.calls.find(call, call.name == name).arguments
            tentative: true
            as: removal
            require: tookEffect(removal) && showing(before, doomed.marks) != []
          - { use: readAll, with: { calls: "=following(doomed, 'reads')", pause: =pause }, as: later }
    returns: { name: =maker.name, record: =record, reads: =reads, updates: =updates, removal: "=removals[?0]" }

  liveAfresh:
    params: [maker]
    steps:
      - connect:
      - { use: live, with: { maker: =maker, pause: =settleMs }, as: life }
    returns: =life

  screenedLife:
    params: [maker]
    steps:
      - require: { that: maker.name in facts.lives, else: The tool did not accept a made-up record. }
    returns: =facts.lives[maker.name]

facts:
  lives:
    steps:
      - connect:
      - for: { maker: =makers }
        independent: true
        as: lives
        returns: =life
        steps: [{ use: live, with: { maker: =maker, pause: 0 }, as: life }]
    returns: =lives.mapBy(life, life.name, life)

checks:
  - id: mcp/created-reads-back
    covers: [tool-created-reads-back]
    fix: Store every field as it was sent, in UTF-8, before answering, or refuse what cannot be stored.
    steps:
      - { use: screenedLife, with: { maker: =maker }, as: first }
      - if: damaged(first) != [] || blanked(first) != [] || notFound(first) != []
        use: liveAfresh
        with: { maker: =maker }
        as: again
      - let:
          life: =again.orValue(first)
          missing: =notFound(life)
          wrong: =damaged(life)
          blank: =blanked(life)
          reads: "=showing(life.reads, wrong == [] ? life.record.marks : wrong.take(1)) + missing"
        require: { that: "reads != []", else: No tool that reads showed the record. }
      - shows: [=life.record.res, "=reads[0].res"]
        expect:
          - { that: "missing == []", else: "${missing[0].call.name} does not find the record that was just created." }
          - that: wrong == []
            else: >-
              `${wrong[0].field}` was sent as ${json(wrong[0].text.substring(0, 40))}
              (${size(wrong[0].text)} characters), and no reader gives it back whole.
          - { that: "blank == []", else: "`${blank[0].field}` was sent, and reads back empty." }

  - id: mcp/update-sticks
    covers: [tool-update-sticks]
    fix: Merge the given fields into the stored record, save it, and clear any cache of it before answering.
    steps:
      - { use: screenedLife, with: { maker: =maker }, as: first }
      - if: first.updates.exists(update, stale(first, update) != [] || dropped(first, update) != [])
        use: liveAfresh
        with: { maker: =maker }
        as: again
      - let: { life: =again.orValue(first) }
        require: { that: "life.updates != []", else: No tool updated the record. }
      - let: { update: "=life.updates[0]", old: "=stale(life, update)", lost: "=dropped(life, update)" }
        require: { that: "old != [] || !ignored(update)", else: No tool that reads shows the field that was updated. }
      - shows: [=update.res, "=(old + answered(update.reads))[0].res"]
        expect:
          - that: old == []
            else: >-
              After ${update.call.name} set `${update.call.change.field}`,
              ${old[0].call.name} still gives the old value.
            cause: =['ignores', update.call.name, update.call.change.field]
          - that: lost == []
            else: After ${update.call.name} set `${update.call.change.field}`, the record's `${lost[0].field}` was gone.
            cause: =['resets', update.call.name]

  - id: mcp/deleted-is-gone
    covers: [tool-deleted-is-gone]
    fix: Remove the record from every store, index and cache before answering, or report that it was not deleted.
    steps:
      - { use: screenedLife, with: { maker: =maker }, as: first }
      - if: has(first.removal) && lingering(first.removal) != []
        use: liveAfresh
        with: { maker: =maker }
        as: again
      - let: { life: =again.orValue(first) }
        require: { that: has(life.removal), else: No tool deleted the record. }
      - let: { left: =lingering(life.removal) }
      - shows: [=life.removal.res, "=left[0].res"]
        expect:
          that: left == []
          else: After ${life.removal.name} succeeded, ${left[0].call.name} still gives the record.
          cause: =['keeps', life.removal.name]
