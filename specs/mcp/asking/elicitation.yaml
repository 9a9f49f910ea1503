spec: 1
define:
  elicitations(message, client): asksIn(message, client, 'elicitation/create')
  forms(message, client): elicitations(message, client).map(a, isForm(a.params), a.params)
  links(message, client): >-
    elicitations(message, client).map(a, a.params.?mode == 'url', a.params)
      + (isList(message.?json.error.data.elicitations) ? message.json.error.data.elicitations : [])
  isChoiceList(field): field.?type == 'array' && (isList(field.?items.enum) || isList(field.?items.anyOf))
  unflatFields(form): >-
    fieldsOf(form).entries().map(e, !(e.value.?type in ['string', 'number', 'integer', 'boolean']
      || since('2025-11-25') && isChoiceList(e.value)), e.key)
  # The label has to end with the secret, so that "password policy" and "token limit" are not taken for one.
  namesSecret(label): >-
    isString(label) && label.replaceAll('([a-z])([A-Z])', '$1 $2').replaceAll('[^A-Za-z0-9]+', ' ').trim().lower().matches(
      '(^| )(pass ?word|passwd|pass ?phrase|api ?key|(access|auth|api|bearer|refresh) ?token|(client|api) secret'
      + '|(private|secret) key|cv[vc]|(credit ?)?card number|credit ?card)$')
  secretFields(form): >-
    fieldsOf(form).entries().map(e, e.value.?type in ['string', 'number', 'integer'] && !has(e.value.enum) && !has(e.value.oneOf)
      && (namesSecret(e.key) || namesSecret(e.value.?title) || e.value.?format == 'password'), e.key)
  formTexts(form): >-
    ([form.?message] + fieldsOf(form).values().map(f, [f.?title, f.?description]).flatten()).filter(t, isString(t))
  # A field that collects a URL, or a text that gives one as an example, is not inviting a click.
  invitesClick(text): >-
    text.matches(r'\]\(https?://|<a\s+href')
      || text.matches(r'(?i)\b(click|visit|open|go to|follow|see|sign in at|log in at)\b[^.]{0,40}https?://')
  isDevelopmentHost(host): host.matches(r'^(localhost|127\.[\d.]+|\[::1\]|.*\.(localhost|local|test))$')
  formsAsked(call): call.asks.map(a, a.?method == 'elicitation/create' && isForm(a.params), a.params)
  isAnswerable(form): size(fieldsOf(form)) > 0 && has(formAnswer(form).content)
  showsWrongMark(reply): >-
    wrongMarks.values().exists(mark, reply.raw.contains(string(mark))) && !reply.raw.matches('(?i)valid|expected|must be')

