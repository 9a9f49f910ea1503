spec: 1

define:
  # A poll of an id that nobody was given has no documented reply, so checks send those as deliberate traffic.
  isToolResult(x): isContractual(x) && has(x.result)
  isSideNote(text): >-
    text.matches('^(queryUuid: \\S+$|\\[Scope: |\\[Warning: |Parameter values this query ran with)')
  # A note in the body's place, or the id inside it, has a check of its own.
  hasOwnBody(x): >-
    cel.bind(body, x.?text.orValue(''), !isSideNote(body) && !body.contains('queryUuid: ' + string(resultOf(x).?queryUuid.orValue(0))))

checks:
  - id: lightdash/result-is-structured
    says: Every reply that is not a tool error has its shape in structuredContent.result.
    level: must
    covers: [L5]
    when: "!settings.bridged"
    on: isToolResult(res) && !isError(res)
    includes: [disturbed]
    traffic: [sqlSample, metricSample]
    expect: isMap(res.result.structuredContent.result)

  - id: lightdash/content-is-text-blocks
    says: The content of every reply is a list of text blocks.
    level: must
    covers: [L6]
    on: isToolResult(res)
    includes: [disturbed]
    traffic: [sqlSample, metricSample]
    expect: isList(res.result.content) && res.result.content.all(block, block.type == 'text' && isString(block.text))

  - id: lightdash/first-block-is-the-body
    says: The first block holds the CSV or the status, and is never blank or one of the side notes.
    level: must
    covers: [L7]
    on: isToolResult(res) && !isError(res)
    includes: [disturbed]
    traffic: [sqlSample, metricSample]
    expect:
      - trim(bodyOf(res)) != ''
      - "!isSideNote(bodyOf(res))"

  - id: lightdash/status-is-known
    says: A status is running, done, error, cancelled or expired.
    level: must
    covers: [L86]
    on: isContractual(res) && isMap(resultOf(res))
    includes: [disturbed]
    traffic: [sqlSample, sqlPolling]
    expect: resultOf(res).status in ['running', 'done', 'error', 'cancelled', 'expired']
