import type { Attempt } from '../../link/switchboard.js'
import { revisions, transports } from '../../revisions.js'
import type { FileChange } from '../../sandbox/file-changes.js'
import type { OutboundRequest } from '../../sandbox/stand-in.js'
import type { Conversation } from '../../wire/conversation.js'
import type { Exchange } from '../../wire/exchange.js'
import type { Message } from '../../wire/message.js'
import { processEvents, type Received } from '../../wire/received.js'
import type { ServerView } from '../../wire/server-view.js'
import type { Watched } from '../../wire/watched.js'
import * as mcp from './protocol.js'
import { any, boolean, list, map, number, object, oneOf, present, record, string, type Type } from './type.js'

// The members that expressions may read of the engine's own objects. `satisfies` keeps each name true.

type MembersOf<T> = Partial<Record<keyof T, Type>>

const closed = (known: Record<string, Type>) => object('engine', known)

/** They refer to one another, so each is made first and given its members after. */
function live(noun: string, wider?: Type): Type {
  return { ...object('engine', {}, { noun, wider }), kind: 'live' }
}

function complete(type: Type, known: Record<string, Type>): Type {
  Object.assign(type.members?.known ?? {}, known)
  return type
}

export const exchange = live('an exchange')
export const message = live('a message')
export const connection = live('a connection')
export const arrival = live('an arrival')

const flag = present(boolean)
const era = oneOf('legacy', 'modern')
const revision = present(oneOf(...revisions))
const transport = present(oneOf(...transports))
const headers: Type = { ...map(string), lowerCaseKeys: true }
const event = closed({ id: string, type: string, data: string, retry: number, at: number })
const anyEnvelope = mcp.envelope(mcp.resultOf(undefined), mcp.params)

function exchangeMembers(self: Type, method?: string, output?: Type) {
  const result = mcp.resultOf(method, output)
  const response = mcp.envelope(result, any)
  return {
    req: mcp.envelope(any, result === any ? any : mcp.params),
    method: string,
    message: response,
    result: { ...result, neverNull: result !== any },
    error: { ...mcp.error, neverNull: true },
    ok: flag,
    raw: string,
    text: string,
    json: output ?? any,
    tool: mcp.tool,
    messages: present(list(message)),
    responses: present(list(response)),
    notifications: present(list(anyEnvelope)),
    requests: present(list(anyEnvelope)),
    verb: string,
    url: string,
    sentHeaders: headers,
    status: number,
    headers,
    contentType: string,
    body: string,
    events: present(list(event)),
    comments: present(list(closed({ text: string, at: number }))),
    done: flag,
    outcome: present(oneOf('pending', 'answered', 'unanswered', 'timeout', 'lost', 'cancelled', 'too-large')),
    cause: string,
    ended: flag,
    resumed: present(number),
    sentAt: present(number),
    doneAt: number,
    ms: present(number),
    cancelledAt: number,
    all: list(self),
    deliberate: flag,
    disturbed: flag,
    generated: flag,
    check: string,
    conn: present(connection),
  } satisfies MembersOf<Exchange>
}

const byMethod = new Map<string, Type>()

/** An exchange whose method is known, and perhaps its tool's output too. */
export function exchangeOf(method: string, output?: Type): Type {
  const known = output ? undefined : byMethod.get(method)
  if (known) return known
  const type = live('an exchange', exchange)
  if (!output) byMethod.set(method, type)
  return complete(type, exchangeMembers(type, method, output))
}

complete(exchange, exchangeMembers(exchange))

complete(message, {
  text: present(string),
  json: anyEnvelope,
  utf8: flag,
  lines: present(number),
  kind: present(oneOf('response', 'request', 'notification', 'other', 'unparsable')),
  batched: flag,
  id: any,
  method: string,
  params: mcp.params,
  stream: present(oneOf('stdio', 'post', 'get')),
  event,
  res: exchange,
  duplicate: flag,
  crossed: boolean,
  late: flag,
  early: flag,
  at: present(number),
} satisfies MembersOf<Message>)

complete(connection, {
  id: present(number),
  revision,
  transport,
  identity: string,
  sessionId: string,
  capabilities: mcp.clientCapabilities,
  hello: exchange,
  initialized: flag,
  stream: exchange,
  open: present(list(exchange)),
  cancelled: present(list(exchange)),
  messages: present(list(message)),
  keepsAll: flag,
  closed: flag,
  exit: closed({ code: number, signal: string }),
  stderr: present(string),
} satisfies MembersOf<Conversation>)

