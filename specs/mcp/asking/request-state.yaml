spec: 1
settings:
  statefulCall:
    description: >-
      A call whose requestState bears on access or logic, as {tool, arguments, otherArguments}. State issued for
      `arguments` must not be good for `otherArguments`.
    schema:
      type: object
      required: [tool]
      properties: { tool: { type: string }, arguments: { type: object }, otherArguments: { type: object } }
      additionalProperties: false

define:
  withCharChanged(text, at): "text.substring(0, at) + (text.substring(at, at + 1) in ['a', 'A'] ? '1' : 'a') + text.substring(at + 1)"
  withValuesChanged(value): >-
    value.walk().filter(n, isString(n.value) || isNumber(n.value)).take(3)
      .map(n, json(value.put(n.path, isString(n.value) ? 'x' + n.value : n.value + 1)))
  # A changed character mostly breaks the encoding, so readable state also gets well-formed changes.
  alterationsOf(state): >-
    [withCharChanged(state, int(size(state) / 2))]
      + (isMap(parseJson(state)) ? withValuesChanged(parseJson(state)) : [])
      + cel.bind(head, state.split('.')[0], isMap(parseJson(fromBase64(head)))
        ? withValuesChanged(parseJson(fromBase64(head))).map(text, state.replace(head, head.endsWith('=') ? base64(text)
          : base64(text).replace('=', '').replace('+', '-').replace('/', '_'))) : [])
  # Starting over is as good as an error.
  stateRefused(first, reply): >-
    failed(reply) || reply.?status in [401, 403]
      || needsInput(reply) && inputRequestsOf(reply).keys() == inputRequestsOf(first).keys()

routines:
  obtainState:
    steps:
      - call: =settings.statefulCall.tool
        with: =argumentsOf(settings.statefulCall)
        meta: =declaring(everyCapability)
        require:
          that: needsInput(res) && size(res.result.requestState) > 0
          else: The call in `statefulCall` gave no requestState.
  # The retry that `first` calls for, with `change` merged into its params.
  presentState:
    params: [first, change, via]
    steps:
      - rpc: tools/call
        with: =retryOf(settings.statefulCall, first, answersTo(first)).omit(change.keys()).merge(change)
        meta: =declaring(everyCapability)
        via: =via
        deliberate: =size(change) > 0 || via.hasValue()

facts:
  # Unless the true state is accepted, a refusal of any other proves nothing.
  acceptedState:
    steps:
      - { use: obtainState, as: first }
      - use: presentState
        with: { first: =first, change: {} }
        as: reply
        require:
          { that: "!stateRefused(first, reply)", else: The call in `statefulCall` does not get past its first round. }
    returns: =first.result.requestState

checks:
  - id: mcp/mrtr-state-integrity
    says: A requestState that was altered is refused.
    level: must
    covers: [mrtr-state-integrity]
    needs: [settings.statefulCall]
    steps:
      - for: { i: =range(size(alterationsOf(facts.acceptedState))) }
        steps:
          - { use: obtainState, as: first }
          - use: presentState
            with: { first: =first, change: { requestState: "=alterationsOf(first.result.requestState)[i]" } }
            as: reply
            expect: { that: "stateRefused(first, reply)", else: The server went on with state that it had not issued. }

  - id: mcp/mrtr-state-bound-to-request
    says: A requestState is refused on a request other than the one that it was issued for.
    level: should
    covers: [mrtr-state-replay-bound]
    needs: [settings.statefulCall, facts.acceptedState]
    steps:
      - require:
          { that: has(settings.statefulCall.otherArguments), else: Add `otherArguments` to the `statefulCall` setting. }
      - { use: obtainState, as: first }
      - use: presentState
        with: { first: =first, change: { arguments: =settings.statefulCall.otherArguments } }
        as: reply
        expect: { that: "stateRefused(first, reply)", else: State issued for one call was accepted for another. }

  - id: mcp/mrtr-state-bound-to-caller
    says: A requestState is refused from a caller other than the one that it was issued to.
    level: should
    covers: [mrtr-state-replay-bound]
    needs: [settings.statefulCall, identities.other, facts.acceptedState]
    steps:
      - { use: obtainState, as: first }
      - { connect: { identity: other }, as: other }
      - use: presentState
        with: { first: =first, change: {}, via: =other }
        as: reply
        expect: { that: "stateRefused(first, reply)", else: State issued to one caller was accepted from another. }
