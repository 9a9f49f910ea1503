# Everyday words have marks in them, which a search must not take for syntax.
spec: 2
defaults:
  checks:
    when: { that: judgedHere, else: =elsewhere }

define:
  soundsLikeParser(text): >-
    text.matches('(?i)syntax error|regular expression|nothing to repeat|multiple repeat|unterminated') ||
      text.matches('(?i)unrecognized token|no such column')
  termsFor(call): punctuatedSearches(call.tool, call.arguments, sources)
  # A search that promises to find titles has been sent such terms already.
  searchers: >-
    readers.filter(call, gaveAnswer(call.res) && isWanted('text', call.tool) && termsFor(call) != [] &&
      searchesOf(call).none(each, each.search.unusual))
  isMissed(reply): "gaveAnswer(reply) ? foundNothing(reply) : wasRefused(reply) && soundsLikeParser(refusalText(reply))"
  holds(reply, term): gaveAnswer(reply) && !foundNothing(reply) && json(reply.result).contains(term)
  missesOf(call): (facts.missesOfLists + facts.otherMisses).filter(miss, miss.name == call.name)

routines:
  searchForTerms:
    params: [calls]
    steps:
      - for: { wanted: "=calls.flatMap(call, termsFor(call).map(search, {'call': call, 'search': search}))" }
        independent: true
        as: misses
        steps:
          - use: ask
            with: { call: =wanted.call, arguments: =wanted.search.arguments }
            as: reply
            require: isMissed(reply)
          - { use: ask, with: { call: =wanted.call, arguments: =wanted.search.spaced }, as: spaced }
        returns: { name: =wanted.call.name, search: =wanted.search, res: =reply, spaced: =spaced }
    returns: =misses

facts:
  missesOfLists:
    budget: lists
    steps: [{ use: searchForTerms, with: { calls: "=searchers.filter(call, givesList(call))" }, as: misses }]
    returns: =misses
  otherMisses:
    budget: 3
    steps: [{ use: searchForTerms, with: { calls: "=searchers.filter(call, !givesList(call))" }, as: misses }]
    returns: =misses

checks:
  - id: mcp/search-takes-punctuation
    covers: [search-takes-punctuation]
    fix: Escape the text before it goes into a pattern or a full-text query, and bind it as a parameter of SQL.
    budget: 3
    each:
      call: >-
        =readers.filter(c, gaveAnswer(c.res) && isWanted('text', c.tool) &&
        has(punctuatedArguments(c.tool, c.arguments)))
    otherwise: =noReader('searches for plain text')
    steps:
      - use: ask
        with: { call: =call, arguments: "=punctuatedArguments(call.tool, call.arguments)" }
        as: reply
        require:
          that: gaveAnswer(reply) || wasRefused(reply) && soundsLikeParser(refusalText(reply))
          else: "The tool refuses for reasons of its own: ${refusalText(reply)}"
      - expect:
          that: gaveAnswer(reply)
          else: "Everyday punctuation in a search is taken for syntax: ${refusalText(reply)}"
          cause: =refusalCause(reply)
        shows: [=call.res, =reply]
      - for: { miss: =missesOf(call) }
        steps:
          - expect:
              that: "!holds(miss.spaced, miss.search.term)"
              else: A search for ${json(miss.search.term)} fails, yet with spaces for its marks it finds that very term.
            shows: [=miss.spaced, =miss.res]
            control:
              - use: ask
                with: { call: =call, arguments: =miss.search.arguments }
                require: { that: isMissed(res), else: The search found nothing once and then worked. }
