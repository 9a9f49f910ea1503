import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { describe, expect, test } from 'vitest'
import { Unmet } from '../../src/errors.js'
import { statesSchema } from '../../src/state/config.js'
import { prepareState } from '../../src/state/state.js'
import { upstream } from '../link/support.js'

const node = (script, ...args) => ({ command: [process.execPath, '-e', script, ...args] })
const state = (config, values = {}) => prepareState('down', statesSchema.parse({ down: config }).down, values)
const toggled = (url) => ({ enter: { url: `${url}/enter` }, leave: { url: `${url}/leave`, method: 'delete' } })
const calls = ({ seen }) => seen.map(({ method, path }) => `${method} ${path}`)

describe('values stay data', () => {
  const awkward = 'a b/../c?d=1&e#"$(f)" {{n}}'

  test('in a URL and in JSON', async () => {
    const admin = await upstream((_, res) => res.end('{"done":true}'))
    const enter = { url: `${admin.url}/q/{{id}}/cancel`, json: { n: '{{n}}', why: ['for {{ id }}'] } }
    expect((await state({ enter }, { id: awkward, n: 5 }).enter()).json).toEqual({ done: true })
    expect(admin.seen[0].path).toBe(`/q/${encodeURIComponent(awkward)}/cancel`)
    expect(JSON.parse(admin.seen[0].body)).toEqual({ n: 5, why: [`for ${awkward}`] })
  })

  test("in a command's arguments and environment", async () => {
    const enter = node('console.log(JSON.stringify([process.argv[1], process.env.ASSAY_QUERY_TEXT]))', 'id={{id}}')
    expect((await state({ enter }, { id: 'q-1', queryText: awkward }).enter()).json).toEqual(['id=q-1', awkward])
  })

  test.each(['two words', '--help', "it's", 'a;b', '../up', ''])(
    '%j is kept out of a command, and nothing is entered',
    async (id) => {
      const admin = await upstream()
      const entering = state({ enter: { url: admin.url }, leave: node('', '{{id}}') }, { id }).enter()
      await expect(entering).rejects.toThrow(Unmet)
      expect(admin.seen).toEqual([])
    },
  )

  test('a value cannot step up a path', async () => {
    const admin = await upstream()
    await expect(state({ enter: { url: `${admin.url}/q/{{id}}` } }, { id: '..' }).enter()).rejects.toThrow(Unmet)
  })

  test.each([
    [{ url: 'http://{{host}}/x' }, 'part of the host'],
    [{ url: '${links.a.url}{{rest}}' }, 'part of the host'],
    [{ command: ['{{program}}'] }, 'name the program'],
    [{ command: 'docker pause auth' }, '[program, ...arguments]'],
  ])('%j is refused', (enter, message) => {
    expect(statesSchema.safeParse({ down: { enter } }).error.issues[0].message).toContain(message)
  })
})

describe('a failure names its cause', () => {
  test.each([
    [node('console.error("no such service"); process.exit(4)'), /ended with code 4. no such service/],
    [{ command: ['assay-no-such-program'] }, /could not be started/],
    [{ ...node('setInterval(() => {}, 1000)'), timeout: 50 }, /did not finish within 50 ms/],
    [node('', '{{typo}}'), /uses {{typo}}, and the check gives id/],
  ])('%#', async (enter, message) => {
    await expect(state({ enter }, { id: 1 }).enter()).rejects.toThrow(message)
  })

  test('a redirect is not followed', async () => {
    const admin = await upstream((_, res) => res.writeHead(307, { location: '/elsewhere' }).end())
    await expect(state({ enter: { url: admin.url } }).enter()).rejects.toThrow(/enter the state down: .* answered 307/)
    expect(admin.seen).toHaveLength(1)
  })
})

describe('a state is left', () => {
  test('once, however often that is asked', async () => {
    const admin = await upstream()
    const down = state(toggled(admin.url))
    await down.enter()
    expect(calls(admin)).toEqual(['POST /enter'])
    await Promise.all([down.leave(), down.leave()])
    expect(calls(admin)).toEqual(['POST /enter', 'DELETE /leave'])
  })

  test('after a failed entry, and a failure to leave is reported', async () => {
    const admin = await upstream((_, res) => res.writeHead(500).end())
    const down = state(toggled(admin.url))
    await expect(down.enter()).rejects.toThrow('Could not enter')
    await expect(down.leave()).rejects.toThrow('Could not leave')
    expect(calls(admin)).toEqual(['POST /enter', 'DELETE /leave'])
  })

  test('only after a slow entry has ended', async () => {
    const order = []
    const enter = () => new Promise((resolve) => setTimeout(() => resolve(order.push('entered')), 20))
    const down = state({ enter, leave: ({ id }) => order.push(`left ${id}`) }, { id: 7 })
    await Promise.all([down.enter(), down.leave()])
    expect(order).toEqual(['entered', 'left 7'])
  })

  test('when the harness and its whole process group are killed', async () => {
    const admin = await upstream()
    const script = `import { prepareState } from './src/state/state.ts'
      await prepareState('down', ${JSON.stringify(toggled(admin.url))}, {}).enter()
      console.log('entered')`
    const harness = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], { detached: true })
    await once(harness.stdout, 'data')
    process.kill(-harness.pid, 'SIGKILL')
    await expect.poll(() => calls(admin), { timeout: 20_000 }).toEqual(['POST /enter', 'DELETE /leave'])
  })
})
