import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'
import { openLink } from '../../src/link/link.js'

/** A loopback HTTP server for one test. `seen` holds each request that reached it. */
export async function upstream(answer = (_request, res) => res.end('the whole reply')) {
  const seen = []
  const server = createServer(async (req, res) => {
    const body = Buffer.concat(await req.toArray()).toString()
    const request = { method: req.method, path: req.url, headers: req.headers, body }
    seen.push(request)
    answer(request, res)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  onTestFinished(close)
  return { url: `http://127.0.0.1:${server.address().port}`, seen, close }
}

export async function linkTo(to, port = undefined) {
  const link = await openLink('test', { to, port }, () => performance.now())
  onTestFinished(() => link.close())
  return link
}
