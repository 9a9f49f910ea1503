# In this folder: npm install @bytebase/dbhub@2.1.0, then mcp-assay run
packs: [sql-results]
warehouse: { engine: embedded }
links:
  db: { to: warehouse }
target:
  command: [node_modules/.bin/dbhub, --transport, stdio, --config, dbhub.toml]
  env: { DSN: "${links.db.url}" }
settings:
  sql-results:
    rowLimit: 100
    truncatedPath: json.data.statements.0.truncated
