import { CannotJudge, NotUp } from '../errors.js'
import { dig, isObject, listOf, member } from '../json.js'
import type { Connection } from './connection.js'
import type { Dialer } from './dialer.js'
import type { Exchange } from './exchange.js'
import { describeFailure, shakeHands } from './handshake.js'
import { type Era, eraOf, isRevision, newest, type Revision } from './revisions.js'
import { within } from './timing.js'

export interface Detection {
  /** One open connection for each revision to judge. */
  connections: Connection[]
  eras: Era[]
  probes: Partial<Record<Era, Exchange>>
}

interface Attempt {
  conn: Connection
  opening: Exchange
  speaks: boolean
}

/** How long a stdio server may leave the modern probe unanswered after it has shown that it is up. */
const probeGraceMs = 250

/** Tries each era on its own connection. `wanted` narrows what is judged, not what is tried. */
export async function detect(dialer: Dialer, wanted: Revision[]): Promise<Detection> {
  const [first = newest.legacy, ...others] = wanted.filter((revision) => eraOf(revision) === 'legacy')
  const triedLegacy = tryLegacy(dialer, first)
  let [legacy, modern] = await Promise.all([triedLegacy, tryModern(dialer, triedLegacy)])
  if (!legacy.speaks && !modern.speaks) {
    if (followRedirect(dialer, legacy.opening)) return detect(dialer, wanted)
    modern.speaks = await listsInModernEra(dialer, modern)
    if (!modern.speaks) legacy = await tryLegacyAgain(dialer, legacy, modern)
  }
  if (!legacy.speaks && !modern.speaks) {
    const { status } = legacy.opening
    const Problem = status === 401 || status === 403 || redirectOf(legacy.opening) ? CannotJudge : NotUp
    throw new Problem(explain(legacy.opening, dialer))
  }
  dialer.reached = true

  const attempts = [legacy, ...(await Promise.all(others.map((revision) => tryLegacy(dialer, revision)))), modern]
  const judged = new Map<Revision, Connection>()
  for (const { conn, speaks, opening } of attempts) {
    if (!speaks) opening.deliberate = true
    const isWanted = wanted.length === 0 || wanted.includes(conn.revision)
    if (speaks && isWanted && !judged.has(conn.revision)) judged.set(conn.revision, conn)
    else void conn.close()
  }
  const spoken = attempts.filter(({ speaks }) => speaks).map(({ conn }) => conn.revision)
  const missing = wanted.find((revision) => !judged.has(revision))
  if (missing)
    throw new CannotJudge(`The server does not speak ${missing}. It offered ${[...new Set(spoken)].join(' and ')}.`)
  return {
    connections: [...judged.values()],
    eras: [...new Set(spoken.map(eraOf))],
    probes: { legacy: legacy.opening, modern: modern.opening },
  }
}

async function tryLegacy(dialer: Dialer, revision: Revision): Promise<Attempt> {
  const conn = dialer.dial({ revision })
  const failed = await shakeHands(dialer, conn, 'full', { timeout: dialer.timeout })
  const opening = failed ?? (conn.hello as Exchange)
  const version = member(opening.result, 'protocolVersion')
  // A missing or malformed version is a fault to report; a date that we do not know has rules that we do not know.
  const unknown = typeof version === 'string' && /^\d{4}-\d\d-\d\d$/.test(version) && !isRevision(version)
  if (unknown) opening.cause = `it speaks revision ${version}, which this version of mcp-assay does not know`
  return { conn, opening, speaks: !failed && !unknown }
}

async function tryModern(dialer: Dialer, legacy?: Promise<Attempt>): Promise<Attempt> {
  const conn = dialer.dial({ revision: newest.modern })
  const asked = dialer.exchange(() => conn.greet({ timeout: dialer.timeout }))
  const fenced = legacy?.then(({ speaks }) =>
    speaks && conn.transport === 'stdio' ? giveUpIfIgnored(conn, asked) : undefined,
  )
  const [opening, sawHandshake] = await Promise.all([asked, fenced])
  if (!sawHandshake || !isModern(opening)) return { conn, opening, speaks: isModern(opening) }
  // A dual-era process that has seen `initialize` may serve the legacy era from then on.
  void conn.close()
  return tryModern(dialer)
}

