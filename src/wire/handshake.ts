import { isObject, member } from '../json.js'
import type { Connection, RequestOptions } from './connection.js'
import type { Dialer } from './dialer.js'
import type { Exchange } from './exchange.js'
import { until } from './timing.js'

export type Handshake = 'full' | 'partial' | 'none'

/** Brings a new connection as far as `depth`. Gives the exchange on which that failed, if it did. */
export async function shakeHands(
  dialer: Dialer,
  conn: Connection,
  depth: Handshake,
  options: RequestOptions,
): Promise<Exchange | undefined> {
  if (conn.transport === 'sse' && !(await openStream(dialer, conn, options))) return conn.stream
  // The modern era has no handshake: any request may come first.
  if (depth === 'none' || conn.modern) return undefined
  const hello = await dialer.exchange(() => conn.greet(options))
  if (!isObject(hello.result)) return hello
  if (depth === 'full') await dialer.exchange(() => conn.notify('notifications/initialized', undefined, options))
  return undefined
}

/** The HTTP+SSE transport starts with a GET whose `endpoint` event says where to post. */
async function openStream(dialer: Dialer, conn: Connection, options: RequestOptions): Promise<boolean> {
  const stream = await dialer.exchange(() => {
    conn.broken = undefined
    conn.stream = conn.send([], { ...options, verb: 'GET' })
    return conn.stream
  })
  const announced = () => stream.events.find(({ type }) => type === 'endpoint')?.data
  if (stream.contentType !== 'text/event-stream') return false
  await until(
    options.timeout ?? dialer.timeout,
    () => announced() !== undefined || conn.broken !== undefined || conn.closed,
  )
  const path = announced()
  const url = path !== undefined && URL.canParse(path, conn.endpoint) ? new URL(path, conn.endpoint) : undefined
  if (!url || url.origin !== new URL(stream.url ?? '').origin) {
    stream.cause = url ? 'its `endpoint` event names another origin' : 'its event stream has no `endpoint` event'
    return false
  }
  for (const value of url.searchParams.values()) dialer.secrets.addSessionId(value)
  conn.endpoint = url.href
  return true
}

/** What came instead of a usable result, as the end of a sentence. */
export function describeFailure(exchange: Exchange): string {
  const { outcome, status = 200, body = '', error, cause, conn } = exchange
  const stderr =
    conn.stderr.trim() === '' ? '' : `; its stderr ends: ${conn.stderr.trim().split('\n').slice(-12).join('\n')}`
  if (cause) return cause + stderr
  if (outcome === 'timeout' || outcome === 'cancelled') {
    const noise = conn.messages.findLast(({ kind }) => kind === 'unparsable' || kind === 'other')
    return `no response came within ${(exchange.ms / 1000).toFixed(1)} s${noise ? `; it wrote instead: ${noise.text}` : ''}${stderr}`
  }
  const http = status >= 300 || exchange.response === undefined ? `HTTP ${status}` : ''
  if (error !== undefined)
    return `it answered ${http && `${http} with `}error ${member(error, 'code')}: ${member(error, 'message')}`
  if (exchange.response) return `it answered ${exchange.raw}`
  return `it answered ${http}${exchange.contentType ? ` (${exchange.contentType})` : ''} with no JSON-RPC response${body && `: ${body}`}`
}
