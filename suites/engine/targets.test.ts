import { chmodSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { listening } from '../support/listening.js'
import { cli, packOf, scratch } from '../support/scratch.js'

const greeting = { protocolVersion: '2025-06-18', capabilities: {}, serverInfo: { name: 'plain', version: '1' } }
const replyTo = (line, hello) => {
  const { id, method } = JSON.parse(line)
  const result = { initialize: hello, ping: {} }[method]
  return (
    id && JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'No.' } }) })
  )
}
const stdioServer = `#!/usr/bin/env node
setTimeout(() => require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const reply = (${replyTo})(line, ${JSON.stringify(greeting)})
  if (reply) console.log(reply)
}), Number(process.argv[2] ?? 0))`
const pack = packOf(`
identities: { other: Another user. }
checks:
  - { id: t/ping, says: s, level: must, steps: [{ rpc: ping, expect: has(res.result) }] }
  - { id: t/other, says: s, level: must, steps: [{ connect: { identity: other }, expect: true }] }`)
const judge = (args, options) => cli(['run', '--pack', pack, ...args], options)
const passed = { code: 0, stdout: expect.stringContaining('1 passed') }

async function httpServer(address = '127.0.0.1') {
  const requests = []
  const server = createServer(async (request, response) => {
    requests.push(request)
    const reply = replyTo((await text(request)) || '{}', greeting)
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(reply)
  })
  return { requests, port: await listening(server, 0, address) }
}

test('paths with spaces work for the config, the server and the report', async () => {
  const config = 'target:\n  command: [node, the server.cjs]\nreports: { json: the reports/a b.json }'
  const cwd = scratch({ 'my project/my config.yaml': config, 'my project/the server.cjs': stdioServer })
  expect(await judge(['--config', 'my project/my config.yaml'], { cwd })).toMatchObject(passed)
  const report = JSON.parse(readFileSync(join(cwd, 'my project/the reports/a b.json'), 'utf8'))
  expect(report.target).toBe("node 'the server.cjs'")
})

test('a server can be started by npx', async () => {
  const cwd = scratch({ 'package.json': '{}', 'node_modules/.bin/plain-server': stdioServer })
  chmodSync(join(cwd, 'node_modules/.bin/plain-server'), 0o755)
  expect(await judge(['--', 'npx', '--offline', '--no', 'plain-server'], { cwd })).toMatchObject(passed)
})

test('a stdio server may take longer to start than a response may take', async () => {
  const cwd = scratch({ 'slow.cjs': stdioServer })
  expect(await judge(['--timeout', '4000', '--', 'node', 'slow.cjs', '4500'], { cwd })).toMatchObject(passed)
})

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1')

test.runIf(hasIpv6)('an IPv6 URL is reached', async () => {
  const { port } = await httpServer('::1')
  expect(await judge([`http://[::1]:${port}/mcp`])).toMatchObject(passed)
})

test("a URL's query and login go with every request, and their secrets into no report", async () => {
  const { port, requests } = await httpServer()
  const path = '/mcp?team=a%20b&key=SECRET%2bone+two'
  const { code, stdout } = await judge([`http://me:100%SECRET@127.0.0.1:${port}${path}`, '--report', 'json=-'])
  expect([code, stdout.includes('SECRET'), stdout.includes('team=a%20b')]).toEqual([0, false, true])
  const seen = new Set(requests.map(({ url, headers }) => `${url} ${headers.authorization}`))
  expect([...seen]).toEqual([`${path} Basic ${btoa('me:100%SECRET')}`])
})

test("a config's identities go only to the origin of its own target", async () => {
  const [home, other] = [await httpServer(), await httpServer()]
  const config = `target: http://127.0.0.1:${home.port}/mcp\nidentities:\n  other: { headers: { X-Key: for-home-only } }`
  const cwd = scratch({ 'assay.yaml': config })
  await Promise.all([home, other].map(({ port }) => judge([`http://127.0.0.1:${port}/v2`], { cwd })))
  const gotKey = ({ requests }) => requests.some(({ headers }) => 'x-key' in headers)
  expect([gotKey(home), gotKey(other), other.requests.length > 0]).toEqual([true, false, true])
})

test("init records a host's file and how the server is reached", async () => {
  const servers = JSON.stringify({ mcpServers: { plain: { command: 'node', args: ['server.cjs'] } } })
  const cwd = scratch({ 'server.cjs': stdioServer, 'mcp.json': servers })
  const args = ['init', '--pack', pack, '--server-file', 'mcp.json', '--rate', '500', '--wait', '1m']
  expect((await cli(args, { cwd })).code).toBe(0)
  expect(readFileSync(join(cwd, 'assay.yaml'), 'utf8')).toMatch(/target:\n {2}file: mcp.json\n.*wait: 60s\nrate: 500/s)
  expect(await cli(['run'], { cwd })).toMatchObject(passed)
})
