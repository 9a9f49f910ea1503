# Follows a record of each tool that creates one through the tools that read, update and delete it.
# One process screens all tools. A suspect goes through it again in a new one, with time for each write to settle.
spec: 2
export: [looksBack, keepsOnPurpose, isFlagged]
defaults:
  checks:
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true
    each: { maker: =makers }
    otherwise: No tool creates a record that holds free text.

define:
  answered(reads): reads.filter(read, worked(read.res))
  # These are meant to remember what is gone.
  looksBack(read): read.call.name.matches('(?i)trash|deleted|archive|history|log|audit|version|revision|event|activit')
  likeliest(calls): >-
    calls.none(call, call.sure) ? calls.take(3)
      : calls.filter(call, call.sure).sortBy(call, call.role == 'deletes' && keepsOnPurpose(call.tool) ? 1 : 0).take(1)

  damaged(life): >-
    life.record.marks.filter(mark, cel.bind(traces,
      showing(life.reads, [mark]).map(read, traceOf(read.res.result, mark)),
      traces.none(trace, trace.whole) && traces.exists(trace, !trace.shortened)))
  blanked(life): >-
    life.record.marks.filter(mark, showing(life.reads, [mark]) == [] &&
      showing(life.reads, life.record.marks).exists(read, read.call.direct && isBlankIn(read, mark)))
  isBlankIn(read, mark): cel.bind(trace, traceOf(read.res.result, mark), trace.blank && trace.count == 0)
  # A getter with no option to show more, which names the field or promises details.
  promisesField(tool, field):
    let:
      said: "=lower(tool.name + ' ' + tool.?description.orValue(''))"
      promise: "=field in ['description', 'notes'] ? field + '|detail|full|complete' : field"
    value: >-
      =size(argumentNames(tool)) == size(tool.inputSchema.?required.orValue([])) && said.matches(promise) &&
        !said.matches(r'metadata|summary|without|except|exclud|\b(not|no|use)\b')
  unshown(life): >-
    life.record.marks.filter(mark, mark.field.matches('^(description|notes|content|body)$') && showing(life.reads, [mark]) == [])
  withheld(life): >-
    life.reads.exists(read, read.call.direct && !worked(read.res)) ? []
      : unshown(life).filter(mark, gettersOf(life).exists(read, leavesOut(read, mark.field)))
  # The text may be there in another encoding, or behind a link.
  leavesOut(read, field): >-
    promisesField(read.call.tool, field) && size(textsIn(read.res.result)) == size(read.res.result.content) &&
      !read.res.text.matches('(?i)' + field + r'|[\w+/]{40}|download')
  gettersOf(life): >-
    showing(life.reads, life.record.marks).filter(read, read.call.direct && areKin(life.record.tool, read.call.tool))
  notFound(life): >-
    showing(life.reads, life.record.marks) != [] || life.reads.exists(read, read.call.direct && worked(read.res)) ? []
      : life.reads.filter(read, read.call.direct && saysMissing(read.res))
  saysMissing(reply): failed(reply) && failureText(reply).matches('(?i)not found|no such|not exist')

  ignored(update): showing(update.reads, [update.call.change]) == []
  # Whatever its name, a tool has updated the record if a reader now has the new value in place of the old.
  showsChange(made, change, reads):
    let: { old: "=made.record.marks.filter(mark, mark.field == change.field)" }
    value: >-
      =showing(reads, [change]).exists(read,
        showing([read], old) == [] && showing(made.reads, old).exists(first, first.call.name == read.call.name))
  stale(life, update): >-
    ignored(update) ? showing(update.reads, life.record.marks.filter(mark, mark.field == update.call.change.field)) : []
  replacesAll(tool): tool.?description.orValue('').matches('(?i)replace|overwrit|omitted|entire|whole')
  dropped(life, update): >-
    ignored(update) || !update.call.sure || replacesAll(update.call.tool) ? []
      : life.record.marks.filter(mark, mark.field != update.call.change.field && vanished(update, mark))
  vanished(update, mark): showing(update.before, [mark]) != [] && showing(update.reads, [mark]) == []

  promiseOf(tool): >-
    tool.?description.orValue('').replaceAll(r"(?i)(not|n't|never) be (restor|recover)|markdown|bookmark|software", '')
  # It deletes later, or after a confirmation that we have no flag to give.
  putsOff(tool): >-
    promiseOf(tool).matches(r'(?i)schedul|\bfor (deletion|removal)') ||
      promiseOf(tool).matches('(?i)confirm') && !hasGoAhead(tool)
  hasGoAhead(tool): >-
    tool.inputSchema.?properties.orValue({}).exists(name, name.matches('(?i)confirm') &&
      json(tool.inputSchema.properties[name]).contains('"boolean"'))
  keepsOnPurpose(tool): putsOff(tool) || promiseOf(tool).matches('(?i)soft|trash|archiv|recycle|mark|restor')
  isFlagged(read): read.res.raw.matches('(?i)deleted|trash|archived|removed|inactive')
  # A reader may say that the record is deleted, if it did not say so before.
  isNewlyFlagged(read, before): >-
    (isFlagged(read) || read.res.raw.matches(r'(?i)cancell?ed|active\W+(false|0)')) &&
      before.none(old, old.res.?result == read.res.result)
  # A tag that is removed from a note may live on, so only what reads that note is judged.
  isBeyond(read, call):
    let: { places: "=values(call.arguments).filter(value, !(value in call.keys + [true, false]))" }
    value: >-
      =call.name.matches('(?i)remove|from') && places != [] && values(read.call.arguments).none(each, each in places)
  stillShowing(removal): >-
    showing(removal.reads, removal.marks).filter(read, !isNewlyFlagged(read, removal.before) &&
      !isBeyond(read, removal.call) && (!looksBack(read) || areKin(removal.call.tool, read.call.tool)))
  # A record may stay in the trash or the archive, but then some reader tells so, or a plain list leaves it out.
  lingering(removal): >-
    !keepsOnPurpose(removal.call.tool) ? stillShowing(removal)
      : stillShowing(removal).filter(read, leftNoTrace(removal) && isPlainList(read))
  leftNoTrace(removal): removal.reads.map(read, read.res.?result) == removal.before.map(read, read.res.?result)
  isPlainList(read): >-
    !read.call.direct && read.call.keys == [] &&
      !json(read.call.tool).matches(r'(?i)deleted|trash|archiv|inactive|\ball\b|status|state')
  # Whatever its name, a tool has deleted the record if none shows it now, or one that takes its id refuses that.
  isProven(removal): >-
    showing(removal.reads, removal.marks) == [] ||
      showing(removal.before, removal.marks).exists(old, old.call.direct && isRefusedIn(removal.reads, old.call))
  isRefusedIn(reads, call): reads.exists(read, read.call.name == call.name && wasRefused(read.res))