/**
 * Silence may be a slow start, so the probe is given up only once the same process has answered something else.
 * Gives whether that took an `initialize`.
 */
async function giveUpIfIgnored(conn: Connection, asked: Promise<Exchange>): Promise<boolean> {
  if (await within(probeGraceMs, asked)) return false
  const probe = conn.hello as Exchange
  const params = { protocolVersion: newest.legacy, capabilities: {}, clientInfo: { name: 'fence', version: '0' } }
  const fence = conn.send([JSON.stringify({ jsonrpc: '2.0', id: 'fence', method: 'initialize', params })], {
    deliberate: true,
  })
  conn.hello = probe
  await Promise.race([fence.settled, asked])
  if (!isObject(fence.result) || (await within(probeGraceMs, asked))) return true
  probe.deliberate = true
  conn.drop(probe, 'timeout')
  return true
}

function isModern({ result, error }: Exchange): boolean {
  const versions = member(result, 'supportedVersions')
  if (Array.isArray(versions) && versions.length > 0) return versions.includes(newest.modern)
  if (isObject(result)) return ['supportedVersions', 'resultType', 'ttlMs'].some((key) => key in result)
  const code = member(error, 'code')
  return (
    code === -32020 ||
    code === -32021 ||
    (code === -32022 && listOf(dig(error, 'data', 'supported')).includes(newest.modern))
  )
}

/** A modern server that lacks `server/discover` has a fault to report, and can still be judged. */
async function listsInModernEra(dialer: Dialer, { conn, opening }: Attempt): Promise<boolean> {
  if (opening.error === undefined || opening.disturbed) return false
  const listing = await dialer.exchange(() =>
    conn.request('tools/list', undefined, { timeout: dialer.timeout, deliberate: true }),
  )
  return member(listing.result, 'resultType') !== undefined
}

/** Over HTTP, falls back to the old transport. On stdio, tries alone: the two processes may have fought over a lock. */
async function tryLegacyAgain(dialer: Dialer, first: Attempt, modern: Attempt): Promise<Attempt> {
  const { status = 0, outcome } = first.opening
  const lostRace = first.conn.exit !== undefined && modern.conn.exit === undefined
  if (![400, 404, 405].includes(status) && !(outcome === 'lost' && lostRace)) return first
  first.opening.deliberate = true
  await Promise.all([first.conn.close(), modern.conn.close()])
  if (dialer.transport === 'http') dialer.transport = 'sse'
  const second = await tryLegacy(dialer, first.conn.revision)
  return second.speaks || second.conn.stream?.contentType === 'text/event-stream' ? second : first
}

/** Only within the origin, and only when there are no credentials to carry along. */
function followRedirect(dialer: Dialer, opening: Exchange): boolean {
  const { target } = dialer
  const next = redirectOf(opening)
  if (!next || !('url' in target) || dialer.redirected || Object.keys(dialer.headersFor(undefined) ?? {}).length > 0)
    return false
  const url = new URL(target.url)
  if (next.origin !== url.origin) return false
  opening.deliberate = true
  dialer.redirected = true
  dialer.target = { url: next.href }
  return true
}

function redirectOf({ status = 0, headers, url }: Exchange): URL | undefined {
  const location = status >= 300 && status < 400 ? headers?.location : undefined
  return location !== undefined && URL.canParse(location, url) ? new URL(location, url) : undefined
}

function explain(opening: Exchange, dialer: Dialer): string {
  const { status, outcome, conn } = opening
  const redirect = redirectOf(opening)
  if (redirect) return `The server redirects to ${redirect.href}. If you trust that address, use it as the target.`
  if (status === 401 || status === 403) {
    return Object.keys(dialer.headersFor(undefined) ?? {}).length > 0
      ? `The server refused the credentials (HTTP ${status}).`
      : `The server wants credentials (HTTP ${status}). Pass them with -H 'Authorization: Bearer <token>'.`
  }
  if (outcome !== 'lost') return `The server did not complete the MCP handshake: ${describeFailure(opening)}`
  return `${conn.transport === 'stdio' ? 'The server did not start' : `Cannot reach ${opening.url}`}: ${describeFailure(opening)}`
}
