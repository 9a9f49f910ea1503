# Writes that are easy to get wrong: edits with awkward text, writes that overlap, and ids that nothing has.
spec: 2
export: [writers, isMaker, openText, editOf, staysLocal, hedges, sharesNoun, showsNothing]
defaults:
  checks:
    feature: run.sandbox != null
    when: { that: server.primary, else: It is judged in the newest revision. }
    exclusive: true

define:
  contentOf(record): record.marks.find(mark, mark.isContent)
  editorsOf(maker): >-
    facts.lives[maker.name].record.calls
      .filter(call, contentOf(facts.lives[maker.name].record).hasValue() && editArguments(call.tool, '', '').hasValue())
  allEditors: "visibleMakers.flatMap(maker, editorsOf(maker).map(call, {'name': call.name, 'maker': maker}))"
  # An editor that fits no maker's record gets a text that is there already.
  editors: >-
    workTried.filter(call, editArguments(call.tool, '', '').hasValue())
      .map(call, allEditors.find(each, each.name == call.name).orValue(call))
  listings: >-
    values(facts.workingCalls).filter(call, roleOf(call.tool) == 'reads' && gaveAnswer(call.res))
      .map(call, {'tool': call.tool, 'arguments': call.arguments, 'result': call.res.result})
  isMaker(writer): writer.name == writer.?maker.name.orValue(null)
  editOf(text, old, new): merge(text.editor.arguments, editArguments(text.editor.tool, old, new))
  markOf(tag, rest): { value: { field: text, tag: =tag, text: =tag + rest } }
  awkward: { value: " costs $$5, $& or $1 in \"café\"\nand it's 100% a+b end" }
  writers: "visibleMakers.map(maker, {'name': maker.name, 'maker': maker}) + editors"
  lostOf(writes): writes.filter(write, showing(write.reads, write.marks) == [])
  # Only a reader that shows the writes that were kept can prove another to be lost.
  proofOf(lost, writes): >-
    cel.bind(names, writes.flatMap(write, showing(write.reads, write.marks)).map(read, read.call.name),
      lost.reads.sortBy(read, read.call.name in names ? 1 : 0).last())
  mostRounds: "6"
  isOnlyListed(write): >-
    showing(write.reads, write.marks).none(read, read.call.direct || json(read.call.arguments).contains(tagPrefix))
  tracesOf(write): showing(write.reads, write.marks).map(read, traceOf(read.res.result, write.marks[0]))
  isAltered(write): tracesOf(write).none(trace, trace.whole) && tracesOf(write).exists(trace, !trace.shortened)

  # These may rightly succeed on an id that nothing has.
  forgives(tool): >-
    roleOf(tool) == 'deletes' && hintOf(tool, 'idempotentHint') == true || saysItForgives(tool.?description.orValue(''))
  saysItForgives(description): >-
    description.matches(r"(?i)idempotent|no.?op|silent|ignor|upsert|creat|(\bif|not|n't) (\w+ ){0,3}(exist|present)|absent")
  staysLocal(call): screened(call).all(seen, needed(seen) == [])
  strays: >-
    workTried.filter(call, roleOf(call.tool) in ['deletes', 'updates'] && !forgives(call.tool) && staysLocal(call) &&
      strayArguments(call.tool, call.arguments, uuid()).hasValue())
  hedges(text): >-
    text
      .matches(r"(?i)\b(no|not|nothing|none|0|false|null|absent|already|if|unknown|missing|queued|would)\b|n't")
  claimsDone(reply, stray): >-
    tookEffect(reply) && reply.?text.orValue('').matches('(?i)deleted|removed|updated|success') &&
      !hedges(reply.text.replace(toText(stray.value), ''))
  sharesNoun(tool, other): >-
    areKin(tool, other) || topicOf(tool).split(' ').exists(noun, noun in topicOf(other).split(' '))
  readersFor(stray): >-
    workTried.filter(call, roleOf(call.tool) == 'reads')
      .map(call, stray.field in call.arguments ? put(call, ['arguments', stray.field], stray.value) : call)
  showsNothing(reply): >-
    (reply.?text.orValue('') + json(reply.result.?structuredContent.orValue({})))
      .matches(r'^(\W|(success|ok)\W+true|(\w+":\s*)?(null|undefined))*$')
  knows(read, stray): >-
    gaveAnswer(read.res) && !looksBack(read) && !read.res.raw.matches('(?i)not found|no such|not exist') &&
      isAbout(read, stray)
  isAbout(read, stray): >-
    read.res.raw.contains(toText(stray.value)) || stray.field in read.call.arguments && !showsNothing(read.res)

