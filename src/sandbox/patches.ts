import { isComplete } from '../behaviour/lookups.js'
import { wordsOf } from '../behaviour/names.js'
import { defaultOf, descriptionOf, type Parameter, parametersOf, withArgument } from '../behaviour/parameters.js'
import { groupBy } from '../group-by.js'
import { canonicalJson, dig, isObject, type JsonObject } from '../json.js'
import { Validator } from '../schema/validator.js'
import { blanksFor } from './blanks.js'
import { isBlank, steering, valuesFor } from './fields.js'
import { branchOf, lastWordOf, nameOf } from './marks.js'
import type { Subject } from './subjects.js'

// A record gets one small change after another. Its readings before and after each show what the change really did.

export interface Patch {
  field: string
  value: unknown
  arguments: JsonObject
}

export interface Outcome {
  field: string
  value: unknown
  before: JsonObject
  after: JsonObject
  /** It was to empty the field. */
  clears?: boolean
}

const mostFields = 10
const envelope = /^(field|attribute|property|data)$/
/** These often follow from other fields, as a review starts over when a text is edited. */
const derived = /^(status|state|slug|at|path)$/
const saysReplaces = /\breplac|overwrit|\b(entire|whole|complete|full) |omitted.{0,30}(reset|clear|default|remov)/i
const saysPartial = /partial|\bonly\b|\bmerge|unchanged|preserved/i

const same = (a: unknown, b: unknown) =>
  canonicalJson(a ?? null)
    .replaceAll('"', '')
    .toLowerCase() ===
  canonicalJson(b ?? null)
    .replaceAll('"', '')
    .toLowerCase()

function named(holder: unknown, field: string): unknown {
  const found = Object.entries(isObject(holder) ? holder : {}).filter(
    ([name]) => nameOf(name) === nameOf(field).replace(/^new /, ''),
  )
  return found.length === 1 ? found[0]?.[1] : undefined
}

/** What a record shows for an argument. Either side may have an envelope around the fields. */
function shownFor({ path }: Parameter, record: JsonObject): unknown {
  const holders = [
    record,
    ...Object.entries(record).flatMap(([name, inner]) => (envelope.test(nameOf(name)) ? [inner] : [])),
  ]
  const isEnvelope = path.length > 1 && named(record, path[0] ?? '') === undefined
  const own = isEnvelope ? path.slice(1) : path
  return holders.map((holder) => own.reduce(named, holder)).find((value) => value !== undefined)
}

function settableOf(tool: JsonObject, { arguments: naming }: Subject): Parameter[] {
  return parametersOf(tool).filter(({ path, types }) => {
    const word = lastWordOf(path.at(-1) ?? '')
    return !types.includes('object') && dig(naming, ...path) === undefined && !steering.test(word) && word !== 'id'
  })
}

/** The fields that the tool sets and the record shows. */
export function patchableFields(tool: JsonObject, subject: Subject, record: JsonObject): string[] {
  const shown = settableOf(tool, subject).filter((parameter) => shownFor(parameter, record) !== undefined)
  return shown.slice(0, mostFields).map(({ path }) => path.join('.'))
}

/** A call that sets one field, with the record's own values for whatever else is required. */
function patchOf(tool: JsonObject, subject: Subject, record: JsonObject, parameter: Parameter, value: unknown): Patch {
  const isNeeded = ({ required, path }: Parameter) =>
    required && (path.length === 1 || path[0] === parameter.path[0] || !isComplete(tool, subject.arguments))
  const base = settableOf(tool, subject)
    .filter(isNeeded)
    .reduce((args, each) => withArgument(args, each.path, shownFor(each, record)), subject.arguments)
  return { field: parameter.path.join('.'), value, arguments: withArgument(base, parameter.path, value) }
}

/** The call that empties a field, if the tool offers a way. */
export function clearingOf(tool: JsonObject, subject: Subject, record: JsonObject, field: string): Patch | undefined {
  const settable = settableOf(tool, subject)
  const parameter = settable.find(({ path }) => path.join('.') === field)
  const validator = new Validator(tool.inputSchema)
  if (!parameter) return undefined
  return blanksFor(tool, parameter, settable)
    .map((blank) => patchOf(tool, subject, record, parameter, blank))
    .find((patch) => validator.accepts(tool.inputSchema, patch.arguments))
}

