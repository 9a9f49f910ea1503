import { dig, isObject, member } from '../json.js'
import { isAmount, isDate } from './fields.js'

/** What a filter asks of an item. */
export interface Criterion {
  test: 'equals' | 'lacks' | 'mentions' | 'from' | 'to'
  /** The members that it may go by. */
  fields: string[][]
  value: unknown
  /** A second value that was sent, and will do as well. */
  alternative?: unknown
  /** The values that it surely rules out. Without them or a `margin`, it may have a wider meaning than it seems to. */
  others?: unknown[]
  /** How far from a bound a value must be to be surely on one side. */
  margin?: number
  inclusive?: boolean
  /** It surely lets through every item that meets it. */
  keepsAll: boolean
}

/** A criterion, and the value of the argument that asks for it. */
export type Trial = Criterion & { sent: unknown }

/** `unlikely` is a miss that only counts if the filter had no effect at all. */
export type Match = 'yes' | 'no' | 'unlikely' | 'unclear'

const folded = (value: unknown) => String(value).toLowerCase()
const amountOf = (value: unknown) => (isDate(value) ? Date.parse(value) : isAmount(value) ? Number(value) : Number.NaN)

function sideOf({ test, value: bound, margin = 0, inclusive }: Criterion, value: unknown): Match {
  const distance = (amountOf(value) - amountOf(bound)) * (test === 'from' ? 1 : -1)
  // Around noon, the day is the same in most time zones.
  const isOnBound = value === bound || new RegExp(`^${String(bound).slice(0, 10)}[T ](09|1[0-4])`).test(String(value))
  if (inclusive && isOnBound && (value === bound || String(bound).length === 10)) return 'yes'
  return distance > margin ? 'yes' : distance < -margin ? 'no' : 'unclear'
}

export function matchOf(criterion: Criterion, item: unknown): Match {
  const { test, fields, value, others } = criterion
  const held = fields.map((path) => dig(item, ...path))
  if (test === 'from' || test === 'to') {
    const [side = 'unclear', ...rest] = new Set(held.map((each) => sideOf(criterion, each)))
    return rest.length === 0 ? side : 'unclear'
  }
  const values = held.flat().map((each) => member(each, 'name') ?? each)
  if (test === 'lacks') return values.includes(value) ? 'no' : 'yes'
  if (held[0] === undefined) return 'unclear'
  if (values.includes(value) || values.some((each) => each !== undefined && each === criterion.alternative))
    return 'yes'
  if (test === 'mentions') {
    if (values.some((each) => String(each).split(/\s+/).includes(String(value)))) return 'yes'
    const text = folded(JSON.stringify(item))
    return folded(value)
      .split(/[\s_.-]+/)
      .some((word) => word.length > 2 && text.includes(word))
      ? 'unclear'
      : 'unlikely'
  }
  if (values.length > 0 && values.every((each) => others?.map(folded).includes(folded(each)))) return 'no'
  // A filter by a person, say, may go by several members: an author as well as the assignees.
  const isHeldElsewhere = typeof value === 'string' && isObject(item) && Object.values(item).flat().includes(value)
  return isHeldElsewhere || values.some((each) => folded(each).includes(folded(value))) ? 'unclear' : 'unlikely'
}
