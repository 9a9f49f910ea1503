import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'
import { openLink } from '../../src/link/link.js'
import { listening } from '../support/listening.js'

/** A loopback HTTP server for one test. `seen` holds each request that reached it. */
export async function upstream(answer = (_request, res) => res.end('the whole reply')) {
  const seen = []
  const server = createServer(async (req, res) => {
    const body = Buffer.concat(await req.toArray()).toString()
    const request = { method: req.method, path: req.url, headers: req.headers, body }
    seen.push(request)
    answer(request, res)
  })
  return { url: `http://127.0.0.1:${await listening(server)}`, seen, close: () => server.close().closeAllConnections() }
}

export async function linkTo(to, port = undefined) {
  const link = await openLink('test', { to, port }, () => performance.now())
  onTestFinished(() => link.close())
  return link
}
