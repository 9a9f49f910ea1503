# Refusals where the schema offers alternative shapes.
spec: 1
define:
  measuresPath: argument(executeQuery, 'measures').path
  withMeasures(selection): bare(executeQuery).put(measuresPath, selection)
  # The entry at a position in a list, or under the caller's own key in a map.
  holding(container, entry, sound, key, index): "container == 'list' ? range(index).map(i, sound) + [entry] : {key: entry}"
  # Entries with one wrong value inside, which still fit their own branch better than any other.
  flawedEntries(container): >-
    entrySchemas('measure', container).map(schema, boundaryCases(schema)
      .filter(c, surelyInvalid(c) && c.path != [] && c.keyword in ['enum', 'type'] && c.branches == 0)
      .map(c, {'entry': c.value, 'sound': example(schema), 'path': c.path, 'accepts': acceptedAt(schema, c.path)}))
      .flatten().filter(f, f.accepts != [] && onlyBranchWith(container, f.path[0]) && !withMeasures(holding(container, f.entry, f.sound, 'Mine', 0)).fits(executeQuery))
  onlyBranchWith(container, key): size(entrySchemas('measure', container).filter(s, has(s.properties[key]))) == 1
  acceptedAt(schema, path): >-
    slotsOf(schema).filter(s, s.path == path && !has(s.schema['const'])).take(1)
      .map(s, has(s.schema['enum']) ? s.schema['enum'] : s.schema.?type.orValue('') in ['string', 'boolean'] ? [s.schema.type] : [])
      .flatten()
  # A wrong value at an entry's top is as far from its own branch as from the others, so any of them may be named.
  isClearCut(flaw): size(flaw.path) > 1 || size(entrySchemas('measure', flaw.container)) == 1
  inlineSchemas(container): >-
    entrySchemas('measure', container).filter(s, s.?properties.orValue({}).exists(key, key.matches('(?i)nestedCalculation|expression|formula|aggregate')))
  clearFlaws: spread(facts.flaws.filter(f, isClearCut(f))).take(run.examples)
  namesField(res, flaw): statementIn(res).matches('\\b' + literally(flaw.path.filter(k, isString(k)).last()) + '\\b')
  writtenPath(flaw, key, index): "[flaw.container == 'list' ? index : key] + (isClearCut(flaw) ? flaw.path : [])"
  containers: "['list', 'map'].filter(container, entrySchemas('measure', container) != [])"

facts:
  flaws:
    steps:
      - let:
          flaws: "=containers.map(container, flawedEntries(container).map(f, f.merge({'container': container}))).flatten()"
        require:
          that: flaws != [] && (size(containers) > 1 || size(entrySchemas('measure', containers[0])) > 1)
          else: The schema of astrato_data_execute_query shows no alternative shapes for a measure.
    returns: =flaws

routines:
  sendFlaw:
    params: [flaw, key, index]
    steps:
      - call: =executeQuery
        with: =withMeasures(holding(flaw.container, flaw.entry, flaw.sound, key, index))
        require: schemaRefused(res) && statementIn(res) != ''

