import { isObject, type JsonObject, member } from '../json.js'
import { limits } from '../limits.js'
import type { Exchange } from './exchange.js'
import type { Received, Said } from './received.js'

/** What is known of a client that the harness looks on at; `watched` in expressions. */
export interface Watched {
  /** Its latest tool calls on any connection, open ones included, in the order sent. */
  calls: Exchange[]
  /** Set when the harness started the client against a simulator, where no person is at hand. */
  scenario?: string
  /** What the client said of its own result, once it has exited. */
  outcome?: unknown

  // The rest is set in a scenario that a pack defines.
  variant?: unknown
  combines?: string[]
  url?: string
  origin?: string
  secondOrigin?: string
  untrustedOrigin?: string
  state?: JsonObject
  received?: Received[]
  said?: Said[]
  /** What the adapter reported for each named step of a script. */
  outcomes?: JsonObject
  /** Of a client that was started for this scenario alone, and left by itself. */
  exitCode?: number
  /** How its process ended, in words, with the end of its stderr. */
  ending?: string
  /** Why the harness had to stop the client. */
  stopped?: string
  /** The same of each scenario of the revision, once all have been played. */
  others?: Record<string, Watched>
}

export function noteCall({ calls }: Watched, call: Exchange): void {
  const params = member(call.req, 'params')
  // A malformed call would make every check that looks back on it false.
  if (typeof member(params, 'name') !== 'string' || !isObject(member(params, 'arguments') ?? {})) return
  const sizeOf = ({ sent, raw = '' }: Exchange) => sent.length + raw.length
  let size = calls.reduce((sum, each) => sum + sizeOf(each), 0)
  // The latest few stay whatever their size, since a call is judged by the reply before it.
  while (calls.length >= limits.keptCalls || (size > limits.keptBytesPerConnection && calls.length > 4))
    size -= sizeOf(calls.shift() as Exchange)
  calls.push(call)
}
