import { Unmet } from '../../errors.js'
import { dig, isObject, type JsonObject, listOf, member } from '../../json.js'
import { limits } from '../../limits.js'
import { Connection, type RequestOptions } from '../../wire/connection.js'
import type { Exchange, Tags } from '../../wire/exchange.js'
import { describeFailure } from '../../wire/handshake.js'
import type { Chunk } from '../../wire/transport.js'
import { causeKey, excerpt, showTraffic } from '../evidence.js'
import type { Frame } from '../frame.js'
import { Collateral, Failed } from '../interruptions.js'
import type { Invocation } from './index.js'

const objectOr = (value: unknown): JsonObject | undefined => (isObject(value) ? value : undefined)

export function rpc(invocation: Invocation): Promise<Exchange> {
  return request(invocation, String(invocation.operand), invocation.options.with)
}

export function call(invocation: Invocation): Promise<Exchange> {
  const { operand: name, options } = invocation
  const args = 'with' in options ? options.with : {}
  return request(invocation, 'tools/call', { name, arguments: args, ...objectOr(options.params) })
}

export function notify(invocation: Invocation): Promise<Exchange> {
  const { operand, options } = invocation
  return transmit(invocation, false, (conn, sending) => conn.notify(String(operand), options.with, sending))
}

export function send(invocation: Invocation): Promise<Exchange> {
  return transmit(invocation, true, (conn, sending) => conn.send(chunksOf(invocation.operand), sending))
}

export function http(invocation: Invocation): Promise<Exchange> {
  const { operand, frame } = invocation
  if (frame.job.scope.stage.server.url === undefined) throw new Unmet('An `http` step needs a target with a URL.')
  const chunks = chunksOf(operand)
  const verb = String(member(operand, 'method') ?? (chunks.length > 0 ? 'POST' : 'GET')).toUpperCase()
  const url = member(operand, 'url')
  return transmit(invocation, true, (conn, sending) =>
    conn.send(chunks, { ...sending, verb, url: url === undefined ? undefined : String(url) }),
  )
}

function chunksOf(body: unknown): Chunk[] {
  const { json, lines, text, chunks, cuts } = objectOr(body) ?? {}
  if (cuts !== undefined) {
    const bytes = Buffer.from(String(text))
    const starts = [0, ...listOf(cuts).map(Number)]
    return starts.map((start, i) => bytes.subarray(start, starts[i + 1]))
  }
  if (json !== undefined) return [JSON.stringify(json)]
  if (lines !== undefined)
    return [
      listOf(lines)
        .map((line) => `${JSON.stringify(line)}\n`)
        .join(''),
    ]
  return text === undefined ? listOf(chunks).map(String) : [String(text)]
}

async function request(invocation: Invocation, method: string, params: unknown): Promise<Exchange> {
  const { job, generatedCase } = invocation.frame
  const tool = method === 'tools/call' ? job.run.gate.definitionOf(member(params, 'name')) : undefined
  if (tool && generatedCase && !job.run.gate.objection(tool.name))
    job.run.ration.take(job, String(tool.name), generatedCase)
  return transmit(
    invocation,
    false,
    (conn, sending) => conn.request(method, params, sending),
    tool && generatedCase !== undefined,
  )
}

export function tagsOf(frame: Frame, deliberate: unknown): Tags {
  const { id, owner, disturbances } = frame.job
  const check = /^(facts|settings)\./.test(id) ? undefined : id
  return { check, owner, deliberate: Boolean(deliberate ?? frame.deliberate), disturbed: disturbances > 0 }
}

