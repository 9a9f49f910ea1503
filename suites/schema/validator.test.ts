import { Ajv } from 'ajv'
import { Ajv2020 } from 'ajv/dist/2020.js'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Unmet } from '../../src/errors.js'
import { schemaFaults } from '../../src/schema/faults.js'
import { subschemas } from '../../src/schema/subschemas.js'
import { violations } from '../../src/schema/validator.js'
import { anySchema, anyValue } from './samples.js'

const draft = (name) => `http://json-schema.org/${name}/schema#`
const messages = (schema, value) => violations(schema, value).map(({ message }) => message)

describe('against ajv', () => {
  const ajv = new Ajv2020({ strict: false })

  test('values get the same verdicts', () => {
    const property = fc.property(anySchema, fc.array(anyValue, { minLength: 20, maxLength: 20 }), (schema, values) => {
      const validate = ajv.compile(schema)
      expect(values.map((value) => violations(schema, value).length === 0)).toEqual(
        values.map((value) => validate(value)),
      )
    })
    fc.assert(property, { seed: 1, numRuns: 250 })
  })

  test.each([
    ['https://json-schema.org/draft/2020-12/schema', ajv],
    [draft('draft-07'), new Ajv({ strict: false })],
  ])('schemas get the same verdicts under %s', ($schema, oracle) => {
    const keywords =
      `type required items prefixItems additionalItems additionalProperties properties allOf not minLength
      minContains maximum exclusiveMinimum multipleOf uniqueItems title examples dependencies dependentRequired $defs
      definitions deprecated format if unevaluatedItems`.split(/\s+/)
    const values = [
      null,
      true,
      -1,
      0,
      1.5,
      'a',
      'string',
      [],
      ['a', 'a'],
      ['null'],
      [{}],
      {},
      { a: 1 },
      { a: ['b'] },
      { a: {} },
    ]
    for (const keyword of keywords)
      for (const value of values) {
        const schema = { $schema, properties: { deep: { items: { [keyword]: value } } } }
        expect(schemaFaults(schema).length === 0, JSON.stringify(schema)).toBe(oracle.validateSchema(schema))
      }
  })
})

describe('violations', () => {
  test('name the path, and come from the branch that fits best', () => {
    const branch = (op, properties) => ({
      properties: { op: { const: op }, ...properties },
      required: Object.keys(properties),
    })
    const filter = {
      anyOf: [{ type: 'null' }, branch('eq', {}), branch('in', { values: { items: { type: 'string' } } })],
    }
    expect(violations({ properties: { filter } }, { filter: { op: 'in', values: ['a', 2] } })).toEqual([
      { path: ['filter', 'values', 1], keyword: 'type', message: 'filter.values[1] must be string, not integer' },
    ])
  })

  test('follow the dialect', () => {
    const schema = {
      definitions: { any: {} },
      properties: { a: { $ref: '#/definitions/any', maximum: 1 }, b: { prefixItems: [false] } },
    }
    expect(messages(schema, { a: 2, b: [1] })).toEqual(['a must be at most 1', 'b[0] is not allowed'])
    expect(messages({ ...schema, $schema: draft('draft-07') }, { a: 2, b: [1] })).toEqual([])
    expect(messages({ $schema: draft('draft-04'), minimum: 1, exclusiveMinimum: true }, 1)).toHaveLength(1)
  })

  test('resolve pointers, anchors and embedded ids', () => {
    const $defs = { 'a/b c': { type: 'null' }, b: { $anchor: 'b', type: 'null' }, c: { $id: 'c.json', type: 'null' } }
    const schema = { $defs, prefixItems: ['#/$defs/a~1b%20c', '#b', 'c.json'].map(($ref) => ({ $ref })) }
    expect(violations(schema, [1, 1, 1])).toHaveLength(3)
    expect(schemaFaults(schema)).toEqual([])
  })

  test('count as evaluated only what a holding branch looked at', () => {
    const anyOf = [{ properties: { a: { const: 1 } } }, { properties: { b: true } }]
    expect(messages({ anyOf, unevaluatedProperties: false }, { a: 1, b: 1 })).toEqual([])
    expect(messages({ anyOf, unevaluatedProperties: false }, { a: 2, b: 1 })).toEqual(['a is not allowed'])
    expect(messages({ contains: { const: 1 }, maxContains: 1 }, [1, 2, 1])).toHaveLength(1)
  })

  test('take decimal multiples, and names that every object inherits, at face value', () => {
    expect(messages({ multipleOf: 0.01 }, 19.99)).toEqual([])
    expect(messages({ required: ['constructor'], properties: { toString: false } }, {})).toEqual([
      'constructor is missing',
    ])
  })
})

describe('hostile schemas', () => {
  const doubling = Array.from({ length: 60 }, (_, i) => ({ allOf: [0, 0].map(() => ({ $ref: `#/$defs/${i + 1}` })) }))
  const nested = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, {})

  test.each([
    ['an endless reference', { $ref: '#' }, 1, /without end/],
    ['references that multiply', { $ref: '#/$defs/0', $defs: { ...doubling, 60: {} } }, 1, /steps/],
    ['a remote reference', { $ref: 'https://schemas.invalid/a.json' }, 1, /cannot be resolved/],
    ['an unknown dialect', { $schema: 'https://schemas.invalid/own' }, 1, /dialect/],
    ['a bottomless value', { properties: { a: { $ref: '#' } } }, nested(100_000, (a) => ({ a })), /too deep/],
    ['a backtracking lookahead', { pattern: '^(?=(a+)+$)' }, `${'a'.repeat(60)}!`, /pattern/],
    ["another engine's pattern", { pattern: '^a++(?#note)$' }, 'a', /pattern/],
  ])('%s leaves the check untested', (_, schema, value, reason) => {
    expect(() => violations(schema, value)).toThrow(Unmet)
    expect(() => violations(schema, value)).toThrow(reason)
  })

  test('a pattern that would backtrack is judged in linear time', () => {
    expect(messages({ pattern: '^(a+)+$' }, `${'a'.repeat(10_000)}!`)).toHaveLength(1)
  })

  test('a bottomless schema is refused', () => {
    expect(() => schemaFaults(nested(100_000, (items) => ({ items })))).toThrow(/nested more than/)
  })
})

test('a dangling local reference is a fault, and a remote one is not', () => {
  const properties = { a: { $ref: '#/$defs/gone' }, b: { $ref: 'https://schemas.invalid/b.json' } }
  expect(schemaFaults({ properties })).toMatchObject([{ path: ['properties', 'a', '$ref'], keyword: '$ref' }])
})

test('data that looks like a schema is not a subschema', () => {
  const schema = { default: { items: {} }, properties: { items: { enum: [{ not: {} }] } } }
  expect(subschemas(schema).map(({ path }) => path)).toEqual([[], ['properties', 'items']])
})
