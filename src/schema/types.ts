export const typeNames = ['string', 'integer', 'number', 'boolean', 'object', 'array', 'null'] as const
export type TypeName = (typeof typeNames)[number]

export function typeOf(value: unknown): TypeName {
  if (value === null) return 'null'
  if (Array.isArray(value)) return 'array'
  return Number.isInteger(value) ? 'integer' : (typeof value as TypeName)
}

/** The types that a `type` keyword admits: `number` includes `integer`. */
export function admittedTypes(type: unknown): TypeName[] {
  const named = Array.isArray(type) ? type : [type]
  const admitted = typeNames.filter((name) => named.includes(name) || (name === 'integer' && named.includes('number')))
  return admitted.length > 0 ? admitted : [...typeNames]
}
