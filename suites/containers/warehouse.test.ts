import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { getContainerRuntimeClient } from 'testcontainers'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { openWarehouse } from '../../src/warehouse/index.js'
import { behavesAsAWarehouse } from '../warehouse/every-engine.js'

// The official images, unless `.ci/private-docker` has built others.
const images = { postgres: process.env.ASSAY_POSTGRES_IMAGE, trino: process.env.ASSAY_TRINO_IMAGE }
const docker = (await getContainerRuntimeClient()).container.dockerode
const earlier = (await docker.listContainers({ all: true })).map(({ Id }) => Id)
const containers = async () => (await docker.listContainers({ all: true })).filter(({ Id }) => !earlier.includes(Id))
const patiently = { timeout: 120_000, interval: 100 }

describe.each(['postgres', 'trino'])('%s in Docker', (engine) => {
  let warehouse: Awaited<ReturnType<typeof openWarehouse>>
  beforeAll(async () => {
    warehouse = await openWarehouse({ engine, images })
  })
  afterAll(() => warehouse?.close())

  behavesAsAWarehouse(() => warehouse)

  it('is published on loopback only', async () => {
    const published = (await containers()).flatMap(({ Ports }) => Ports).filter(({ PublicPort }) => PublicPort)
    expect(new Set(published.map(({ IP }) => IP))).toEqual(new Set(['127.0.0.1']))
    expect(warehouse.dialect).toBe(engine)
  })

  it('leaves no container once closed', async () => {
    await warehouse.close()
    expect(await containers()).toEqual([])
  })
})

it('leaves no container when its process is killed', async () => {
  const script = `import { openWarehouse } from './src/warehouse/index.ts'
    await openWarehouse(${JSON.stringify({ engine: 'trino', images })})`
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], { stdio: 'inherit' })
  onTestFinished(() => void child.kill('SIGKILL'))
  await expect
    .poll(async () => (await containers()).map(({ State }) => State), patiently)
    .toEqual(['running', 'running'])
  child.kill('SIGKILL')
  await expect.poll(containers, patiently).toEqual([])
})

it('shows the output of a container that fails, and removes both', async () => {
  // Without its password, the Postgres image stops at once.
  const opening = openWarehouse({ engine: 'trino', images: { ...images, trino: images.postgres ?? 'postgres:18' } })
  await expect(opening).rejects.toThrow(/did not start in Docker[\s\S]*\n./)
  expect(await containers()).toEqual([])
})

it('says so when its port is taken, and leaves no container', async () => {
  const taken = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void taken.close())
  await once(taken, 'listening')
  const { port } = taken.address()
  await expect(openWarehouse({ engine: 'postgres', images, port })).rejects.toThrow(`127.0.0.1:${port}`)
  expect(await containers()).toEqual([])
})
