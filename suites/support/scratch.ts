import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { packagePath } from '../../src/package.js'

/** A new folder holding these files, removed when the run ends. Its path has a space, as users' paths do. */
export function scratch(files = {}, prefix = 'assay scratch-') {
  const folder = mkdtempSync(join(process.env.ASSAY_SCRATCH, prefix))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** The path of a one-file pack named `t` with this YAML after its heading. */
export function packOf(yaml) {
  return join(scratch({ 't.yaml': `spec: 1\nname: t\nversion: 1.0.0\n${yaml}` }), 't.yaml')
}

/** Runs the bundled CLI. The promise also has the `child`, for signals. */
export function cli(args, { cwd = scratch(), env = {} } = {}) {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 }
  const running = promisify(execFile)(process.execPath, [packagePath('dist/cli.js'), ...args], options)
  const finished = running
    .catch((error) => error)
    .then(({ code, signal, stdout, stderr }) => ({ code: code ?? signal ?? 0, stdout, stderr }))
  return Object.assign(finished, { child: running.child })
}
