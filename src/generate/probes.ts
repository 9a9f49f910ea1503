import { isObject } from '../json.js'
import { brief } from '../schema/assertions.js'
import type { TypeName } from '../schema/types.js'
import { codePoints } from '../text.js'
import type { Branch } from './branches.js'
import { gridOf, machineLimit, tidy } from './numbers.js'
import { maxGeneratedLength, namesRealHost, samplesFor, textOfLength } from './strings.js'
import { type Builder, plainest } from './values.js'

/** One thing to try in place of a value. The first of `values` that the validator agrees with is used. */
export interface Probe {
  keyword: string
  label: string
  values: unknown[]
  valid: boolean
  lenient?: boolean
  /** A twin that differs only in the point probed. */
  contrast?: unknown
  /** The member that the probe adds or removes. */
  member?: string
}

/** A valid value of one branch, and the name of the member that holds it. */
export interface Subject {
  builder: Builder
  branch: Branch
  name: string
  value: unknown
  optional: boolean
}

const probe =
  (kind: Pick<Probe, 'valid' | 'lenient'>) =>
  (keyword: string, label: string, ...values: unknown[]): Probe => ({ keyword, label, values, ...kind })
export const legal = probe({ valid: true })
const illegal = probe({ valid: false })
const tolerable = probe({ valid: false, lenient: true })

const maxOptions = 40

function* typeProbes({ value, optional }: Subject): Generator<Probe> {
  const unconvertible = typeof value === 'string' ? [{ a: 1 }, [{ a: 1 }]] : ['text', { a: 1 }, [{ a: 1 }], true]
  yield illegal('type', 'of the wrong type', ...(Array.isArray(value) ? [{ a: 1 }, 7] : unconvertible))
  if (typeof value === 'number' || typeof value === 'boolean')
    yield tolerable('type', 'written as a string', `${value}`)
  yield (optional ? tolerable : illegal)('type', 'null', null)
  if (typeof value === 'string') yield tolerable('type', 'a number instead of a string', 5)
  if (isObject(value)) yield tolerable('type', 'a list instead of an object', [])
}

function* optionProbes({ value, branch }: Subject, options: unknown[]): Generator<Probe> {
  const keyword = branch.all('const').length > 0 ? 'const' : 'enum'
  for (const option of new Set([...options.slice(0, maxOptions), options.at(-1)]))
    yield legal(keyword, brief(option), option)
  const numbers = options.filter((option) => typeof option === 'number')
  const outsider = typeof value === 'number' ? numbers.reduce((a, b) => Math.max(a, b), value) + 1 : 'unlisted'
  yield illegal(keyword, 'not among the allowed values', typeof value === 'boolean' ? !value : outsider, 'unlisted2')
  if (typeof value === 'string')
    yield tolerable(keyword, 'in another letter case', value.toUpperCase(), value.toLowerCase())
}

function* numberProbes({ branch, value }: Subject, integer: boolean): Generator<Probe> {
  const { min, max, step } = gridOf(branch, integer)
  const edges = [
    { steps: min, outward: -1, keywords: ['exclusiveMinimum', 'minimum'], side: 'lowest', beyond: 'below' },
    { steps: max, outward: 1, keywords: ['exclusiveMaximum', 'maximum'], side: 'highest', beyond: 'above' },
  ]
  for (const { steps, outward, keywords, side, beyond } of edges) {
    const keyword = keywords.find((stated) => branch.numbers(stated).length > 0)
    if (!keyword || Math.abs(steps * step) >= machineLimit) continue
    const stated = branch.numbers(keyword)
    const edge = tidy(steps * step)
    const twin = { contrast: tidy((steps - outward) * step) }
    yield { ...legal(keyword, `at its ${side} value`, ...stated, edge), ...twin }
    yield illegal(keyword, `just ${beyond} its ${side} value of ${edge}`, ...stated, tidy((steps + outward) * step))
  }
  yield* [legal('type', 'zero', 0), legal('type', 'negative', tidy(-Math.max(step, 1)))]
  const fraction = [0.5, -0.5].map((half) => tidy(Math.round(Number(value)) + half))
  yield integer ? illegal('type', 'a fraction', ...fraction) : legal('type', 'a fraction', ...fraction, 0.5)
  const offGrid = [1, -1, step / 2, -step / 2].map((offset) => tidy(Number(value) + offset))
  if (branch.all('multipleOf').length > 0) yield illegal('multipleOf', 'not a multiple', ...offGrid)
}