routines:
  makeText:
    params: [writer, count]
    steps:
      - let: { words: "=range(count).map(_each, newTag + 'o')" }
      - use: makeRecord
        with:
          maker: =writer.maker
          further: "={contentOf(facts.lives[writer.maker.name].record).field: words.join('\\n')}"
        as: record
    returns:
      words: =words
      editor: =record.calls.find(call, call.name == writer.name)
      readers: =following(record, 'reads')

  findText:
    params: [writer, count]
    steps:
      - for: { text: "=textsFor(writer.tool, listings, workTried.map(call, call.tool))" }
        as: texts
        returns:
          words: =words.orValue([]).take(count)
          editor: "=merge(writer, {'arguments': merge(writer.arguments, text.arguments)})"
          readers: =text.readers
        steps:
          - { use: readAll, with: { calls: =text.readers, pause: 0 }, as: reads }
          - let:
              offers: =reads.map(read, gaveAnswer(read.res), loneWordsIn(read.res.result))
              words: =offers.sortBy(offer, -size(offer))[?0]
      - let: { text: "=texts.find(each, size(each.words) == count)" }
        require: { that: text.hasValue(), else: No tool showed a text that this one edits. }
    returns: =text

  # Gives `count` words of one text, the call of the editor that names the text, and those that read it.
  openText:
    params: [writer, count]
    steps:
      - { if: has(writer.maker), use: makeText, with: &text { writer: =writer, count: =count }, as: made }
      - { if: "!has(writer.maker)", use: findText, with: *text, as: found }
    returns: =[made, found][0]

  # Has the editor replace one word for each of `rests` by another word and that rest.
  editWords:
    params: [writer, rests, together]
    steps:
      - { use: openText, with: { writer: =writer, count: =size(rests) }, as: text }
      - let: { swaps: "=range(size(rests)).map(i, {'old': text.words[i], 'mark': markOf(newTag + 'n', rests[i])})" }
      - for: { batch: "=together ? [swaps] : swaps.map(swap, [swap])" }
        as: batches
        returns: =edits
        steps:
          - for: { swap: =batch }
            parallel: true
            as: edits
            returns: { marks: [=swap.mark], res: =res }
            steps:
              - call: =listed(writer.name)
                with: =editOf(text, swap.old, swap.mark.text)
                tentative: true
      - require:
          that: "!together || size(batches[0].filter(edit, tookEffect(edit.res))) > 1"
          else: Fewer than two of the writes succeeded.
      - { use: readAll, with: { calls: =text.readers, pause: 0 }, as: reads }
    returns: "=batches.flatten().map(edit, tookEffect(edit.res), merge(edit, {'reads': reads}))"

  createSeveral:
    params: [writer, together]
    steps:
      - if: facts.lives[writer.name].record.parents != []
        use: makeParents
        with: { maker: =writer.maker }
        as: parents
      - for: { batch: "=together ? [range(4)] : range(4).map(each, [each])" }
        as: batches
        returns: =records
        steps:
          - for: { _each: =batch }
            parallel: true
            independent: true
            as: records
            returns: =record
            steps: [{ use: makeRecord, with: { maker: =writer.maker, parents: =parents }, as: record }]
      - for: { record: =batches.flatten() }
        as: writes
        returns: { marks: =record.marks, res: =record.res, reads: =reads }
        steps: [{ use: readAll, with: { calls: "=following(record, 'reads')", pause: 0 }, as: reads }]
    returns: =writes

  # Gives those of four writes that succeeded, each with what was read once all were done and had time to settle.
  writeFour:
    params: [writer, together, warm, round, afresh]
    steps:
      - { if: afresh, connect: {} }
      - { if: warm && (afresh || round == 1), use: makeRecord, with: { maker: =writer.maker } }
      - if: isMaker(writer)
        use: createSeveral
        with: { writer: =writer, together: =together }
        as: created
      - if: "!isMaker(writer)"
        use: editWords
        with: { writer: =writer, rests: ["", "", "", ""], together: =together }
        as: edited
      - let: { writes: "=created.orValue([]) + edited.orValue([])" }
      - if: lostOf(writes) != []
        after: =settleMs
        for: { write: =writes }
        as: settled
        returns: { marks: =write.marks, res: =write.res, reads: =reads }
        steps: [{ use: readAll, with: { calls: "=write.reads.map(read, read.call)", pause: 0 }, as: reads }]
    returns: { round: =round, writes: =settled.orValue(writes) }

  # On a busy machine, a server may finish each call before the next reaches it, so one round proves little.
  # With `warm`, each process gets one write by itself first.
  writeRounds:
    params: [writer, together, warm]
    steps:
      - connect:
      - use: writeFour
        with: { writer: =writer, together: =together, warm: =warm.orValue(false), round: 1, afresh: false }
        as: last
        follow:
          while: res.round < mostRounds && size(res.writes) > 1 && lostOf(res.writes) == []
          # A list may show only so many records, so it starts over in a new process.
          with: { round: =res.round + 1, afresh: "=res.writes.exists(write, isOnlyListed(write))" }
          max: =mostRounds
    returns: { writes: =last.writes, wereFirst: =last.round == 1 }

