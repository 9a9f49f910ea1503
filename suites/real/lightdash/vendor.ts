import { createRequire } from 'node:module'

export const common = createRequire(import.meta.url)('@lightdash/common')

/** The vendor's own definitions, by tool name. Their schemas lack `projectUuid`, which its backend adds. */
export const vendorTools = Object.fromEntries(
  ['runSql', 'runQuery', 'getQueryResult', 'renderChart', 'grepFields', 'getMetadata', 'getContext']
    .map((name) => common[`${name}ToolDefinition`].for('mcp'))
    .map((tool) => [tool.name, tool]),
)
