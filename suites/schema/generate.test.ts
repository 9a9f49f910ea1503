import { Ajv } from 'ajv'
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Unmet } from '../../src/errors.js'
import { arbitraryOf } from '../../src/generate/arbitrary.js'
import { boundaryCases } from '../../src/generate/boundaries.js'
import { identifiersIn } from '../../src/generate/identifiers.js'
import { exampleOf, likelyValues } from '../../src/generate/values.js'
import { dotted, valueAt } from '../../src/schema/paths.js'
import { anySchema, realistic } from './samples.js'

const options = { strict: false, ownProperties: true }
const [current, older] = [new Ajv2020(options), new Ajv(options)].map((ajv) => addFormats(ajv))
const oracle = (schema) => (/draft-07/.test(schema.$schema) ? older : current).compile(schema)
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) })

describe.each(Object.entries(realistic))('%s', (_, schema) => {
  const validate = oracle(schema)

  test('random values are valid and varied', () => {
    const values = fc.sample(arbitraryOf(schema), { seed: 1, numRuns: 100 })
    expect(values.filter((value) => !validate(value))).toEqual([])
    expect(new Set(values.map((value) => JSON.stringify(value))).size).toBeGreaterThan(30)
  })

  test('each boundary case is on the side that it claims', () => {
    const cases = boundaryCases(schema)
    expect(cases.filter(({ value, valid }) => validate(value) !== valid)).toEqual([])
    expect(new Set(cases.map(({ valid }) => valid)).size).toBe(2)
  })
})

test('random schemas get rightly labelled cases, or none', () => {
  let surveyed = 0
  const property = fc.property(anySchema, (schema) => {
    let cases = []
    try {
      cases = boundaryCases(schema)
      surveyed += 1
    } catch (error) {
      expect(error).toBeInstanceOf(Unmet)
    }
    const validate = oracle(schema)
    expect(cases.filter(({ value, valid }) => validate(value) !== valid)).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: 150 })
  expect(surveyed).toBeGreaterThan(120)
})

describe('the systematic pass', () => {
  const seenAt = (schema, place, valid) =>
    boundaryCases(schema)
      .filter((one) => dotted(one.path) === place && one.valid === valid)
      .map(({ value, path }) => valueAt(value, path))
  const zod = realistic['zod, 2020-12']

  test.each([
    ['budget', zod, [262144], [4095, 262145, 4096.5, '4096', undefined]],
    ['ratio', zod, [0.01], [0, 1]],
    ['code', zod, ['AA-111111111'], ['AA-1111', 'AA-1111111111', 'AA-11111=']],
    ['filter.radius', zod, [10], [10.25, 1.125]],
    ['filter.values[0]', zod, ['', 'aaa', '😀😀😀'], ['aaaa']],
    ['tree.children[0].weight', zod, [0], [-0.01]],
    ['point[1]', zod, ['km'], ['unlisted']],
    ['name', realistic.composed, ['aaaa'], ['a', 'aaaaa', '😀']],
    ['size', realistic.composed, [], [0, 13]],
    ['to', realistic.composed, [], [undefined, 'not in format']],
  ])('probes both sides of %s', (place, schema, valid, invalid) => {
    expect(seenAt(schema, place, true)).toEqual(expect.arrayContaining(valid))
    expect(seenAt(schema, place, false)).toEqual(expect.arrayContaining(invalid))
  })

  test('excuses only harmless leniency', () => {
    const schema = {
      ...object({ n: { type: 'integer', default: 3 }, s: { type: 'string' } }),
      additionalProperties: false,
    }
    const lenient = boundaryCases(schema).filter((one) => one.lenient)
    expect(lenient.map(({ label }) => label).sort()).toEqual([
      'assayExtra: a forbidden extra member',
      'n: missing',
      'n: written as a string',
      's: a number instead of a string',
    ])
  })

  test('marks what only a 2020-12 validator refuses', () => {
    const newer = boundaryCases(realistic.composed).filter((one) => one.newer)
    expect(new Set(newer.map(({ keyword }) => keyword))).toEqual(new Set(['additionalProperties', 'dependentRequired']))
  })

  test('brings every two boundary values together', () => {
    const range = { type: 'integer', minimum: 0, maximum: 9 }
    const valid = boundaryCases(object({ a: range, b: range, c: range, d: range })).filter((one) => one.valid)
    for (const [x, y] of ['ab', 'ac', 'ad', 'bc', 'bd', 'cd'])
      expect(valid.map(({ value }) => `${value[x]}${value[y]}`)).toEqual(
        expect.arrayContaining(['00', '09', '90', '99']),
      )
  })

  test('leads with different kinds of fault', () => {
    const invalid = boundaryCases(zod).filter((one) => !one.valid)
    expect(invalid.slice(0, 4).map(({ keyword }) => keyword)).toEqual(['required', 'type', 'enum', 'maximum'])
  })

  test('ends on a schema that branches without end', () => {
    const members = Object.fromEntries(
      [...'abcdefghijkl'].map((name) => [name, { anyOf: [{ $ref: '#' }, { type: 'array', items: { $ref: '#' } }] }]),
    )
    expect(boundaryCases({ type: 'object', properties: members }).length).toBeLessThan(1200)
  })
})