checks:
  - id: mcp/edit-stores-verbatim
    says: A tool that replaces literal text stores the new text as it was sent.
    covers: [tool-update-sticks]
    fix: Insert the new text literally. In JavaScript, give `replace` a function, since `$&` and `$$` are patterns.
    each: { editor: =editors }
    otherwise: No tool replaces text in a record that another tool reads.
    steps:
      - connect:
      - { use: editWords, with: { writer: =editor, rests: [=awkward], together: false }, as: edits }
      - require: { that: "edits != [] && lostOf(edits) == []", else: No tool that reads showed the edit. }
      - shows: ["=edits[0].res", "=showing(edits[0].reads, edits[0].marks).last().res"]
        expect:
          that: "!isAltered(edits[0])"
          else: The new text was ${json(edits[0].marks[0].text)}, and no reader gives it back so.

  - id: mcp/concurrent-writes-kept
    covers: [tool-keeps-concurrent-writes]
    fix: Hold a lock from reading the store until it is saved, or refuse a write that has been overtaken.
    each: { writer: =writers }
    otherwise: No record was made that another tool reads.
    steps:
      - { use: writeRounds, with: { writer: =writer, together: true }, as: cold }
      - let: { writes: =cold.writes, lost: =lostOf(writes) }
        require: { that: size(writes) > 1, else: Fewer than two of the writes succeeded. }
      - if: lost != [] && cold.wereFirst && isMaker(writer) && facts.lives[writer.name].record.parents == []
        use: writeRounds
        with: { writer: =writer, together: true, warm: true }
        as: warm
      - let:
          onlyAtStart: =warm.hasValue() && size(warm.writes) > 1 && lostOf(warm.writes) == []
          hint: "=onlyAtStart ? ' It happens only when the first calls overlap: each may open the store anew.' : ''"
      - shows: ["=lost[0].res", "=proofOf(lost[0], writes).res"]
        expect:
          that: lost == []
          else: >-
            ${size(writes)} calls that were sent together succeeded, but what ${size(lost)} of them wrote is
            gone.${hint}
        control:
          - use: writeRounds
            with: { writer: =writer, together: false }
            as: inTurn
            require:
              that: size(inTurn.writes) >= size(writes) && lostOf(inTurn.writes) == []
              else: Writes that are made in turn do not all read back either.

  - id: mcp/unknown-id-not-claimed
    covers: [tool-admits-unknown-id]
    fix: Return isError when the record is not found, or say that there was nothing to change.
    each: { call: =strays }
    otherwise: No tool deletes or updates a record of its own by id.
    let: { stray: "=strayArguments(call.tool, call.arguments, uuid())" }
    steps:
      - call: =call.name
        with: =stray.arguments
        tentative: true
        as: reply
        require: { that: reply.outcome == 'answered', else: The call got no answer. }
      - expect:
          that: "!claimsDone(reply, stray)"
          else: Nothing has the `${stray.field}` ${stray.value}, yet the tool answered as if it had acted on it.
        control:
          - use: readAll
            with: { calls: "=roleOf(call.tool) == 'updates' ? readersFor(stray) : []", pause: =settleMs }
            as: reads
            require:
              that: >-
                roleOf(call.tool) == 'deletes' ||
                  reads.exists(read, sharesNoun(call.tool, read.call.tool)) && reads.none(read, knows(read, stray))
              else: The update may have created the record.
