import { describe, expect, test } from 'vitest'
import { loadPack, renderTerminal } from '../../src/index.js'

/** The worst verdict of each check over its subjects and revisions. */
export function verdictsOf(report) {
  const order = ['fail', 'error', 'pass', 'untested', 'not-applicable']
  const worst = {}
  for (const { id, verdict } of report.checks) {
    if (!(id in worst) || order.indexOf(verdict) < order.indexOf(worst[id])) worst[id] = verdict
  }
  return worst
}

/** `id: message` for each result with one of the verdicts, which makes a failed assertion readable. */
export function linesOf(report, ...verdicts) {
  const chosen = report.checks.filter(({ verdict }) => verdicts.includes(verdict))
  return chosen.map(
    ({ id, subject, revision, message }) => `${id}${subject ? ` [${subject}]` : ''} @${revision}: ${message}`,
  )
}

/**
 * Shows that each check fails, for each clause that it covers, on a mutant that breaks that clause.
 * A mutant is `{name, breaks: [clause ids], checks?: [check ids]}`; `checks` narrows which checks must catch it.
 * `judge(mutant, only)` runs just those checks against it and gives the report.
 * `owns(check)` picks the checks that these mutants answer for; by default, all that bind `side`.
 */
export async function mutantSuite({ pack: name, mutants, judge, side = 'server', owns = (_check) => true }) {
  const checks = (await loadPack(name)).checks.filter((check) => check.side === side)
  const catchers = (mutant) =>
    checks.filter(({ id, covers }) =>
      mutant.checks ? mutant.checks.includes(id) : covers.some((clause) => mutant.breaks.includes(clause)),
    )

  describe(`mutants of ${name}`, () => {
    test('each check has a mutant for each clause that it covers', () => {
      const proven = new Set(
        mutants.flatMap((mutant) =>
          catchers(mutant).flatMap(({ id }) => mutant.breaks.map((clause) => `${id} ${clause}`)),
        ),
      )
      const claims = checks
        .filter(owns)
        .flatMap(({ id, covers }) => (covers.length > 0 ? covers : ['(no clause)']).map((clause) => `${id} ${clause}`))
      expect(claims.length).toBeGreaterThan(0)
      expect(claims.filter((claim) => !proven.has(claim))).toEqual([])
    })

    test.concurrent.for(mutants.map((mutant) => [mutant.name, mutant]))(
      '%s is caught',
      async ([, mutant], { expect }) => {
        const ids = catchers(mutant).map(({ id }) => id)
        expect(ids, 'checks that cover what it breaks').not.toEqual([])
        const report = await judge(mutant, ids)
        const verdicts = verdictsOf(report)
        for (const { id, repeats } of report.checks) if (repeats) verdicts[id] = 'fail'
        const detail = () => `${renderTerminal(report)}\n${linesOf(report, 'untested', 'not-applicable').join('\n')}`
        const missed = ids.filter((id) => verdicts[id] !== 'fail').map((id) => `${id}: ${verdicts[id]}`)
        expect(missed, missed.length > 0 ? detail() : '').toEqual([])
        expect(linesOf(report, 'error')).toEqual([])
      },
    )
  })
}
