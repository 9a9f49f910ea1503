# Starting the client is the cost, and a refusal ends a start. So these put work that a sound client gets through before
# at most one refusal. A part that is not `settled` at the end gets a start of its own.
spec: 2

scenarios:
  # All that a sound client gets through, so that it takes one start.
  awkward:
    says: Every legal oddity at once.
    # Under another name, an adapter may go on after a call that failed, and say so only on stderr.
    settled: >-
      finished && calls('add_numbers').exists(got, got.?status == 200)
      && (watched.scenario == 'awkward' || !watched.ending.contains('stderr'))
    state: { capabilities: { tools: {}, resources: {}, logging: {} } }
    combines:
      - slow-greeting
      - bare-resources
      - odd-address
      - odd-json
      - odd-tools
      - pages
      - streamed-replies
      - unknown-notification
      - stray-cancellations
      - stray-progress
      - stray-completion
      - stray-request
      - awkward-ids
      - unknown-request
      - undeclared-features
      - late-cancellation
      - odd-framing
      - kept-session
      - refused-call

  awkward-marked:
    says: Every legal oddity at once, and tools that mark arguments for headers, one of them late.
    revisions: modern
    combines: [marked-arguments, late-mark, awkward]
    context: { toolCalls: "=toolCalls + [{'name': 'add_numbers', 'arguments': {'a': 2, 'b': 3}}]" }
    state: { tools: =oddTools + markedTools }
    rules:
      - { on: "isCall(got) && markedTools.exists(each, each.name == got.params.name)", answer: =text('Done.') }

  # The adapter calls the first tool, so a call of the last one shows that all the others were dropped.
  invalid-then-odd:
    says: Tools with invalid marks are listed before one whose name is unsafe in a header.
    revisions: modern
    combines: [odd-names, invalid-marks]
    state: { tools: "=invalidTools + [withRegion(oddNames.tool, region)]" }

  refused-then-remote:
    says: The version is refused once, a cursor is empty, and the tool's schemas refer to the network.
    revisions: modern
    combines: [version-refused-once, empty-cursor, remote-reference]
    # An adapter that calls the second page's tool has tried the one with the references.
    settled: size(calls('add_numbers') + calls('second')) > 0

  rounds-then-remote:
    says: Rounds of input after a refused version and an empty cursor, beside schemas that refer to the network.
    revisions: modern
    combines: [rounds, refused-then-remote]
    state: { tools: "=roundTools + [put(remoteTool, 'inputSchema.required', [])]" }

  rich-then-odd:
    says: A rich schema is echoed in a call whose result has an unknown type.
    revisions: modern
    combines: [rich-schema, unknown-result-type]

  rich-then-broken:
    says: A rich schema is echoed in a call whose stream ends twice.
    revisions: 2025-11-25
    first: true
    combines: [rich-schema, broken-streams]

  form-then-cut:
    says: A form has defaults, and the stream of the call that answers it breaks.
    revisions: modern
    combines: [form-with-defaults, cut-stream]

  # These two serve an adapter that knows only tools_call.
  refused-then-odd:
    says: The version is refused once, a cursor is empty, and the result has an unknown type.
    revisions: modern
    combines: [version-refused-once, empty-cursor, unknown-result-type]

  refused-then-cut:
    says: The call is refused for its headers, and the stream of its repeat breaks.
    revisions: modern
    combines: [late-mark, cut-stream]
