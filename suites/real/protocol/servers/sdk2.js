import {
  createMcpHandler,
  localhostAllowedOrigins,
  McpServer,
  originValidationResponse,
} from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { add, annotations, description, era, info, listen, transport } from './common.js'

const inputSchema = z.object({
  a: z.number(),
  b: z.number(),
  region: z.string().meta({ 'x-mcp-header': 'Region' }).optional(),
  shard: z.int().meta({ 'x-mcp-header': 'Shard' }).optional(),
})

function create() {
  const server = new McpServer(info)
  server.registerTool('add', { description, inputSchema, annotations }, add)
  server.registerPrompt('greet', {}, () => ({ messages: [{ role: 'user', content: { type: 'text', text: 'Hello' } }] }))
  server.registerResource('notes', 'memo://notes', {}, ({ href }) => ({ contents: [{ uri: href, text: 'None' }] }))
  return server
}

const options = era === 'modern' ? { legacy: 'reject' } : {}
if (transport === 'stdio') serveStdio(create, options)
else {
  const handler = createMcpHandler(create, options)
  await listen((request) => originValidationResponse(request, localhostAllowedOrigins()) ?? handler.fetch(request))
}
