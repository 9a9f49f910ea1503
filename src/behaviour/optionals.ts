import { dig, type JsonObject } from '../json.js'
import { escapeRegExp } from '../text.js'
import { wordsOf } from './names.js'
import { defaultOf, descriptionOf, type Parameter, parametersOf } from './parameters.js'

const saysMissing =
  /require[ds]|missing|\b(provide|specify) (a|an|either|at least|one)\b|must (be )?(provid|specif|suppl|set|given)|no value|not (provided|specified|supplied)|cannot be (empty|null|undefined)|received undefined|KeyError/i
/** A schema seldom states these rules, and a reader is told of them all the same. */
const hasCondition =
  /\b(either|one of|at least one|unless|when|if|env\w*|configur\w+|default \w+)\b|\bor\b|\bfor (the )?["'`]?\w+["'`]? (action|operation|mode)/i
/** The "or" of these offers no alternative. */
const idiom =
  /\b(procedure or function|(null|missing|empty|blank|invalid) or (null|missing|empty|blank|invalid|undefined|white ?space))\b/gi
const describesCondition =
  /required (if|when|for|unless|with)|\b(either|one of|at least one|unless|env\w*|configured|falls? back)\b/i

export function asksFor(error: string, name: string): boolean {
  const mention = new RegExp(`(?<![\\w-])${wordsOf(name).map(escapeRegExp).join('[ _-]?')}(?![\\w-])`, 'i')
  return saysMissing.test(error) && mention.test(error)
}

/** The arguments that may be left out, where the object that holds them is sent. */
export function leftOut(tool: JsonObject, args: JsonObject): Parameter[] {
  return parametersOf(tool).filter(
    ({ path, required }) =>
      !required && dig(args, ...path) === undefined && dig(args, ...path.slice(0, -1)) !== undefined,
  )
}

/** For each argument that was left out and has a default: its path and that value. */
export function defaultsOf(tool: JsonObject, args: JsonObject): { path: string[]; value: unknown }[] {
  return leftOut(tool, args).flatMap((parameter) => {
    const value = defaultOf(parameter)
    // An empty default only stands for "not given".
    if (value === undefined || value === '') return []
    return [{ path: parameter.path, value }]
  })
}

/** An error may come wrapped in those of the layers above it, and be followed by a trace. */
function demandIn(error: string): string {
  const at = Math.max(0, error.slice(0, 2000).search(saysMissing))
  return error.slice(Math.max(0, at - 200), at + 200)
}

/** The optional arguments that a call might have been refused for lacking. `named` is true of those that the error asks for. */
export function lackedBy(tool: JsonObject, args: JsonObject, said: string): { name: string; named: boolean }[] {
  const error = demandIn(said)
  const chosen = parametersOf(tool).filter(
    ({ choices, name }) => choices && /^(action|operation|op|command|method|mode|type|kind)$/.test(name),
  )
  const isForOneChoice =
    /required for\b/i.test(error) && parametersOf(tool).some((each) => each.required && each.choices)
  const isConditional = hasCondition.test(error.replace(idiom, '')) || describesCondition.test(descriptionOf(tool))
  // What such a tool needs depends on what it is asked to do.
  if (chosen.length > 0 || isForOneChoice || isConditional) return []
  return leftOut(tool, args)
    .filter(({ path, description }) => path.length === 1 && !describesCondition.test(description))
    .map(({ path: [name = ''] }) => ({ name, named: asksFor(error, name) }))
}
