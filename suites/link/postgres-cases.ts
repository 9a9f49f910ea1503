import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { linkTo } from './support.js'

const patiently = { timeout: 10_000 }

async function connect(link) {
  const client = new pg.Client(link.url).on('error', () => {})
  onTestFinished(() => client.end())
  await client.connect()
  return client
}

/** The same cases run on the embedded engine and on a native Postgres. */
export function postgresLinkCases(url) {
  test('attempts are statements of either protocol, not connections or housekeeping', async () => {
    const link = await linkTo(url)
    const client = await connect(link)
    const { attempts } = link.arm({})
    const named = (n) => client.query({ name: 'twice', text: 'select 2 * $1::int as n', values: [n] })
    await client.query("begin; set local application_name = 'a;b' -- why")
    expect((await client.query('select 1 as n')).rows).toEqual([{ n: 1 }])
    expect([(await named(2)).rows, (await named(3)).rows]).toEqual([[{ n: 4 }], [{ n: 6 }]])
    await client.query('rollback')
    expect(attempts.map(({ statement }) => statement)).toEqual([
      'select 1 as n',
      'select 2 * $1::int as n',
      'select 2 * $1::int as n',
    ])
    expect(attempts.every(({ at, doneAt, abandoned }) => doneAt > at && !abandoned)).toBe(true)
  })

  test('long statements, parameters and rows pass whole', async () => {
    const client = await connect(await linkTo(url))
    const text = 'é0123456789'.repeat(200_000)
    const { rows } = await client.query(`select $1::text as a, '${text}' as b`, [text])
    expect([rows[0].a === text, rows[0].b === text]).toEqual([true, true])
  })

  test.each([
    ['before', [], 0],
    ['before', [1], 0],
    ['during', [], 1],
    ['during', [1], 1],
  ])('`reset: %s` with parameters %j lets %i rows through', async (reset, values, delivered) => {
    const link = await linkTo(url)
    const client = await connect(link)
    const { attempts } = link.arm({ reset, times: 1 })
    const rows = []
    const query = new pg.Query(`select * from generate_series(${values.length ? '$1::int' : 1}, 50)`, values)
    const error = await new Promise((resolve) =>
      client
        .query(query)
        .on('row', (row) => rows.push(row))
        .on('error', resolve)
        .on('end', resolve),
    )
    expect(error.message).toMatch(/ECONNRESET|terminated/)
    expect(rows).toHaveLength(delivered)
    expect((await (await connect(link)).query('select 1 as n')).rows).toEqual([{ n: 1 }])
    expect(attempts.map(({ fault }) => fault)).toEqual(['reset', undefined])
  })

  test('`refuse` cuts open connections and counts each new one', async () => {
    const link = await linkTo(url)
    const early = await connect(link)
    const { attempts } = link.arm({ refuse: true, times: 1 })
    await expect(early.query('select 1')).rejects.toThrow()
    await expect(connect(link)).rejects.toThrow()
    await connect(link)
    expect(attempts).toMatchObject([{ fault: 'refuse' }])
  })

  test('a stalled statement leaves the database free, and notices a client that hangs up', async () => {
    const link = await linkTo(url)
    const [patient, impatient, other] = [await connect(link), await connect(link), await connect(link)]
    const stalled = link.arm({ stall: true, matching: 'slow' })
    const answer = patient.query('select $1::int as slow', [1])
    impatient.query('select 2 as slow').catch(() => {})
    await expect.poll(() => stalled.attempts, patiently).toHaveLength(2)
    expect((await other.query('select 3 as n')).rows).toEqual([{ n: 3 }])
    await impatient.end()
    await expect.poll(() => stalled.attempts.filter((a) => a.abandoned), patiently).toHaveLength(1)
    stalled.end()
    expect((await answer).rows).toEqual([{ slow: 1 }])
  })

  test('declines TLS, never drops it silently, and has no statuses', async () => {
    const link = await linkTo(url)
    const { hostname: host, port } = new URL(link.url)
    await expect(new pg.Client({ host, port, ssl: true }).connect()).rejects.toThrow('does not support SSL')
    await expect(linkTo(`postgres://${host}:${port}/db?sslmode=require`)).rejects.toThrow('asks for TLS')
    await expect(fetch(`http://${host}:${port}`)).rejects.toThrow()
    expect(() => link.arm({ reply: { status: 503 } })).toThrow('HTTP upstream')
  })
}
