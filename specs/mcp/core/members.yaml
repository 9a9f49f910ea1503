spec: 1
define:
  nullsIn(parts, names): parts.map(part, names.filter(name, has(part[name]) && part[name] == null)).flatten()
  nullMembers(result): >-
    nullsIn([result], ['_meta', 'nextCursor', 'isError', 'instructions', 'description'] + (modern ? [] : ['structuredContent'])) +
    nullsIn(listedIn(result), ['_meta', 'annotations', 'title', 'description', 'icons']) +
    nullsIn(objectsIn(result, 'tools'), ['outputSchema', 'execution']) +
    nullsIn(objectsIn(result, 'prompts'), ['arguments']) +
    nullsIn(objectsIn(result, 'prompts').map(p, objectsIn(p, 'arguments')).flatten(), ['title', 'description', 'required']) +
    nullsIn(objectsIn(result, 'resources'), ['mimeType', 'size']) +
    nullsIn(objectsIn(result, 'resourceTemplates') + contentsIn(result), ['mimeType', '_meta']) +
    nullsIn(blocksIn(result), ['_meta', 'annotations']) +
    nullsIn(partsIn(result).map(p, objectAt(p, 'annotations')).flatten(), ['title', 'audience', 'priority', 'lastModified',
    'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint']) +
    nullsIn(serverInfoIn(result), ['title', 'description', 'icons', 'websiteUrl']) +
    nullsIn(objectAt(result, 'capabilities'), ['tools', 'prompts', 'resources', 'logging', 'completions', 'experimental']) +
    nullsIn(objectAt(result, 'completion'), ['total', 'hasMore'])
  nullsOf(message): >-
    objectAt(message, 'result').map(result, nullMembers(result)).flatten() +
    nullsIn(objectAt(message, 'params'), ['_meta'] + (message.?method == 'notifications/progress' ? ['total', 'message'] : [])) +
    (has(message.method) ? nullsIn([message], ['params']) : [])
  # A member that the revision does not define yet is an extra one, and may hold anything.
  laterMembers: >-
    (since('2025-06-18') ? [] : ['title', 'outputSchema', 'structuredContent', 'lastModified']) +
    (since('2025-11-25') ? [] : ['icons', 'websiteUrl', 'execution'])
  annotationsIn(result): >-
    setMembers(objectsIn(result, 'resources') + objectsIn(result, 'resourceTemplates') + blocksIn(result), 'annotations')
  ownKeysIn(message): metaKeysIn(message).filter(key, key != metaKey('serverInfo'))
  metaPrefix: r'[A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?(\.[A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?)*/'
  metaName: r'([A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?)?'
  iso8601: r'^[+-]?\d{4}(-?(\d\d(-?\d\d)?|\d{3}|W\d\d(-?\d)?))?([Tt ]\d\d(:?\d\d){0,2}([.,]\d+)?([Zz]|[+-]\d\d(:?\d\d)?)?)?$'

