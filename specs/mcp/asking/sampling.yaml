spec: 1
define:
  samplings(message, client): asksIn(message, client, 'sampling/createMessage')
  blocksOf(turn): "[turn.?content].flatten()"
  usesIn(turn): blocksOf(turn).map(b, b.?type == 'tool_use', b.?id)
  resultsIn(turn): blocksOf(turn).map(b, b.?type == 'tool_result', b.?toolUseId)
  usesTools(turns): turns.exists(turn, size(usesIn(turn) + resultsIn(turn)) > 0)
  answersUses(turn, uses): >-
    bagDiff(resultsIn(turn), uses) == []
      && (uses == [] || turn.role == 'user' && blocksOf(turn).all(b, b.type == 'tool_result'))

checks:
  - id: mcp/sampling-message-shape
    says: Each message of a sampling request has content, and is from the user or the assistant.
    level: must
    covers: [sampling-message-shape]
    traffic: &traffic [plainCalls]
    over: messages
    on: size(samplings(msg, conn)) > 0
    otherwise: &none No callable tool asked for sampling. Allow one that does, and name its arguments in the `calls` setting.
    expect: >-
      samplings(msg, conn).all(a, isList(a.params.messages)
        && a.params.messages.all(m, m.role in ['user', 'assistant'] && (isMap(m.content) || isList(m.content))))

  - id: mcp/sampling-tools-declared
    says: Sampling with tools is asked only of a client that declared sampling.tools.
    level: must
    covers: [sampling-tools-declared]
    traffic: *traffic
    over: messages
    on: samplings(msg, conn).exists(a, has(a.declared.sampling))
    otherwise: *none
    expect: >-
      samplings(msg, conn).all(a, has(a.declared.sampling.tools)
        || a.params.?tools.orValue([]) == [] && !has(a.params.toolChoice))

  - id: mcp/sampling-tool-results-paired
    says: In a sampling request, tool uses are followed at once by a user message that holds just their results.
    level: must
    covers: [sampling-tool-results-paired]
    traffic: *traffic
    over: messages
    on: samplings(msg, conn).exists(a, usesTools(a.params.messages))
    otherwise: No sampling request held a tool use.
    expect:
      that: >-
        samplings(msg, conn).map(a, a.params.messages).all(turns, usesIn(turns.last()) == []
          && turns.all(i, turn, answersUses(turn, i == 0 ? [] : usesIn(turns[i - 1]))))
      else: A tool use lacks its result, a result lacks its use, or results share a message with other content.

  - id: mcp/sampling-include-context
    says: Server context is asked only of a client that declared sampling.context.
    level: should
    covers: [sampling-include-context]
    traffic: *traffic
    over: messages
    on: samplings(msg, conn).exists(a, has(a.declared.sampling))
    otherwise: *none
    expect: >-
      samplings(msg, conn).all(a, has(a.declared.sampling.context)
        || !(a.params.?includeContext.orValue('none') in ['thisServer', 'allServers']))

  - id: mcp/roots-capability-checked
    says: Roots are asked only of a client that declared them.
    level: should
    covers: [roots-capability-checked]
    traffic: [survey, capableCalls]
    over: messages
    on: size(asksIn(msg, conn, 'roots/list')) > 0
    otherwise: The server never asked for roots.
    expect:
      that: asksIn(msg, conn, 'roots/list').all(a, has(a.declared.roots))
      else: The server asked for roots, which the client did not declare.
      cause: "=['undeclared', 'roots/list']"
