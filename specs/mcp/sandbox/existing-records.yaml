# Changes and deletes a record that is there already. It needs no tool that creates one, and no field of free text.
spec: 2
defaults:
  checks:
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true

define:
  kin(call, role): workTried.filter(other, roleOf(other.tool) == role && areKin(call.tool, other.tool))
  sourcesFor(call): >-
    (kin(call, 'creates').take(1) + kin(call, 'reads'))
      .flatMap(other, broadCalls(other.tool, other.arguments).map(arguments, merge(other, {'arguments': arguments})))
  withReader(role): >-
    workTried.filter(call, roleOf(call.tool) == role && !editArguments(call.tool, '', '').hasValue() &&
      kin(call, 'reads').exists(reader, gaveAnswer(facts.workingCalls[reader.name].res)))
  wasApplied(reply, record): >-
    worked(reply) && cel.bind(said, remarksIn(reply.?text.orValue(''), record),
      !soundsUndone(said) && !said.matches('(?i)nothing to|no (changes|fields)|ignored|read.?only|queued|preview'))
  # Its own message is what a model goes by, whatever an upstream's answer beside it holds.
  announcesDeletion(reply): >-
    gaveAnswer(reply) && isMap(reply.?json) && reply.json.?success.orValue(true) == true &&
      saysDeleted(toText(reply.json.?message.orValue('')))
  saysDeleted(text): text.matches(r'(?i)^\w+ (was )?(deleted|removed)( successfully)?\W?$') && !hedges(text)
  countsNone(reply): >-
    reply.?text.orValue('').matches(r'(?i)(deleted|removed)\w*\W{1,4}(0|false)\b|\b0 (\w+ )?(deleted|removed)')
  # Each field is followed by two different ones, so a reset of it shows two causes.
  thereAndBack(fields): >-
    fields + range(size(fields)).map(i, fields[size(fields) - 1 - i]) + (size(fields) > 2 ? [fields.last()] : [])
  turnsFor(fields, clearable): >-
    thereAndBack(fields).map(field, {'field': field, 'clears': false}) +
      clearable.flatMap(field, [false, true, false, true].map(clears, {'field': field, 'clears': clears}))
  isFaulty(faults): has(faults.ignored) || has(faults.reset)
  # Whatever tool it is read by, a record may stay with a mark that it is deleted.
  isStillThere(removal): >-
    gaveAnswer(removal.later) && !isFlagged({'res': removal.later}) && size(removal.before) > 1 &&
      recordIn(removal.later.result, removal.subject).orValue(null) == removal.before

  # Some APIs answer 404 for a record that the caller may not change, or that is in another state.
  limitsItself(text): >-
    text
      .matches(r'(?i)\b(own|owne[dr]|only|must|admin|unless)\b|permi|authori|forbid|access|trash|archiv|draft|pending')
  isForAny(tool): >-
    !limitsItself(tool.name.replace('_', ' ') + ' ' + tool.?description.orValue('').replaceAll('(?i)only the', ''))
  deniesRecord(reply): >-
    (wasRefused(reply) || size(failureText(reply)) < 120) && !limitsItself(failureText(reply)) &&
      failureText(reply).matches(r"(?i)not.?found|no such|(not|n't) exist|\b404\b|unknown \w*.?id")
  isOwnText(field): field.matches('(?i)(^|[.])(title|name|display_?name|description|content|body|text|summary)$')

