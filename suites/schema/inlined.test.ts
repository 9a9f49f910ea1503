import { expect, test } from 'vitest'
import { inlined } from '../../src/schema/inlined.js'
import { subschemas } from '../../src/schema/subschemas.js'

test('references to definitions and to other properties are replaced, and the original is left alone', () => {
  const schema = {
    properties: { a: { anyOf: [{ $ref: '#/$defs/name' }] }, b: { items: { $ref: '#/properties/a', title: 'b' } } },
    $defs: { name: { type: 'string' } },
  }
  const before = structuredClone(schema)
  const a = { anyOf: [{ type: 'string' }] }
  expect(inlined(schema)).toEqual({ properties: { a, b: { items: { ...a, title: 'b' } } } })
  expect(schema).toEqual(before)
})

test('a reference that recurs, loops or dangles accepts anything', () => {
  const properties = { self: { $ref: '#' }, loop: { $ref: '#/properties/loop' }, lost: { $ref: '#/nowhere' } }
  expect(inlined({ properties })).toEqual({ properties: { self: {}, loop: {}, lost: {} } })
})

test('a schema that doubles at each level stays small', () => {
  const level = (i) => [i, { anyOf: [{ $ref: `#/$defs/${i + 1}` }, { $ref: `#/$defs/${i + 1}` }] }]
  const $defs = Object.fromEntries(Array.from({ length: 60 }, (_, i) => level(i)))
  expect(subschemas(inlined({ $ref: '#/$defs/0', $defs })).length).toBeLessThan(11_000)
})
