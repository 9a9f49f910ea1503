spec: 1

define:
  contractTools: "['run_sql', 'run_metric_query', 'get_query_result', 'render_chart']"

checks:
  - id: lightdash/tools-are-listed
    says: A caller with the permissions sees the four tools.
    level: must
    covers: [L1]
    let:
      missing: =contractTools.filter(name, !lists(name))
    steps:
      - require:
          that: settings.allPermissions || missing == []
          else: >-
            =missing.join(', ') + ' not listed, which is right for a token without the permission. If the token has
            it, set `allPermissions`.'
        expect: missing == []

  - id: lightdash/polling-tool-is-listed
    says: A caller who can start a query can poll it.
    level: must
    covers: [L1]
    steps:
      - require:
          that: lists('run_sql') || lists('run_metric_query')
          else: Neither run_sql nor run_metric_query is listed.
        expect: lists('get_query_result')

  - id: lightdash/chart-tool-goes-with-metric-tool
    says: render_chart is listed exactly when run_metric_query is.
    level: should
    covers: [L172]
    steps:
      - require:
          that: contractTools.exists(name, lists(name))
          else: None of the contract's tools is listed.
        expect: lists('render_chart') == lists('run_metric_query')

  - id: lightdash/sql-tool-says-read-only
    says: run_sql is annotated as read-only. No write is ever tried.
    level: should
    covers: [L3]
    steps:
      - require:
          that: lists('run_sql')
          else: run_sql is not listed.
        expect: toolNamed('run_sql').annotations.readOnlyHint == true
