// The ways in which a checker can misjudge a server, each shown not to happen.
import { expect, test } from 'vitest'
import { basics } from '../../fixtures/mcp/features/basics.js'
import { textResult, tools } from '../../fixtures/mcp/features/tools.js'
import { mutants as httpLegacy } from '../../fixtures/mcp/mutants/http-legacy.js'
import { mutants as lifecycle } from '../../fixtures/mcp/mutants/lifecycle.js'
import { mutants as messages } from '../../fixtures/mcp/mutants/messages.js'
import { startReference } from '../../fixtures/mcp/start.js'
import { run } from '../../src/index.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { judge, pack } from './core-support.js'

const plain = { options: { revisions: ['2025-11-25'], features: [tools, basics] } }
const unset = { settings: { slowCall: undefined, notifyingCall: undefined } }
const idsWith = (report, ...wanted) =>
  Object.entries(verdictsOf(report)).flatMap(([id, verdict]) => (wanted.includes(verdict) ? [id] : []))

test.for(['stdio', 'http'])('a server with no features fails nothing over %s', async (transport) => {
  const report = await judge({ options: { transport, features: [] } }, unset)
  expect(linesOf(report, 'fail', 'error')).toEqual([])
  expect(verdictsOf(report)['mcp/tool-definition-shape']).toBe('not-applicable')
})

test('a legacy server is not judged by modern rules', async () => {
  const verdicts = verdictsOf(await judge(plain, { ...unset, tools: 'none' }))
  for (const name of ['result-type-present', 'cache-hints-present', 'discover-implemented', 'no-server-requests']) {
    expect(verdicts[`mcp/${name}`]).toBe('not-applicable')
  }
})

test('a call to a tool that the server lacks proves nothing', async () => {
  const only = ['mcp/sse-no-broadcast', 'mcp/http-get-unrelated-messages', 'mcp/sse-disconnect-not-cancel']
  const report = await judge({ options: { ...plain.options, transport: 'http' } }, { only })
  expect(idsWith(report, 'untested').sort()).toEqual(only.sort())
})

test('a dead port is one problem, with no pass and no violation', async () => {
  const server = await startReference({ transport: 'http' })
  await server.close()
  const report = await run({ target: server.target, packs: [pack] })
  expect(report.problem).toMatch(/refused/)
  expect(idsWith(report, 'pass', 'fail')).toEqual([])
})

test.for(['stdio', 'http'])('over %s, tools that may do harm are never called', async (transport) => {
  const called = []
  const risky = (name, annotations) => ({
    definition: {
      name,
      annotations,
      inputSchema: { type: 'object', properties: { zone: { type: 'string', 'x-mcp-header': 'Zone' } } },
    },
    call: () => textResult('Done'),
  })
  const dangers = () => ({ tools: [risky('wipe', { destructiveHint: true }), risky('unannotated')] })
  const httpRequest = ({ headers }) => void called.push(headers['mcp-name'])
  const request = ({ method, params }) => void (method === 'tools/call' && called.push(params.name))
  await judge(
    { options: { transport, features: [tools, dangers, basics] }, request, httpRequest },
    { ...unset, examples: 1 },
  )
  expect(called).toContain('greet')
  expect(called.filter((name) => /^(wipe|unannotated)$/i.test(name))).toEqual([])
})

test.for([
  ['null-error-beside-result', 'mcp/response-result-xor-error'],
  ['null-cursor', 'mcp/optional-field-not-null'],
  ['digits-become-numbers', 'mcp/response-id-matches'],
  ['id-zero-is-no-id', 'mcp/request-gets-response'],
  ['dies-on-half-a-line', 'mcp/stdio-framing'],
  ['dies-on-unknown-method', 'mcp/request-gets-response'],
  ['pretty-printed', 'mcp/stdio-no-embedded-newlines'],
  ['json-log-line', 'mcp/stdio-stdout-only-messages'],
  ['any-origin', 'mcp/http-origin-validated'],
])('the one cause of %s is reported once by the whole pack', async ([name, id]) => {
  const mutant = [...messages, ...lifecycle, ...httpLegacy].find((each) => each.name === name)
  const report = await judge(mutant, { tools: 'none', timeout: mutant.name.startsWith('id-zero') ? 5000 : undefined })
  expect(idsWith(report, 'fail', 'error')).toEqual([id])
})
