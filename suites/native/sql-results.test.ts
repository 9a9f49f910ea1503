import { describe, expect, test } from 'vitest'
import { mutants } from '../../fixtures/sql-results/mutants.js'
import { connectSql } from '../../src/warehouse/index.js'
import { postgresLinkCases } from '../link/postgres-cases.js'
import { linkTo } from '../link/support.js'
import { mutantSuite } from '../support/mutants.js'
import { judgeSqlServer, knownLimits, referencePasses } from '../support/sql-results.js'
import { sharedWarehouse } from '../support/warehouse.js'

const postgres = await sharedWarehouse('postgres')
const trino = await sharedWarehouse('trino')

describe('a link to Postgres', () => postgresLinkCases(postgres.url))

test('a link to Trino counts a statement once, with its polls', async () => {
  const link = await linkTo(trino.url)
  const client = await connectSql(link.url)
  const { attempts } = link.arm({ reply: { status: 503, retryAfter: 2 }, times: 1 })
  await expect(client.execute('select 1')).rejects.toMatchObject({ status: 503, retryAfter: '2' })
  expect((await client.execute('select 1')).rows).toEqual([[1]])
  expect(attempts).toMatchObject([
    { statement: 'select 1', fault: 'reply' },
    { statement: 'select 1', status: 200 },
  ])
  expect(attempts[1].polls).toBeGreaterThan(0)
})

referencePasses(postgres)
referencePasses(trino)

await mutantSuite({
  pack: 'sql-results',
  mutants,
  judge: (mutant, only) => judgeSqlServer(postgres, { mutant, only, settings: { ...knownLimits, recoveryMs: 0 } }),
})
