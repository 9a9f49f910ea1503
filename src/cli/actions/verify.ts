import { CannotJudge } from '../../errors.js'
import { keyIdOf, loadKey } from '../../gate/envelope.js'
import type { Attestation } from '../../gate/statement.js'
import { attestationLines, openCertificate, shortfalls } from '../../gate/verify.js'
import type { JsonObject } from '../../json.js'
import { readInput } from '../../read-input.js'
import { oneLine } from '../../report/escape.js'
import type { Revision } from '../../wire/revisions.js'
import type { Flags } from '../resolve.js'

interface VerifyFlags extends Pick<Flags, 'header' | 'bearerEnv' | 'headerEnv' | 'ca' | 'proxy'> {
  key: string
  maxAge?: number
  requirePack?: string[]
  minCoverage?: number
  against?: string
  json?: boolean
}

/** Lists tools in the revision whose list was certified. It calls none. */
async function liveToolsOf(url: string, { server }: Attestation, flags: VerifyFlags): Promise<JsonObject[]> {
  const [{ run }, { headersOf }] = await Promise.all([import('../../run/run.js'), import('../target-flags.js')])
  const revisions = server.revisions.slice(-1) as Revision[]
  const { ca, proxy } = flags
  const report = await run({
    target: { url, headers: headersOf(flags).all },
    packs: [],
    tools: 'none',
    revisions,
    ca,
    proxy,
  })
  if (report.server && report.complete) return report.server.tools
  throw new CannotJudge(`The signature holds, but the live server could not be compared. ${report.problem}`)
}

export async function verify(path: string, flags: VerifyFlags): Promise<void> {
  const pem = readInput(flags.key)
  const attestation = openCertificate(readInput(path), pem)
  const keyId = keyIdOf(loadKey(pem, 'public'))
  const print = (lines: string[]) => flags.json || process.stdout.write(`${lines.map(oneLine).join('\n')}\n`)
  print([...attestationLines(attestation), `Signed     ${attestation.signedAt} by key ${keyId}`, ''])

  const liveTools = flags.against === undefined ? undefined : await liveToolsOf(flags.against, attestation, flags)
  const { maxAge: maxAgeMs, requirePack: packs, minCoverage } = flags
  const problems = shortfalls(attestation, { maxAgeMs, packs, minCoverage, liveTools })
  const verified = problems.length === 0
  const live = liveTools ? ' The live server lists the same tools.' : ''
  print(
    verified
      ? [`VERIFIED The signer attests to this run; nobody else witnessed it.${live}`]
      : [...problems, 'REFUSED The signature holds, but the conditions above do not.'],
  )
  if (flags.json) process.stdout.write(`${JSON.stringify({ verified, problems, keyId, ...attestation }, null, 2)}\n`)
  process.exitCode = verified ? 0 : 1
}
