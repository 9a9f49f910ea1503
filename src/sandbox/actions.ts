import { wordsOf } from '../behaviour/names.js'
import { type Parameter, parametersOf } from '../behaviour/parameters.js'
import { roleOf } from '../behaviour/roles.js'
import { dig, isObject, type JsonObject } from '../json.js'
import { selectorOf } from './kinds.js'
import { keyWords, lastWordOf, longWords } from './marks.js'

// One tool may do the work of several, with an argument that says which.

const listing = /^(list|search|find|query|browse)$/

const isForStoring = ({ name, description }: Parameter) =>
  /^(tags|labels)$/.test(name) && !/filter|list |search|query|match|only|action|\(/i.test(description)

/**
 * A tool whose name does not say what it does, as one tool for each action, such as `notes (create)`. Any optional
 * argument may be meant for another action, so each keeps only the record's key, its content and its tags.
 */
export function actionsOf(tool: JsonObject): JsonObject[] {
  const selector = roleOf(tool) === 'other' ? selectorOf(tool) : undefined
  const schema = tool.inputSchema
  if (!selector || !isObject(schema)) return []
  const fields = parametersOf(tool).filter(({ path }) => path.length === 1)
  const namesOf = (some: Parameter[]) => some.map(({ path }) => path.join())
  const like = (words: RegExp) => namesOf(fields).filter((field) => words.test(lastWordOf(field)))
  const [ids, keys] = [like(/^(id|uuid)$/), like(keyWords)]
  return (selector.choices ?? []).flatMap((action) => {
    const name = `${tool.name} (${action})`
    const role = roleOf({ name })
    if (role === 'other') return []
    const lists = wordsOf(String(action)).some((word) => listing.test(word))
    const naming = role === 'creates' ? keys.filter((key) => !ids.includes(key)) : [...ids, ...keys]
    const needed = namesOf([selector, ...fields.filter(({ required }) => required)])
    const required = [...new Set([...needed, ...(lists ? [] : naming.slice(0, 1))])]
    const tags = namesOf(fields.filter(isForStoring))
    const texts = { creates: [...like(/^title$/), ...like(longWords), ...tags], updates: like(longWords) }
    const kept = [...required, ...(role === 'creates' || role === 'updates' ? texts[role] : [])]
    const properties = {
      ...Object.fromEntries(kept.map((field) => [field, dig(schema, 'properties', field) ?? {}])),
      [selector.path.join()]: { enum: [action] },
    }
    return [{ name, description: tool.description ?? '', inputSchema: { ...schema, properties, required } }]
  })
}
