export const info = { name: 'adder', version: '1.0.0' }
export const description = 'Adds two numbers.'
export const annotations = { readOnlyHint: true, openWorldHint: false }
export const add = ({ a, b }) => ({ content: [{ type: 'text', text: String(a + b) }] })
export const [transport, era] = process.argv.slice(2)

export async function listen(fetch) {
  const { serve } = await import('@hono/node-server')
  serve({ fetch: (request) => fetch(request), hostname: '127.0.0.1', port: 0 })
}
