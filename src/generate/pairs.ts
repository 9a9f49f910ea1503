import { groupBy } from '../group-by.js'
import { canonicalJson } from '../json.js'
import { type Path, valueAt, withValueAt } from '../schema/paths.js'

/** A valid whole value that is of interest for what it holds at `path`. */
export interface Edge {
  path: Path
  value: unknown
  keyword: string
}

type Test = (value: unknown) => boolean

const maxPlaces = 12
const maxPerPlace = 4
const maxRows = 16

/** Copies an edge into another value, with as much of its surroundings as that value lacks. */
function graft(onto: unknown, { path, value }: Edge): unknown {
  const gap = path.findIndex((_, index) => valueAt(onto, path.slice(0, index + 1)) === undefined)
  const at = gap < 0 ? path : path.slice(0, gap + 1)
  return withValueAt(onto, at, valueAt(value, at))
}

/** Outer places first, or a list would overwrite what was put in its items. */
function graftAll(base: unknown, edges: Edge[], isValid: Test): unknown {
  const ordered = edges.toSorted((a, b) => a.path.length - b.path.length)
  return ordered.reduce((value, edge) => [graft(value, edge)].find(isValid) ?? value, base)
}

/** A few values in which every two edges at different places meet, chosen greedily. */
function pairwise(base: unknown, edges: Edge[], isValid: Test): unknown[] {
  const byPlace = groupBy(edges, ({ path }) => canonicalJson(path))
  const places = [...byPlace.values()].slice(0, maxPlaces).map((place) => place.slice(0, maxPerPlace))
  const unmet = new Map(
    places.flatMap((place) => place.map((edge) => [edge, new Set(places.filter((other) => other !== place).flat())])),
  )
  const rows: unknown[] = []
  for (let round = 0; round < maxRows; round++) {
    const [first, partners] = [...unmet].reduce((a, b) => (b[1].size > a[1].size ? b : a), [undefined, new Set()] as [
      Edge | undefined,
      Set<Edge>,
    ])
    if (!first || partners.size === 0) break
    const row = [first]
    for (const place of places.filter((other) => !other.includes(first))) {
      const gain = (edge: Edge) => row.filter((chosen) => unmet.get(edge)?.has(chosen)).length
      row.push(place.reduce((a, b) => (gain(b) > gain(a) ? b : a)))
    }
    for (const edge of row) for (const other of row) unmet.get(edge)?.delete(other)
    rows.push(graftAll(base, row, isValid))
  }
  return rows
}

/** Tools often refuse made-up text, which would hide every other pair in a call, so text joins only a few rows. */
export function combinations(base: unknown, edges: Edge[], isValid: Test): unknown[] {
  const rows = pairwise(
    base,
    edges.filter(({ keyword }) => !keyword.endsWith('Length')),
    isValid,
  )
  const withText = ['maxLength', 'minLength'].flatMap((limit) => {
    const texts = edges.filter(({ keyword }) => keyword === limit).slice(0, maxPlaces * 2)
    return [base, ...rows].slice(0, 3).map((row) => graftAll(row, texts.toReversed(), isValid))
  })
  return [...rows, ...withText]
}
