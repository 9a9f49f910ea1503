import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadHostTarget } from '../../src/config/host-file.js'
import { cli, scratch } from '../support/scratch.js'
import { shopPack, startShop } from './shop.js'

function load(text, name, env = {}, others = {}) {
  const folder = scratch({ '.editor/mcp.json': text, ...others })
  return { folder, ...loadHostTarget(join(folder, '.editor/mcp.json'), name, env) }
}

test('reads a file as people write it', () => {
  const text = `\ufeff// Shared with the team; don't "tidy" it.
{
\t"inputs": [{ "id": "api-key" }],
\t"servers": {
\t\t/* "old": { "command": "x" }, */
\t\t"broken": { "args": 5, "env": { "A": "\${UNSET}" }, "disabled": true },
\t\t"shop": {
\t\t\t"type": "stdio", "command":"node", // the bundled one
\t\t\t"args": ["\${workspaceFolder}/a.js", "http://x.invalid//y", "/* kept */", 8080, "C:\\\\data\\\\",],
\t\t\t"envFile": ".env",
\t\t\t"env": { "KEY": "\${input:api-key}", "MODE": "\${env:MODE}", "LEVEL": "\${LEVEL:-info}", "DEBUG": true, },
\t\t},
\t},
}`.replaceAll('\n', '\r\n')
  const { folder, target, secrets } = load(
    text,
    undefined,
    { API_KEY: 'k-123456', MODE: 'ci' },
    { '.env': 'REGION=eu\nMODE=x' },
  )
  expect(target).toEqual({
    command: ['node', `${folder}/a.js`, 'http://x.invalid//y', '/* kept */', '8080', 'C:\\data\\'],
    env: { REGION: 'eu', KEY: 'k-123456', MODE: 'ci', LEVEL: 'info', DEBUG: 'true' },
    cwd: folder,
  })
  expect(secrets).toEqual({ API_KEY: 'k-123456' })
})

test.each([
  '{"mcpServers":{"a":{"url":"https://a.invalid"}}}',
  '{"mcpServers":{"a":{"serverUrl":"https://a.invalid","timeout":5}}}',
  '{"editor.fontSize":12,"mcp":{"servers":{"a":{"httpUrl":"https:\\/\\/a.invalid"}}}}',
])('finds the URL in %s', (text) => {
  expect(load(text).target).toEqual({ url: 'https://a.invalid' })
})

const two = '{"mcpServers": {"orders": {"url": "${env:ORDERS}"}, "refunds": {}}}'

test.each([
  [two, undefined, 'lists orders, refunds. Choose one with --server.'],
  [two, 'order', 'Did you mean `orders`?'],
  [two, 'orders', 'mcp.json:1:35: The environment variable ORDERS is not set.'],
  [two, 'refunds', 'mcp.json:1:53: This server has neither'],
  ['{"tools": {}}', undefined, 'lists no server'],
  ['{"servers": {"a": {"command": "x"\n "args": []}}}', undefined, /mcp.json:\d:\d+: /],
])('names the cause: %s %s', (text, name, message) => {
  expect(() => load(text, name)).toThrow(message)
})

test("a server file replaces the config's target, credentials included", async () => {
  const shop = await startShop()
  const cwd = scratch({
    'shop.yaml': shopPack,
    'assay.yaml': 'packs: shop.yaml\ntarget: {headers: {X-Api-Key: of-the-config}}',
    'by-file.yaml': 'packs: shop.yaml\ntarget: {file: mcp.json, server: shop}',
    'mcp.json': JSON.stringify({ mcpServers: { other: {}, shop: { url: shop.url, headers: { 'X-Tenant': 'one' } } } }),
  })
  expect(await cli(['run', '--server-file', 'mcp.json', '--server', 'shop'], { cwd })).toMatchObject({ code: 0 })
  expect(await cli(['run', '--config', 'by-file.yaml'], { cwd })).toMatchObject({ code: 0 })
  expect(shop.requests.filter(({ headers }) => headers['x-api-key'] || headers['x-tenant'] !== 'one')).toEqual([])
})
