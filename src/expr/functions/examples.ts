import { exampleOf } from '../../generate/values.js'
import { builtin, type Functions } from '../builtin.js'

export const functions: Functions = { example: builtin(['any', 'maybe?'], exampleOf) }