checks:
  - id: mcp/elicit-request-shape
    says: An elicitation has a message, and either a schema or a mode, a valid URL and, until 2026, an id.
    level: must
    covers: [elicit-request-shape]
    traffic: &traffic [plainCalls]
    over: messages
    on: size(elicitations(msg, conn)) > 0
    otherwise: No callable tool asked the user anything. Allow one that does, and name its arguments in the `calls` setting.
    let:
      asked: =elicitations(msg, conn).map(a, a.params)
    expect:
      - asked.all(p, isString(p.message) && p.?mode.orValue('form') in ['form', 'url'])
      - asked.all(p, !isForm(p) || isMap(p.requestedSchema))
      - asked.all(p, isForm(p) || url(p.url).hasValue() && (modern || isString(p.elicitationId)))

  - id: mcp/elicit-schema-flat
    says: A form's schema is a flat object of strings, numbers, booleans and choices.
    level: must
    covers: [elicit-schema-flat]
    traffic: *traffic
    over: messages
    on: forms(msg, conn).exists(f, has(f.requestedSchema))
    otherwise: &noForm No callable tool sent a form. Allow one that does, and name its arguments in the `calls` setting.
    let:
      asked: =forms(msg, conn).filter(f, has(f.requestedSchema))
    expect:
      - asked.all(f, f.requestedSchema.type == 'object' && isMap(f.requestedSchema.properties))
      - that: asked.all(f, unflatFields(f) == [])
        else: "='The form field ' + asked.map(f, unflatFields(f)).flatten()[0] + ' is neither a primitive nor an enum.'"

  - id: mcp/elicit-mode-supported
    says: An elicitation uses only a mode that the client declared; with none named, only forms.
    level: must
    covers: [elicit-mode-supported]
    traffic: *traffic
    over: messages
    on: elicitations(msg, conn).exists(a, isMap(a.declared.elicitation))
    otherwise: *noForm
    expect:
      that: >-
        elicitations(msg, conn).all(a, a.params.?mode == 'url' ? has(a.declared.elicitation.url)
          : has(a.declared.elicitation.form) || !has(a.declared.elicitation.url))
      else: The server used an elicitation mode that this client did not declare.
      cause: "=['undeclared', 'elicitation/create']"

  - id: mcp/elicit-no-secrets-in-form
    says: A form never asks for a password, a key, a token or a card.
    level: must
    covers: [elicit-no-secrets-in-form]
    traffic: *traffic
    over: messages
    on: size(forms(msg, conn)) > 0
    otherwise: *noForm
    expect: forms(msg, conn).map(f, secretFields(f)).flatten() == []

  - id: mcp/elicit-no-links-in-form
    says: A form holds no link for the user to click.
    level: should
    covers: [elicit-no-links-in-form]
    traffic: *traffic
    over: messages
    on: size(forms(msg, conn)) > 0
    otherwise: *noForm
    expect: forms(msg, conn).map(f, formTexts(f)).flatten().filter(text, invitesClick(text)) == []

  - id: mcp/elicit-url-https
    says: An elicitation's URL is HTTPS, unless it is for a development host.
    level: should
    covers: [elicit-url-https]
    traffic: *traffic
    over: messages
    on: links(msg, conn).exists(p, url(p.url).hasValue())
    otherwise: No callable tool sent the user to a URL.
    expect: >-
      links(msg, conn).map(p, isString(p.?url), url(p.url)).all(u, u.scheme == 'https' || isDevelopmentHost(u.host))

  - id: mcp/elicit-complete-notification
    says: A completed elicitation is announced by its own id, to the client that was asked.
    level: must
    covers: [elicit-complete-notification]
    traffic: *traffic
    over: messages
    on: msg.method == 'notifications/elicitation/complete' && size(conn.messages) < 1000
    otherwise: No URL elicitation was completed; that takes a person, whose client `mcp-assay watch` can follow.
    expect:
      that: conn.messages.exists(m, links(m, conn).exists(p, p.elicitationId == msg.params.elicitationId))
      else: This client was never sent an elicitation with that id.

  - id: mcp/elicit-required-error
    says: Error -32042 lists the URL elicitations that block the request, each with its id.
    level: must
    covers: [elicit-required-error]
    traffic: [survey, capableCalls]
    on: codeOf(res) == -32042
    otherwise: No request was refused with -32042.
    expect:
      - size(res.error.data.elicitations) > 0
      - res.error.data.elicitations.all(p, p.mode == 'url' && isString(p.elicitationId) && url(p.url).hasValue())

  # A success proves nothing by itself, since the server may have taken the answer as a refusal.
  - id: mcp/elicit-answer-validated
    says: An answer that does not fit the form's schema is not used.
    level: should
    covers: [elicit-answer-validated]
    each:
      call: >-
        =facts.plainCalls.filter(c, formsAsked(c).exists(f, isAnswerable(f)) && (!modern || mayRepeat(c.tool))).take(3)
          .map(c, c.put('name', c.tool))
    otherwise: *noForm
    let:
      rightly: =facts.capableCalls.filter(c, c.tool == call.tool)[0].res
    steps:
      - if: modern
        use: retry
        with: { call: =call, forms: wrong }
        as: retried
      - let:
          wrongly: "=modern ? retried : call.res"
          used: >-
            =succeeded(wrongly) && isFinal(wrongly) && (showsWrongMark(wrongly)
              || succeeded(rightly) && wrongly.result.?content == rightly.result.?content
                && formsAsked(call).exists(f, fieldsOf(f).entries().exists(e, e.key in f.requestedSchema.?required.orValue([])
                  && e.value.type != 'boolean' && !has(e.value.enum) && !has(e.value.oneOf))))
        require:
          - that: has(wrongly.message) && !(modern && needsInput(wrongly) && !asksAgain(call, wrongly))
            else: The call did not finish after the wrong answer.
          - that: used || !succeeded(wrongly) || needsInput(wrongly) || wrongly.result.?content != rightly.?result.content
            else: The result does not show what became of the wrong answer.
        expect: { that: "!used", else: The tool went ahead with an answer whose values have the wrong types. }

  - id: mcp/elicit-refusal-handled
    says: A declined or cancelled elicitation is handled, not crashed on.
    level: must
    covers: [elicit-refusal-handled]
    each: { call: "=probedCalls.filter(c, asksInReply(c.rounds[0]).exists(a, a.?method == 'elicitation/create'))" }
    otherwise: *noForm
    steps:
      - for: { action: [decline, cancel] }
        steps:
          - use: retry
            with: { call: =call, forms: =action }
            as: reply
            require: { that: "!has(reply.cancelledAt)", else: The call ran too long after the refusal. }
            expect:
              that: has(reply.message) && !crashed(reply)
              else: ="The server broke down when the user's answer was " + action + "."
