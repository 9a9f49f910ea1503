import { Unmet } from '../errors.js'
import { matchesGlob } from '../glob.js'
import { dig } from '../json.js'
import type { Level } from '../levels.js'
import { limits } from '../limits.js'
import type { ToolGate } from './tool-gate.js'

/** Generated cases that one check may spend on a tool that does not get them in bulk. */
const handful: Record<Level, number> = { must: 3, should: 1, advisory: 1 }

/** Ends a loop of generated cases; the verdict rests on the cases that ran. */
export class RationSpent extends Unmet {}

/** Read-only calls can still cost money, so generated ones are counted. */
export class Ration {
  readonly #cases = new Map<symbol, Map<string, Set<symbol>>>()
  readonly #slow = new Set<string>()
  #calls = 0

  constructor(
    private readonly gate: ToolGate,
    private readonly local: boolean,
    private readonly bulkTools: string[],
  ) {}

  #isBulk(tool: string): boolean {
    if (this.bulkTools.some((glob) => matchesGlob(tool, glob))) return true
    return this.local && dig(this.gate.definitionOf(tool), 'annotations', 'openWorldHint') === false
  }

  /** Counts one call that `job` makes to `tool` in the course of one generated case. */
  take({ owner: job, level }: { owner: symbol; level: Level }, tool: string, generatedCase: symbol): void {
    if (this.#slow.has(tool)) throw this.#ranLong(tool)
    if (this.#isBulk(tool)) return
    const byTool = this.#cases.get(job) ?? new Map<string, Set<symbol>>()
    const cases = byTool.get(tool) ?? new Set()
    this.#cases.set(job, byTool.set(tool, cases))
    if ((cases.size >= handful[level] && !cases.has(generatedCase)) || this.#calls >= limits.rationedCalls) {
      throw new RationSpent(`The few generated calls that \`${tool}\` gets are spent. Pass --bulk-tool for more.`, [
        '--bulk-tool',
      ])
    }
    cases.add(generatedCase)
    this.#calls++
  }

  /** Ends generation for the tool, and gives the reason to throw. */
  stop(tool: string): Unmet {
    this.#slow.add(tool)
    return this.#ranLong(tool)
  }

  #ranLong(tool: string): Unmet {
    return new Unmet(`A generated call to \`${tool}\` ran long and was cancelled, so it gets no more of them.`)
  }
}
