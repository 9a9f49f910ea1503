import { InMemorySessionAdapter, McpServer, StreamableHttpTransport } from 'mcp-lite'
import { z } from 'zod'
import { add, annotations, description, info, listen } from './common.js'

const server = new McpServer({ ...info, schemaAdapter: (schema) => z.toJSONSchema(schema) })
server.tool('add', { description, annotations, inputSchema: z.object({ a: z.number(), b: z.number() }), handler: add })

const sessionAdapter = new InMemorySessionAdapter({ maxEventBufferSize: 1024 })
await listen(new StreamableHttpTransport({ sessionAdapter }).bind(server))
