spec: 1
define:
  modern: server.era == 'modern'
  since(revision): server.revision >= revision
  declares(capability): has(server.capabilities[capability])
  codeOf(reply): reply.?error.code.orValue(null)
  succeeded(reply): has(reply.result) && reply.?result.isError.orValue(false) != true
  # A request that every server of the era answers and that changes nothing.
  fence: "server.era == 'modern' ? 'server/discover' : 'ping'"
  metaKey(name): "'io.modelcontextprotocol/' + name"
  # Causes that several checks can meet.
  unanswered(reply): "['unanswered', reply.method, reply.?tool.name.orValue(null)]"
  lostLine(reply): >-
    reply.outcome == 'timeout' && server.transport == 'stdio' && has(facts.framed) && facts.framed.together.outcome == 'timeout'
      ? 'lost lines' : null
  # Why an error has not the code that a check wants, where the fault lies in the error itself.
  errorFault(reply): >-
    lostItsId(reply) ? 'error without id' : !has(reply.error) ? lostLine(reply) : !isInteger(reply.error.?code) ? 'malformed code'
      : modern && reply.error.code in [-32002, -32042] ? 'retired code' : null