routines:
  # Its callers start a new process, where no other check has changed the record.
  findSubject:
    params: [call, prefersNew]
    steps:
      - for: { other: =sourcesFor(call) }
        independent: true
        as: sources
        returns: { tool: =other.tool, arguments: =other.arguments, result: =res.result }
        steps:
          - {
              call: =other.name,
              with: =other.arguments,
              tentative: true,
              require: gaveAnswer(res) && !showsNothing(res),
            }
      - let:
          tools: =workTried.map(other, other.tool)
          made: =sources.filter(source, prefersNew.orValue(false) && roleOf(source.tool) == 'creates')
          subject: =[subjectFor(call.tool, made, tools), subjectFor(call.tool, sources, tools)][?0]
        require: { that: subject.hasValue(), else: No tool showed a record that this one takes. }
    returns: =subject

  readSubject:
    params: [subject, pause]
    steps:
      - { after: =pause, call: =subject.reader.name, with: =subject.reader.arguments, tentative: true }
      - let: { record: "=gaveAnswer(res) && !showsNothing(res) ? recordIn(res.result, subject) : null" }
        require: { that: isMap(record.orValue(null)), else: The record could not be read. }
    returns: { record: =record, res: =res }

  # Each field is changed twice, so that every other has held a value that is not its default. Last, each that
  # can be emptied is filled and emptied twice.
  patchInTurn:
    params: [call, slowFields]
    steps:
      - connect:
      - { use: findSubject, with: { call: =call }, as: subject }
      - { use: readSubject, with: { subject: =subject, pause: 0 }, as: first }
      - let: { fields: "=patchableFields(call.tool, subject, first.record)" }
      - let:
          clearable: =fields.filter(field, clearingOf(call.tool, subject, first.record, field).hasValue())
          order: =turnsFor(fields, clearable)
      - for: { turn: =range(size(order)) }
        independent: true
        as: outcomes
        returns:
          field: =field
          clears: =order[turn].clears
          value: =patch.value
          before: =before.record
          after: =after.record
          write: =write
          res: =after.res
        steps:
          - let: { field: "=order[turn].field" }
          - let: { pause: "=field in slowFields ? settleMs : 0" }
          - { use: readSubject, with: { subject: =subject, pause: 0 }, as: before }
          - let:
              patches: >-
                =order[turn].clears ? [clearingOf(call.tool, subject, before.record, field)]
                  : patchesOf(call.tool, subject, before.record, field, newTag)
            require: patches != []
          - let: { patch: "=turn < size(fields) ? patches.first() : patches.take(2).last()" }
          - call: =call.name
            with: =patch.arguments
            tentative: true
            as: write
            require: wasApplied(write, before.record)
          - { use: readSubject, with: { subject: =subject, pause: =pause }, as: after }
    returns: { outcomes: =outcomes, faults: "=patchFaults(call.tool, subject, outcomes)" }

  removeSubject:
    params: [call, pause]
    steps:
      - connect:
      - { use: findSubject, with: { call: =call }, as: subject }
      - { use: readSubject, with: { subject: =subject, pause: 0 }, as: before }
      - call: =call.name
        with: =subject.arguments
        tentative: true
        as: removal
        require:
          that: has(subject.key) && (wasApplied(removal, before.record) || announcesDeletion(removal))
          else: The tool did not delete the record.
      - { after: =pause, call: =subject.reader.name, with: =subject.reader.arguments, tentative: true, as: later }
    returns: { subject: =subject, before: =before.record, res: =removal, later: =later }

  # Sends the writer just what a reader has found a record by, and for an update one new text.
  writeToFound:
    params: [call, pause]
    steps:
      - connect:
      - { use: findSubject, with: { call: =call, prefersNew: true }, as: subject }
      - require:
          that: >-
            has(subject.key) && subject.reader.direct &&
              omit(subject.arguments, keys(subject.arguments).filter(key, subject.arguments[key] in [true, false])) ==
                subject.reader.arguments
          else: No tool reads a record by the arguments that this one takes.
      - { use: readSubject, with: { subject: =subject, pause: =pause }, as: before }
      - let:
          patches: >-
            =patchableFields(call.tool, subject, before.record).filter(field, isOwnText(field))
              .flatMap(field, patchesOf(call.tool, subject, before.record, field, newTag))
        require: { that: "!deniesRecord(before.res)", else: The record could not be read. }
      - observe: {}
        as: seen
        steps: [{ call: =call.name, with: "=patches[?0].arguments.orValue(subject.arguments)", tentative: true }]
        require: { that: "needed(seen) == []", else: The tool asks an upstream. }
      - { if: deniesRecord(seen.value), use: readSubject, with: { subject: =subject, pause: 0 }, as: after }
    returns:
      subject: =subject
      res: =seen.value
      found: =before.res
      denied: =after.?record.orValue(null) == before.record

