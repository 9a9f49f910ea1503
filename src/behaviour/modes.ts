import { dig, type JsonObject } from '../json.js'
import { defaultOf, descriptionOf, parametersOf, withArgument } from './parameters.js'

/** Another way to show the same list, which may take another path through the tool. */
export interface Mode {
  name: string
  value: unknown
  arguments: JsonObject
}

const modeName =
  /^(output|response|result|display|view)?(mode|format|view|style|verbosity|details?(level)?|verbose|detailed|compact)$/
/** Such a mode may rightly give everything. */
const takesAll = /^(all|every\w*|export|dump|count\w*|stats|summary|ids|tree|group\w*)$/i
const liftsLimit =
  /\bignor|\b(no|without( a| any)?|regardless of( the)?) (limit|pagina)|unpaginated|\bonly (appl|used|for|in|when|with)|(appl\w+|used) only|(not|n't) appl/i

/** The arguments in each mode of a tool but the one that they are in, from the last. */
export function otherModesOf(tool: JsonObject, args: JsonObject): Mode[] {
  const parameters = parametersOf(tool)
  const limits = parameters.filter(({ name }) => /limit|max|size|page/.test(name))
  return parameters
    .filter(({ name }) => modeName.test(name))
    .flatMap((parameter) => {
      const { path, offered, types, description } = parameter
      if (liftsLimit.test([descriptionOf(tool), description, ...limits.map((each) => each.description)].join(' ')))
        return []
      const values = offered ?? (types.includes('boolean') ? [false, true] : [])
      const current = dig(args, ...path) ?? defaultOf(parameter) ?? (offered ? undefined : false)
      return values
        .filter((value) => value !== current && !takesAll.test(String(value)) && !types.includes('array'))
        .map((value) => ({ name: path.join('.'), value, arguments: withArgument(args, path, value) }))
        .reverse()
    })
}
