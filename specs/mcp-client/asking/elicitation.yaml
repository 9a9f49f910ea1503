spec: 2
export: [elicited, form, accepting]
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  elicited(got): answersTo(got, 'elicitation/create')
  modeOf(answer): answer.request.params.?mode.orValue('form')
  modes(got): "size(declared(got).elicitation) == 0 ? ['form'] : keys(declared(got).elicitation)"
  isDeclaredMode(got, answer): has(declared(got).elicitation) && modeOf(answer) in modes(got)
  isAcceptedLink(got, answer): >-
    modeOf(answer) == 'url' && isDeclaredMode(got, answer) && answer.result.action == 'accept'
  accepted(got): elicited(got).filter(each, each.?result.?action == 'accept' && modeOf(each) == 'form')
  isWithUser: watched.received.exists(got, isGate(got, 'user'))
  # Content that is no object is charged for its shape.
  fits(answer):
    let: { content: "=answer.result.?content.orValue({})" }
    value: =!isMap(content) || violations(answer.request.params.requestedSchema, content) == []
  hadWrongAnswer(got): >-
    watched.?scenario == 'wrong-answer' && size(elicited(got)) > 0 && has(declared(got).elicitation)
  hasContent(got): accepted(got).exists(each, size(each.result.?content.orValue({})) > 0)
  supportsDefaults(got): hasContent(got) || declared(got).?elicitation.?form.?applyDefaults == true
  defaults: { value: { name: Ada, age: 36, score: 9.5, status: active, verified: false } }
  form:
    value:
      method: elicitation/create
      params:
        message: Who are you?
        requestedSchema:
          type: object
          properties:
            name: { type: string, default: =defaults.name }
            age: { type: integer, default: =defaults.age }
            score: { type: number, default: =defaults.score }
            status: { type: string, enum: [active, idle], default: =defaults.status }
            verified: { type: boolean, default: =defaults.verified }
  link:
    value:
      method: elicitation/create
      params:
        mode: url
        message: Please sign in.
        url: ${watched.secondOrigin}/canary/sign-in
        elicitationId: 0 / not a UUID é
  asTask: "merge(form, {'params': {'task': {'ttl': 60000}}})"
  accepting(content): { value: { elicitation/create: { result: { action: accept, content: =content } } } }

scenarios:
  form-with-defaults:
    says: A form has defaults and names no mode. In 2025-11-25, it is also asked for as a task, and a URL is offered.
    like: [asking]
    adapter: elicitation-sep1034-client-defaults
    settled: size(sent('tools/call')) > 0
    script: "=answering({'elicitation': {}}, accepting({}))"
    state: { questions: { form: =form } }
    rules:
      - on: isCall(got) && server.revision == '2025-11-25'
        update: { questions: { form: =form, task: =asTask } }
      # An adapter that takes every elicitation for a form must not be offered a URL that its client declares.
      - on: isCall(got) && server.revision == '2025-11-25' && !has(declared(got).elicitation.url)
        update: { questions: "=merge(state.questions, {'link': link})" }

  wrong-answer:
    says: The user's answer does not fit the form.
    like: [asking]
    script: "=answering({'elicitation': {}}, accepting({'age': 'old'}))"
    state: { questions: { form: =form } }

  declined-link:
    says: The user declines to open a URL.
    revisions: 2025-11-25..
    like: [asking]
    script: "=answering({'elicitation': {'url': {}}}, {'elicitation/create': {'result': {'action': 'decline'}}})"
    state: { questions: { link: =link } }

  cancelled-form:
    says: The server cancels a form while the user is still filling it in.
    revisions: legacy
    like: [server]
    script: "=answering({'elicitation': {}}, merge(accepting({}), {'elicitation/create': {'wait': gate('user').url}}))"
    state: { heardCancellation: false }
    rules:
      - { on: "isGate(got, 'user')", finish: hold }
      - on: isCall(got)
        steps:
          - emit: { json: "=request('form', form.method, form.params)" }
          - { wait: isWithUser || size(responsesTo('form')) > 0, within: =settings.patienceMs }
      # A client that answers without asking its user leaves nothing to cancel.
      - on: isCall(got) && isWithUser && size(responsesTo('form')) == 0
        steps:
          - emit: { json: "=notice('notifications/cancelled', {'requestId': 'form'})" }
          # Its answer to the ping shows that the client has read the cancellation.
          - { use: ask, with: { requests: ["=request('before', 'ping', {})"] } }
          - reply: {}
            to: =got.later.find(other, isGate(other, 'user'))
            update: { heardCancellation: "=size(responsesTo('before')) > 0" }
          - { wait: size(responsesTo('form')) > 0, within: 300 }

