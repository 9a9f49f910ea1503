import type { Agent, ClientRequest, RequestOptions } from 'node:http'

/** The sockets of one run. TLS is loaded only for an https target. */
export class HttpClient {
  readonly #module
  readonly #agent: Agent

  constructor(origin: URL) {
    const secure = origin.protocol === 'https:'
    this.#module = secure ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http')
    this.#agent = new this.#module.Agent({ keepAlive: true })
  }

  request(url: string, options: RequestOptions): ClientRequest {
    return this.#module.request(url, { ...options, agent: this.#agent })
  }

  /** Forgets idle sockets, after one turned out to have been closed by the server. */
  dropIdle(): void {
    for (const socket of Object.values(this.#agent.freeSockets).flat()) socket?.destroy()
  }

  close(): void {
    this.#agent.destroy()
  }
}
