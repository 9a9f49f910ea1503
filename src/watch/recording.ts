import { closeSync, createReadStream, mkdirSync, openSync, writeSync } from 'node:fs'
import { dirname } from 'node:path'
import { createInterface } from 'node:readline'
import * as z from 'zod'
import { UsageError } from '../errors.js'
import { fileError } from '../files.js'
import { parseJson } from '../json.js'
import type { Secrets } from '../safety/secrets.js'
import type { Entry, Scene } from './entries.js'

const text = { text: z.string(), utf8: z.boolean(), lines: z.int().optional() }
const headers = z.record(z.string(), z.string())
const timed = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ at: z.number(), ...shape })

const entrySchema: z.ZodType<Entry> = z.discriminatedUnion('type', [
  timed({ type: z.enum(['client', 'server']), ...text }),
  timed({ type: z.literal('exit'), code: z.int().nullable(), signal: z.string().nullable() }),
  timed({ type: z.literal('request'), id: z.int(), verb: z.string(), url: z.url(), headers, text: z.string() }),
  timed({ type: z.literal('head'), id: z.int(), status: z.int(), headers }),
  timed({ type: z.literal('data'), id: z.int(), ...text }),
  timed({ type: z.literal('end'), id: z.int(), how: z.enum(['ended', 'dropped', 'lost', 'too-large']) }),
  timed({ type: z.literal('overflow') }),
])

const headingSchema = z.object({
  recording: z.literal(1),
  target: z.union([z.object({ url: z.url() }), z.object({ command: z.array(z.string()) })]),
  packs: z.array(z.string()),
  /** The placeholders that stand for credentials, so that a server which echoed one is still seen to have. */
  credentials: z.array(z.string()),
})
export type Heading = z.infer<typeof headingSchema>

/** Writes traffic as JSON lines, without secrets. Each line is written at once, so a kill loses nothing. */
export class Recorder {
  readonly #file: number

  constructor(
    path: string,
    target: Scene,
    packs: string[],
    private readonly secrets: Secrets,
  ) {
    try {
      mkdirSync(dirname(path), { recursive: true })
      this.#file = openSync(path, 'w', 0o600)
    } catch (error) {
      throw fileError('write', path, error)
    }
    const heading: Heading = {
      recording: 1,
      target: secrets.redactData(target),
      packs,
      credentials: secrets.credentialPlaceholders(),
    }
    writeSync(this.#file, `${JSON.stringify(heading)}\n`)
  }

  readonly keep = (entry: Entry): void => {
    const clean = { ...entry }
    if ('text' in clean) clean.text = this.secrets.redact(clean.text)
    if ('url' in clean) clean.url = this.secrets.redact(clean.url)
    if ('headers' in clean) {
      clean.headers = Object.fromEntries(
        Object.entries(clean.headers).map(([name, value]) => [name, this.#header(name, value)]),
      )
    }
    writeSync(this.#file, `${JSON.stringify(clean)}\n`)
  }

  close(): void {
    closeSync(this.#file)
  }

  /** A session id keeps the characters that the protocol forbids in one, since a verdict depends on them. */
  #header(name: string, value: string): string {
    const hidden = this.secrets.redact(value)
    if (name !== 'mcp-session-id') return hidden
    const placeholder = hidden === value ? `<redacted:session-${Buffer.from(value).toString('hex')}>` : hidden
    return value.replace(/[\x21-\x7e]/g, '') + placeholder
  }
}

/** The heading, then each entry. */
export async function readRecording(path: string): Promise<{ heading: Heading; entries: AsyncIterable<Entry> }> {
  const lines = createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })[
    Symbol.asyncIterator
  ]()
  const first = await lines.next().catch((error) => {
    throw fileError('read', path, error)
  })
  const heading = headingSchema.safeParse(parseJson(String(first.value).trim())).data
  if (!heading) throw new UsageError(`${path}:1: This is not a recording made by \`mcp-assay watch --record\`.`)
  async function* entries() {
    let number = 1
    for await (const line of lines) {
      number++
      if (line.trim() === '') continue
      const entry = entrySchema.safeParse(parseJson(line)).data
      if (!entry) throw new UsageError(`${path}:${number}: This line of the recording is damaged.`)
      yield entry
    }
  }
  return { heading, entries: entries() }
}
