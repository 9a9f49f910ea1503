# What the deployment holds: its version, layers, fields and stored questions.
spec: 1
define:
  hasModel: has(facts.layers) && has(settings.layer) && facts.layers.exists(l, l.name == 'Assay shop' && l.id == settings.layer)
  modelLayer(name): facts.layers.filter(l, l.name == name)[0].id
  modelAliases: >-
    facts.fields.mapBy(f, f.name, []).merge(
      {'Takings': ['Gross Margin'], 'Markup': ['gross margin'], 'Country': ['Sales Region'], 'Territory': ['sales region']})
  fieldsOf(kind): facts.fields.filter(f, f.kind == kind)
  essence(text): text.normalize('NFC').lower().replaceAll('[^\\pL\\pN]', '')
  # Some servers ignore accents too, so names that differ only in those are worth trying as ties.
  skeleton(text): essence(text.normalize('NFD').replaceAll('\\pM', ''))
  aliasesIn(item): (item.labels + item.synonyms.flatten()).filter(a, isString(a))
  saysRepair(res): errorText(res).matches('(?i)repair|\\bfix|(cannot|can.t|not) be queried')

facts:
  contractVersion:
    steps:
      - call: astrato_get_context
        with: =bare('astrato_get_context')
      - let:
          versions: >-
            =members(res.json.data).filter(m, isString(m.value) && m.value.matches('^v?[0-9]+\\.[0-9]+')
              && m.path.join('.').matches('(?i)contract') && !m.path.join('.').matches('(?i)min|since|previous|oldest'))
        require: versions != []
    returns: =versions[0].value.findAll('[0-9][0-9.]*')[0]

  layers:
    steps:
      - call: astrato_semantic_layer_list
        with: =bare('astrato_semantic_layer_list')
    returns: "=itemsOf(res).filter(l, l.id != '').sortBy(l, l.name == 'Assay shop' ? 0 : 1)"

  workingLayer:
    steps:
      - use: tryLayer
        with: { index: 0 }
        as: tried
        follow:
          while: "!res.works && res.index + 1 < size(facts.layers)"
          with: { index: =res.index + 1 }
          max: 10
        require: tried.works
    returns: =facts.layers[tried.index].id

  brokenLayer:
    steps:
      - for: { index: "=range(min([size(facts.layers), 10]))" }
        steps:
          - use: tryLayer
            with: { index: =index }
            as: layer
          # Asked too, or a prepare tool that overlooks a broken layer would hide its own fault.
          - if: layer.works && has(settings.smallQuery) && takes(executeQuery, 'dryRun')
            call: =executeQuery
            with: =queryOn(facts.layers[index].id).dry()
            as: compiled
        returns: { index: =index, broken: "=layer.broken || errorText(compiled.orValue({})).matches('(?i)repair')" }
        as: tried
        require: tried.exists(l, l.broken)
    returns: =facts.layers[tried.filter(l, l.broken)[0].index].id

  fields:
    steps:
      - require: >-
          [prepareQuery, searchFields, getSummary].exists(t, callable(t) || !server.tools.exists(listed, listed.name == t))
          || untested('No tool that lists fields is marked read-only. If calling one is safe, pass --allow-tool.', '--allow-tool')
      - for:
          source: >-
            =[{'tool': prepareQuery}, {'tool': searchFields}, {'tool': getSummary}, {'tool': searchFields, 'text': 'Net Sales Δ'}]
              .filter(s, callable(s.tool) && (!has(s.text) || takes(s.tool, 'search')))
        steps:
          - call: =source.tool
            with: "=has(source.text) ? base(source.tool).set(source.tool, 'search', source.text) : base(source.tool)"
        returns: "=itemsOf(res).take(300).map(f, f.merge({'kind': kindOf(f)})).filter(f, f.kind != '' && f.name != '')"
        as: lists
      # One list may hold two fields of one name; a later list adds only what is new.
      - let:
          known: "=lists.map(list, list.map(f, [f.kind, f.name]))"
          seen: "=range(size(lists)).map(i, cel.bind(earlier, known.take(i).flatten(), lists[i].filter(f, !([f.kind, f.name] in earlier)))).flatten()"
        require:
          that: "seen != []"
          else: "No fields were found in the layer. Say where a listed item's name and kind are in settings.resultPaths."
    returns: =seen

  questions:
    steps:
      - call: astrato_semantic_layer_list_questions
        with: =base('astrato_semantic_layer_list_questions')
    returns: =itemsOf(res).filter(q, q.id != '')

  tiedNames:
    steps:
      - let:
          shared: "=facts.fields.map(f, ([f.name] + aliasesIn(f)).map(n, skeleton(n)).distinct()).flatten().duplicates()"
        require: shared != []
    returns: =facts.fields.filter(f, skeleton(f.name) in shared).map(f, f.name).distinct().take(16)

  # A server that shows no label, or no synonyms, on any field may be hiding them.
  aliases:
    steps:
      - for: { text: "=settings.tiedNames.map(n, essence(n)).distinct()" }
        steps:
          - call: =searchFields
            with: =base(searchFields).set(searchFields, 'search', text)
        returns: =itemsOf(res)
        as: lists
      - let: { seen: =facts.fields + lists.flatten() }
        require: seen.exists(f, f.labels != []) && seen.exists(f, f.synonyms != [])
    returns: =seen.map(f, f.name).distinct().mapBy(name, name, seen.filter(f, f.name == name).map(f, aliasesIn(f)).flatten().distinct())

routines:
  tryLayer:
    params: [index]
    steps:
      - require: index < size(facts.layers)
      - call: =prepareQuery
        with: =onLayer(prepareQuery, facts.layers[index].id)
    returns: { index: =index, works: =succeeded(res), broken: =failed(res) && saysRepair(res) }
