import { createHash } from 'node:crypto'
import type { EngineObject } from '../engine-object.js'
import { clip } from '../escape.js'
import type { Template } from '../expr/ast.js'
import { explain, type Finding } from '../expr/explain.js'
import { Mismatch } from '../expr/values.js'
import { matchesGlob } from '../glob.js'
import { canonicalJson, dig, listOf } from '../json.js'
import { reaches } from '../levels.js'
import { quoted, unmarked, withWordsElided } from '../quoting.js'
import type { Call, Failure } from '../report/schema.js'
import type { Secrets } from '../safety/secrets.js'
import type { Condition } from '../spec/pack.js'
import { Exchange } from '../wire/exchange.js'
import { Message } from '../wire/message.js'
import { Received } from '../wire/received.js'
import { askedFor, type Brevity, briefReply, briefRequest, offendingPart, outlineOf } from './brief-traffic.js'
import type { Frame } from './frame.js'
import { type Evidence, Failed, type Shown } from './interruptions.js'
import type { Job } from './job.js'
import { exchangeBehind, memberMentioned, namedIn } from './traffic-behind.js'
import { waysOf } from './ways-of-failing.js'
import { markComputedParts } from './wording.js'

const lengths = { value: 200, input: 500, message: 600, line: 360, body: 1_500 }
/** What a line needs besides its JSON, such as a tool's name or a path. */
const roomForLabels = 45
/** Far longer than any secret, so that cutting before redacting cannot leave part of one in the excerpt. */
const margin = 1 << 16
const telling = /^(mcp-|content-type|origin|retry-after|www-authenticate|location|last-event-id|x-accel)/i

export function excerpt(text: string, secrets: Secrets, length: keyof typeof lengths): string {
  return clip(secrets.redact(text.slice(0, margin)), lengths[length])
}

export function showValue(value: unknown, secrets: Secrets, length: keyof typeof lengths = 'value'): string {
  return excerpt(JSON.stringify(value) ?? 'absent', secrets, length)
}

function shown(findings: Finding[], secrets: Secrets): Failure['values'] {
  return findings.slice(0, 8).map((finding) => ({
    expression: finding.expression,
    value: 'problem' in finding ? `(${finding.problem.replace(/^is /, '')})` : showValue(finding.value, secrets),
  }))
}

/** A text for people, and the same without the server's words if it holds any. */
export function bothWordings(text: string, secrets: Secrets): { message: string; unquoted?: string } {
  const unquoted = withWordsElided(text)
  return {
    message: excerpt(unmarked(text), secrets, 'body'),
    unquoted: unquoted && excerpt(unquoted, secrets, 'body'),
  }
}

/** A pack's own message, if that can be worked out. What it computes is `quoted`, since it may be the server's. */
export function messageOfTemplate(template: Template | undefined, frame: Frame): string | undefined {
  const value = template && frame.valueOrMismatch(template)
  if (template === undefined || value === undefined || value instanceof Mismatch) return undefined
  const text = typeof value === 'string' ? value : JSON.stringify(value)
  const marked = 'expression' in template ? markComputedParts(text, template.expression, frame) : text
  return excerpt(marked.trim(), frame.job.run.secrets, 'message')
}

export function messageFor(condition: Condition, frame: Frame): string | undefined {
  return messageOfTemplate(condition.else, frame)
}

export function sourceText({ that }: Condition): string {
  return that.source.replace(/\s+/g, ' ').trim()
}

function sentence(condition: Condition, values: Failure['values'], opening: string): string {
  const found = values.slice(0, 3).map(({ expression, value }) => `${expression} is ${quoted(value)}`)
  return clip(
    `${opening} ${sourceText(condition)}${found.length > 0 ? `, but ${found.join(' and ')}` : ''}.`,
    lengths.message,
  )
}

/** Only those who wrote a pack can read its expressions, so a shipped one's never stand in for a reason. */
export function describeFalse(condition: Condition, frame: Frame, opening: string): string {
  const values = () => shown(explain(condition.that, frame.names, frame.job).findings, frame.job.run.secrets)
  const fallback = () =>
    frame.job.pack.shipped
      ? 'The situation that the check starts from did not arise.'
      : sentence(condition, values(), opening)
  return messageFor(condition, frame) ?? fallback()
}

