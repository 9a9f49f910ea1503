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
