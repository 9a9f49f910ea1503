import { Unmet } from '../errors.js'
import { matchesGlob } from '../glob.js'
import { isObject, type JsonObject, member, parseJson } from '../json.js'
import { decodeHeaderValue } from '../wire/compose.js'

/** Starts every invented name. An unlisted tool may still exist, so no other unlisted name is called. */
export const unknownNamePrefix = 'assay-unknown-'

export interface ToolPolicy {
  tools: 'none' | 'read-only'
  allowTools: string[]
}

/** The one place that decides whether a tool may be called. It sees the bytes of everything that is sent. */
export class ToolGate {
  /** Every listed definition, by folded name: a lax server may run `Wipe` when asked for `wipe`. */
  readonly #listed = new Map<string, JsonObject[]>()

  constructor(private readonly policy: ToolPolicy) {}

  learn(tools: unknown[]): void {
    for (const tool of tools.filter(isObject)) {
      if (typeof tool.name !== 'string') continue
      const alike = this.#listed.get(fold(tool.name))
      if (alike) alike.push(tool)
      else this.#listed.set(fold(tool.name), [tool])
    }
  }

  definitionOf(name: unknown): JsonObject | undefined {
    return typeof name === 'string' ? this.#listed.get(fold(name))?.find((tool) => tool.name === name) : undefined
  }

  /** Why the tool may not be called, or undefined when it may. */
  objection(name: unknown): string | undefined {
    if (typeof name !== 'string') return 'its name is not a string'
    const allowed = (candidate: unknown) => this.policy.allowTools.some((glob) => matchesGlob(String(candidate), glob))
    const alike = this.#listed.get(fold(name))
    if (!alike) return name.startsWith(unknownNamePrefix) || allowed(name) ? undefined : 'the server does not list it'
    for (const { annotations } of alike.filter((tool) => !allowed(tool.name))) {
      if (this.policy.tools === 'none') return 'the run has --tools none'
      if (member(annotations, 'readOnlyHint') !== true) return 'it is not marked read-only'
      if (member(annotations, 'destructiveHint') === true) return 'it is marked destructive'
      if (member(annotations, 'openWorldHint') === true) return 'it is marked open-world'
    }
    return undefined
  }

  /** Throws unless every tool call in these bytes, however a server might read them, is of a callable tool. */
  admit(text: string, headers: Record<string, string> = {}): void {
    const header = (name: string) => Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1]
    const routedName = isCall(header('mcp-method')) ? header('mcp-name') : undefined
    if (routedName !== undefined) this.#admitName(decodeHeaderValue(routedName))
    if (!/tools\/call/i.test(unescaped(text))) return

    for (const line of text.split('\n').filter((line) => line.trim() !== '')) {
      const json = parseJson(line)
      // Repeated keys or broken syntax would let a server's parser see a call that ours does not.
      if (JSON.stringify(json) !== line.trim()) throw new Unmet('A tool call is sent only as plain, compact JSON.')
      for (const message of [json].flat(Number.POSITIVE_INFINITY)) {
        if (!membersNamed(message, 'method').some(isCall)) continue
        for (const params of membersNamed(message, 'params')) {
          const names = Array.isArray(params) ? params.slice(0, 1) : membersNamed(params, 'name')
          for (const name of typeof params === 'string' ? [params] : names) this.#admitName(name)
        }
      }
    }
  }

  #admitName(name: unknown): void {
    const objection = this.objection(name)
    if (objection === undefined) return
    if (!this.definitionOf(name)) throw new Unmet(`The tool \`${String(name)}\` was not called: ${objection}.`)
    throw new Unmet(`The tool \`${name}\` was not called: ${objection}. If calling it is safe, pass --allow-tool.`, [
      '--allow-tool',
    ])
  }
}

const fold = (name: string) => name.trim().normalize('NFKC').toLowerCase()
const isCall = (method: unknown) =>
  [method].flat().some((item) => typeof item === 'string' && fold(item) === 'tools/call')

/** Some parsers match keys in any case. */
function membersNamed(value: unknown, name: string): unknown[] {
  return isObject(value) ? Object.entries(value).flatMap(([key, inner]) => (fold(key) === name ? [inner] : [])) : []
}

function unescaped(text: string): string {
  if (!text.includes('\\')) return text
  return text
    .replace(/\\u([0-9a-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replaceAll('\\', '')
}
