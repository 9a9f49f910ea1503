/** Strongest first. */
export const levels = ['must', 'should', 'advisory'] as const
export type Level = (typeof levels)[number]

/** Worst first: when several observations make one result, the earliest of these wins. */
export const verdicts = ['fail', 'error', 'pass', 'untested', 'not-applicable'] as const
export type Verdict = (typeof verdicts)[number]

export function reaches(level: Level, gate: Level): boolean {
  return levels.indexOf(level) <= levels.indexOf(gate)
}
