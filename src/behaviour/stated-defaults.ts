import type { JsonObject } from '../json.js'
import { describedDefaultOf, type Parameter, parametersOf } from './parameters.js'

/** A default that only stands for "not given", or a description that names several, promises no one value. */
function conflictIn(parameter: Parameter): string | undefined {
  const { description, choices = [], schema, types } = parameter
  const [given] = schema.all('default')
  const isPlaceholder = [undefined, null, 0, -1, ''].includes(given as never)
  if (isPlaceholder || description.match(/default/gi)?.length !== 1 || /\b(server|api)('s)? default/i.test(description))
    return undefined
  if (types.includes('array')) {
    const isSome = Array.isArray(given) && given.length > 0 && given.length !== choices.length
    const saysAll = /\bdefaults?(?: to|:) all(?: \w+)?(?:[.)]|$)/i.test(description)
    return isSome && saysAll && given.length < 3 && !/all|any|\*/i.test(given.join()) ? 'all' : undefined
  }
  const described = describedDefaultOf(parameter)
  return described === undefined || `${described}` === `${given}` ? undefined : JSON.stringify(described)
}

/** The arguments whose description gives another default than their schema. */
export function conflictingDefaults(tool: JsonObject): { name: string; given: unknown; described: string }[] {
  return parametersOf(tool).flatMap((parameter) => {
    const described = conflictIn(parameter)
    return described ? [{ name: parameter.path.join('.'), given: parameter.schema.all('default')[0], described }] : []
  })
}
