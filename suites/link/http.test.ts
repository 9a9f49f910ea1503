import { describe, expect, test, vi } from 'vitest'
import { limits } from '../../src/limits.js'
import { linksSchema } from '../../src/link/config.js'
import { faultSchema } from '../../src/link/fault.js'
import { Switchboard } from '../../src/link/switchboard.js'
import { linkTo, upstream } from './support.js'

const post = (url, body = '', options = {}) => fetch(url, { method: 'POST', body, ...options })
const statusOf = (url, body = '') =>
  post(url, body).then(
    (reply) => reply.status,
    () => 'lost',
  )

describe('an HTTP link', () => {
  test('passes a request on, and records it without its headers', async () => {
    const engine = await upstream()
    const link = await linkTo(`${engine.url}/api`)
    const { attempts } = link.arm({})
    const reply = await post(`${link.url}/q?x=1`, '{"a":"é"}', { headers: { authorization: 'Bearer secret' } })
    expect(await reply.text()).toBe('the whole reply')
    expect(engine.seen).toMatchObject([
      {
        path: '/api/q?x=1',
        body: '{"a":"é"}',
        headers: { authorization: 'Bearer secret', host: new URL(engine.url).host },
      },
    ])
    await vi.waitFor(() => expect(attempts[0].doneAt).toBeGreaterThan(attempts[0].at))
    expect(attempts).toMatchObject([
      { status: 200, abandoned: false, request: { path: '/api/q?x=1', json: { a: 'é' } } },
    ])
    expect(JSON.stringify(attempts)).not.toContain('secret')
  })

  test('streams a large body whole and keeps only its start', async () => {
    const engine = await upstream(({ body }, res) => res.end(body))
    const link = await linkTo(engine.url)
    const { attempts } = link.arm({})
    const body = '0123456789'.repeat(500_000)
    expect((await (await post(link.url, body)).text()) === body).toBe(true)
    expect(attempts[0].request.body).toHaveLength(limits.keptAttemptBytes)
  })

  test('strikes only the matching attempts after `skip`, `times` times', async () => {
    const engine = await upstream()
    const link = await linkTo(engine.url)
    const { attempts } = link.arm({ reply: { status: 500 }, matching: 'orders', skip: 1, times: 2 })
    const statuses = []
    for (const body of ['orders', 'health', 'orders', 'orders', 'orders']) statuses.push(await statusOf(link.url, body))
    expect(statuses).toEqual([200, 200, 500, 500, 200])
    expect(engine.seen).toHaveLength(3)
    expect(attempts.map((attempt) => attempt.fault)).toEqual([undefined, 'reply', 'reply', undefined])
    expect(attempts[0]).not.toHaveProperty('sincePreviousMs')
    expect(attempts[2].sincePreviousMs).toBe(attempts[2].at - attempts[1].at)
  })

  test('answers with a body and Retry-After, in seconds or as a date that is never early', async () => {
    const link = await linkTo((await upstream()).url)
    const seconds = link.arm({ reply: { status: 429, retryAfter: 7, json: { code: 'BUSY' } } })
    const reply = await post(link.url)
    expect([reply.status, reply.headers.get('retry-after'), await reply.json()]).toEqual([429, '7', { code: 'BUSY' }])
    expect(seconds.attempts[0].retryAt - seconds.attempts[0].at).toBeGreaterThanOrEqual(7000)

    link.arm({ reply: { status: 503, retryAfter: 7, retryAfterAs: 'date' } })
    const before = Date.now()
    const date = (await post(link.url)).headers.get('retry-after')
    expect(date).toMatch(/ GMT$/)
    expect(Date.parse(date)).toBeGreaterThanOrEqual(before + 7000)
    expect(Date.parse(date)).toBeLessThanOrEqual(Date.now() + 8000)
  })

  test.each([{ refuse: true }, { reset: 'before' }])('%o never reaches the upstream', async (fault) => {
    const engine = await upstream()
    const link = await linkTo(engine.url)
    const { attempts } = link.arm({ ...fault, times: 1 })
    expect(await statusOf(link.url, 'first')).toBe('lost')
    expect(await statusOf(link.url, 'second')).toBe(200)
    expect(engine.seen.map(({ body }) => body)).toEqual(['second'])
    expect(attempts.map(({ abandoned }) => abandoned)).toEqual([false, false])
  })

  test('`reset: during` delivers the status and breaks the body', async () => {
    const link = await linkTo((await upstream()).url)
    link.arm({ reset: 'during' })
    const reply = await post(link.url)
    expect(reply.status).toBe(200)
    await expect(reply.text()).rejects.toThrow('terminated')
  })

  test('a stall ends after its time, or with the fault; one that the client gave up on is never sent', async () => {
    const engine = await upstream()
    const link = await linkTo(engine.url)
    link.arm({ stall: 20 })
    expect(await statusOf(link.url, 'timed')).toBe(200)

    const stalled = link.arm({ stall: true })
    const impatient = new AbortController()
    post(link.url, 'dropped', { signal: impatient.signal }).catch(() => {})
    const patient = statusOf(link.url, 'kept')
    await expect.poll(() => stalled.attempts, { timeout: 10_000 }).toHaveLength(2)
    impatient.abort()
    await expect.poll(() => stalled.attempts.filter((a) => a.abandoned), { timeout: 10_000 }).toHaveLength(1)
    expect(engine.seen).toHaveLength(1)
    stalled.end()
    expect(await patient).toBe(200)
    expect(engine.seen.map(({ body }) => body)).toEqual(['timed', 'kept'])
  })

  test('the next fault replaces the last, which records until it ends', async () => {
    const link = await linkTo((await upstream()).url)
    const first = link.arm({ reply: { status: 500 } })
    link.arm({})
    expect(await statusOf(link.url)).toBe(200)
    first.end()
    await statusOf(link.url)
    expect(first.attempts).toHaveLength(1)
  })

  test('an upstream that is really down looks down', async () => {
    const engine = await upstream()
    const link = await linkTo(engine.url)
    engine.close()
    expect(await statusOf(link.url)).toBe('lost')
  })

  test('a Trino statement is one attempt, and its polls stay on the link', async () => {
    const trino = await upstream(({ path, headers }, res) => {
      const page = path === '/v1/statement' ? 0 : Number(path.split('/').at(-1))
      const nextUri = page < 3 ? `http://${headers.host}/v1/statement/executing/q_1/slug/${page + 1}` : undefined
      res.end(JSON.stringify({ id: 'q_1', nextUri }))
    })
    const link = await linkTo(trino.url)
    const { attempts } = link.arm({})
    let page = await (await post(`${link.url}/v1/statement`, 'select 1')).json()
    while (page.nextUri) page = await (await fetch(page.nextUri)).json()
    await fetch(`${link.url}/v1/info`)
    expect(attempts).toMatchObject([{ statement: 'select 1', polls: 3 }])
  })

  test('listens on loopback, and names a fixed port that is taken', async () => {
    const engine = await upstream()
    expect((await linkTo(engine.url)).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
    await expect(linkTo(engine.url, Number(new URL(engine.url).port))).rejects.toThrow(
      /links.test cannot listen on port/,
    )
  })
})

test('a retry storm is struck throughout, but only its start is kept', () => {
  const board = new Switchboard(() => 0)
  const { attempts } = board.arm({ reset: 'before' })
  const faults = Array.from({ length: limits.keptAttempts * 2 }, () => board.begin({}).fault.reset)
  expect(new Set(faults)).toEqual(new Set(['before']))
  expect(attempts).toHaveLength(limits.keptAttempts)
})

test.each([
  [faultSchema, { link: 'a', refuse: true, stall: 1 }, 'at most one of'],
  [faultSchema, { link: 'a', refuse: true, matching: 'x' }, 'takes no `matching`'],
  [linksSchema, { db: { to: 'localhost:5432' } }, 'postgres://'],
])('a wrong shape gets a message (%#)', (schema, value, message) => {
  expect(schema.safeParse(value).error.issues[0].message).toContain(message)
})