checks:
  - id: mcp/optional-field-not-null
    says: An optional member that is not used is left out, never null.
    level: must
    covers: [optional-field-not-null]
    traffic: [survey]
    over: messages
    on: isMessage(msg)
    let:
      nulls: "=mentions(msg, 'null') ? nullsOf(msg.json).distinct().filter(name, !(name in laterMembers)) : []"
    expect: { that: "nulls == []", else: "='Sent as null instead of being left out: ' + nulls.join(', ') + '.'" }

  - id: mcp/meta-key-format
    says: A _meta key is an optional dotted prefix with a slash, then a name.
    level: must
    covers: [meta-key-format]
    traffic: [survey]
    over: messages
    on: mentions(msg, '_meta') && isMessage(msg) && size(metaKeysIn(msg.json)) > 0
    otherwise: The server sent no _meta.
    let:
      malformed: =ownKeysIn(msg.json).filter(key, !key.matches('^(' + metaPrefix + ')?' + metaName + '$'))
    expect: { that: "malformed == []", else: "='Malformed _meta key ' + json(malformed[0]) + '.'" }

  - id: mcp/meta-prefix-reverse-dns
    says: A _meta prefix that is a domain name is written in reverse.
    level: should
    covers: [meta-prefix-reverse-dns]
    traffic: [survey]
    over: messages
    on: mentions(msg, '_meta') && isMessage(msg) && metaKeysIn(msg.json).exists(key, key.contains('/') && key.split('/')[0].contains('.'))
    otherwise: The server sent no _meta key with a dotted prefix.
    let:
      # Both ends are tested, since io.example.app/ is in the right order.
      forward: >-
        =ownKeysIn(msg.json).filter(key, key.matches(r'^[^/]*\.(com|org|net|edu|gov|io|ai|dev)/') &&
        !key.matches(r'^([a-z]{2}|com|org|net|edu|gov|dev|app|xyz|info|biz|tech|cloud|tools)\.'))
    expect: { that: "forward == []", else: "='The prefix of ' + json(forward[0]) + ' is not in reverse-DNS order.'" }

  - id: mcp/meta-trace-context-format
    says: Trace context in _meta is in the W3C formats.
    level: must
    covers: [meta-trace-context-format]
    traffic: [survey]
    over: messages
    on: >-
      (mentions(msg, '"trace') || mentions(msg, '"baggage')) && isMessage(msg) &&
      metaKeysIn(msg.json).exists(key, key in ['traceparent', 'tracestate', 'baggage'])
    otherwise: The server sent no trace context.
    let: { metas: =metasIn(msg.json) }
    expect:
      - that: >-
          setMembers(metas, 'traceparent').all(value, isString(value) && !value.matches(r'^ff|^..-0{32}|-0{16}-|^00-.{53}') &&
          value.matches(r'^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}(-.*)?$'))
        else: traceparent is not a W3C trace parent.
      - that: >-
          setMembers(metas, 'tracestate').all(value, isString(value) &&
          value.split(',').all(entry, entry.matches(r'^\s*([a-z0-9][a-z0-9_*/@-]*=[ -<>-~]+)?\s*$')))
        else: tracestate is not a list of key=value pairs.
      - that: >-
          setMembers(metas, 'baggage').all(value, isString(value) &&
          (value == '' || value.split(',').all(entry, entry.matches(r'^\s*[!-~]+\s*=\s*[!-~]*\s*(;.*)?$'))))
        else: baggage is not a list of key=value pairs.

  - id: mcp/icon-shape
    says: An icon has a URI, a list of sizes and a theme of light or dark.
    level: must
    covers: [icon-shape]
    over: messages
    on: mentions(msg, 'icons') && hasResult(msg) && size(setMembers(partsIn(msg.json.result), 'icons')) > 0
    otherwise: The server sent no icon.
    let: { lists: "=setMembers(partsIn(msg.json.result), 'icons')" }
    expect:
      - { that: "lists.all(icons, isList(icons))", else: icons is not a list. }
      - that: lists.flatten().all(icon, isString(icon.src) && icon.src.matches(r'^[A-Za-z][A-Za-z0-9+.-]*:'))
        else: An icon has no URI in src.
      - that: lists.flatten().all(icon, !has(icon.sizes) || (isList(icon.sizes) && icon.sizes.all(s, isString(s))))
        else: The sizes of an icon are not a list of strings.
      - that: lists.flatten().all(icon, icon.?theme.orValue('light') in ['light', 'dark'])
        else: The theme of an icon is neither light nor dark.

  - id: mcp/annotations-shape
    says: Annotations name known audiences, a priority from 0 to 1 and an ISO 8601 time.
    level: must
    covers: [annotations-shape]
    traffic: [survey]
    over: messages
    on: mentions(msg, 'annotations') && hasResult(msg) && size(annotationsIn(msg.json.result)) > 0
    otherwise: The server annotated no resource or content block.
    let: { notes: =annotationsIn(msg.json.result) }
    expect:
      - { that: "notes.all(note, isMap(note))", else: annotations is not an object. }
      - that: setMembers(notes, 'audience').all(roles, isList(roles) && roles.all(role, role in ['user', 'assistant']))
        else: An audience is not a list of user and assistant.
      - that: setMembers(notes, 'priority').all(priority, isNumber(priority) && priority >= 0 && priority <= 1)
        else: A priority is not a number from 0 to 1.
      - that: "!since('2025-06-18') || setMembers(notes, 'lastModified').all(at, isString(at) && at.matches(iso8601))"
        else: lastModified is not an ISO 8601 time.
