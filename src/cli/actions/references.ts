import { once } from 'node:events'
import { stringify } from 'yaml'
import type { Hooks } from '../../../fixtures/hosting/hooks.js'
import type { Mutant } from '../../../fixtures/hosting/mutant.js'
import { runOptionsFor, type Started } from '../../../fixtures/hosting/reference.js'
import { scenarioNamed, simulatorFor } from '../../client/simulator.js'
import { CannotJudge, messageOf, UsageError } from '../../errors.js'
import { refuseToReplace, writeAtomically } from '../../files.js'
import { exitCodeOf } from '../../gate/exit-code.js'
import { destinationsOf } from '../../report/formats.js'
import type { Report } from '../../report/schema.js'
import type { RunOptions } from '../../run/options.js'
import { run } from '../../run/run.js'
import { suggest } from '../../suggest.js'
import { openWarehouse, type Warehouse } from '../../warehouse/index.js'
import { interruption, present, progress } from '../console.js'
import { type Contract, contracts, referenceFor } from '../references.js'

type Listening = Pick<Started, 'url' | 'close'> & Partial<Started>

interface Choice {
  contract: Contract
  mutant?: Mutant
}

async function mutantsOf(candidates: Contract[]): Promise<Required<Choice>[]> {
  const lists = candidates.map(async (contract) =>
    (await referenceFor(contract)).mutants.map((mutant) => ({ contract, mutant })),
  )
  return (await Promise.all(lists)).flat()
}

/** A mutant narrows the choice to the contracts that have it. */
async function choose(candidates: Contract[], name: string | undefined): Promise<Choice[]> {
  if (name === undefined) return candidates.map((contract) => ({ contract }))
  const all = await mutantsOf(candidates)
  const chosen = all.filter(({ mutant }) => mutant.name === name)
  if (chosen.length > 0) return chosen
  const names = all.map(({ mutant }) => mutant.name)
  throw new UsageError(`No mutant is named \`${name}\`.${suggest(name, names)} \`demo --list-mutants\` names them all.`)
}

async function withWarehouse(signal: AbortSignal, work: (warehouse: Warehouse) => Promise<void>): Promise<void> {
  const warehouse = await openWarehouse({}, { signal }).catch((error) => {
    throw signal.aborted ? new CannotJudge('Interrupted before the warehouse was ready.') : error
  })
  await work(warehouse).finally(() => warehouse.close())
}

/** Few enough to keep the demo short. A planted fault gets the usual number, so that it is found. */
const demoExamples = 4

async function judge({ contract, mutant }: Choice, warehouse: Warehouse, more: Partial<RunOptions>): Promise<Report> {
  const started = await (await referenceFor(contract)).start({ warehouse, mutant })
  const options = { ...runOptionsFor(contract, started, warehouse), examples: mutant ? undefined : demoExamples }
  // The references are ours, so even the weakest check has to hold.
  const report = await run({ ...options, ...more, failOn: 'advisory' }).finally(started.close)
  const reproduce = `mcp-assay demo ${contract}${mutant ? ` --mutant ${mutant.name}` : ''}`
  for (const { failure } of report.checks) if (failure) failure.reproduce = reproduce
  return report
}

interface DemoFlags {
  mutant?: string
  listMutants?: boolean
  report?: string[]
  verbose?: boolean
}

export async function demo(only: Contract | undefined, flags: DemoFlags): Promise<void> {
  const candidates = only ? [only] : contracts
  if (flags.listMutants) {
    for (const { contract, mutant } of await mutantsOf(candidates))
      process.stdout.write(`${contract.padEnd(10)} ${mutant.name.padEnd(40)} breaks ${mutant.breaks.join(', ')}\n`)
    return
  }
  const choices = await choose(candidates, flags.mutant)
  const reports = destinationsOf(flags.report)
  if (reports.length > 0 && choices.length > 1)
    throw new UsageError(`A report is of one server. Name a contract: ${contracts.join(' or ')}.`)

  const signal = interruption()
  process.stderr.write("Starting an embedded warehouse and this project's own servers. They are not the vendors'.\n")
  await withWarehouse(signal, async (warehouse) => {
    const { onEvent, stop } = progress()
    // Together, so that one's waits are the other's time to work. The first is the longest, and shows the progress.
    const runs = choices.map((choice, i) => judge(choice, warehouse, i === 0 ? { signal, onEvent } : { signal }))
    await Promise.allSettled(runs).finally(stop)
    const finished = await Promise.all(runs)
    for (const report of finished) {
      process.stderr.write('\n')
      await present(report, { reports, verbose: flags.verbose })
    }
    const codes = finished.map(exitCodeOf)
    process.exitCode = codes.includes(1) ? 1 : Math.max(...codes)
  })
}

/** Lets a client with no token act as the reference's main user. */
function signInByDefault(server: () => Listening): Hooks {
  return {
    http(request, next) {
      if (request.headers.has('authorization')) return next()
      for (const [name, value] of Object.entries(server().config?.target.headers ?? {}))
        request.headers.set(name, value)
      return next()
    },
  }
}

export async function serve(
  contract: Contract,
  flags: { port?: number; mutant?: string; writeConfig?: string; scenario?: string },
): Promise<void> {
  if (flags.writeConfig) refuseToReplace(flags.writeConfig)
  const [{ mutant } = {}] = await choose([contract], flags.mutant)
  const scenario =
    flags.scenario === undefined ? undefined : scenarioNamed(await simulatorFor(contract), flags.scenario)
  const reference = await referenceFor(contract)
  const signal = interruption()
  const interrupted = once(signal, 'abort')
  await withWarehouse(signal, async (warehouse) => {
    const hooks = [signInByDefault(() => started)]
    const starting =
      scenario?.start(warehouse, flags.port) ?? reference.start({ warehouse, mutant, port: flags.port, hooks })
    const started: Listening = await starting.catch((error) => {
      throw new CannotJudge(`The server could not be started: ${messageOf(error)}`)
    })
    try {
      // Without `links`: this server reaches its upstream directly.
      const { links: _, ...config } = started.config ?? {}
      const text = stringify({ ...config, packs: [contract], warehouse: { url: warehouse.url } }, { lineWidth: 0 })
      if (flags.writeConfig) writeAtomically(flags.writeConfig, text)
      process.stdout.write(`${started.url}\n`)
      process.stderr.write(
        `This is mcp-assay's own server for the ${contract} contract, with short times. Ctrl-C stops it.\n`,
      )
      await interrupted
    } finally {
      await started.close()
    }
  })
}
