import { FastMCP } from 'fastmcp'
import { z } from 'zod'
import { add, annotations, description, info, transport } from './common.js'

const server = new FastMCP(info)
server.addTool({
  name: 'add',
  description,
  annotations,
  parameters: z.object({ a: z.number(), b: z.number() }),
  execute: add,
})
await server.start(
  transport === 'stdio'
    ? { transportType: 'stdio' }
    : { transportType: 'httpStream', httpStream: { host: '127.0.0.1', port: 8080 } },
)
