import type { Socket } from 'node:net'
import { byteReader, encryptionRequests, fatal, int32, message, typeOf } from './messages.js'
import type { Guest, SharedSession } from './session.js'

const protocolMajor = 3
const maxMessageBytes = 64 * 1024 * 1024
const frontendTypes = 'QPBDECHSFdcf'

type Read = ReturnType<typeof byteReader>

/** Speaks the Postgres protocol to one client until it leaves or says something that is not that protocol. */
export async function serveConnection(socket: Socket, session: SharedSession): Promise<void> {
  const read = byteReader(socket.on('error', () => {}))
  const guest: Guest = {
    settings: [],
    statements: new Map(),
    evict(reason) {
      socket.write(fatal('25P03', reason))
      socket.destroy()
    },
  }
  try {
    guest.settings = settingsIn(await handshake(socket, read))
    socket.write(session.greeting)
    for (;;) {
      const head = await read(5)
      if (!frontendTypes.includes(typeOf(head))) return
      const request = Buffer.concat([head, await body(read, head.readInt32BE(1))])
      if (copiesIn(request)) return void socket.write(fatal('0A000', 'the embedded warehouse has no COPY FROM STDIN'))
      await session.acquire(guest)
      if (socket.destroyed) return
      socket.write(session.exchange(guest, request))
    }
  } catch {
    // The client has gone.
  } finally {
    session.leave(guest)
    socket.destroy()
  }
}

/** PGlite cannot wait for more input in the middle of a statement, and would never answer anyone again. */
function copiesIn(request: Buffer): boolean {
  return (
    'QP'.includes(typeOf(request)) &&
    /(^|[;\0\n]|\*\/)[ \t]*copy\s[^;']{0,4096}\bfrom\s+stdin\b/i.test(request.toString('latin1', 5))
  )
}

function body(read: Read, length: number): Promise<Buffer> {
  if (length < 4 || length > maxMessageBytes) throw new Error('Not a Postgres message.')
  return read(length - 4)
}

/** The client's start-up parameters. A cancel request ends here, since PGlite cannot be interrupted. */
async function handshake(socket: Socket, read: Read): Promise<[string, string][]> {
  for (;;) {
    const packet = await body(read, (await read(4)).readInt32BE())
    if (encryptionRequests.includes(packet.readInt32BE())) {
      socket.write('N')
      continue
    }
    if (packet.readInt16BE() !== protocolMajor) throw new Error('Not a start-up packet.')
    if (packet.readInt16BE(2) > 0) socket.write(message('v', int32(protocolMajor << 16), int32(0)))
    const pairs = packet.toString('utf8', 4).matchAll(/([^\0]+)\0([^\0]*)\0/gy)
    return Array.from(pairs, ([, name = '', value = '']) => [name, value])
  }
}

function settingsIn(parameters: [string, string][]): [string, string][] {
  return parameters.flatMap(([name, value]): [string, string][] => {
    if (name !== 'options') return ['user', 'database', 'replication'].includes(name) ? [] : [[name, value]]
    const options = value.matchAll(/(?:-c ?|--)([\w.]+)=((?:\\.|\S)*)/g)
    return Array.from(options, ([, option = '', text = '']) => [option, text.replace(/\\(.)/g, '$1')])
  })
}
