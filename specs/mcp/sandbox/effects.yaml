# Watches what each tool's call does. One process screens all tools, and a suspect is then examined in one of its own,
# where nothing that another tool left running can be charged to it.
spec: 2
export: [hintOf, marked, workTried, creators, rankOf, screened, dataChanges, needed, examine]

define:
  hintOf(tool, name): tool.?annotations[name].orValue(null)
  # The other hints mean nothing on a read-only tool.
  marked(name, value): >-
    workTried.filter(call, hintOf(call.tool, name) == value &&
      (name in ['readOnlyHint', 'openWorldHint'] || hintOf(call.tool, 'readOnlyHint') != true))
  workTried: >-
    values(facts.workingCalls).filter(call, !ranLong(call.res))
      .map(call, {'name': call.tool.name, 'tool': call.tool, 'arguments': call.arguments})
  # So that the others have something to act on, the tools that add come first and those that destroy last.
  creators: workTried.filter(call, roleOf(call.tool) == 'creates')
  rankOf(call): "['creates', 'reads', 'updates', 'other', 'deletes'].indexOf(roleOf(call.tool))"
  screened(call): facts.effects[?call.name].orValue([])
  dataChanges(seen): seen.files.filter(file, !file.housekeeping)
  needed(seen): seen.requests.filter(request, request.purpose != 'incidental')
  # A timer may put a time, a count or an id in the name of each file that it writes.
  patternOf(path): path.replaceAll('[0-9a-f-]*[0-9][0-9a-f-]*', '#')
  isOneOff(rounds): size(rounds.filter(seen, dataChanges(seen) != [] || seen.hosts != [])) == 1
  apartFrom(seen, idle):
    let: { restless: "=idle.touched.map(path, patternOf(path))" }
    value:
      value: =seen.value
      files: =seen.files.filter(file, !(patternOf(file.path) in restless))
      hosts: =seen.hosts.filter(host, !(host in idle.hosts))
      requests: =seen.requests.filter(request, !(request in idle.requests))

routines:
  watchCalls:
    params: [call, times]
    steps:
      - for: { _round: =range(times) }
        as: rounds
        returns: =seen
        steps:
          - observe: {}
            as: seen
            steps: [{ call: =call.name, with: =call.arguments, tentative: true }]
    returns: =rounds

  # Three calls in a new process, less whatever that process also does when it is left alone.
  examine:
    params: [call]
    steps:
      - let: { born: =now() }
      - connect:
      - for: { creator: "=creators.filter(other, other.name != call.name)" }
        independent: true
        steps: [{ call: =creator.name, with: =creator.arguments, tentative: true }]
      # Writes that were put off land before the calls are watched.
      - { after: 300, use: watchCalls, with: { call: =call, times: 3 }, as: rounds }
      # A timer that has fired has a period shorter than the process's age, so it is due again within as long.
      - { after: 100, use: leaveAlone, with: { ms: =now() - born + 100 }, as: idle }
      - let: { own: "=rounds.map(seen, apartFrom(seen, idle))", age: =now() - born }
      # A timer that fires once after the start does so again in a process that gets no call.
      - { if: isOneOff(own), connect: {} }
      - { if: isOneOff(own), use: leaveAlone, with: { ms: =age }, as: unused }
    returns: "=unused.hasValue() ? own.map(seen, apartFrom(seen, unused)) : own"

  # However busy the machine, the process has run its overdue timers by the time it answers a second request.
  leaveAlone:
    params: [ms]
    steps:
      - observe: {}
        as: idle
        steps:
          - { after: =ms, rpc: =fence, tentative: true }
          - { rpc: =fence, tentative: true }
    returns: =idle

facts:
  # By tool name: what each of two calls did.
  effects:
    steps:
      - connect:
      - { observe: {}, steps: [{ rpc: =fence }] }
      - for: { call: "=workTried.sortBy(call, rankOf(call))" }
        independent: true
        as: watched
        returns: { name: =call.name, rounds: =rounds }
        steps:
          - use: watchCalls
            with: { call: =call, times: 2 }
            as: rounds
            require: rounds.all(seen, seen.value.outcome == 'answered')
    returns: =watched.mapBy(each, each.name, each.rounds)
