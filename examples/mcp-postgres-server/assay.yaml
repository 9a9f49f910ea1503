# In this folder: npm install mcp-postgres-server@0.3.1, then mcp-assay run
packs: [sql-results]
warehouse: { engine: embedded }
links:
  db: { to: warehouse }
target:
  command: [node_modules/.bin/mcp-postgres]
  env: { DATABASE_URL: "${links.db.url}" }
settings:
  sql-results:
    byteLimit: 32768
    truncatedPath: json.truncated
