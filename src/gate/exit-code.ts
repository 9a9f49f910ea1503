import { outcomeOf } from '../report/outcome.js'
import type { Report } from '../report/schema.js'

/** 0: nothing failed at the gate's level. 1: something did. 3: the server could not be judged. */
export function exitCodeOf(report: Report): 0 | 1 | 3 {
  return ({ passed: 0, failed: 1, 'not judged': 3 } as const)[outcomeOf(report).state]
}
