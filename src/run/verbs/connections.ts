import { Unmet } from '../../errors.js'
import { Mismatch } from '../../expr/values.js'
import { isObject, type JsonObject, member } from '../../json.js'
import { Connection } from '../../wire/connection.js'
import { Exchange } from '../../wire/exchange.js'
import { describeFailure, type Handshake, shakeHands } from '../../wire/handshake.js'
import type { Message } from '../../wire/message.js'
import { isRevision } from '../../wire/revisions.js'
import { excerpt } from '../evidence.js'
import { whenReady } from '../frame.js'
import type { Invocation } from './index.js'
import { tagsOf } from './requests.js'

export async function connect({ operand, options, step, frame }: Invocation): Promise<Connection> {
  const { job } = frame
  const { dialer, secrets } = job.run
  const given: JsonObject = isObject(operand) ? operand : {}
  const { revision = job.scope.stage.server.revision, handshake = 'full', version, capabilities, clientInfo } = given
  if (!isRevision(revision)) throw new Error(`\`revision\` is not one that the harness speaks; use \`version\``)
  const identity = given.identity === undefined ? undefined : String(given.identity)
  const lack = identity !== undefined && identity !== 'anonymous' && job.scope.lack(`identities.${identity}`)
  if (lack) throw lack

  const here = frame.fork()
  const answer = async (msg: Message) => {
    const { answers } = step
    // Only the handler for this method is evaluated: the others may assume another request's shape.
    const handler = answers && 'map' in answers ? answers.map.find(([method]) => method === msg.method)?.[1] : undefined
    const template = handler ?? (answers && 'map' in answers ? undefined : answers)
    const value = template && (await whenReady(() => here.fork().bind({ msg }).valueOrMismatch(template)))
    return value instanceof Mismatch ? undefined : handler ? value : member(value, String(msg.method))
  }
  const tags = tagsOf(frame, options.deliberate)
  const [conn, failed] = await dialer.starting(async () => {
    const conn = dialer.dial({ revision, version, identity, capabilities, clientInfo, answer })
    job.connections.push(conn)
    return [
      conn,
      await shakeHands(dialer, conn, handshake as Handshake, { ...tags, timeout: job.scope.timeout }),
    ] as const
  })
  if (failed && (!tags.deliberate || failed.throttled)) {
    throw new Unmet(`A further connection could not be opened: ${excerpt(describeFailure(failed), secrets, 'message')}`)
  }
  frame.connection = conn
  return conn
}

export async function cancel({ operand: exchange }: Invocation): Promise<Exchange> {
  if (!(exchange instanceof Exchange)) throw new Error('`cancel` takes an exchange')
  await (exchange.conn as Connection).cancel(exchange)?.settled
  return exchange
}

export async function close({ operand, options, frame }: Invocation): Promise<unknown> {
  if (operand instanceof Exchange) {
    ;(operand.conn as Connection).drop(operand)
    return operand
  }
  if (!(operand instanceof Connection)) throw new Error('`close` takes an exchange or a connection')
  if (frame.job.scope.stage.isShared(operand)) throw new Error('the shared connection cannot be closed')
  await frame.job.run.dialer.pace()
  const goodbye = operand.hangUp({ ...tagsOf(frame, options.deliberate ?? true), timeout: frame.job.scope.timeout })
  await goodbye?.settled
  return goodbye
}
