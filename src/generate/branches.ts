import { isObject, type JsonObject, listOf } from '../json.js'
import { itemSchemas, memberSchemas, referenceKeywords } from '../schema/applicators.js'
import { admittedTypes, type TypeName, typeNames } from '../schema/types.js'
import type { Validator } from '../schema/validator.js'

const maxBranches = 64
const maxParts = 64

const hintedBy: [TypeName, string[]][] = [
  ['object', ['properties', 'required', 'additionalProperties', 'patternProperties', 'minProperties']],
  ['array', ['items', 'prefixItems', 'minItems', 'maxItems', 'contains']],
  ['number', ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf']],
]

export interface Range {
  min: number
  max: number
}

/**
 * One way through a schema's unions and conditions: the plain schemas that then all apply to a value. It guides
 * generation only. Keywords such as `not` are left to the validator, which has the last word.
 */
export class Branch {
  constructor(readonly parts: JsonObject[]) {}

  sameAs({ parts }: Branch): boolean {
    return parts.length === this.parts.length && parts.every((part, index) => part === this.parts[index])
  }

  all(keyword: string): unknown[] {
    return this.parts.map((part) => part[keyword]).filter((value) => value !== undefined)
  }

  numbers(keyword: string): number[] {
    return this.all(keyword).filter((value) => typeof value === 'number')
  }

  strings(keyword: string): string[] {
    return this.all(keyword).filter((value) => typeof value === 'string')
  }

  /** The types worth generating, the plainest first. */
  get types(): TypeName[] {
    const declared = this.all('type').map(admittedTypes)
    if (declared.length > 0) return typeNames.filter((name) => declared.every((types) => types.includes(name)))
    const hinted = hintedBy.find(([, keywords]) => keywords.some((keyword) => this.all(keyword).length > 0))
    return hinted ? [hinted[0]] : ['string', 'integer', 'boolean']
  }

  /** The values of `const` or `enum`, if it has either. */
  get options(): unknown[] | undefined {
    const only = this.all('const')
    return only.length > 0 ? only : this.all('enum').find(Array.isArray)
  }

  size(unit: 'Length' | 'Items' | 'Properties'): Range {
    return { min: Math.max(0, ...this.numbers(`min${unit}`)), max: Math.min(...this.numbers(`max${unit}`)) }
  }

  get required(): string[] {
    return [...new Set(this.all('required').flatMap(listOf))].filter((name) => typeof name === 'string')
  }

  get declared(): string[] {
    return [...new Set(this.all('properties').filter(isObject).flatMap(Object.keys))]
  }

  /** The members that must accompany the given one. */
  companionsOf(name: string): string[] {
    const rules = [...this.all('dependentRequired'), ...this.all('dependencies'), ...this.all('dependentSchemas')]
    const own = rules.filter(isObject).flatMap((rule) => (Object.hasOwn(rule, name) ? [rule[name]] : []))
    return own.flatMap((rule) => listOf(isObject(rule) ? rule.required : rule)).map(String)
  }

  /** Whether it constrains members whose names it does not declare. */
  get isMap(): boolean {
    const rules = [...this.all('additionalProperties'), ...this.all('patternProperties')]
    return rules.some((rule) => isObject(rule) && Object.keys(rule).length > 0)
  }

  get tupleLength(): number {
    return Math.max(0, ...this.parts.map((part) => itemSchemas(part).leading.length))
  }

  /** The schemas that apply to one member or item. */
  schemasAt(key: string | number): unknown[] {
    if (typeof key === 'string') return this.parts.flatMap((part) => memberSchemas(part, key).map((own) => own.schema))
    return this.parts.map(itemSchemas).map(({ leading, rest }) => leading[key] ?? rest ?? true)
  }
}

/** Each entry is a choice among alternatives; an alternative is a list of schemas that all apply. */
function choicesIn(validator: Validator, source: JsonObject, schema: JsonObject): unknown[][][] {
  const referred = referenceKeywords.filter((key) => key in schema).map((key) => validator.follow(source, key))
  const unions = [schema.anyOf, schema.oneOf].map(listOf).filter((union) => union.length > 0)
  const conditional = 'if' in schema ? [[[schema.else], [schema.if, schema.then]]] : []
  return [[[...referred, ...listOf(schema.allOf)]], ...unions.map((union) => union.map((one) => [one])), ...conditional]
}

/** The branches of a value to which all these schemas apply. */
export function branchesOf(validator: Validator, schemas: unknown[]): Branch[] {
  const extend = (starts: JsonObject[][], sources: unknown[], ancestors: unknown[]): JsonObject[][] =>
    sources.reduce<JsonObject[][]>((ways, source) => {
      validator.spend(ways.length + 1)
      if (source === false || ancestors.includes(source) || ancestors.length > maxParts) return []
      if (!isObject(source)) return ways
      const schema = validator.keywordsOf(source)
      return choicesIn(validator, source, schema).reduce<JsonObject[][]>(
        (sofar, choice) => choice.flatMap((one) => extend(sofar, one, [...ancestors, source])).slice(0, maxBranches),
        ways.map((parts) => (parts.includes(schema) || parts.length > maxParts ? parts : [...parts, schema])),
      )
    }, starts)
  return extend([[]], schemas, [])
    .map((parts) => new Branch(parts))
    .filter((branch) => branch.types.length > 0)
    .sort((a, b) => Number(a.types[0] === 'null') - Number(b.types[0] === 'null'))
}
