import { itemMembersOf, type Parameter, parametersOf } from '../behaviour/parameters.js'
import { roleOf } from '../behaviour/roles.js'
import { isObject, type JsonObject } from '../json.js'
import { type Creation, nounsNamedBy, valuesOf } from './creations.js'
import { keyWords, lastWordOf, type Mark, nameOf } from './marks.js'

// Some records can only be made inside another: a task in a project, a node in a diagram.

const mostGenerations = 3
const fieldOf = ({ path }: Parameter) => path.at(-1) ?? ''

/** The arguments that a tool requires, and those that the items of its lists do. */
function requiredBy(tool: JsonObject): Parameter[] {
  const required = parametersOf(tool).filter(({ required }) => required)
  return [...required, ...required.flatMap((each) => itemMembersOf(tool, each).filter(({ required }) => required))]
}

/** Whether a field of `child` names what `parent` makes: by its kind, as `project_id` does, or by a shared key. */
function refersTo(field: string, child: JsonObject, parent: JsonObject): boolean {
  const words = nameOf(field).split(' ')
  const isKey = keyWords.test(words.at(-1) ?? '')
  const kindsOf = (tool: JsonObject) => nounsNamedBy(tool).slice(roleOf(tool) === 'creates' ? -1 : 0)
  const kind = words.at(isKey ? -2 : -1) ?? ''
  if (kindsOf(parent).includes(kind)) return !kindsOf(child).includes(kind)
  const [only, ...others] = requiredBy(parent).map(fieldOf)
  return isKey && only === field && others.length === 0 && /path|file/i.test(field) && requiredBy(child).length > 1
}

/** Those of the `makers` whose records a tool needs, in the order in which to make them. */
export function ancestorsOf(tool: JsonObject, makers: JsonObject[], generation = 0): JsonObject[] {
  if (generation === mostGenerations) return []
  const plainestFirst = makers
    .filter(({ name }) => name !== tool.name)
    .sort((a, b) => requiredBy(a).length - requiredBy(b).length)
  const parents = requiredBy(tool).flatMap<JsonObject>(
    (each) => plainestFirst.find((maker) => refersTo(fieldOf(each), tool, maker)) ?? [],
  )
  return [...new Set(parents.flatMap((parent) => [...ancestorsOf(parent, plainestFirst, generation + 1), parent]))]
}

function keyFor(parameter: Parameter, parent: Creation): unknown {
  const [values, field] = [valuesOf(parent), fieldOf(parameter)]
  const word = lastWordOf(field)
  const guesses = /\bid\b/i.test(parameter.description) ? ['id', 'name'] : ['name', 'id']
  const names = keyWords.test(word) ? [word] : guesses.flatMap((guess) => [`${word} ${guess}`, guess])
  const key = [nameOf(field), ...names].map((name) => values.get(name)).find((value) => value !== undefined)
  return key === undefined ? key : parameter.types.includes('string') ? String(key) : Number(key)
}

/** A maker's marked arguments, with the keys of the `parents` in the fields that name them. */
export function placedIn(tool: JsonObject, marked: { arguments: unknown; marks: Mark[] }, parents: Creation[]) {
  const inherited: JsonObject = {}
  for (const parameter of requiredBy(tool)) {
    const parent = parents.find((each) => refersTo(fieldOf(parameter), tool, each.tool))
    const key = parent && keyFor(parameter, parent)
    if (key !== undefined) inherited[fieldOf(parameter)] = key
  }
  const place = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(place)
    if (!isObject(value)) return value
    return Object.fromEntries(Object.entries(value).map(([field, inner]) => [field, inherited[field] ?? place(inner)]))
  }
  const marks = marked.marks.filter(({ field }) => !Object.hasOwn(inherited, field))
  return { arguments: place(marked.arguments), marks, ...(parents.length > 0 && { inherited }) }
}