/** The calls that give one field another value. */
export function patchesOf(tool: JsonObject, subject: Subject, record: JsonObject, field: string, tag: string): Patch[] {
  const parameter = settableOf(tool, subject).find(({ path }) => path.join('.') === field)
  const validator = new Validator(tool.inputSchema)
  const branch =
    parameter && branchOf(validator, parameter.schema.parts.filter(({ type }) => type !== 'null').slice(0, 1))
  if (!parameter || !branch) return []
  const current = shownFor(parameter, record)
  // Prose spells a flag in many ways, so a value that differs from it cannot be told.
  if (parameter.types.includes('boolean') && !/^(true|false)$/i.test(`${current}`)) return []
  const last = parameter.path.at(-1) ?? ''
  const madeUp = valuesFor(lastWordOf(last) === 'name' ? 'title' : last, branch, validator, tag).filter(
    (value) => `${value}` !== '' && value !== 0,
  )
  const ofPeers = subject.peers.map((peer) => shownFor(parameter, peer)).filter((value) => `${value ?? ''}` !== '')
  // A name or a title may have to be unique, while a number is safest where another record has it.
  return (typeof madeUp[0] === 'number' ? [...ofPeers, ...madeUp] : [...madeUp, ...ofPeers])
    .filter(
      (value) =>
        !same(value, current) &&
        !(Array.isArray(value) && value.every((item) => canonicalJson(current ?? null).includes(canonicalJson(item)))),
    )
    .map((value) => patchOf(tool, subject, record, parameter, value))
    .filter((patch) => validator.accepts(tool.inputSchema, patch.arguments))
}

export interface PatchFaults {
  /** The place among the outcomes of a change that left no trace. */
  ignored?: number
  /** A field that another's change has reset. */
  reset?: { index: number; field: string; before: unknown; after: unknown }
}

/** A reader may spell a value in its own way, so one that changed nothing may be the one that was there. */
function wasIgnored(parameter: Parameter, outcomes: Outcome[]): boolean {
  const leftNoTrace = ({ value, before, after }: Outcome) => {
    const count = (record: JsonObject) => canonicalJson(record).split(`${value}`).length
    const wentElsewhere = typeof value === 'string' && count(after) > count(before)
    return !wentElsewhere && same(shownFor(parameter, before), shownFor(parameter, after))
  }
  const isSpelledAsSent = ({ value, before }: Outcome) =>
    typeof value === 'boolean' || parameter.choices?.some((choice) => same(choice, shownFor(parameter, before)))
  const isSurelyNew =
    new Set(outcomes.map(({ value }) => canonicalJson(value))).size > 1 || outcomes.some(isSpelledAsSent)
  return isSurelyNew && outcomes.every(leftNoTrace)
}

/** A blank may bring back a default, which one of two values may happen to be. */
function wasNeverCleared(parameter: Parameter, clearings: Outcome[]): boolean {
  const kept = clearings.map(({ before }) => shownFor(parameter, before) ?? null)
  const isKept = ({ after }: Outcome, i: number) => same(kept[i], shownFor(parameter, after))
  return new Set(kept.map((value) => canonicalJson(value))).size > 1 && !kept.some(isBlank) && clearings.every(isKept)
}

/** The other fields that an outcome changed with no excuse. `isSibling`: it is in one object with the changed field. */
function sideEffectsOf(tool: JsonObject, settable: Parameter[], outcome: Outcome) {
  return settable.flatMap((parameter) => {
    const [field, holder = ''] = [parameter.path.join('.'), parameter.path[0]]
    const [before, after] = [shownFor(parameter, outcome.before), shownFor(parameter, outcome.after) ?? null]
    const isDefault = same(after, defaultOf(parameter))
    const mayFollow = derived.test(wordsOf(field).at(-1) ?? '') && !isDefault
    if (field === outcome.field || before === undefined || same(before, after) || mayFollow) return []
    // An object that is sent takes the old one's place, unless the tool promises to change only what it is given.
    const isEnvelope = named(outcome.before, holder) === undefined
    const isSibling = outcome.field.startsWith(`${holder}.`) && !isEnvelope
    const said = `${descriptionOf(tool)} ${dig(tool.inputSchema, 'properties', holder, 'description') ?? ''}`
    const isExcused =
      saysReplaces.test(parameter.path.length > 1 ? said : descriptionOf(tool)) ||
      (isSibling && !saysPartial.test(said))
    return isExcused ? [] : [{ field, before, after, cause: outcome.field, isDefault, isSibling }]
  })
}

export function patchFaults(tool: JsonObject, subject: Subject, outcomes: Outcome[]): PatchFaults {
  const settable = settableOf(tool, subject)
  const [dropped] = settable.flatMap((each) => {
    const own = outcomes.filter(({ field }) => field === each.path.join('.'))
    const [settings, clearings] = [own.filter(({ clears }) => !clears), own.filter(({ clears }) => clears)]
    return wasIgnored(each, settings) ? settings : wasNeverCleared(each, clearings) ? clearings : []
  })
  const effects = outcomes.flatMap((outcome, index) =>
    (outcome.clears ? [] : sideEffectsOf(tool, settable, outcome)).map((effect) => ({ ...effect, index })),
  )
  // One field may rightly follow another, but not take one same value whichever other is changed.
  const [reset] =
    [...groupBy(effects, ({ field, after }) => canonicalJson([field, after])).values()].find(
      (alike) =>
        new Set(alike.map(({ cause }) => cause)).size > 1 ||
        alike.some(({ isDefault, isSibling }) => isSibling || (isDefault && settable.length <= 2)),
    ) ?? []
  return { ignored: dropped && outcomes.indexOf(dropped), reset }
}
