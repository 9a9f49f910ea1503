import { unescape as decoded } from 'node:querystring'
import { isObject, parseJson } from '../json.js'
import { limits } from '../limits.js'
import { escapeRegExp } from '../text.js'

const secretName =
  /key|token|secret|passw|pwd|auth|credential|cookie|session|signature|dsn|(^|[-_])(pass|pat|sig|code)$/i
const publicHeader = /^(accept|accept-language|content-type|user-agent|origin|host|mcp-protocol-version)$/i
const urlPassword = /(\b[a-z][a-z0-9+.-]{0,30}:\/\/[^\s:/@]{0,200}:)([^\s/"]{1,500})@/gi

export function isSecretName(name: string): boolean {
  return secretName.test(name)
}

/** A secret such as `admin` or `1234` is also an ordinary word, so it is replaced only where it stands alone. */
const isWeak = (secret: string) => secret.length < 6 || /^[a-z]{1,10}$/.test(secret)
/** An unbroken run of letters and digits that no person would choose as a name. */
const looksRandom = (word: string) => word.match(/[a-z\d]{16,}/gi)?.some((run) => /\d/.test(run) && /\D/.test(run))

/** The ways in which a server commonly writes a value back. */
function spellings(secret: string): string[] {
  if (isWeak(secret)) return [secret]
  const quoted = (text: string) => JSON.stringify(text).slice(1, -1)
  const bytes = Buffer.from(secret)
  const encoded = [
    encodeURIComponent(bytes.toString()),
    bytes.toString('base64').replace(/=+$/, ''),
    bytes.toString('base64url'),
  ]
  return [secret, quoted(secret), quoted(quoted(secret)), quoted(secret).replaceAll('/', '\\/'), ...encoded]
}

/** Knows the run's secrets, and replaces each with a stable placeholder. */
export class Secrets {
  readonly #placeholders = new Map<string, string>()
  readonly #credentials = new Set<string>()
  readonly #sessions: string[] = []
  #pattern: RegExp | undefined

  /** `certain` marks a credential, as opposed to a value that is hidden because it might be one. */
  add(label: string, secret: string, certain = true): void {
    if (secret.trim() === '') return
    if (certain && secret.length >= 8 && !isWeak(secret)) this.#credentials.add(secret)
    if (this.#placeholders.has(secret) || /^<redacted:[\w-]*>$/.test(secret)) return
    for (const spelling of spellings(secret)) this.#placeholders.set(spelling, `<redacted:${label}>`)
    this.#pattern = undefined
  }

  /** A short id, such as a counter, is hidden where it stands as a header; elsewhere it is just a number. */
  addSessionId(id: string, label = 'session'): void {
    if (id.length < 6 || this.#placeholders.has(id)) return
    this.add(label, id, false)
    const oldest = this.#sessions.push(id) > limits.hiddenSessions ? this.#sessions.shift() : undefined
    for (const spelling of oldest ? spellings(oldest) : []) this.#placeholders.delete(spelling)
  }

  /** What stands for each credential once it is redacted. */
  credentialPlaceholders(): string[] {
    return [...new Set([...this.#credentials].map((secret) => this.redact(secret)))]
  }

  addHeaders(headers: Record<string, string> = {}): void {
    for (const [name, value] of Object.entries(headers)) {
      const [, scheme, token] = /^([A-Za-z]+) +(\S+)$/.exec(value) ?? []
      const certain = isSecretName(name) || /^(bearer|basic)$/i.test(scheme ?? '')
      if (publicHeader.test(name) || (!certain && value.length < 6)) continue
      this.add(name, certain ? (token ?? value) : value, certain)
      const login = /^basic$/i.test(scheme ?? '') ? Buffer.from(token ?? '', 'base64').toString() : ''
      this.add(name, login.slice(login.indexOf(':') + 1))
      if (/^cookie$/i.test(name)) for (const [, part = ''] of value.matchAll(/=([^;]{6,})/g)) this.add(name, part)
    }
  }

  addEnvironment(env: Record<string, string> = {}): void {
    for (const [name, value] of Object.entries(env)) {
      if (/^[a-z][\w+.-]*:\/\//i.test(value)) this.addUrl(value)
      else if (isSecretName(name) && !/^(true|false|\d)$/.test(value)) this.add(name, value, !value.startsWith('/'))
      else if (value.length >= 8 && !value.startsWith('/')) this.add(name, value, false)
      this.#addAssignments(value)
    }
  }

  addUrl(text: string): void {
    for (const [, , password = ''] of text.matchAll(urlPassword)) {
      this.add('password', password)
      this.add('password', decoded(password))
    }
    if (!URL.canParse(text)) return
    const url = new URL(text)
    if (url.password === '' && url.username.length >= 16) this.add('token', url.username)
    for (const pair of `${url.search.slice(1)}&${url.hash.slice(1)}`.split('&')) {
      const [[name, value] = ['', '']] = new URLSearchParams(pair)
      // As it is written too, since there are many ways to encode one value.
      const written = pair.slice(pair.indexOf('=') + 1)
      if (value === '' && looksRandom(pair)) this.add('token', pair, false)
      else if (value !== '' && (isSecretName(name) || value.length >= 16))
        for (const form of [value, written]) this.add(name, form, isSecretName(name))
    }
    for (const part of url.pathname.split('/')) if (part.length >= 24 && /\d/.test(part)) this.add('path', part, false)
  }

  /** Finds `--token x`, `--token=x`, `TOKEN=x`, `Authorization: x`, DSNs, JSON and bare tokens in a command's arguments. */
  addCommand(command: string[]): void {
    for (const [i, word] of command.entries()) {
      const flag = /^--?([\w-]+)$/.exec(command[i - 1] ?? '')?.[1]
      if (flag && isSecretName(flag) && !/^[-/.]|:\/\//.test(word)) this.add(flag, word)
      const operand = word.replace(/^-*[\w-]+=(?!=*$)/, '')
      const [, name, value = ''] = /^([\w-]+): *(?!\/\/)(.+)$/.exec(operand) ?? []
      if (name && isSecretName(name)) this.addHeaders({ [name]: value })
      this.addUrl(operand)
      this.addFrom(parseJson(operand))
      this.#addAssignments(word)
      if (/^\w[\w.+=-]*$/.test(operand) && looksRandom(operand)) this.add('token', operand, false)
      // One argument may be a whole command line, as after `sh -c`.
      const inner = word.match(/"[^"]*"|'[^']*'|\S+/g) ?? []
      if (inner.length > 1) this.addCommand(inner.map((part) => part.replace(/^(["'])(.*)\1$/s, '$2')))
    }
  }

  /** Finds values under names such as `token`, and passwords in URLs, anywhere in a piece of config. */
  addFrom(value: unknown, name = ''): void {
    if (typeof value === 'string' && value.includes('://')) this.addUrl(value)
    else if (typeof value === 'string' && /token$|secret$|passw|api[-_]?key$|^authorization$/i.test(name))
      this.addHeaders({ [name]: value })
    else if (Array.isArray(value)) for (const item of value) this.addFrom(item, name)
    else if (isObject(value)) for (const [key, inner] of Object.entries(value)) this.addFrom(inner, key)
  }

  leaks(text: string): boolean {
    return [...this.#credentials].flatMap(spellings).some((spelling) => text.includes(spelling))
  }

  redact(text: string): string {
    const hidden = text.replace(urlPassword, '$1<redacted:password>@')
    if (this.#placeholders.size === 0) return hidden
    const alternatives = () =>
      [...this.#placeholders.keys()]
        .sort((a, b) => b.length - a.length)
        .map((secret) => (isWeak(secret) ? `(?<![\\w/-])${escapeRegExp(secret)}(?![\\w/-]|://)` : escapeRegExp(secret)))
    this.#pattern ??= new RegExp(['<redacted:[\\w-]*>', ...alternatives()].join('|'), 'g')
    return hidden.replace(this.#pattern, (found) => this.#placeholders.get(found) ?? found)
  }

  /** A copy of JSON data with every string and key redacted. */
  redactData<T>(value: T): T {
    if (typeof value === 'string') return this.redact(value) as T
    if (Array.isArray(value)) return value.map((item) => this.redactData(item)) as T
    if (!isObject(value)) return value
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [this.redact(key), this.redactData(inner)]),
    ) as T
  }

  #addAssignments(text: string): void {
    for (const [, name = '', value = ''] of text.matchAll(/(?<![\w-])-*([\w-]+)=([^\s;&]+)/g)) {
      if (isSecretName(name) && !/^[/.]|:\/\//.test(value)) this.add(name, value)
    }
  }
}
