import { createHash, createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto'
import { Rejected, UsageError } from '../errors.js'
import { dig, listOf, member, parseJson } from '../json.js'

const payloadType = 'application/vnd.in-toto+json'

export function loadKey(pem: string | Buffer, kind: 'private' | 'public'): KeyObject {
  const advice = `Give the ${kind === 'private' ? '.key' : '.pub'} file that \`mcp-assay keygen\` wrote.`
  let key: KeyObject
  try {
    key = kind === 'private' ? createPrivateKey(pem) : createPublicKey(pem)
  } catch {
    throw new UsageError(`The key is not an unencrypted ${kind} key in PEM form. ${advice}`)
  }
  if (key.asymmetricKeyType === 'ed25519') return key
  throw new UsageError(`The key is ${key.asymmetricKeyType}, not Ed25519. ${advice}`)
}

/** SHA-256 of the public key's DER form. */
export function keyIdOf(key: KeyObject): string {
  const publicKey = key.type === 'private' ? createPublicKey(key) : key
  return createHash('sha256')
    .update(publicKey.export({ type: 'spki', format: 'der' }))
    .digest('hex')
}

/** What DSSE signs: its "pre-authentication encoding". */
function signedBytes(payload: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`DSSEv1 ${payloadType.length} ${payloadType} ${payload.length} `), payload])
}

/** One line with no line ending, which leaves Git and Windows nothing to convert. */
function envelopeText(payload: Buffer, signature: Buffer, key: KeyObject): string {
  const signatures = [{ keyid: keyIdOf(key), sig: signature.toString('base64') }]
  return JSON.stringify({ payloadType, payload: payload.toString('base64'), signatures })
}

export function seal(statement: object, privateKey: KeyObject): string {
  const payload = Buffer.from(JSON.stringify(statement))
  return envelopeText(payload, sign(null, signedBytes(payload), privateKey), privateKey)
}

/** The signed statement. DSSE signs the payload alone, so the rest is held to the one form that `seal` writes. */
export function unseal(file: Buffer, publicKey: KeyObject): unknown {
  const envelope = parseJson(new TextDecoder().decode(file))
  const [signer] = listOf(member(envelope, 'signatures'))
  const [payloadText, signatureText] = [dig(envelope, 'payload'), dig(signer, 'sig')]
  if (typeof payloadText !== 'string' || typeof signatureText !== 'string') {
    throw new Rejected('The file is not a certificate: it holds no DSSE envelope.')
  }
  const payload = Buffer.from(payloadText, 'base64')
  const signature = Buffer.from(signatureText, 'base64')
  if (!verify(null, signedBytes(payload), publicKey, signature)) {
    const sameKey = member(signer, 'keyid') === keyIdOf(publicKey)
    throw new Rejected(
      sameKey ? 'The certificate was altered after signing.' : 'This key did not sign the certificate.',
    )
  }
  if (!file.equals(Buffer.from(envelopeText(payload, signature, publicKey)))) {
    throw new Rejected('The file was altered after signing, perhaps by an editor or a formatter. Get the original.')
  }
  return parseJson(payload.toString())
}