function* lengthProbes({ branch }: Subject): Generator<Probe> {
  const { min, max } = branch.size('Length')
  const texts = (length: number) =>
    [textOfLength(branch, length, plainest), 'a'.repeat(length)].filter(
      (text) => codePoints(text) === length && !namesRealHost(text),
    )
  const astral = (length: number) => '😀'.repeat(length)
  yield {
    ...legal('minLength', min ? 'at its shortest' : 'empty', ...texts(min)),
    ...(min ? { contrast: texts(min + 1)[0] } : {}),
  }
  if (min > 0) yield illegal('minLength', `one character short of ${min}`, ...texts(min - 1))
  if (branch.all('pattern').length === 0 && min > 1)
    yield tolerable('minLength', 'one code point too short, in emoji', astral(min - 1))
  if (max < maxGeneratedLength) {
    yield { ...legal('maxLength', 'at its longest', ...texts(max)), contrast: texts(Math.max(max - 1, 0))[0] }
    yield illegal('maxLength', `one character over ${max}`, ...texts(max + 1))
    yield { ...legal('maxLength', 'at its longest, in emoji', astral(max)), contrast: 'a'.repeat(max) }
  } else yield legal('type', 'long', ...texts(Math.max(min, 1000)))
  const length = Math.min(max, Math.max(min, 4))
  const foreign = [...'é中😀ß'.repeat(length)].slice(0, length).join('')
  // Letters alone may happen to be a colour, a number or a code, so the contrast is plainly free text.
  yield { ...legal('type', 'not ASCII', foreign), contrast: 'z q!'.repeat(length).slice(0, length) }
}

function* stringProbes(subject: Subject): Generator<Probe> {
  const { branch, name } = subject
  const value = `${subject.value}`
  const fixed = samplesFor(branch, name)
  const formatted = branch.all('format').length > 0
  const { max } = branch.size('Length')
  if (!fixed && !formatted) yield* lengthProbes(subject)
  else if (max < maxGeneratedLength) {
    const padded = value.includes('://') ? `${value}/`.padEnd(max + 1, 'a') : value.padStart(max + 1, 'a')
    yield illegal('maxLength', `one character over ${max}`, padded)
  }
  if (fixed && branch.size('Length').min > 0) yield (formatted ? tolerable : illegal)('minLength', 'empty', '')
  for (const sample of fixed?.slice(0, 2) ?? []) yield legal('format', brief(sample), sample)
  if (branch.all('pattern').length > 0) {
    const mismatch = formatted ? tolerable : illegal
    const alien = ['=', 'a', '0'].map((character) => character.repeat(Math.max(1, value.length)))
    yield mismatch('pattern', 'unlike its pattern', ...alien)
    yield mismatch('pattern', 'wrong at the end of its pattern', `${value}=`, value.replace(/.$/u, '='))
    yield mismatch('pattern', 'wrong at the start of its pattern', `=${value}`)
  } else if (formatted && fixed && !branch.strings('format').some((format) => /regex|reference|template/.test(format)))
    yield tolerable('format', 'not in its format', 'not in format')
}

