// The least of Streamable HTTP that the example clients need. An SDK's client does as well.

/** Opens a session, and gives a function that calls a tool. It throws if no result comes, with any `status` and `retryAfter`. */
export async function connect({ MCP_URL, MCP_TOKEN }, timeoutMs) {
  const headers = {
    authorization: `Bearer ${MCP_TOKEN}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  }
  let lastId = 0

  async function send(method, params) {
    const id = method.startsWith('notifications/') ? undefined : ++lastId
    const body = JSON.stringify({ jsonrpc: '2.0', id, method, params })
    const response = await fetch(MCP_URL, { method: 'POST', headers, body, signal: AbortSignal.timeout(timeoutMs) })
    const text = await response.text()
    const { ok, status } = response
    if (!ok) throw Object.assign(new Error(text), { status, retryAfter: response.headers.get('retry-after') })
    if (response.headers.has('mcp-session-id')) headers['mcp-session-id'] = response.headers.get('mcp-session-id')
    if (id === undefined) return undefined
    const streamed = response.headers.get('content-type').startsWith('text/event-stream')
    const texts = streamed ? [...text.matchAll(/^data: ?(.+)$/gm)].map(([, data]) => data) : [text]
    const { result, error } = texts.map((each) => JSON.parse(each)).find((message) => message.id === id)
    if (error) throw new Error(error.message)
    return result
  }

  const clientInfo = { name: 'example', version: '1.0.0' }
  const hello = await send('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo })
  headers['mcp-protocol-version'] = hello.protocolVersion
  await send('notifications/initialized')
  return (name, args) => send('tools/call', { name, arguments: args })
}