async function transmit(
  invocation: Invocation,
  deliberateByDefault: boolean,
  write: (conn: Connection, options: RequestOptions) => Exchange,
  generated = false,
): Promise<Exchange> {
  const { options, frame } = invocation
  const { job } = frame
  if (options.via !== undefined && !(options.via instanceof Connection)) throw new Error('`via` is not a connection')
  const conn = options.via ?? frame.connection ?? (await job.scope.stage.shared())
  const patience =
    generated && job.pack.timeout === undefined
      ? Math.min(job.scope.timeout, limits.generatedCallMs)
      : job.scope.timeout
  const sending: RequestOptions = {
    ...tagsOf(frame, options.deliberate ?? (deliberateByDefault || undefined)),
    generated,
    id: options.id,
    meta: objectOr(options.meta),
    headers: objectOr(options.headers),
    timeout: options.timeout === undefined ? (options.background ? undefined : patience) : Number(options.timeout),
  }
  if (options.background) await job.run.dialer.pace()
  const exchange = options.background ? write(conn, sending) : await job.run.dialer.exchange(() => write(conn, sending))
  if (options.background || (!exchange.asks && exchange.contentType === 'text/event-stream'))
    job.background.push(exchange)
  if (options.background) return exchange
  const label = dig(exchange.req, 'params', 'name') ?? exchange.method ?? exchange.verb ?? 'raw bytes'
  job.addMoment('server', String(label), exchange.sentAt, exchange.ms)
  if (exchange.outcome === 'timeout' && sending.deliberate && !exchange.disturbed)
    await confirmListening(conn, invocation)
  vet(exchange, invocation, Boolean(sending.deliberate || sending.disturbed))
  return exchange
}

/** Silence in answer to a probe says something of the probe only if the server still answers a plain request. */
async function confirmListening(conn: Connection, { frame }: Invocation): Promise<void> {
  const { run, scope, connections } = frame.job
  // A process that only this check has spoken to was wedged by this check.
  if (conn.transport === 'stdio' && connections.includes(conn)) return
  const plain = await scope.stage.shared()
  const sending = { ...tagsOf(frame, false), timeout: scope.timeout }
  const fence = await run.dialer.exchange(() =>
    plain.request(plain.modern ? 'server/discover' : 'ping', undefined, sending),
  )
  if (fence.outcome !== 'answered') throw new Collateral('The server had stopped answering.')
}

/** Stops the check when the exchange cannot bear on its clause, or when a response that it needs never came. */
function vet(exchange: Exchange, { frame, step }: Invocation, mayGoUnanswered: boolean): void {
  const { job } = frame
  const { secrets, ration, invariants } = job.run
  const why = () => excerpt(describeFailure(exchange), secrets, 'message')
  if (exchange.collateral && job.scope.stage.isShared(exchange.conn))
    throw new Collateral(`The shared connection failed: ${why()}`)
  if (exchange.collateral && !job.connections.includes(exchange.conn as Connection))
    throw new Unmet(`Its connection had failed: ${why()}`)
  if (exchange.throttled) throw new Unmet(`The server kept asking for a pause (HTTP ${exchange.status}).`)
  if (exchange.refused) throw new Unmet(`The server refused the credentials (HTTP ${exchange.status}).`)
  if (exchange.outcome === 'too-large') throw new Unmet(`The reply was not read: ${exchange.cause}.`)
  if (exchange.generated && exchange.outcome === 'cancelled') throw ration.stop(String(member(exchange.tool, 'name')))
  if (!exchange.asks || exchange.outcome === 'answered' || mayGoUnanswered) return
  // A gateway, or a limit on size, speaks for itself and not for the server. So may a bare 400 for generated input.
  const { status = 0, generated } = exchange
  if ([413, 502, 503, 504].includes(status) || (status === 400 && generated))
    throw new Unmet(`The request was turned away with HTTP ${status} and no JSON-RPC response.`)

  const message = `${exchange.method ?? 'A request'} got no response: ${why()}`
  const reporter = invariants.reporterOf(exchange)
  if (reporter) throw new Unmet(`${message} (reported by ${reporter})`)
  const values = [{ expression: 'res.outcome', value: JSON.stringify(exchange.outcome) }]
  throw new Failed(
    message,
    {
      at: step.at,
      expression: "res.outcome == 'answered'",
      values,
      exchange: showTraffic(exchange, secrets),
      causes: [causeKey(['unanswered', exchange.method, member(exchange.tool, 'name') ?? null])],
    },
    true,
  )
}
