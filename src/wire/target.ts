import { validateHeaderName, validateHeaderValue } from 'node:http'
import { unescape as decoded } from 'node:querystring'
import { UsageError } from '../errors.js'
import type { OAuth } from './oauth.js'
import type { Command, Pipe } from './process.js'

export interface UrlTarget {
  url: string
  headers?: Record<string, string>
  oauth?: OAuth
}

/** The server under test. */
export type Target = UrlTarget | Command | { pipe: Pipe }

/** Other credentials for the same target. They replace the target's headers, and add to its environment. */
export interface Identity {
  headers?: Record<string, string>
  env?: Record<string, string>
}

export function isLocal(target: Target): boolean {
  return (
    !('url' in target) ||
    /^(localhost|.+\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(target.url).hostname)
  )
}

/** Checks a URL target, and moves a user name and password from the URL into a header. */
export function checkUrlTarget({ url: text, headers = {}, oauth }: UrlTarget): UrlTarget {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError('The target is not a URL. Start it with http:// or https://, or put a command after `--`.')
  }
  for (const [name, value] of Object.entries(headers)) {
    try {
      validateHeaderName(name)
      validateHeaderValue(name, value)
    } catch {
      // A name that is not one may be a credential.
      const which = /^[\w-]+$/.test(name) ? `The header \`${name}\`` : "A header's name"
      throw new UsageError(`${which} has a character that HTTP does not allow.`)
    }
  }
  if (url.username === '' && url.password === '') return { url: url.href, headers, oauth }
  const login = Buffer.from(`${decoded(url.username)}:${decoded(url.password)}`)
  url.username = ''
  url.password = ''
  return { url: url.href, headers: { Authorization: `Basic ${login.toString('base64')}`, ...headers }, oauth }
}
