import { execSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export default function setUp() {
  // The suites run the bundled CLI and the precompiled packs, so both must be current.
  execSync('npm run --silent bundle', { stdio: 'inherit' })
  const scratchRoot = mkdtempSync(join(tmpdir(), 'assay-suites-'))
  process.env.ASSAY_SCRATCH = scratchRoot
  return () => rmSync(scratchRoot, { recursive: true, force: true })
}
