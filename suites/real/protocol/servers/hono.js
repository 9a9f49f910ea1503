import { StreamableHTTPTransport } from '@hono/mcp'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { Hono } from 'hono'
import { z } from 'zod'
import { add, annotations, description, info, listen } from './common.js'

const app = new Hono().all('/mcp', async (context) => {
  const server = new McpServer(info)
  server.registerTool('add', { description, annotations, inputSchema: { a: z.number(), b: z.number() } }, add)
  const transport = new StreamableHTTPTransport()
  await server.connect(transport)
  return transport.handleRequest(context)
})
await listen(app.fetch)
