import { Unmet } from '../errors.js'
import { type JsonObject, mapStrings, member } from '../json.js'
import { textOf } from '../text.js'
import type { Action } from './config.js'
import type { BoundAction } from './perform.js'

const slot = /\{\{\s*(\w+)\s*\}\}/g
const wholeSlot = new RegExp(`^${slot.source}$`)

/** Means the same to any program or shell that it is handed to, and cannot be taken for an option or a path. */
const plainToken = /^\w[\w.:@=+-]*$/

/** Puts a check's values into the user's action. They may be the server's, so none can be more than one piece of data. */
export function bind(action: Action, values: JsonObject): BoundAction {
  const given = (name: string) => {
    const value = member(values, name)
    if (value !== undefined) return value
    throw new Error(`it uses {{${name}}}, and the check gives ${Object.keys(values).join(', ') || 'no values'}`)
  }
  const fill = (template: string, encode: (text: string, name: string) => string) =>
    template.replace(slot, (_, name: string) => encode(textOf(given(name)), name))
  const timeout = action.timeout ?? 30_000

  if ('command' in action) {
    const env = Object.entries(values).map(([name, value]) => [variableFor(name), textOf(value)])
    return { command: action.command.map((word) => fill(word, asToken)), env: Object.fromEntries(env), timeout }
  }
  const headers = Object.entries(action.headers ?? {}).map(([name, text]) => [name.toLowerCase(), fill(text, asToken)])
  const json = mapStrings(action.json, (text) => {
    const name = wholeSlot.exec(text)?.[1]
    return name ? given(name) : fill(text, (value) => value)
  })
  return {
    url: fill(action.url, asUrlPart),
    method: action.method?.toUpperCase() ?? 'POST',
    headers: { ...(json !== undefined && { 'content-type': 'application/json' }), ...Object.fromEntries(headers) },
    body: JSON.stringify(json),
    timeout,
  }
}

function variableFor(name: string): string {
  return `ASSAY_${name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .toUpperCase()}`
}

function asToken(text: string, name: string): string {
  if (plainToken.test(text)) return text
  throw new Unmet(
    `{{${name}}} is not a plain token, so it cannot go in a command or a header. Read ${variableFor(name)} in a command, or use it in a url or json.`,
  )
}

function asUrlPart(text: string, name: string): string {
  // No encoding stops a URL parser from reading these as steps along the path.
  if (/^\.{0,2}$/.test(text)) throw new Unmet(`{{${name}}} is "${text}", which would change the URL's path.`)
  return encodeURIComponent(text)
}