function* arrayProbes({ builder, branch, name, value }: Subject): Generator<Probe> {
  const { min, max } = branch.size('Items')
  const [item] = builder.list(branch, name, Math.max(min, 1)) ?? []
  const lists = (length: number) => {
    const shorter = builder.list(branch, name, length - 1)
    return [builder.list(branch, name, length), shorter && [...shorter, item]]
  }
  yield legal('minItems', min ? 'with the fewest items' : 'empty', builder.list(branch, name, min))
  if (min > 0) yield illegal('minItems', `one item short of ${min}`, builder.list(branch, name, min - 1))
  const most = Number.isFinite(max) ? max : Math.max(min, 3)
  yield legal('maxItems', most === max ? 'with the most items' : 'with several items', builder.list(branch, name, most))
  const limit = Math.min(max, branch.schemasAt(branch.tupleLength).includes(false) ? branch.tupleLength : max)
  if (Number.isFinite(limit)) yield illegal('maxItems', `one item over ${limit}`, ...lists(limit + 1))
  const pair = builder.list(branch, name, Math.max(min, 2))
  if (pair && branch.all('uniqueItems').includes(true))
    yield illegal('uniqueItems', 'with a repeated item', pair.with(-1, pair[0]))
  const alien = typeof pair?.at(-1) === 'string' ? { a: 1 } : 'text'
  if (pair) yield illegal('type', 'with a last item of the wrong type', pair.with(-1, alien))
  if (branch.all('contains').length === 0 || !Array.isArray(value)) return
  const others = [builder.build(branch.schemasAt(0), name), 'other', 0].map((other) => value.map(() => other))
  yield illegal('contains', 'without the item that it must contain', ...others, [])
}

function* objectProbes({ builder, branch, value }: Subject): Generator<Probe> {
  if (!isObject(value)) return
  const without = (whole: object, name: string) =>
    Object.fromEntries(Object.entries(whole).filter(([key]) => key !== name))
  const full = builder.withMembers(branch, value, branch.declared)
  yield legal('properties', 'with every optional member', full)
  for (const member of Object.keys(value)) {
    // Servers commonly list a member as required although they default it or take its absence for null.
    const schemas = branch.schemasAt(member)
    const excused =
      builder.fits(schemas, null) || builder.branchesOf(schemas).some((own) => own.all('default').length > 0)
    yield { ...legal('required', 'absent', without(value, member)), member }
    yield { ...(excused ? tolerable : illegal)('required', 'missing', without(value, member)), member }
  }
  for (const name of branch.declared) {
    for (const member of branch.companionsOf(name)) {
      const lone = without(builder.withMembers(branch, value, [name]), member)
      yield { ...illegal('dependentRequired', `missing beside ${name}`, lone), member }
    }
  }
  const extra = { ...value, assayExtra: 'a' }
  const closed = [...branch.all('additionalProperties'), ...branch.all('unevaluatedProperties')].includes(false)
  if (closed) yield { ...tolerable('additionalProperties', 'a forbidden extra member', extra), member: 'assayExtra' }
  else yield { ...legal('additionalProperties', 'an extra member', extra), member: 'assayExtra', contrast: value }
  const filler = builder.build(branch.schemasAt('assay extra='))
  if (branch.all('propertyNames').length > 0)
    yield tolerable('propertyNames', 'with a forbidden name', { ...value, 'assay extra=': filler })
  const { min, max } = branch.size('Properties')
  if (min > 0)
    yield illegal(
      'minProperties',
      `one member short of ${min}`,
      Object.fromEntries(Object.entries(value).slice(0, min - 1)),
    )
  if (!Number.isFinite(max)) return
  const names = [...new Set([...Object.keys(value), ...branch.declared, ...builder.freeNames(branch, max + 1)])]
  yield legal('maxProperties', 'with the most members', builder.withMembers(branch, value, names.slice(0, max)))
  yield illegal('maxProperties', `one member over ${max}`, builder.withMembers(branch, value, names.slice(0, max + 1)))
}

/** What to try in place of a value: both sides of each constraint of its branch. */
export function* probesOf(subject: Subject, type: TypeName): Generator<Probe> {
  const { options, types } = subject.branch
  yield* typeProbes(subject)
  for (const excluded of subject.branch.all('not'))
    yield illegal('not', 'a value that "not" rules out', subject.builder.build([{ type }, excluded], subject.name))
  if (options) yield* optionProbes(subject, options)
  else if (type === 'string') yield* stringProbes(subject)
  else if (type === 'integer' || type === 'number') yield* numberProbes(subject, !types.includes('number'))
  else if (type === 'boolean') yield* [legal('type', 'true', true), legal('type', 'false', false)]
  else if (type === 'array') yield* arrayProbes(subject)
  else yield* objectProbes(subject)
}
