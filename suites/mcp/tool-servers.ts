import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { z } from 'zod'
import { jsonResult, safe, scripted } from '../support/scripted.js'

const reply = (data) => ({ ...jsonResult(data), structuredContent: data })
const refuse = (text) => ({ content: [{ type: 'text', text }], isError: true })

const Filter = z.discriminatedUnion('op', [
  z.object({ op: z.literal('in'), values: z.array(z.string().min(1)).min(1).max(4) }),
  z.object({ op: z.literal('between'), range: z.tuple([z.number(), z.number()]) }),
])

/** The official SDK validates with zod. `count` computes the output. */
export function sdkServer(count = (_args) => 1) {
  const pipe = (input, output) => {
    const server = new McpServer({ name: 'zod', version: '1' })
    const inputSchema = {
      owner: z.email(),
      limit: z.int().min(1).max(50).default(10),
      groups: z.array(z.object({ filters: z.array(Filter).min(1), note: z.string().nullish() })).optional(),
    }
    server.registerTool('search', { inputSchema, outputSchema: { count: z.int().min(0) }, annotations: safe }, (args) =>
      reply({ count: count(args) }),
    )
    input.on('end', () => output.end())
    return server.connect(new StdioServerTransport(input, output))
  }
  return { target: { pipe } }
}

const booking = {
  type: 'object',
  required: ['room', 'stay'],
  properties: { room: { type: 'string', pattern: '^R\\d+$' }, stay: { $ref: '#/$defs/Stay' } },
  $defs: {
    Stay: {
      type: 'object',
      required: ['guests'],
      properties: {
        guests: {
          type: 'array',
          maxItems: 2,
          items: {
            type: 'object',
            required: ['age'],
            properties: { age: { type: 'integer', minimum: 0, maximum: 120 }, diet: { enum: ['any', 'vegan'] } },
          },
        },
      },
    },
  },
}

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value)
export const soundRules = {
  room: (room) => typeof room === 'string' && /^R\d+$/.test(room),
  guests: (guests, isGuest) => Array.isArray(guests) && guests.length <= 2 && guests.every(isGuest),
  age: (age) => Number.isInteger(age) && age >= 0 && age <= 120,
  diet: (diet) => [undefined, 'any', 'vegan'].includes(diet),
}

/** Validates with conditions written by hand, and knows only the rooms that it lists. */
export function handRolledServer({ rules = {}, rooms = ['R204'], annotations = safe, quote = (_guests) => 90 } = {}) {
  const { room, guests, age, diet } = { ...soundRules, ...rules }
  const isGuest = (guest) => isObject(guest) && age(guest.age) && diet(guest.diet)
  const outputSchema = { type: 'object', required: ['price'], properties: { price: { type: 'number' } } }
  return scripted({
    tools: [
      { name: 'rooms', inputSchema: { type: 'object', properties: {} }, annotations },
      { name: 'price', inputSchema: booking, outputSchema, annotations },
    ],
    methods: {
      'tools/call': ({ name, arguments: args }) => {
        if (name === 'rooms') return jsonResult({ rooms: rooms.map((id) => ({ id })) })
        if (name !== 'price') return refuse('No such tool.')
        if (!room(args.room) || !guests(args.stay?.guests, isGuest)) return refuse('No.')
        return /R204/.test(args.room) ? reply({ price: quote(args.stay.guests) }) : refuse('No.')
      },
    },
  })
}

export const trustingServer = () =>
  scripted({
    tools: [{ name: 'price', inputSchema: booking, annotations: safe }],
    methods: { 'tools/call': () => jsonResult({}) },
  })