/** A key for a cause or a fault, which may hold the server's data and so is never shown. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(canonicalJson(value)).digest('hex').slice(0, 12)
}

export type Causes = Pick<Failure, 'causes' | 'explainedBy'>

/** The other checks of the pack, at least as strong as this one, whose `explains` matches the cause. */
function explainersOf(cause: unknown, { check, pack }: Job): string[] {
  const parts: unknown[] = [cause].flat(2)
  const words = parts.filter((part) => typeof part === 'string').join(' ')
  return pack.checks
    .filter(({ explains }) => explains.some((glob) => matchesGlob(words, glob)))
    .filter(({ id, level }) => check && id !== check.id && reaches(level, check.level))
    .map(({ id }) => id)
}

export function causesOf(condition: Condition, frame: Frame): Causes {
  const one = (condition.cause && frame.valueOrMismatch(condition.cause)) ?? null
  const several = listOf(condition.causes && frame.valueOrMismatch(condition.causes))
  return keysOf(one === null || one instanceof Mismatch ? several : [one, ...several], frame.job)
}

/** Causes as a report holds them, with the checks that may explain each. */
export function keysOf(given: unknown[], job: Job): Causes {
  const explainers = new Map(given.map((cause) => [digestOf(cause), explainersOf(cause, job)]))
  const explained = [...explainers].filter(([, ids]) => ids.length > 0)
  return {
    causes: given.length > 0 ? [...explainers.keys()] : undefined,
    explainedBy: explained.length > 0 ? Object.fromEntries(explained) : undefined,
  }
}

function mishapOf({ asks, response, status = 0 }: Exchange): string | undefined {
  return status === 500 ? 'status 500' : asks && !response && status < 300 ? 'unanswered' : undefined
}

/** A condition may have failed only because its request got no response or a 500, which another check may explain. */
function withMishap(named: Causes, traffic: unknown, job: Job): Causes {
  if (!(traffic instanceof Exchange)) return named
  const happened = mishapOf(traffic)
  if (!happened) return named
  const mishap = [happened, traffic.method ?? null, job.id, job.subject ?? null]
  const explainers = explainersOf(mishap, job)
  if (explainers.length === 0) return named
  const causes = named.causes ?? [digestOf(mishap)]
  const allOf = (cause: string) => [...new Set([...(named.explainedBy?.[cause] ?? []), ...explainers])]
  return { causes, explainedBy: Object.fromEntries(causes.map((cause) => [cause, allOf(cause)])) }
}

/** Narrower checks may turn out to report all of it. */
export function isExplainable({ causes, explainedBy }: Causes = {}): boolean {
  return causes?.every((cause) => explainedBy?.[cause]) ?? false
}

/** `latest` is shown when the condition itself read no exchange or message. */
export function failureOf(condition: Condition, frame: Frame, latest: EngineObject | undefined): Failed {
  const { secrets } = frame.job.run
  const { findings, read } = explain(condition.that, frame.names, frame.job)
  const values = shown(findings, secrets)
  const traffic = read.find((each) => each instanceof Exchange || each instanceof Message) ?? latest
  const named = causesOf(condition, frame)
  const { causes, explainedBy } = withMishap(named, traffic, frame.job)
  const message = messageFor(condition, frame) ?? sentence(condition, values, 'Expected')
  const inScope = namedIn(condition, frame)
  const behind = traffic ?? exchangeBehind([...findings, ...inScope], frame)
  const near = [...inScope, ...memberMentioned(`${sourceText(condition)} ${message}`, behind)]
  const evidence = {
    at: condition.that.at,
    expression: sourceText(condition),
    values,
    exchange: showTraffic(behind, secrets, findings, near),
    causes,
    explainedBy,
    faults: named.causes ?? waysOf(condition, frame).map((way) => digestOf([way])),
  }
  return new Failed(message, evidence)
}

/** The evidence of a relation between two calls. Their arguments are its case, so that every report holds them. */
export function sideBySide(first: Exchange, second: Exchange, secrets: Secrets) {
  const asked = ({ toolName, method, req }: Exchange) =>
    `${excerpt(String(toolName ?? method), secrets, 'value')} ${showValue(dig(req, 'params', ...(toolName ? ['arguments'] : [])) ?? {}, secrets)}`
  return {
    input: `${asked(first)} beside ${asked(second)}`,
    beside: showTraffic(first, secrets),
    exchange: showTraffic(second, secrets),
  }
}

/**
 * `findings` are the values that decided a condition, by which the offending part of the reply is found.
 * Failing that, a reply that is too long to show is narrowed to one of the values `near` them.
 */