checks:
  - id: astrato/selection-list-or-map
    says: A selection is accepted both as a list and as a name-keyed map.
    level: must
    covers: [A20]
    let:
      field: =fieldsOf('measure')[0]
    steps:
      - for: { container: [list, map] }
        steps:
          - let:
              forms: "=[settings.measureForm.merge({'as': container})] + formsToTry('measure', field, container)"
              fitting: "=forms.map(f, queryFor('measure', f, field)).filter(args, args.fits(executeQuery))"
            require: { that: "fitting != []", else: "='The schema offers no selection as a ' + container + '.'" }
          - call: =executeQuery
            with: =fitting[0]
            witness: container != settings.measureForm['as']
            expect:
              that: "!schemaRefused(res)"
              else: "='A selection written as a ' + container + ' fits the schema, and was refused.'"

  - id: astrato/measure-reference-or-inline
    says: A measure is accepted both as a reference and as an inline expression.
    level: should
    covers: [A21]
    steps:
      - let: { offered: "=containers.filter(container, inlineSchemas(container) != [])" }
        require: { that: "offered != []", else: The schema offers no inline measure. }
      - let: { inline: "=entryFrom(inlineSchemas(offered[0])[0], 'dimension', '{name}')" }
      - for:
          args:
            - =queryFor('measure', settings.measureForm, fieldsOf('measure')[0])
            - "=queryFor('measure', {'as': offered[0], 'entry': inline}, fieldsOf('dimension')[0])"
        steps:
          - require: args.fits(executeQuery)
          - call: =executeQuery
            with: =args.setIfTaken(executeQuery, 'dryRun', true)
            expect: "!schemaRefused(res)"

  - id: astrato/refusal-picks-the-best-branch
    says: A fault deep in one alternative is reported at that field.
    level: must
    covers: [A22]
    steps:
      - for: { flaw: =clearFlaws }
        generated: true
        steps:
          - use: sendFlaw
            with: { flaw: =flaw, key: Mine, index: 0 }
            as: refusal
            expect:
              that: namesField(refusal, flaw)
              else: "='The refusal does not describe the closest branch, whose fault is at ' + dotted(flaw.path) + '.'"

  - id: astrato/refusal-says-what-is-accepted
    says: A refusal that names such a field says what it accepts.
    level: must
    covers: [A24]
    steps:
      - for: { flaw: =clearFlaws }
        generated: true
        steps:
          - use: sendFlaw
            with: { flaw: =flaw, key: Mine, index: 0 }
            as: refusal
            require: &named
              that: namesField(refusal, flaw)
              else: No refusal named the field that was wrong. See astrato/refusal-picks-the-best-branch.
            expect:
              that: flaw.accepts.all(word, statementIn(refusal).lower().contains(string(word).lower()))
              else: "='The refusal does not say that ' + dotted(flaw.path) + ' accepts ' + json(flaw.accepts) + '.'"

  - id: astrato/refusal-keeps-my-path
    says: The path in a refusal is the one that the caller wrote, with the caller's own key or position.
    level: must
    covers: [A23]
    forAll:
      key: { type: string, pattern: "^[A-Z][a-z]{4,9}[0-9]?$" }
      index: { type: integer, minimum: 0, maximum: 3 }
      which: { type: integer, minimum: 0, maximum: 63 }
    steps:
      - let: { flaw: "=facts.flaws.reverse()[which % size(facts.flaws)]" }
      - use: sendFlaw
        with: { flaw: =flaw, key: =key, index: =index }
        as: refusal
        require: *named
        expect:
          that: names(refusal, writtenPath(flaw, key, index))
          else: "='The refusal does not give the path that was written, ' + dotted([measuresPath.last()] + writtenPath(flaw, key, index)) + '. It says: ' + statementIn(refusal)"

  - id: astrato/bad-aggregate-example
    says: A bad nestedCalculation.aggregate is refused with SUM, AVG, MIN and MAX, at the query's measures.
    level: must
    covers: [A25]
    steps:
      - let:
          flaws: "=facts.flaws.filter(f, f.path == ['nestedCalculation', 'aggregate'] && isString(f.entry.get(f.path)))"
        require: { that: "flaws != []", else: The schema has no nestedCalculation.aggregate in a measure. }
      - use: sendFlaw
        with: { flaw: =flaws.last(), key: Reduced, index: 0 }
        as: refusal
        expect:
          - that: "['SUM', 'AVG', 'MIN', 'MAX'].all(option, !(option in flaws.last().accepts) || statementIn(refusal).contains(option))"
            else: "='The refusal does not list the aggregates. It says: ' + statementIn(refusal)"
          - that: names(refusal, ['nestedCalculation', 'aggregate'])
            else: The refusal does not name nestedCalculation.aggregate.
          - that: names(refusal, measuresPath)
            else: ='The refusal does not name ' + dotted(measuresPath) + '.'

  - id: astrato/one-edit-cures-a-refusal
    says: Correcting the one field that a refusal names is enough.
    level: must
    covers: [A28]
    let:
      field: =fieldsOf('measure')[0]
      sound: =queryFor('measure', settings.measureForm, field)
      leaves: =walk(sound.get(measuresPath)).filter(n, isString(n.value)).map(n, measuresPath + n.path)
    steps:
      - for: { path: "=leaves.filter(path, !sound.put(path, {'not': 'text'}).fits(executeQuery))" }
        steps:
          - call: =executeQuery
            with: "=sound.put(path, {'not': 'text'})"
            as: refusal
            require: schemaRefused(res) && names(res, [path.last()])
          - call: =executeQuery
            with: =refusal.req.params.arguments.put(path, sound.get(path))
            expect:
              that: "!schemaRefused(res)"
              else: The call was still refused after the named field was corrected.
