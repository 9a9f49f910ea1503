# Gives each field of a record several values in turn, through the tools that create and update it.
spec: 2
export: [visibleMakers]

define:
  visibleMakers: >-
    makers.filter(maker, maker.name in facts.lives &&
      showing(facts.lives[maker.name].reads, facts.lives[maker.name].record.marks) != [])
  # The reader that shows most of a record, and for choice one that is given its key.
  readerOf(life): >-
    showing(life.reads, life.record.marks).sortBy(read, [read.call.direct ? 1 : 0, size(read.res.raw)]).last().call.name
  writersOf(maker): "[maker] + following(facts.lives[maker.name].record, 'updates').take(2)"
  trialsOf(maker): >-
    writersOf(maker).flatMap(writer,
      fieldTrials(writer.tool, newTag).map(trial, merge(trial, {'name': writer.name, 'role': roleOf(writer.tool)})))
  callOn(record, name): record.calls.find(call, call.name == name)
  takes(maker, field): has(maker.tool.inputSchema.properties[field])

routines:
  readField:
    params: [maker, record, trial, sent, pause]
    steps:
      - let: { reader: "=callOn(record, readerOf(facts.lives[maker.name]))" }
      - { after: =pause, call: =listed(reader.name), with: =reader.arguments, tentative: true, require: worked(res) }
      - let:
          tags: =record.marks.map(mark, mark.tag) + trial.values.filter(each, toText(each).startsWith(tagPrefix))
    returns: { sent: =sent, shown: "=readingOf(res.result, trial.field, tags)", res: =res }

  createEach:
    params: [maker, trial, pause]
    steps:
      - for: { sent: =trial.values }
        independent: true
        as: readings
        returns: { sent: =sent, shown: =reading.?shown, res: =reading.res, write: =record.res }
        steps:
          - { use: makeRecord, with: { maker: =maker, further: "={trial.field: sent}" }, as: record }
          - use: readField
            with: { maker: =maker, record: =record, trial: =trial, sent: =sent, pause: =pause }
            as: reading
    returns: =readings

  updateInTurn:
    params: [maker, trial, pause]
    steps:
      # A reader may leave out a field that is empty, so the record starts with a value.
      - use: makeRecord
        with: { maker: =maker, further: "=takes(maker, trial.field) ? {trial.field: trial.values[0]} : {}" }
        as: record
      - { after: =pause, let: { update: "=callOn(record, trial.name)" } }
      - let: { required: "=update.tool.inputSchema.?required.orValue([])" }
      - for: { sent: =trial.values }
        independent: true
        as: readings
        returns: { sent: =sent, shown: =reading.?shown, res: =reading.res, write: =write }
        steps:
          - let:
              spare: =keys(update.arguments).filter(key, update.arguments[key] == update.?change.text.orValue(null))
              base: =omit(update.arguments, spare.filter(key, !(key in required)))
          - call: =listed(trial.name)
            with: "=merge(base, {trial.field: sent})"
            tentative: true
            as: write
            require: tookEffect(write) && !write.?text.orValue('').matches('(?i)nothing to|no (changes|fields)|ignored')
          - use: readField
            with: { maker: =maker, record: =record, trial: =trial, sent: =sent, pause: =pause }
            as: reading
    returns: =readings

  tryField:
    params: [maker, trial, pause]
    steps:
      - if: trial.role == 'creates'
        use: createEach
        with: &same { maker: =maker, trial: =trial, pause: =pause }
        as: made
      - { if: trial.role == 'updates', use: updateInTurn, with: *same, as: updated }
      - let: { readings: "=made.orValue([]) + updated.orValue([])" }
    returns:
      trial: =trial
      shown: =size(readings.filter(reading, has(reading.shown))) > 1
      ignored: =ignoredReading(readings, trial.role)

checks:
  - id: mcp/every-field-sticks
    says: Each field that a tool creates or updates takes the value that was sent, even false, 0 or an empty one.
    level: should
    covers: [tool-created-reads-back, tool-update-sticks]
    fix: Store every argument that the schema offers, and test whether it was given, not whether it is truthy.
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true
    each: { maker: "=visibleMakers.filter(maker, trialsOf(maker) != [])" }
    otherwise: No record with further fields was made that another tool reads.
    steps:
      - connect:
      - for: { trial: =trialsOf(maker) }
        independent: true
        as: screened
        returns: =outcome
        steps: [{ use: tryField, with: { maker: =maker, trial: =trial, pause: 0 }, as: outcome }]
      - require: { that: "screened.exists(each, each.shown)", else: No tool that reads shows those fields. }
      - for: { suspect: "=screened.filter(each, has(each.ignored)).take(2)" }
        independent: true
        as: again
        returns: =outcome
        steps:
          - connect:
          - { use: tryField, with: { maker: =maker, trial: =suspect.trial, pause: =settleMs }, as: outcome }
      - let: { faults: "=again.filter(each, has(each.ignored))" }
      - shows: ["=faults[0].ignored.write", "=faults[0].ignored.res"]
        expect:
          that: faults == []
          else: >-
            ${faults[0].trial.name} succeeded with `${faults[0].trial.field}` set to ${json(faults[0].ignored.sent)},
            but it reads back as ${json(faults[0].ignored.shown)}.
          cause: =['ignores', faults[0].trial.name, faults[0].trial.field]