test('a failure shrinks to its boundary', () => {
  const schema = object({
    n: { type: 'integer', minimum: 10, maximum: 9999 },
    list: { type: 'array', items: { type: 'string' } },
  })
  const property = fc.property(arbitraryOf(schema), ({ n, list }) => n <= 777 || list.every((item) => item.length < 3))
  expect(fc.check(property, { seed: 1 }).counterexample).toEqual([{ n: 778, list: ['aaa'] }])
})

test('no value names a real host, even when the schema suggests one', () => {
  const text = { type: 'string' }
  const schema = object({
    page: { ...text, format: 'uri', default: 'https://example.com/' },
    feed: { ...text, pattern: '^https?://.+' },
    webhookUrl: text,
    host: { ...text, examples: ['db.example.com', 'localhost'] },
  })
  const values = [
    ...fc.sample(arbitraryOf(schema), { seed: 1, numRuns: 100 }),
    ...boundaryCases(schema)
      .filter((one) => one.valid)
      .map((one) => one.value),
  ]
  for (const { page, feed, webhookUrl, host } of values)
    for (const url of [page, feed, webhookUrl, `https://${host}`]) expect(new URL(url).hostname).toMatch(/\.invalid$/)
})

test.each([
  [{ type: 'integer', minimum: 2, maximum: 1 }],
  [object({ self: { $ref: '#' } })],
  [{ type: 'string', minLength: 1e9 }],
  [{ type: 'array', minItems: 1e9 }],
  [{ minItems: 1000, items: { minItems: 1000, items: { minLength: 9000 } } }],
  [{ type: 'string', pattern: '^https://api\\.example\\.com/' }],
])('%j has no harmless value', (schema) => {
  expect(() => arbitraryOf(schema)).toThrow(Unmet)
})

test('identifiers are reused, and nothing else is', () => {
  const order = { id: 'o-7', name: 'Two words', linkId: 'https://shop.invalid/7', sql: 'select', apiKey: 'k1' }
  const known = identifiersIn([{ users: [{ id: 'u-1' }] }, { orders: [order] }])
  expect(Object.values(known).flat()).toEqual(['u-1', 'o-7', 'u-1', 'o-7'])
  expect(exampleOf(object({ order_id: { type: 'string' } }), known)).toEqual({ order_id: 'o-7' })
  expect(likelyValues(object({ id: { type: 'string' } }), known, 2)).toEqual([{ id: 'u-1' }, { id: 'o-7' }])
})

test('a listed path is offered as a file name', () => {
  const known = identifiersIn({ documents: [{ path: 'lease.txt' }] })
  expect(exampleOf(object({ filename: { type: 'string' } }), known)).toEqual({ filename: 'lease.txt' })
})
