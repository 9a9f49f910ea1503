import { Socket as DatagramSocket } from 'node:dgram'
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { createServer as createHttpsServer } from 'node:https'
import { Server, type Socket } from 'node:net'
import { limits } from '../limits.js'
import type { Authority } from './authority.js'
import type { Upstream } from './cell.js'
import { answerQuery } from './dns.js'
import { isIncidental, type Purpose, purposeOf } from './purposes.js'

/** On the loopback of the sandbox's own network, away from whatever the server binds there. */
export const addresses = { dns: '127.0.0.53', web: '127.0.0.80' }

export interface OutboundRequest {
  method: string
  host: string
  /** Without its query, which may hold a key. */
  path: string
  purpose: Purpose
  /** It was answered with a success. */
  accepted: boolean
}

export interface Dialled {
  /** Each host that was looked up or asked, but for telemetry, update checks and those that the user configured. */
  hosts: string[]
  requests: OutboundRequest[]
}

const statuses = { 'not-found': 404, error: 500, accepted: 200 }
const message = 'Answered by the mcp-assay stand-in.'
/** No API answers just so, but a tool that takes only an id from the reply goes on to its next request. */
const made = { id: '1', key: '1', number: 1 }
const success = { ok: true, success: true, ...made, data: made, result: made }

/** Plays every host on the internet for one process. It passes nothing on. */
export class StandIn {
  /** Clients do not retry a 404, and it holds no data that a check could blame on the server. */
  #upstream: Upstream = 'not-found'
  #only = ''
  #log = { lookups: new Set<string>(), requests: [] as OutboundRequest[] }
  readonly #listeners: { close(): void }[] = []
  readonly #sockets = new Set<Socket>()

  constructor(
    private readonly authority: Authority,
    private readonly isConfigured: (host: string) => boolean,
  ) {}

  /** Serves on a socket that was bound inside the sandbox. */
  adopt(name: unknown, handle: unknown): void {
    if (handle instanceof DatagramSocket) this.#serveNames(handle)
    else if (handle instanceof Server) this.#serveWeb(handle, name === 'https')
  }

  /** Gives what was dialled since it was last asked, and from now on answers what holds `only` as `next` says. */
  takeDialled(next: Upstream, only = ''): Dialled {
    const { lookups, requests } = this.#log
    this.#log = { lookups: new Set(), requests: [] }
    this.#upstream = next
    this.#only = only
    const unasked = [...lookups].filter((host) => !isIncidental(host) && !requests.some((each) => each.host === host))
    const asked = requests.filter(({ purpose }) => purpose !== 'incidental').map(({ host }) => host)
    const hosts = [...new Set([...asked, ...unasked])].filter((host) => !this.isConfigured(host))
    return { hosts, requests: [...requests] }
  }

  close(): void {
    for (const listener of this.#listeners.splice(0)) listener.close()
    for (const socket of this.#sockets) socket.destroy()
  }

  #serveNames(socket: DatagramSocket): void {
    this.#listeners.push(socket.on('error', () => {}))
    socket.on('message', (query, { port, address }) => {
      const answer = answerQuery(query, addresses.web)
      if (!answer || port === 0) return
      if (this.#log.lookups.size < limits.sandboxHosts) this.#log.lookups.add(answer.host)
      socket.send(answer.reply, port, address)
    })
  }

  #serveWeb(listener: Server, secure: boolean): void {
    const web = secure
      ? createHttpsServer({
          SNICallback: (host, done) => this.authority.contextFor(host).then((context) => done(null, context), done),
        })
      : createHttpServer()
    web.on('request', (request, response) => this.#receive(request, response))
    this.#listeners.push(listener.on('error', () => {}))
    listener.on('connection', (socket) => {
      this.#sockets.add(socket.on('close', () => this.#sockets.delete(socket)))
      web.emit('connection', socket)
    })
  }

  #receive(request: IncomingMessage, response: ServerResponse): void {
    const [chosen, only, { requests }] = [this.#upstream, this.#only, this.#log]
    let body = ''
    request.on('data', (chunk) => {
      if (body.length < limits.keptAttemptBytes) body += chunk
    })
    request.on('end', () => {
      const { method = '', url = '', headers } = request
      const [host, path] = [(headers.host ?? '').replace(/:\d+$/, '').toLowerCase(), url.replace(/\?.*/, '')]
      const upstream = (url + body).includes(only) ? chosen : 'accepted'
      const accepted = upstream === 'accepted' || upstream === 'no-content'
      if (requests.length < limits.keptAttempts)
        requests.push({ method, host, path, purpose: purposeOf(method, host, path, body), accepted })
      if (upstream === 'refused') request.socket.destroy()
      if (upstream === 'refused' || upstream === 'silent') return
      if (upstream === 'no-content') return void response.writeHead(204).end()
      response.writeHead(statuses[upstream], { 'content-type': 'application/json' })
      response.end(JSON.stringify(accepted ? success : { error: { message }, message }))
    })
  }
}
