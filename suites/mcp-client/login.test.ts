import { expect, test } from 'vitest'
import { adapterOf } from '../../fixtures/clients/mcp/adapter.js'
import { having, judge, pack, revisions } from './support.js'

const judgeLogin = (client, revision = '2026-07-28') =>
  judge(client, { only: ['auth-*'], scenarios: ['login*'], revisions: [revision] })

/** The reference client, with each request changed on its way out. */
const sending = (edit) =>
  adapterOf({
    fetch(href, init) {
      const sent = { ...init, url: new URL(href), headers: { ...init?.headers } }
      edit(sent, sent.url.searchParams)
      return fetch(sent.url, sent)
    },
  })

test.concurrent.for(revisions)('the reference client passes every check of the login in %s', async (revision) => {
  const due = pack.checks.filter((check) => check.id.includes('/auth-') && check.revisions.includes(revision))
  const report = await judgeLogin(adapterOf(), revision)
  expect(having(report, 'fail', 'error', 'untested')).toEqual([])
  expect(having(report, 'pass')).toHaveLength(due.length)
})

test("an adapter for the official suite is judged on all but the rows that need a script's login", async () => {
  const report = await judgeLogin(adapterOf({}, { scripts: false }))
  expect(
    having(report, 'fail', 'error', 'untested')
      .map((line) => /auth-([\w-]+)/.exec(line)[1])
      .sort(),
  ).toEqual(['dcr-refusal-reported', 'iss-error-not-shown', 'preregistered-mismatch-error', 'registration-priority'])
})

test('an adapter whose scripts leave out the login is started under the official names', async () => {
  const report = await judgeLogin((variables, signal) => {
    const context = JSON.parse(variables.MCP_CONFORMANCE_CONTEXT ?? '{}')
    for (const script of context.scripts ?? []) script.steps = script.steps.filter((step) => step.do !== 'login')
    return adapterOf()({ ...variables, MCP_CONFORMANCE_CONTEXT: JSON.stringify(context) }, signal)
  })
  expect(having(report, 'fail', 'error')).toEqual([])
  expect(having(report, 'untested')).toHaveLength(4)
})

test('an adapter with no login is asked once for each way to get an id, and nothing is held against it', async () => {
  const names = []
  const report = await judgeLogin((variables, signal) => {
    const name = variables.MCP_CONFORMANCE_SCENARIO
    if (name === 'tools_call') return adapterOf()(variables, signal)
    names.push(name)
    throw new Error('Unknown scenario.')
  })
  expect(names.sort()).toEqual([
    'auth/basic-cimd',
    'auth/metadata-default',
    'auth/pre-registration',
    'mcp-assay/scripts',
  ])
  expect(having(report, 'pass', 'fail', 'error')).toEqual([])
})

test('a client that stops at the 401 is credited with no refusal, and charged with nothing', async () => {
  const report = await judgeLogin(adapterOf({ omits: ['log in'] }))
  expect(having(report, 'pass', 'fail', 'error')).toEqual([])
})

test('a client that cannot register is not failed where registration is optional', async () => {
  const report = await judgeLogin(adapterOf({ omits: ['register'] }))
  expect(having(report, 'fail', 'error')).toEqual([])
  expect(having(report, 'pass').join()).toContain('auth-cimd-supported')
  expect(having(report, 'pass').join()).not.toContain('auth-prm-resource-checked')
})

test('an adapter that can redeem only one code is credited with no refusal that it did not make', async () => {
  const omits = ['compare state', 'demand state', 'compare iss', 'compare an unpromised iss', 'demand a promised iss']
  const redeemingOnce = (variables, signal) => {
    let codes = 0
    const refuseLaterCodes = (href, init) =>
      init?.body?.get?.('code') && ++codes > 1 ? Promise.reject(new Error('Logged in already.')) : fetch(href, init)
    return adapterOf({ omits, fetch: refuseLaterCodes }, { scripts: false })(variables, signal)
  }
  const { checks } = await judgeLogin(redeemingOnce)
  expect(Object.fromEntries(checks.map(({ id, verdict }) => [id.split('/auth-')[1], verdict]))).toMatchObject({
    'state-verified': 'untested',
    'iss-compared': 'untested',
    'iss-required-if-advertised': 'fail',
    'iss-not-normalized': 'fail',
  })
})

const change = (query, name, to) => query.get(name) && query.set(name, to(query.get(name)))

test.concurrent.for(
  Object.entries({
    'redirects to another loopback port': (_, query) =>
      change(query, 'redirect_uri', (uri) => uri.replace('3000', '4')),
    'adds offline_access': (_, query) => change(query, 'scope', (scope) => `offline_access ${scope}`),
    'writes its resource in upper case': (_, query) => change(query, 'resource', (uri) => uri.replace('http', 'HTTP')),
    'writes the scheme in lower case': ({ headers }) => {
      if (headers.authorization) headers.authorization = headers.authorization.replace(/^B/, 'b')
    },
    'sends client_id beside HTTP Basic': ({ headers, body }) => {
      if (headers.authorization?.startsWith('Basic'))
        body.set('client_id', atob(headers.authorization.slice(6)).split(':')[0])
    },
  }),
)('a client that %s fails nothing', async ([, edit]) => {
  const report = await judgeLogin(sending(edit))
  expect(having(report, 'fail', 'error', 'untested')).toEqual([])
})

test('a client that logs in again instead of refreshing fails nothing', async () => {
  const report = await judgeLogin(adapterOf({ omits: ['refresh'] }))
  expect(having(report, 'fail', 'error')).toEqual([])
  expect(having(report, 'untested').join()).toContain('auth-refresh-rotated')
})
