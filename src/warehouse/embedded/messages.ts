/** The framing of the Postgres wire protocol: https://www.postgresql.org/docs/current/protocol-message-formats.html */

/** The codes with which a client asks for TLS or GSS before it starts up. */
export const encryptionRequests = [80_877_103, 80_877_104]

export function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeInt32BE(value)
  return bytes
}

/** Strings get their terminating zero. */
export function message(type: string, ...parts: (string | Buffer)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(`${part}\0`) : part)))
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body])
}

export function fatal(code: string, text: string): Buffer {
  return message('E', 'SFATAL', 'VFATAL', `C${code}`, `M${text}`, '')
}

export function typeOf(bytes: Buffer): string {
  return bytes.toString('latin1', 0, 1)
}

export function stringAt(bytes: Buffer, offset: number): string {
  return bytes.toString('utf8', offset, bytes.indexOf(0, offset))
}

/** The whole messages in a backend's output. */
export function* split(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; ) {
    const end = start + 1 + bytes.readInt32BE(start + 1)
    yield bytes.subarray(start, end)
    start = end
  }
}

/** Reads exact numbers of bytes from a stream, copying each byte once. */
export function byteReader(stream: AsyncIterable<Buffer>): (count: number) => Promise<Buffer> {
  const chunks = stream[Symbol.asyncIterator]()
  let rest: Buffer = Buffer.alloc(0)
  return async (count) => {
    const parts: Buffer[] = []
    for (let missing = count; ; ) {
      parts.push(rest.subarray(0, missing))
      if (missing <= rest.length) {
        rest = rest.subarray(missing)
        return Buffer.concat(parts)
      }
      missing -= rest.length
      const next = await chunks.next()
      if (next.done) throw new Error('The connection ended.')
      rest = next.value
    }
  }
}
