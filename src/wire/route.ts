import type { SecureContext } from 'node:tls'
import { getProxyForUrl } from 'proxy-from-env'
import { UsageError } from '../errors.js'
import { readInput } from '../files.js'
import { isLocal } from './target.js'

/** How requests leave this machine. */
export interface Route {
  /** A PEM file of certificate authorities to trust, besides the usual ones. */
  ca?: string
  /** An HTTP proxy. Default: HTTPS_PROXY or HTTP_PROXY, less NO_PROXY and loopback. */
  proxy?: string
}

export function proxyFor(url: URL, { proxy }: Route): string | undefined {
  const named = proxy ?? (isLocal({ url: url.href }) ? '' : getProxyForUrl(url.href))
  if (named === '') return undefined
  const full = named.includes('://') ? named : `http://${named}`
  if (/^https?:/i.test(full) && URL.canParse(full)) return full
  // The value is not quoted, since it may hold a password.
  throw new UsageError(`The proxy${proxy ? '' : ' named in the environment'} is not an http or https URL.`)
}

export function trustOf({ ca }: Route): SecureContext | undefined {
  if (ca === undefined) return undefined
  const pem = readInput(ca).toString()
  if (!pem.includes('-----BEGIN CERTIFICATE-----')) throw new UsageError(`${ca} holds no certificate in PEM form.`)
  const tls = process.getBuiltinModule('node:tls')
  return tls.createSecureContext({ ca: [...tls.rootCertificates, pem] })
}
