spec: 1
name: rows
version: 1.0.0
settings:
  total: { description: How many rows to page through., schema: { type: integer } }
checks:
  - id: rows/pages-add-up
    says: Every page fits, and the pages hold every row once.
    level: must
    steps:
      - call: rows
        with: { total: =settings.total, offset: 0 }
        as: pages
        follow: { while: has(res.json.next), with: { offset: =res.json.next }, max: 1000 }
        expect:
          - pages.all.all(p, jsonBytes(p.json.rows) <= 49152)
          - bagDiff(pages.all.map(p, p.json.rows).flatten().map(row, row.id), range(settings.total)) == []
