import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { packagePath } from '../../src/package.js'
import { scratch } from '../support/scratch.js'
import { judge, verdictsIn } from './support.js'

const moduleOf = (file) => JSON.stringify(pathToFileURL(packagePath(`fixtures/clients/mcp/${file}`)).href)

/** The reference client as a process, since only a process has a stderr. `run` does what its adapter does. */
function programOf(mutant, ending) {
  const text = `import { adapterOf } from ${moduleOf('adapter.ts')}
    import { mutants } from ${moduleOf('mutants/index.ts')}
    const variables = { ...process.env, MCP_URL: process.argv.at(-1) }
    const name = variables.MCP_CONFORMANCE_SCENARIO
    if (name === 'mcp-assay/scripts') process.exit(1)
    const run = () => adapterOf(mutants[${JSON.stringify(mutant)}])(variables)
    ${ending}`
  const file = join(scratch({ 'adapter.mjs': text }), 'adapter.mjs')
  return { command: [process.execPath, '--import', 'tsx', file], cwd: packagePath('.') }
}

const verdictsOf = async (client, only, revision = '2025-11-25') =>
  verdictsIn(await judge(client, { only, revisions: [revision] }))

const only = ['cancel-invalid-ignored', 'progress-practice']
const hidesErrors = 'await run().catch((error) => console.error("Error:", error.message))'

test('an adapter that prints an error and exits with 0 earns no pass by it', async () => {
  expect(await verdictsOf(programOf('dies on unknown progress', hidesErrors), only)).toEqual(['untested', 'untested'])
  expect(await verdictsOf(programOf('', hidesErrors), only)).toEqual(['pass', 'pass'])
})

test('and no failure for going on', async () => {
  const refusals = ['no-shared-version-error', 'result-type-unknown-invalid']
  expect(await verdictsOf(programOf('', hidesErrors), refusals, '2026-07-28')).toEqual(['pass', 'untested'])
})

test('a client may log errors if its exit code is seen to tell of a failed call', async () => {
  const logs = programOf('', 'console.error("Error: an unknown notification"); await run()')
  expect(await verdictsOf(logs, [...only, 'jsonrpc-envelope'])).toEqual(['pass', 'pass', 'pass'])
})

test('a call that fails under a name whose errors are expected is made again under its own', async () => {
  const lenient =
    'await run().catch((error) => name === "http-custom-headers" ? console.error("Oh.") : Promise.reject(error))'
  const checks = [...only, 'header-mismatch-relists']
  const verdicts = await verdictsOf(programOf('dies on unknown progress', lenient), checks, '2026-07-28')
  expect(verdicts).toEqual(['pass', 'fail', 'pass'])
})
