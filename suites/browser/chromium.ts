import { execSync } from 'node:child_process'
import { chromium } from 'playwright-core'

/** The browser named in CHROMIUM, or else the one on PATH. */
export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim()
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
}