complete(arrival, {
  at: present(number),
  transport: present(oneOf('stdio', 'http')),
  kind: present(oneOf('response', 'request', 'notification', 'other', 'unparsable', 'http', 'event')),
  text: present(string),
  json: any,
  utf8: flag,
  lines: present(number),
  id: any,
  method: present(string),
  params: mcp.params,
  meta: any,
  verb: string,
  url: string,
  origin: string,
  path: present(string),
  query: map(string),
  form: map(string),
  parameterNames: present(list(string)),
  headers,
  atEndpoint: flag,
  event: oneOf(...processEvents),
  process: number,
  revision,
  hello: arrival,
  asked: anyEnvelope,
  earlier: present(list(arrival)),
  later: present(list(arrival)),
  status: number,
  replyHeaders: headers,
  reply: anyEnvelope,
  answeredAt: number,
  ending: oneOf('ended', 'dropped', 'lost', 'too-large'),
  endedAt: number,
} satisfies MembersOf<Received>)

/** `watched`, in a pack whose scenarios keep this state. */
export function watchedWith(state: Type = any): Type {
  const members = {
    calls: pagesOf('tools/call'),
    scenario: string,
    outcome: any,
    variant: any,
    url: string,
    origin: string,
    secondOrigin: string,
    untrustedOrigin: string,
    state,
    received: list(arrival),
    said: list(closed({ at: number, json: anyEnvelope, hello: arrival })),
    outcomes: map(),
    exitCode: number,
    ending: string,
    stopped: string,
  } satisfies MembersOf<Watched>
  return closed({ ...members, others: map(closed(members)) })
}

const pagesOf = (method: string) => list(exchangeOf(method))

/** The global names that are the same in every pack. */
export const engineGlobals: Record<string, Type> = {
  server: present(
    closed({
      revision,
      era: present(era),
      transport,
      url: string,
      local: flag,
      authenticated: flag,
      lockedOut: flag,
      collapse: closed({ call: present(exchange), next: present(exchange) }),
      eras: present(list(era)),
      primary: flag,
      info: mcp.implementation,
      capabilities: present(mcp.serverCapabilities),
      hello: exchange,
      probes: closed({ legacy: exchange, modern: exchange }),
      tools: present(list(mcp.tool)),
      prompts: list(mcp.prompt),
      resources: list(mcp.resource),
      templates: list(mcp.resourceTemplate),
      pages: closed({
        tools: pagesOf('tools/list'),
        prompts: pagesOf('prompts/list'),
        resources: pagesOf('resources/list'),
        templates: pagesOf('resources/templates/list'),
      }),
      callable: present(list(mcp.tool)),
      triable: present(list(mcp.tool)),
      readOnly: present(list(mcp.tool)),
    } satisfies MembersOf<ServerView>),
  ),
  run: closed({ slow: boolean, examples: number, timeout: number, sandbox: any, folder: any }),
  warehouse: closed({ dialect: oneOf('postgres', 'trino'), schema: string, scale: number, disposable: boolean }),
}

export const link = closed({ protocol: string })

const attempt = closed({
  at: number,
  doneAt: number,
  sincePreviousMs: number,
  request: closed({ method: string, path: string, body: string, json: any }),
  statement: string,
  fault: string,
  status: number,
  retryAt: number,
  abandoned: boolean,
  polls: number,
} satisfies MembersOf<Attempt>)

/** What an `observe` step gives, when its steps give `value`. */
export const observationOf = (value: Type) =>
  closed({
    value,
    files: list(
      closed({
        path: string,
        change: oneOf('created', 'changed', 'deleted'),
        housekeeping: boolean,
        grew: boolean,
        lost: boolean,
      } satisfies MembersOf<FileChange>),
    ),
    touched: list(string),
    hosts: list(string),
    requests: list(
      closed({
        method: string,
        host: string,
        path: string,
        purpose: oneOf('incidental', 'reads', 'writes', 'deletes', 'unclear'),
        accepted: boolean,
      } satisfies MembersOf<OutboundRequest>),
    ),
  })

/** What the verbs give that neither talk to the server nor run other steps. */
export const givenBy = {
  connect: connection,
  wait: boolean,
  sql: record([
    ['columns', list(closed({ name: string, type: string }))],
    ['rows', list(list(any))],
  ]),
  fault: closed({ attempts: list(attempt) }),
  sdk: list(closed({ step: string, message: string })),
  oauth: any,
  state: any,
  leave: any,
  answer: any,
  refuse: any,
  emit: any,
  reply: any,
  finish: any,
}
