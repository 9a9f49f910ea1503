import { PGlite } from '@electric-sql/pglite'

export function openDatabase(): Promise<PGlite> {
  return PGlite.create()
}
