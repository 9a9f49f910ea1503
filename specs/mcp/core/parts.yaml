# The protocol's own objects inside a message. Payloads such as structuredContent and schemas are never entered.
spec: 1
define:
  objectsIn(value, key): "has(value[key]) && isList(value[key]) ? value[key].filter(item, isMap(item)) : []"
  objectAt(value, key): "has(value[key]) && isMap(value[key]) ? [value[key]] : []"
  listedIn(result): "['tools', 'prompts', 'resources', 'resourceTemplates'].map(key, objectsIn(result, key)).flatten()"
  blocksIn(result): objectsIn(result, 'content') + objectsIn(result, 'messages').map(m, objectAt(m, 'content')).flatten()
  contentsIn(result): objectsIn(result, 'contents') + blocksIn(result).map(b, objectAt(b, 'resource')).flatten()
  serverInfoIn(result): >-
    objectAt(result, 'serverInfo') + objectAt(result, '_meta').map(m, objectAt(m, metaKey('serverInfo'))).flatten()
  partsIn(result): listedIn(result) + blocksIn(result) + contentsIn(result) + serverInfoIn(result)
  metasIn(message): >-
    (objectAt(message, 'params') + objectAt(message, 'result').map(r, [r] + partsIn(r)).flatten())
    .map(part, objectAt(part, '_meta')).flatten()
  metaKeysIn(message): metasIn(message).map(meta, keys(meta)).flatten().distinct()
  setMembers(parts, key): parts.map(part, has(part[key]) && part[key] != null, part[key])

  # Not a log line, nor the JSON error page of a gateway.
  isMessage(msg): >-
    has(msg.json.jsonrpc) || msg.kind == 'response' || namesNotification(msg)
  # A quick test that spares most messages a search of their parts.
  mentions(msg, word): msg.text.contains(word)
  namesNotification(msg): has(msg.json.method) && isString(msg.json.method) && msg.json.method.startsWith('notifications/')
  isResponse(msg): "!has(msg.json.method) && isMessage(msg)"
  isServerRequest(msg): has(msg.json.method) && has(msg.json.id) && isMessage(msg) && !namesNotification(msg)
  hasResult(msg): has(msg.json.result) && isMap(msg.json.result) && isResponse(msg)
  hasError(msg): has(msg.json.error) && msg.json.error != null && isResponse(msg)
  accepted(reply): has(reply.status) && reply.status >= 200 && reply.status < 300
  refused(reply): has(reply.status) && reply.status >= 400
  # A reply that is about the request itself, not about the caller, the server's load or a gateway.
  isTelling(reply): server.transport == 'stdio' || (has(reply.status) && !(reply.status in [401, 403, 429, 502, 503, 504]))
  untelling(reply): "'The probe got ' + answerOf(reply) + ', which says nothing about this rule.'"
  isStream(reply): reply.?contentType.orValue('') == 'text/event-stream'
