import { execSync } from 'node:child_process'

/** The suites run the bundled CLI and the precompiled packs, so both must be current. */
export default function build() {
  execSync('npm run --silent bundle', { stdio: 'inherit' })
}