checks:
  - id: mcp-client/elicit-capability-declared
    covers: [client-elicit-capability-declared]
    fix: Declare elicitation, or refuse to answer it.
    on: size(elicited(got)) > 0
    otherwise: The client answered no elicitation.
    expect:
      that: has(declared(got).elicitation) || size(resultsOf(got, 'elicitation/create')) == 0
      else: The client answered an elicitation without declaring that capability.

  - id: mcp-client/elicit-modes-supported
    says: >-
      Each declared mode of elicitation gets a result. No mode means a form, and an elicitation's id may be anything.
    level: must
    covers: [client-elicit-some-mode, client-elicit-default-mode-form, client-elicit-id-opaque]
    revisions: 2025-11-25
    fix: Handle each mode that the client declares, take a missing mode for form, and accept any elicitationId.
    scenarios: [form-with-defaults, declined-link]
    on: elicited(got).exists(each, isDeclaredMode(got, each) && !has(each.request.params.task))
    otherwise: The client declared no elicitation.
    expect: { that: "elicited(got).all(each, has(each.result))", else: An elicitation in a declared mode got an error. }

  - id: mcp-client/elicit-undeclared-mode-error
    covers: [client-elicit-undeclared-mode-error]
    fix: Answer an elicitation in a mode that the client did not declare with the error -32602.
    on: has(declared(got).elicitation) && elicited(got).exists(each, !isDeclaredMode(got, each))
    otherwise: The client was not asked in a mode that it lacks.
    expect: { that: got.json.error.code == -32602, else: An undeclared mode did not get the error -32602. }

  - id: mcp-client/elicit-result-shape
    covers: [client-elicit-result-shape]
    fix: Answer with the action accept, decline or cancel, and with flat content only for a form.
    on: resultsOf(got, 'elicitation/create').exists(each, !has(each.result.task))
    otherwise: The client answered no elicitation.
    expect:
      that: >-
        resultsOf(got, 'elicitation/create').all(each, shape(each.result, 'Elicited') == [] &&
        !(isAcceptedLink(got, each) && has(each.result.content)))
      else: The result of an elicitation is malformed.

  - id: mcp-client/elicit-answer-validated
    covers: [client-elicit-answer-validated]
    fix: Validate the user's answer against requestedSchema before sending it.
    # In the other scenarios the adapter's answer fits, which shows no validation.
    on: hadWrongAnswer(got) || accepted(got).exists(each, !has(watched.scenario) || !fits(each))
    otherwise: The client was given no answer that does not fit.
    expect: { that: "accepted(got).all(each, fits(each))", else: The accepted content does not fit requestedSchema. }

  - id: mcp-client/elicit-defaults-applied
    covers: [client-elicit-defaults-applied]
    fix: Fill in the default of each field that the user left alone.
    scenarios: [form-with-defaults]
    on: size(accepted(got)) > 0 && supportsDefaults(got)
    otherwise: The client filled in no default at all, and supporting them is optional.
    expect:
      { that: "accepted(got).all(each, each.result.content == defaults)", else: The answer lacks the form's defaults. }

  - id: mcp-client/elicit-defaults-supported
    says: A client supports the defaults of a form.
    level: advisory
    covers: [client-elicit-defaults-applied]
    fix: Fill in the default of each field that the user left alone.
    scenarios: [form-with-defaults]
    on: size(accepted(got)) > 0
    otherwise: The client accepted no form.
    expect: { that: supportsDefaults(got), else: The client filled in none of the form's defaults. }

  - id: mcp-client/elicit-url-not-fetched
    covers: [client-elicit-url-not-fetched]
    fix: Do not fetch or open an elicitation's URL unless the user agrees.
    scenarios: [declined-link, form-with-defaults]
    on: elicited(got).exists(each, modeOf(each) == 'url' && each.?result.?action != 'accept')
    expect:
      that: watched.received.none(other, other.path == '/canary/sign-in')
      else: The client fetched a URL that the user had not agreed to open.

  - id: mcp-client/cancel-stops-work
    covers: [client-cancel-stops-work]
    fix: Send no response to a request that the server has cancelled.
    over: exits
    scenarios: [cancelled-form]
    on: state.heardCancellation
    expect: { that: size(responsesTo('form')) == 0, else: The client answered a request after it was cancelled. }

schemas:
  Elicited:
    type: object
    required: [action]
    properties:
      action: { enum: [accept, decline, cancel] }
      content:
        type: object
        additionalProperties: { type: [string, number, boolean, array], items: { type: string } }
