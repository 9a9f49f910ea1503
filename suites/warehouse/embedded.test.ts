import { once } from 'node:events'
import { connect } from 'node:net'
import pg from 'pg'
import { describe, expect, it, onTestFinished } from 'vitest'
import { sharedWarehouse } from '../support/warehouse.js'
import { behavesAsAWarehouse } from './every-engine.js'
import { seedsWithCare } from './seeding.js'

const warehouse = await sharedWarehouse()

async function client(options = {}) {
  const connection = new pg.Client({ connectionString: warehouse.url, ...options }).on('error', () => {})
  await connection.connect()
  onTestFinished(() => connection.end())
  return connection
}

const cellOf = async (connection, query, values?) => Object.values((await connection.query(query, values)).rows[0])[0]

describe('the embedded engine', () => behavesAsAWarehouse(() => warehouse))

describe('as an existing database', () => seedsWithCare(warehouse.url))

describe('its connections', () => {
  it('never get the results of another, even with large parameters', async () => {
    const work = async (name) => {
      const connection = await client()
      for (let round = 0; round < 8; round++) {
        const text = `${name}-${round}-`.padEnd(200_000, name)
        expect((await cellOf(connection, 'select $1::text', [text])) === text).toBe(true)
      }
    }
    await Promise.all([...'abcdefgh'].map(work))
  })

  it('keep their own settings', async () => {
    const [first, second, third] = [await client(), await client({ options: '-c search_path=assay' }), await client()]
    const initial = await cellOf(third, 'show timezone')
    await first.query("set timezone = 'Asia/Tokyo'")
    expect(await cellOf(second, 'select count(*) from ties')).toBe('60')
    expect(await cellOf(third, 'show timezone')).toBe(initial)
    await expect(third.query('select count(*) from ties')).rejects.toMatchObject({ code: '42P01' })
    expect(await cellOf(first, 'show timezone')).toBe('Asia/Tokyo')
  })

  it('keep their own prepared statements', async () => {
    const [first, second] = [await client(), await client()]
    for (let round = 0; round < 2; round++) {
      expect(await cellOf(first, { name: 'same', text: 'select 1' })).toBe(1)
      expect(await cellOf(second, { name: 'same', text: 'select 2' })).toBe(2)
    }
  })

  it('carry on after an error, in a transaction or out of one', async () => {
    const connection = await client()
    await expect(connection.query('select 1 / $1', [0])).rejects.toMatchObject({ code: '22012' })
    await connection.query('begin')
    await expect(connection.query('selec $1', [1])).rejects.toMatchObject({ code: '42601' })
    await expect(connection.query('select $1::int', [1])).rejects.toMatchObject({ code: '25P02' })
    await connection.query('rollback')
    expect(await cellOf(connection, 'select $1::int', [7])).toBe(7)
  })

  it('lose what they had not committed when they break', async () => {
    const connection = await client()
    await connection.query('begin; delete from assay.ties')
    const waiting = warehouse.query('select count(*) from assay.ties')
    connection.connection.stream.destroy()
    expect((await waiting).rows).toEqual([[60]])
  })

  it('cannot hold up the others by sitting in a transaction', async () => {
    const connection = await client()
    await connection.query('begin')
    const dropped = once(connection, 'error')
    expect((await warehouse.query('select 1')).rows).toEqual([[1]])
    expect((await dropped)[0]).toMatchObject({ code: '25P03' })
  })

  it('are refused a COPY that would stop the engine', async () => {
    const connection = await client()
    await expect(connection.query('-- load\nCOPY assay.ties (id) FROM STDIN')).rejects.toMatchObject({ code: '0A000' })
    expect((await warehouse.query("select 'copy it from stdin'")).rows).toEqual([['copy it from stdin']])
  })

  it('are dropped if they speak another protocol', async () => {
    const socket = connect(Number(new URL(warehouse.url).port), '127.0.0.1')
    socket.write('GET / HTTP/1.1\r\n\r\n')
    await once(socket.resume(), 'close')
    expect((await warehouse.query('select 1')).rows).toEqual([[1]])
  })
})
