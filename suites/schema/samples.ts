import fc from 'fast-check'
import { z } from 'zod'

const Tree = z.object({
  weight: z.number().min(0),
  get children() {
    return z.array(Tree).max(3).optional()
  },
})

const fromZod = z.object({
  email: z.email(),
  id: z.uuid(),
  at: z.iso.datetime().optional(),
  budget: z.int().min(4096).max(262144),
  ratio: z.number().gt(0).lt(1),
  code: z
    .string()
    .regex(/^[A-Z]{2}-\d+(\.[a-f]+)*$/)
    .min(8)
    .max(12),
  tree: Tree,
  labels: z.record(z.string().max(5), z.int()),
  point: z.tuple([z.number(), z.enum(['m', 'km'])]),
  filter: z
    .discriminatedUnion('op', [
      z.object({ op: z.literal('in'), values: z.array(z.string().max(3)).min(2) }),
      z.object({ op: z.literal('near'), radius: z.number().multipleOf(0.25).max(10) }),
    ])
    .nullable(),
})

/** Schemas as generators and people really write them. */
export const realistic = {
  'zod, 2020-12': z.toJSONSchema(fromZod),
  'zod, draft-07': z.toJSONSchema(fromZod, { target: 'draft-7' }),
  composed: {
    type: 'object',
    $defs: { named: { required: ['name'], properties: { name: { type: 'string', minLength: 2 } } } },
    allOf: [{ $ref: '#/$defs/named' }, { properties: { name: { maxLength: 4 } } }],
    properties: {
      kind: { enum: ['file', 'link'] },
      size: { type: 'integer', exclusiveMinimum: 0, not: { const: 13 } },
      tags: { type: 'array', uniqueItems: true, minItems: 2, maxItems: 4, items: { type: 'integer' } },
      from: { type: 'string', format: 'date' },
      to: { type: 'string', format: 'date' },
    },
    dependentRequired: { from: ['to'] },
    if: { required: ['kind'], properties: { kind: { const: 'file' } } },
    // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
    then: { required: ['size'] },
    unevaluatedProperties: false,
  },
  'either member': {
    type: 'object',
    properties: { id: { type: 'integer' }, slug: { type: 'string', pattern: '^[a-z]+(-[a-z]+)*$' } },
    oneOf: [{ required: ['id'] }, { required: ['slug'] }],
  },
  'awkward names': JSON.parse(
    '{"type":"object","required":["constructor","a/b"],"properties":{"constructor":{"type":"integer"},"a/b":{"type":"boolean"}}}',
  ),
}

const key = fc.constantFrom('a', 'b', 'ab')
const small = fc.integer({ min: 0, max: 3 })
const typeName = fc.constantFrom('string', 'integer', 'number', 'boolean', 'object', 'array', 'null')

export const anyValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, false, 0, 1, 2, 1.5, -1, '', 'a', 'ab', '😀😀'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { noNullPrototype: true }),
  ),
})).value

/** Well-formed 2020-12 schemas over a tiny vocabulary, so that random values often come close to fitting. */
export const anySchema = fc.letrec((tie) => {
  const inner = fc.oneof(
    { maxDepth: 2, depthIdentifier: 'schema' },
    fc.constantFrom(true, false, { type: 'integer' }),
    tie('schema'),
    tie('schema'),
  )
  const several = fc.array(inner, { minLength: 1, maxLength: 2 })
  const each = (keywords, value) => keywords.split(' ').map((keyword) => fc.tuple(fc.constant(keyword), value))
  const entry = fc.oneof(
    ...each('type type type', fc.oneof(typeName, fc.uniqueArray(typeName, { minLength: 1, maxLength: 3 }))),
    ...each('minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength', small),
    ...each('minItems maxItems minProperties maxProperties', small),
    ...each('multipleOf', fc.constantFrom(2, 0.5)),
    ...each('pattern', fc.constantFrom('^a', 'b$', '^.$', '^(?!ab)')),
    ...each('const', anyValue),
    ...each('enum', fc.array(anyValue, { minLength: 1, maxLength: 3 })),
    ...each('uniqueItems', fc.boolean()),
    ...each('required', fc.uniqueArray(key)),
    ...each('dependentRequired', fc.dictionary(key, fc.uniqueArray(key), { noNullPrototype: true })),
    ...each(
      'properties properties patternProperties dependentSchemas',
      fc.dictionary(key, inner, { noNullPrototype: true }),
    ),
    ...each('items additionalProperties propertyNames not if then else', inner),
    ...each('allOf anyOf oneOf prefixItems', several),
  )
  return { schema: fc.array(entry, { minLength: 1, maxLength: 4 }).map(Object.fromEntries) }
}).schema
