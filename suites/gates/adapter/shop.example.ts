import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { conformance } from 'mcp-assay/vitest'

function shop(total) {
  const server = new McpServer({ name: 'shop', version: '1.0.0' })
  const content = [{ type: 'text', text: JSON.stringify({ total }) }]
  server.registerTool('orders', { annotations: { readOnlyHint: true } }, () => ({ content }))
  return server
}

const packs = [process.env.SHOP_PACK]
const baseline = process.env.SHOP_BASELINE

conformance('sound', { target: { server: () => shop(1) }, packs })
conformance('broken', { target: { server: () => shop(-1) }, packs, only: ['totals'] })
conformance('waived', { target: { server: () => shop(-1) }, packs, only: ['totals'], baseline })
conformance('stale', { target: process.env.SHOP_URL, packs, only: ['totals'], baseline })
conformance('dead', { target: { command: [process.execPath, '-e', '0'] }, packs, only: ['totals'] })
