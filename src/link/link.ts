import { once } from 'node:events'
import type { AddressInfo, Socket } from 'node:net'
import { CannotJudge, messageOf, Unmet, UsageError } from '../errors.js'
import type { Fault } from './fault.js'
import { httpProxy } from './http.js'
import { postgresProxy } from './postgres.js'
import { type Recording, Switchboard } from './switchboard.js'

export interface Link {
  url: string
  protocol: 'http' | 'postgres'
  /** Replaces the fault in force. */
  arm(fault: Fault): Recording
  close(): Promise<void>
}

export async function openLink(name: string, config: { to: string; port?: number }, now: () => number): Promise<Link> {
  const upstream = new URL(config.to)
  const protocol = upstream.protocol.startsWith('http') ? 'http' : 'postgres'
  if (protocol === 'postgres' && /[?&](sslmode=(require|verify|no-verify)|ssl=(true|1))/.test(upstream.search)) {
    throw new UsageError(`links.${name}: the URL asks for TLS, and a Postgres link carries only plain connections.`)
  }
  const board = new Switchboard(now)
  const server = (protocol === 'http' ? httpProxy : postgresProxy)(upstream, board)
  const sockets = new Set<Socket>()
  server.on('connection', (socket: Socket) => {
    sockets.add(socket)
    socket.once('close', () => sockets.delete(socket))
  })
  const cutAll = () => {
    for (const socket of sockets) socket.destroy()
  }
  await once(server.listen(config.port ?? 0, '127.0.0.1'), 'listening').catch((error) => {
    throw new CannotJudge(`links.${name} cannot listen on port ${config.port}: ${messageOf(error)}`)
  })

  const url = new URL(upstream)
  if (protocol === 'http') url.protocol = 'http:'
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    // A bare origin stays bare, so that `${links.x.url}/path` has one slash.
    url: config.to.endsWith('/') ? url.href : url.href.replace(/\/$/, ''),
    protocol,
    arm(fault) {
      if (fault.reply && protocol !== 'http') {
        throw new Unmet(`Needs links.${name} to lead to an HTTP upstream; it leads to Postgres.`, [`links.${name}`])
      }
      const recording = board.arm(fault)
      if (board.refusing) cutAll()
      return recording
    },
    async close() {
      cutAll()
      await new Promise((resolve) => server.close(resolve))
    },
  }
}
