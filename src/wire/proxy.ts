import type { SecureContext } from 'node:tls'
import { HttpsProxyAgent } from 'https-proxy-agent'
import { messageOf } from '../errors.js'

type Connect = Parameters<HttpsProxyAgent<string>['connect']>

/** Tunnels through a proxy. The proxy's own refusal is a failure to connect, never a reply from the server. */
export class Tunnel extends HttpsProxyAgent<string> {
  constructor(proxy: string, secureContext: SecureContext | undefined) {
    super(proxy, { keepAlive: true, secureContext })
  }

  override async connect(request: Connect[0], options: Connect[1]) {
    const failure = (what: string) =>
      Object.assign(new Error(`the proxy at ${this.proxy.host} ${what}`), { code: 'EPROXY' })
    let status = 200
    request.once('proxyConnect', (reply) => {
      status = reply.statusCode
    })
    const socket = await super.connect(request, options).catch((error) => {
      throw failure(`failed (${messageOf(error) || error.code})`)
    })
    if (status !== 200) throw failure(`answered HTTP ${status}`)
    return socket
  }
}
