import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { sourceOf } from '../../fixtures/clients/variant.js'
import { scenarioNamed, simulatorFor } from '../../src/client/simulator.js'
import { judgeClient, loadPack, watch } from '../../src/index.js'
import { packagePath } from '../../src/package.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { scratch } from '../support/scratch.js'

export const examplePath = (name) => packagePath(`examples/clients/${name}.mjs`)
export const unchanged = { name: 'example', edits: [] }

/** The file of a contract's example client, with a variant's changes. */
export function fileOf(contract, variant) {
  const source = sourceOf(readFileSync(examplePath(contract), 'utf8'), variant)
  return join(scratch({ 'client.mjs': source, 'mcp.mjs': readFileSync(examplePath('mcp')) }), 'client.mjs')
}

/** Ways to put variants of a contract's example client, in this process, before its simulator. */
export async function benchFor(contract, warehouse) {
  const [pack, simulator] = await Promise.all([loadPack(contract), simulatorFor(contract)])
  const load = async (variant) => (await import(pathToFileURL(fileOf(contract, variant)).href)).main

  async function judge(variant, scenarios, more = {}) {
    return judgeClient({ pack, client: await load(variant), scenarios, warehouse: { url: warehouse.url }, ...more })
  }

  /** The checks are told nothing of the scenario. `use` is given a function that runs the client. */
  async function watched(variant, scenario, { use = (run) => run(), settings = {} } = {}) {
    const [main, server] = await Promise.all([load(variant), scenarioNamed(simulator, scenario).start(warehouse)])
    const ending = new AbortController()
    const onListening = (MCP_URL) => use(() => main({ ...simulator.variables, MCP_URL })).finally(() => ending.abort())
    const options = { target: { url: server.url }, packs: [pack], only: ['client-*'], signal: ending.signal }
    return watch({ ...options, settings, onListening }).finally(server.close)
  }

  /** The verdict of the check that must catch it. On a busy machine a mutant is slow, and must not pass for a person. */
  async function watchedMutant(mutant) {
    const report = await watched(mutant, mutant.scenario, { settings: { [contract]: { clientReflexMs: 60_000 } } })
    return verdictsOf(report)[mutant.checks[0]]
  }

  /** Expects the example to fail nothing in any short scenario, and gives the checks that it never passed. */
  async function unreachedByExample(expect) {
    const short = simulator.scenarios.filter(({ holdMs }) => !holdMs)
    const reports = await Promise.all(short.map(({ name }) => judge(unchanged, [name])))
    const checks = reports.flatMap((report) => report.checks)
    expect(reports.flatMap(({ problem }) => problem ?? [])).toEqual([])
    expect(linesOf({ checks }, 'fail', 'error')).toEqual([])
    const open = Object.entries(verdictsOf({ checks })).filter(([, verdict]) => verdict !== 'pass')
    return open.map(([id]) => id.replace(`${contract}/client-`, '')).sort()
  }

  return { judge, watched, watchedMutant, unreachedByExample }
}