export function showTraffic(
  traffic: EngineObject | undefined,
  secrets: Secrets,
  findings: Finding[] = [],
  near: Finding[] = [],
): Shown | undefined {
  if (traffic instanceof Received) return showReceived(traffic, secrets)
  if (!(traffic instanceof Message || traffic instanceof Exchange)) return undefined
  const exchange = traffic instanceof Message ? traffic.res : traffic
  const body = (text: string | undefined) => (text ? [excerpt(text, secrets, 'body')] : [])
  const call = callOf(traffic, secrets, findings, near)
  if (!exchange) return { request: '', response: body((traffic as Message).text).join(''), call }
  const { verb, url, status, messages, headersAsWritten, headers, sent } = exchange
  const latest = messages.slice(-5).map(({ text }) => text)
  const received = traffic instanceof Message ? traffic.text : latest.join('\n') || exchange.body
  const request = [body(url && `${verb} ${url}`), headerLines(headersAsWritten, secrets), body(sent)]
  const response = [status ? `HTTP ${status}` : [], headerLines(headers, secrets), body(received), endingOf(exchange)]
  return { request: request.flat().join('\n'), response: response.flat().join('\n'), call }
}

/** Files get only the method, since a watched client's arguments are a person's. */
function showReceived(
  { verb, url, path, method, kind, headers, text, status, reply }: Received,
  secrets: Secrets,
): Shown {
  const lines = (...parts: (string | undefined)[]) =>
    parts.flatMap((part) => (part ? excerpt(part, secrets, 'body') : []))
  const sent = excerpt(method || (kind === 'http' ? `${verb} ${path}` : `a message (${kind})`), secrets, 'value')
  return {
    request: lines(url && `${verb} ${url}`, ...headerLines(headers, secrets), text).join('\n'),
    response: lines(status ? `HTTP ${status}` : '', JSON.stringify(reply)).join('\n'),
    call: { sent, inFull: { sent: excerpt(text || sent, secrets, 'input') } },
  }
}

function endingOf({ outcome, cause }: Exchange): string[] {
  return ['answered', 'unanswered', 'pending'].includes(outcome) ? [] : [`(${cause ?? outcome})`]
}

function headerLines(all: Record<string, string> | undefined, secrets: Secrets): string[] {
  return Object.entries(all ?? {})
    .filter(([name]) => telling.test(name))
    .map(
      ([name, value]) =>
        `${name}: ${/^mcp-session-id$/i.test(name) ? '<redacted:session>' : excerpt(value, secrets, 'value')}`,
    )
}

/** Files get the offending values alone: not the rest of a reply, nor the arguments of a client that is only watched. */
function callOf(traffic: Exchange | Message, secrets: Secrets, findings: Finding[], near: Finding[]): Call {
  const exchange = traffic instanceof Message ? traffic.res : traffic
  const message = traffic instanceof Message ? traffic : (traffic.response ?? traffic.messages.at(-1))
  const redact = (text: string) => secrets.redact(text.slice(0, margin))
  const { status, deliberate, outcome } = exchange ?? {}
  const http = status !== undefined && (status !== 200 || deliberate) && `HTTP ${status}`
  const text = message?.text ?? exchange?.body
  const json = message?.json
  const embedded = message === exchange?.response ? exchange?.json : undefined
  const silence = outcome === 'unanswered' ? !http && 'no response' : `no response (${outcome})`
  const told = (length: 'value' | 'line', reply: (brevity: Brevity) => string | undefined) => {
    const brevity = { redact, room: lengths[length] - roomForLabels }
    const request = exchange && briefRequest(exchange, headerLines(exchange.headersAsWritten, secrets), brevity)
    const received = offendingPart(findings, json, brevity) ?? (text ? reply(brevity) : silence)
    return {
      sent: request && excerpt(request, secrets, length),
      received: excerpt([http, received].filter(Boolean).join(' '), secrets, length),
    }
  }
  return {
    tool: exchange?.toolName && excerpt(exchange.toolName, secrets, 'value'),
    ...told('value', () => outlineOf(json)),
    ...(exchange?.circumstances.watched && { sent: excerpt(askedFor(exchange), secrets, 'value') }),
    inFull: told('line', (brevity) =>
      json === undefined ? text : briefReply({ json, embedded }, [...findings, ...near], brevity),
    ),
  }
}

/** Evidence as a report holds it, with the calls in brief apart from the whole exchanges. */
export function filed({ exchange, beside, ...rest }: Evidence) {
  const whole = (shown?: Shown) => shown && { request: shown.request, response: shown.response }
  const calls = [beside?.call ?? [], exchange?.call ?? []].flat()
  return { ...rest, exchange: whole(exchange), beside: whole(beside), calls: calls.length > 0 ? calls : undefined }
}
