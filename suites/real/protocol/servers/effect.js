import { Effect, Layer, Schema } from 'effect'
import { McpProtocol, McpServer, Tool, Toolkit } from 'effect/ai'
import { HttpRouter } from 'effect/http'
import { description, info, listen } from './common.js'

const parameters = Schema.Struct({ a: Schema.Finite, b: Schema.Finite })
const toolkit = Toolkit.make(
  Tool.make('add', { description, parameters, success: Schema.String })
    .annotate(Tool.Readonly, true)
    .annotate(Tool.OpenWorld, false),
)
const handlers = toolkit.toLayer({ add: ({ a, b }) => Effect.succeed(String(a + b)) })
const protocols = [McpProtocol.v2026_07_28, McpProtocol.v2025_11_25]
const layer = McpServer.toolkit(toolkit).pipe(
  Layer.provide(handlers),
  Layer.provideMerge(McpServer.layerHttp({ ...info, path: '/mcp', protocols })),
)
await listen(HttpRouter.toWebHandler(layer, { disableLogger: true }).handler)
