import { describe, expect, test } from 'vitest'
import { mutants } from '../../fixtures/mcp/mutants/tool-calls.js'
import { run } from '../../src/index.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { jsonResult, safe, scripted, toolOf } from '../support/scripted.js'
import { handRolledServer, sdkServer, trustingServer } from './tool-servers.js'
import { judgeReference, toolChecks } from './tool-support.js'

const judge = ({ target }, mcp = {}) => run({ target, only: toolChecks, bulkTools: ['*'], settings: { mcp } })
const faultsIn = (report) =>
  linesOf({ checks: report.checks.filter(({ level }) => level !== 'advisory') }, 'fail', 'error')
const resultOf = (report, name, subject) =>
  report.checks.find((one) => one.id === `mcp/${name}` && one.subject === subject)

describe('on the official SDK with zod', () => {
  test('a sound tool fails nothing', async () => {
    const report = await judge(sdkServer())
    expect(faultsIn(report)).toEqual([])
    expect(verdictsOf(report)).toMatchObject({
      'mcp/tool-input-validated': 'pass',
      'mcp/structured-content-conforms': 'pass',
    })
  })

  test('output that the SDK withholds for one union branch is found', async () => {
    const report = await judge(sdkServer(({ groups }) => (groups?.[0]?.filters[0].op === 'between' ? -1 : 1)))
    expect(resultOf(report, 'interop-output-validation', 'search').verdict).toBe('fail')
  })
})

describe('on hand-written validation', () => {
  test('a sound tool is reached through an id that another gave, and fails nothing', async () => {
    const report = await judge(handRolledServer())
    expect(linesOf(report, 'fail', 'error')).toEqual([])
    expect(resultOf(report, 'structured-content-conforms', 'price').verdict).toBe('pass')
  })

  test.each([
    [
      'stay.guests[0].age: just above its highest value of 120',
      { age: (age) => Number.isInteger(age) && age >= 0 && age <= 121 },
    ],
    ['stay.guests[0].age: a fraction', { age: (age) => typeof age === 'number' && age >= 0 && age <= 120 }],
    ['stay.guests[0].diet: not among', { diet: (diet) => diet === undefined || typeof diet === 'string' }],
    ['stay.guests: one item over 2', { guests: (list, isGuest) => Array.isArray(list) && list.every(isGuest) }],
    [
      'stay.guests: with a last item',
      { guests: (list, isGuest) => Array.isArray(list) && list.length <= 2 && list.slice(0, 1).every(isGuest) },
    ],
    ['room: wrong at the end', { room: (room) => typeof room === 'string' && /^R\d+/.test(room) }],
  ])('%s', async (label, rules) => {
    const report = await judge(handRolledServer({ rules }))
    expect(resultOf(report, 'tool-input-validated', 'price')).toMatchObject({
      verdict: 'fail',
      message: expect.stringContaining(label),
    })
  })

  test('a limit drawn one too tight is an advisory', async () => {
    const report = await judge(
      handRolledServer({ rules: { age: (age) => Number.isInteger(age) && age >= 0 && age < 120 } }),
    )
    expect(linesOf(report, 'fail')).toEqual([
      expect.stringMatching(/tool-accepts-what-it-declares.*age: at its highest/),
    ])
  })

  test('output that breaks on a pair of boundary values is found', async () => {
    const quote = ([guest]) => (guest?.age === 120 && guest.diet === 'vegan' ? null : 90)
    expect(resultOf(await judge(handRolledServer({ quote })), 'structured-content-conforms', 'price').verdict).toBe(
      'fail',
    )
  })

  test('a tool that never succeeds passes nothing, until a working call is named', async () => {
    const blind = await judge(handRolledServer({ rooms: [] }))
    for (const name of ['tool-input-validated', 'tool-boundary-arguments', 'tool-random-arguments'])
      expect(resultOf(blind, name, 'price')).toMatchObject({
        verdict: 'untested',
        message: expect.stringContaining('`calls`'),
      })
    const calls = [{ tool: 'price', arguments: { room: 'R204', stay: { guests: [] } } }]
    expect(
      resultOf(await judge(handRolledServer({ rooms: [] }), { calls }), 'tool-input-validated', 'price').verdict,
    ).toBe('pass')
  })
})

test('a server that validates nothing is caught', async () => {
  expect(resultOf(await judge(trustingServer()), 'tool-input-validated', 'price').verdict).toBe('fail')
})

test('an argument is completed where a prompt has one of the same name', async () => {
  const inputSchema = { type: 'object', required: ['city'], properties: { city: { type: 'string' } } }
  const capabilities = { tools: {}, prompts: {}, completions: {} }
  const server = scripted({
    tools: [{ name: 'weather', inputSchema, annotations: safe }],
    methods: {
      initialize: () => ({ protocolVersion: '2025-11-25', capabilities, serverInfo: { name: 's', version: '1' } }),
      'prompts/list': () => ({ prompts: [{ name: 'forecast', arguments: [{ name: 'city' }] }] }),
      'completion/complete': () => ({ completion: { values: ['Oslo'] } }),
      'tools/call': (params) => ({ ...jsonResult({}), isError: params.arguments.city !== 'Oslo' }),
    },
  })
  expect(resultOf(await judge(server), 'tool-boundary-arguments', 'weather').verdict).toBe('pass')
})

test('a hostile schema leaves its own tool untested, and no other', async () => {
  const toolWith = (name, a) => ({
    name,
    inputSchema: { type: 'object', required: ['a'], properties: { a } },
    annotations: safe,
  })
  const tools = [
    toolWith('endless', { $ref: '#/properties/a' }),
    toolWith('remote', { $ref: 'https://schemas.invalid/a.json' }),
    toolWith(
      'bottomless',
      Array.from({ length: 150 }).reduce((not) => ({ not }), {}),
    ),
    toolWith('plain', {}),
  ]
  const report = await judge(scripted({ tools }))
  expect(linesOf(report, 'error')).toEqual([])
  const verdicts = tools.map(({ name }) => resultOf(report, 'tool-boundary-arguments', name).verdict)
  expect(verdicts).toEqual(['untested', 'untested', 'pass', 'pass'])
})

test('a tool that takes the server down does not keep the others from being tested', async () => {
  const tools = ['before', 'fatal', 'after'].map((name) => toolOf(name))
  const call = ({ name }, { output }) => (name === 'fatal' ? void output.destroy() : jsonResult({}))
  const { target } = scripted({ tools, methods: { 'tools/call': call } })
  const report = await run({ target, only: ['mcp/tool-boundary-arguments', 'mcp/request-gets-response'] })
  expect(verdictsOf(report)['mcp/request-gets-response']).toBe('fail')
  const verdicts = tools.map(({ name }) => resultOf(report, 'tool-boundary-arguments', name).verdict)
  expect(verdicts).toEqual(['pass', 'untested', 'pass'])
})

test('a length that is counted in UTF-16 units is named as the cause of a refusal', async () => {
  const mutant = mutants.find(({ name }) => name === 'counts-utf16-units')
  const report = await judgeReference(mutant, { only: ['mcp/tool-accepts-what-it-declares'], bulkTools: ['*'] })
  expect(linesOf(report, 'fail')).toEqual([expect.stringContaining('count UTF-16 units')])
})
