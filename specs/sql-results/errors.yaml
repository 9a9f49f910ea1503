spec: 1

define:
  # Each is a SELECT, so a server's own read-only guard lets it through to the database.
  badQueries: >-
    ['select assay_no_such_column from (values (1)) as t (n)',
     'select n from (values (1)) as t (n) where',
     'select 6 / n as id from (values (2), (1), (0)) as t (n)']
  isToolError(r): r.?result.?isError.orValue(false) == true
  breakages: "[{'reset': 'during'}, {'reset': 'before'}, {'refuse': true}]"
  # A query that no cache has seen.
  marked(mark): '"select n as id, ''" + mark + "'' as v from (values (1), (2), (3)) as t (n) order by n"'

routines:
  # Sends one query into a link that breaks once, and mends the link.
  breakOnce:
    params: [breakage]
    steps:
      - let: { mark: =uuid() }
      - call: =settings.tool
        with: =argumentsFor(marked(uuid()))
        deliberate: true
        as: before
        require: succeeded(res)
      - fault: "=merge({'link': 'db', 'times': 1}, has(breakage.refuse) ? breakage : put(breakage, 'matching', mark))"
        as: link
      - call: =settings.tool
        with: =argumentsFor(marked(mark))
        deliberate: true
      - fault: { link: db }
        require:
          that: res.outcome == 'lost' || !succeeded(res) || link.attempts.exists(a, has(a.fault))
          else: The query did not pass through links.db. Give the server ${links.db.url}.
    returns: { before: =before, res: =res }

checks:
  - id: sql-results/sql-error-is-tool-error
    says: An SQL error is a tool result with isError, where a model can read it.
    level: must
    covers: [error-is-tool-error]
    steps:
      - require: succeeded(facts.probe)
      - for: { sql: =badQueries }
        steps:
          - call: =settings.tool
            with: =argumentsFor(sql)
            expect:
              - that: isToolError(res)
                else: >-
                  =(has(res.error) ? 'A JSON-RPC error, which a host may not show to the model,' : 'A result without isError')
                  + ' answered: ' + sql

  - id: sql-results/sql-error-gives-reason
    says: An SQL error passes on what the database objected to.
    level: advisory
    covers: [error-has-reason]
    steps:
      - require: succeeded(facts.probe)
      - call: =settings.tool
        with: =argumentsFor(badQueries[0])
        require: "!succeeded(res)"
        expect:
          - res.raw.replace(badQueries[0], '').lower().contains('assay_no_such_column')

  - id: sql-results/works-after-sql-error
    says: A query that follows an SQL error succeeds.
    level: must
    covers: [error-not-sticky]
    exclusive: true
    steps:
      - require: facts.layout
      - connect:
      - for: { sql: =badQueries }
        steps:
          - call: =settings.tool
            with: =argumentsFor(sql)
          - call: =settings.tool
            with: =argumentsFor(marked(uuid()))
            expect:
              - succeeded(res)

  - id: sql-results/broken-link-is-no-success
    says: When the database's connection breaks, the reply is an error or the whole result, never a part of it.
    level: must
    covers: [broken-not-partial]
    needs: [links.db]
    steps:
      - require: facts.layout
      - connect:
      - call: =settings.tool
        with: =argumentsFor(badQueries[0])
        require:
          that: "!succeeded(res)"
          else: The server does not mark even an SQL error as a failure.
      - for: { breakage: =breakages.take(2) }
        steps:
          - use: breakOnce
            with: { breakage: =breakage }
            as: broken
            require: broken.res.outcome == 'answered'
            expect:
              - "!succeeded(broken.res) || idsOf(rowsOf(broken.res)) == idsOf(rowsOf(broken.before))"

  - id: sql-results/recovers-from-broken-link
    says: The server outlives a broken connection to its database, and answers again once the database is back.
    level: must
    covers: [broken-recovers]
    needs: [links.db]
    steps:
      - require: facts.layout
      - connect:
      - for: { breakage: =breakages }
        steps:
          - use: breakOnce
            with: { breakage: =breakage }
            as: broken
            expect:
              - that: broken.res.outcome != 'lost'
                else: ="The server went down with its database's connection, on " + json(breakage) + '.'
          - let: { mendedAt: =now() }
          - call: =settings.tool
            with: =argumentsFor(marked(uuid()))
            follow:
              while: "!succeeded(res) && now() - mendedAt < settings.recoveryMs"
              after: 250
              max: 500
            expect:
              - that: succeeded(res)
                else: "='Queries still fail ' + string(settings.recoveryMs) + ' ms after the link was mended, on ' + json(breakage) + '.'"
