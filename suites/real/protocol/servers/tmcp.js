import { ValibotJsonSchemaAdapter } from '@tmcp/adapter-valibot'
import { HttpTransport } from '@tmcp/transport-http'
import { StdioTransport } from '@tmcp/transport-stdio'
import { McpServer } from 'tmcp'
import { number, object } from 'valibot'
import { add, annotations, description, info, listen, transport } from './common.js'

const server = new McpServer(info, { adapter: new ValibotJsonSchemaAdapter(), capabilities: { tools: {} } })
server.tool({ name: 'add', description, annotations, schema: object({ a: number(), b: number() }) }, add)

if (transport === 'stdio') new StdioTransport(server).listen()
else {
  const http = new HttpTransport(server, { path: '/mcp' })
  await listen(async (request) => (await http.respond(request)) ?? new Response(null, { status: 404 }))
}
