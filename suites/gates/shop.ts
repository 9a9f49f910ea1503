import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { listening } from '../support/listening.js'
import { jsonResult, toolOf } from '../support/scripted.js'

export const shopPack = `spec: 1
name: shop
version: 1.0.0
settings:
  coupon: { description: A valid coupon., schema: { type: string } }
checks:
  - id: shop/totals
    says: A total is never negative.
    level: must
    each: { tool: =server.callable }
    steps: [{ call: =tool.name, expect: res.json.total >= 0 }]
  - id: shop/coupons
    says: A coupon is accepted.
    level: must
    steps: [{ call: orders, with: { coupon: =settings.coupon }, expect: has(res.result) }]
`

/** A small HTTP server that a test changes as it goes. `intercept(request)` may give a status to answer with. */
export async function startShop(create = createServer, port = 0) {
  const shop = { totals: { orders: 5, refunds: 1 }, requests: [], intercept: () => undefined }
  const methods = {
    initialize: () => ({
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'shop', version: '2.0.0' },
    }),
    'tools/list': () => ({ tools: Object.keys(shop.totals).map((name) => toolOf(name)) }),
    'tools/call': ({ name }) =>
      jsonResult({ total: shop.totals[name], caller: shop.requests.at(-1).headers.authorization }),
  }
  const server = create(async (request, response) => {
    shop.requests.push({ headers: request.headers, at: performance.now() })
    const status = shop.intercept(request)
    if (status) return response.writeHead(status).end()
    const { id, method, params } = await json(request)
    if (id === undefined) return response.writeHead(202).end()
    const reply = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: 'No.' } }
    response
      .writeHead(200, { 'Content-Type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...reply }))
  })
  shop.port = await listening(server, port)
  return Object.assign(shop, { url: `http://127.0.0.1:${shop.port}/mcp` })
}