checks:
  - id: mcp/update-changes-just-that
    says: An update of one field of an existing record changes that field, and resets no other.
    covers: [tool-update-sticks]
    fix: Store each field that was given and leave the others alone. Give the arguments of an update no defaults.
    each: { call: "=withReader('updates')" }
    otherwise: No tool updates a kind of record that another tool reads.
    steps:
      - { use: patchInTurn, with: { call: =call, slowFields: [] }, as: first }
      - if: isFaulty(first.faults)
        use: patchInTurn
        with:
          call: =call
          slowFields: =[first.faults.?ignored, first.faults.?reset.index].map(i, first.outcomes[i].field)
        as: again
      - let: { trial: =again.orValue(first) }
        require: { that: "trial.outcomes != []", else: The tool changed no field that a reader shows. }
      - let:
          ignored: "=has(trial.faults.ignored) ? trial.outcomes[trial.faults.ignored] : null"
          cause: "=has(trial.faults.reset) ? trial.outcomes[trial.faults.reset.index] : null"
      - shows: ["=(ignored != null ? ignored : cause).write", "=(ignored != null ? ignored : cause).res"]
        expect:
          - that: ignored == null
            else: >-
              The tool succeeded with `${ignored.field}` set to ${json(ignored.value)}, but the record keeps its old
              value.
            cause: =['ignores', call.name, ignored.field]
          - that: cause == null
            else: >-
              An update of `${cause.field}` alone also changed `${trial.faults.reset.field}`
              from ${json(trial.faults.reset.before)} to ${json(trial.faults.reset.after)}.
            cause: =['resets', call.name]

  - id: mcp/existing-record-deleted
    says: An existing record that a tool says it has deleted no longer reads back.
    covers: [tool-deleted-is-gone]
    fix: Remove the record from the store before answering, or report that it was not deleted.
    each: { call: "=withReader('deletes').filter(call, !keepsOnPurpose(call.tool))" }
    otherwise: No tool deletes a kind of record that another tool reads.
    steps:
      - { use: removeSubject, with: { call: =call, pause: 0 }, as: first }
      - { if: isStillThere(first), use: removeSubject, with: { call: =call, pause: =settleMs }, as: again }
      - let: { removal: =again.orValue(first) }
      - shows: [=removal.res, =removal.later]
        expect:
          that: "!isStillThere(removal)"
          else: >-
            The tool succeeded, but ${removal.subject.reader.name} still gives ${json(removal.subject.key)} as it was.
          cause: =['keeps', call.name]
        # A search may give records of several kinds, and a tool may rightly count none for an id that is not its own.
        control:
          - let:
              stray: =strayArguments(call.tool, removal.subject.arguments, uuid())
              mayBeForeign: >-
                =countsNone(removal.res) && removal.subject.reader.name.matches('(?i)search|find|query|recall')
          - if: mayBeForeign
            call: =call.name
            with: =stray.arguments
            tentative: true
            require:
              { that: wasRefused(res), else: "The tool deleted nothing, as it does for an id that it does not know." }

  - id: mcp/found-record-accepted
    covers: [tool-takes-known-id]
    fix: Look the record up in the same store, and by the same id, as the tool that reads it.
    each: { call: "=(withReader('deletes') + withReader('updates')).filter(call, isForAny(call.tool))" }
    otherwise: No tool deletes or updates a kind of record that another tool reads.
    steps:
      - { use: writeToFound, with: { call: =call, pause: 0 }, as: first }
      - { if: first.denied, use: writeToFound, with: { call: =call, pause: =settleMs }, as: again }
      - let: { trial: =again.orValue(first) }
        require: { that: trial.denied || gaveAnswer(trial.res), else: The tool refused for another reason. }
      - shows: [=trial.found, =trial.res]
        expect:
          that: "!trial.denied"
          else: >-
            ${trial.subject.reader.name} finds ${json(trial.subject.key)} before and after, but the tool says:
            ${refusalText(trial.res)}
