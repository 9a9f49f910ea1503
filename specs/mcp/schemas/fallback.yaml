spec: 1
define:
  resultSchemaOf(reply): >-
    modern && reply.result.?resultType == 'input_required' ? 'InputRequiredResult'
      : has(reply.req.params.task) && has(reply.result.task) ? 'CreateTaskResult' : reply.method + ' result'
  # `<method> <path>` for each place where a narrower check reports the same fault.
  judgedElsewhere: >-
    [r' (resultType|ttlMs|cacheScope|nextCursor)$', r'\bicons(\[\d+\](\.(src|sizes|theme).*)?)?$',
    r'(resources|resourceTemplates|content)(\[\d+\])?\.annotations',
    r'^initialize (protocolVersion|capabilities|serverInfo(\.(name|version))?)$',
    r'^server/discover (supportedVersions.*|capabilities)$',
    r'^tools/list tools\[\d+\](\.(name|description|annotations(\.\w+Hint)?|(input|output)Schema(\.[^$].*)?))?$',
    r'^tools/call (content|isError|structuredContent)',
    r'^prompts/list prompts\[\d+\](\.arguments(\[\d+\])?)?(\.name)?$', r'^prompts/get messages',
    r'^resources/(templates/)?list \w+\[\d+\](\.(name|uri|uriTemplate))?$',
    r'^resources/read contents(\[\d+\](\.(uri|text|blob))?)?$', r'^completion/complete completion(\.values.*)?$',
    r' inputRequests', r'^notifications/message (level|data)$', r'^notifications/progress (progress|progressToken)$',
    r'^notifications/\S+ _meta\.io\.modelcontextprotocol/subscriptionId$', r'\b(createdAt|lastUpdatedAt|ttl)$'].join('|')
  unreported(faults, method, body): >-
    faults.filter(fault, !(method + ' ' + dotted(fault.path)).matches(judgedElsewhere) &&
      !(body.get(fault.path) == null && fault.path.last() in nullMembers(body) + ['_meta', 'total', 'message']))

checks:
  # Every member of an error, and of the payloads that the protocol defines for one, has a narrower check.
  - id: mcp/message-matches-schema
    says: Every result and notification fits its type in the revision's schema.
    level: must
    covers: [message-matches-schema]
    over: messages
    # The results of generated calls differ only in members that narrower checks judge.
    on: >-
      namesNotification(msg) && msg.?params.orValue({}) != null ||
      !msg.res.generated && hasResult(msg) && isString(msg.res.method) && (!modern || msg.json.result.?resultType in ['complete', 'input_required'])
    let:
      method: "=has(msg.method) ? msg.method : msg.res.method"
      body: "=has(msg.method) ? msg.?params.orValue({}) : msg.json.result"
      faults: >-
        =unreported(has(msg.method) ? shape(body, method + ' params', 'Params')
          : shape(body, resultSchemaOf({'method': method, 'req': msg.res.req, 'result': body}), 'Result'), method, body)
    expect: { that: "faults == []", else: "=method + ': ' + faults[0].message + '.'" }