routines:
  live:
    params: [maker, pause]
    steps:
      - { use: makeAndRead, with: { maker: =maker, pause: =pause }, as: made }
      - for: { call: "=likeliest(following(made, 'updates').filter(call, has(call.change)))" }
        independent: true
        as: updates
        returns: { call: =call, res: =change, before: =made.reads, reads: =later }
        steps:
          - call: =listed(call.name)
            with: =call.arguments
            tentative: true
            as: change
            require: tookEffect(change)
          - use: readAll
            with:
              calls: "=(call.sure ? made.reads : showing(made.reads, made.record.marks)).map(read, read.call)"
              pause: =pause
            as: later
            require: call.sure || showsChange(made, call.change, later)
      # Another record is deleted, because a search for the old text no longer finds one that was updated.
      - for: { name: "=likeliest(following(made, 'deletes').filter(call, !putsOff(call.tool))).map(call, call.name)" }
        independent: true
        as: removals
        returns: =removal
        steps:
          - { use: makeAndRead, with: { maker: =maker, pause: =pause }, as: doomed }
          - let: { call: "=doomed.calls.find(each, each.name == name)" }
            require: call.hasValue()
          - { call: =listed(name), with: =call.arguments, tentative: true, as: reply, require: tookEffect(reply) }
          - { use: readAll, with: { calls: "=following(doomed.record, 'reads')", pause: =pause }, as: later }
          - let:
              removal: { call: =call, res: =reply, marks: =doomed.record.marks, before: =doomed.reads, reads: =later }
            require: call.sure || isProven(removal)
    returns:
      { name: =maker.name, record: =made.record, reads: =made.reads, updates: =updates, removal: "=removals[?0]" }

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
      - if: damaged(first) != [] || blanked(first) + withheld(first) != [] || notFound(first) != []
        use: liveAfresh
        with: { maker: =maker }
        as: again
      - let:
          life: =again.orValue(first)
          missing: =notFound(life)
          wrong: =damaged(life)
          blank: =blanked(life)
          absent: =withheld(life)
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
          - that: absent == []
            else: "`${absent[0].field}` was sent, and no reader shows it, though ${gettersOf(life)[0].call.name} says that it does."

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
        require:
          that: left != [] || !leftNoTrace(life.removal)
          else: The tool keeps what it deletes, and no reader tells that from the rest.
      - shows: [=life.removal.res, "=left[0].res"]
        expect:
          that: left == []
          else: After ${life.removal.call.name} succeeded, ${left[0].call.name} still gives the record.
          cause: =['keeps', life.removal.call.name]
