import { boundaryCases } from '../../generate/boundaries.js'
import { identifiersIn } from '../../generate/identifiers.js'
import { exampleOf, likelyValues } from '../../generate/values.js'
import { builtin, type Functions } from '../builtin.js'

export const functions: Functions = {
  example: builtin(['any', 'maybe?'], exampleOf),
  likelyValues: builtin(['any', 'map', 'number'], likelyValues),
  boundaryCases: builtin(['any', 'maybe?'], boundaryCases),
  identifiers: builtin(['any'], identifiersIn),
}
