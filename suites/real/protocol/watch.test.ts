import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { CreateMessageRequestSchema, LoggingMessageNotificationSchema } from '@modelcontextprotocol/sdk/types.js'
import { expect, onTestFinished, test } from 'vitest'
import { replay } from '../../../src/index.js'
import { packagePath } from '../../../src/package.js'
import { linesOf, verdictsOf } from '../../support/mutants.js'
import { firstLine } from '../../support/processes.js'
import { cli, scratch } from '../../support/scratch.js'
import { everything, servers } from './servers.js'

/** What the official client sees of lists, progress, a request from the server, and a log on the idle stream. */
async function errands(transport) {
  const client = new Client({ name: 'host', version: '1' }, { capabilities: { sampling: {} } })
  const seen = { progress: [], logged: false }
  client.setRequestHandler(CreateMessageRequestSchema, () => ({
    role: 'assistant',
    model: 'm',
    content: { type: 'text', text: 'Grüß 👋' },
  }))
  client.setNotificationHandler(LoggingMessageNotificationSchema, () => Object.assign(seen, { logged: true }))
  await client.connect(transport)
  const call = (name, args, options) => client.callTool({ name, arguments: args }, undefined, options)
  const onprogress = ({ progress }) => progress < 3 && seen.progress.push(progress)
  seen.long = await call('trigger-long-running-operation', { duration: 0.6, steps: 3 }, { onprogress })
  seen.tools = (await client.listTools()).tools.map(({ name }) => name).sort()
  seen.sampled = await call('trigger-sampling-request', { prompt: 'Hello' })
  seen.image = await call('get-tiny-image', {})
  await call('toggle-simulated-logging', {})
  await expect.poll(() => seen.logged, { timeout: 20_000 }).toBe(true)
  await call('toggle-simulated-logging', {})
  await client.close()
  return seen
}

async function expectSound(record) {
  const report = await replay(record)
  expect(
    report.checks.filter(({ verdict, level }) => verdict === 'error' || (verdict === 'fail' && level === 'must')),
  ).toEqual([])
  expect(verdictsOf(report)).toMatchObject({ 'mcp/progress-increases': 'pass', 'mcp/log-message-shape': 'pass' })
  return report
}

test('the official client works unchanged through a wrapped server-everything', async () => {
  const record = join(scratch(), 'traffic.jsonl')
  const stdio = (...args) => new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' })
  const direct = await errands(stdio(everything, 'stdio'))
  expect(direct.progress).toEqual([1, 2])
  expect(
    await errands(
      stdio(packagePath('dist/cli.js'), 'watch', '--record', record, '--', process.execPath, everything, 'stdio'),
    ),
  ).toEqual(direct)
  await expectSound(record)
})

test.for([
  ['HTTP', StreamableHTTPClientTransport],
  ['HTTP+SSE', SSEClientTransport],
])('the official client works unchanged through a proxy of server-everything over %s', async ([name, Transport]) => {
  const { target, stop } = await servers[`server-everything, ${name}`]()
  onTestFinished(stop)
  const record = join(scratch(), 'traffic.jsonl')
  const watching = cli(['watch', target.url, '--record', record, '--report', 'json=-'])
  onTestFinished(() => watching.child.kill('SIGKILL'))
  const proxy = await firstLine(watching.child.stdout)
  expect(await errands(new Transport(new URL(proxy)))).toEqual(await errands(new Transport(new URL(target.url))))

  watching.child.kill('SIGINT')
  const live = JSON.parse((await watching).stdout.slice(proxy.length))
  const replayed = await expectSound(record)
  expect([verdictsOf(replayed), linesOf(replayed, 'pass')]).toEqual([verdictsOf(live), linesOf(live, 'pass')])
})
