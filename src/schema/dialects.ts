import { member } from '../json.js'

/** Oldest first. */
const dialects = ['draft-04', 'draft-06', 'draft-07', '2019-09', '2020-12'] as const
export type Dialect = (typeof dialects)[number]

const firstDefinedIn: Record<string, Dialect> = {
  $id: 'draft-06',
  const: 'draft-06',
  contains: 'draft-06',
  examples: 'draft-06',
  propertyNames: 'draft-06',
  $comment: 'draft-07',
  if: 'draft-07',
  else: 'draft-07',
  readOnly: 'draft-07',
  writeOnly: 'draft-07',
  $anchor: '2019-09',
  $recursiveRef: '2019-09',
  contentSchema: '2019-09',
  dependentRequired: '2019-09',
  dependentSchemas: '2019-09',
  deprecated: '2019-09',
  maxContains: '2019-09',
  minContains: '2019-09',
  unevaluatedItems: '2019-09',
  unevaluatedProperties: '2019-09',
  $dynamicAnchor: '2020-12',
  $dynamicRef: '2020-12',
  prefixItems: '2020-12',
}

export function dialectOf(schema: unknown): Dialect | 'unknown' {
  const declared = member(schema, '$schema')
  if (typeof declared !== 'string') return '2020-12'
  const named = /^https?:\/\/json-schema\.org\/(?:draft\/)?([^/]+)\/schema#?$/.exec(declared)?.[1]
  return dialects.find((dialect) => dialect === named) ?? 'unknown'
}

export function predates(dialect: Dialect, other: Dialect): boolean {
  return dialects.indexOf(dialect) < dialects.indexOf(other)
}

/** False for a keyword that only later dialects define: there it is a mere annotation. */
export function knows(dialect: Dialect, keyword: string): boolean {
  const since = member(firstDefinedIn, keyword) as Dialect | undefined
  return since === undefined || !predates(dialect, since)
}
