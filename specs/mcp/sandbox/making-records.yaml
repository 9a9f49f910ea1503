# Makes a record that holds words of our own, inside any parents that it needs, and finds the readers that show them.
spec: 2
export:
  [
    makers,
    listed,
    showing,
    following,
    tookEffect,
    soundsUndone,
    settleMs,
    tagPrefix,
    newTag,
    makeRecord,
    makeParents,
    readAll,
    makeAndRead,
  ]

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
  following(record, role): record.calls.filter(call, call.role == role)
  ancestors(maker): >-
    ancestorsOf(maker.tool, makers.map(each, each.tool)).map(tool, makers.find(each, each.name == tool.name))
  callsOn(record, reads): >-
    followUps(merge(record, {'seen': reads.map(read, read.res.result)}), workTried.map(call, call.tool), newTag)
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

  tryRecord:
    params: [maker, parents, further]
    steps:
      - let: { key: =newTag }
      - for: { modest: [false, true] }
        until: tookEffect(res)
        as: tries
        returns: { modest: =modest, marked: =marked, arguments: =arguments, res: =res }
        steps:
          - let:
              marked: =placedIn(maker.tool, markedArguments(maker.tool, maker.arguments, key, key, modest), parents)
              arguments: "=merge(marked.arguments, further.orValue({}))"
          - { call: =listed(maker.name), with: =arguments, tentative: true }
      - let: { made: =tries.last() }
    returns:
      tool: =maker.tool
      key: =key
      modest: =made.modest
      marks: =made.marked.marks
      inherited: =made.marked.?inherited
      parents: =parents
      arguments: =made.arguments
      res: =made.res
      result: =made.res.?result

  makeAncestor:
    params: [left, made]
    steps:
      - { use: tryRecord, with: { maker: "=left[0]", parents: =made }, as: record }
    returns: { left: =left.drop(1), made: "=made + (tookEffect(record.res) ? [record] : [])" }

  makeParents:
    params: [maker]
    steps:
      - use: makeAncestor
        with: { left: =ancestors(maker), made: [] }
        as: last
        follow:
          while: res.left != []
          with: { left: =res.left, made: =res.made }
          max: =size(ancestors(maker))
    returns: =last.made

  # A record that is refused is tried again inside new parents, unless it was given some.
  makeRecord:
    params: [maker, further, parents]
    steps:
      - use: tryRecord
        with: { maker: =maker, parents: "=parents.orValue([])", further: =further }
        as: alone
      - if: "!tookEffect(alone.res) && alone.parents == [] && ancestors(maker) != []"
        use: makeParents
        with: { maker: =maker }
        as: made
      - if: made.orValue([]) != []
        use: tryRecord
        with: { maker: =maker, parents: =made, further: =further }
        as: inside
      - let: { record: =inside.orValue(alone) }
        require: { that: tookEffect(record.res), else: The tool did not accept a made-up record. }
    returns: "=merge(record, {'calls': callsOn(record, []).filter(call, call.sure)})"

  # Gives the record, what its readers show, and every call that may write to it. Only a reader of its own kind
  # can tell its id: another may show our text beside that of an event or a chunk.
  makeAndRead:
    params: [maker, pause]
    steps:
      - { use: makeRecord, with: { maker: =maker }, as: record }
      - { use: readAll, with: { calls: "=following(record, 'reads')", pause: =pause }, as: reads }
      - let: { shown: "=showing(reads, record.marks)" }
    returns:
      record: =record
      reads: =reads
      calls: "=shown == [] ? [] : callsOn(record, shown.filter(read, areKin(maker.tool, read.call.tool)))"
