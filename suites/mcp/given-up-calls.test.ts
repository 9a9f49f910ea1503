import { setTimeout as sleep } from 'node:timers/promises'
import { test } from 'vitest'
import { count } from '../../fixtures/mcp/features/progress.js'
import { textResult, tools } from '../../fixtures/mcp/features/tools.js'
import { legacyHttp, legacyStdio } from '../../fixtures/mcp/mutants/edits.js'
import { worksOn } from '../../fixtures/mcp/mutants/progress.js'
import { startReference } from '../../fixtures/mcp/start.js'
import { run } from '../../src/index.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { judge } from './feature-support.js'

const survived = 'mcp/cancel-running-survived'
const features = [tools, () => ({ tools: [count] })]
// The first of these gives up a call long before the last can.
const only = ['cancel-stops-work', 'progress-timely', 'tool-failure-is-error-result', 'request-gets-response', survived]
const settings = { slowCall: { tool: 'count', arguments: { steps: 10, everyMs: 100 }, ms: 1000 } }
const failedIn = (report) => report.checks.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id)

const onGivingUp = (harm) => async (_, context, next) => {
  context.signal.onabort = () => harm(context)
  return next().finally(() => (context.signal.onabort = null))
}

/** Once a running call is given up, every request that shares the `stateOf` it gets an error. */
const breaksDown = (stateOf) => ({
  wrap: {
    '*': (params, context, next) =>
      stateOf(context).dead
        ? Promise.reject(new Error('dead'))
        : onGivingUp(() => (stateOf(context).dead = true))(params, context, next),
  },
})

test.concurrent.for([
  ['a process', legacyStdio, ({ peer }) => peer.state, 'pass'],
  ['a session', legacyHttp, ({ peer }) => peer.state, 'pass'],
  ['a whole server', legacyHttp, ({ server }) => server.memory, 'untested'],
])('%s that breaks down when a call is given up is charged once', async ([, where, stateOf, later], { expect }) => {
  const report = await judge({ ...where, ...breaksDown(stateOf) }, { features, only, settings })
  expect(failedIn(report), linesOf(report, 'fail').join('\n')).toEqual([survived])
  expect(verdictsOf(report)).toMatchObject({ 'mcp/cancel-stops-work': 'untested', 'mcp/progress-timely': later })
  expect(report.complete).toBe(later === 'pass')
})

test.concurrent('so is one that stops listening when another check gives up a call', async ({ expect }) => {
  const dying = { ...legacyHttp, wrap: { 'tools/call': onGivingUp(() => server.close()) } }
  const server = await startReference({ features }, dying)
  expect(failedIn(await run({ target: server.target, only, settings: { mcp: settings } }))).toEqual([survived])
})

test.concurrent('a server whose ping never worked has not broken down', async ({ expect }) => {
  const change = { ...legacyHttp, wrap: { ping: () => Promise.reject(new Error('no ping')) } }
  const report = await judge(change, { features, only: ['cancel-stops-work', 'progress-timely'], settings })
  expect(report.complete).toBe(true)
  expect(verdictsOf(report)).toMatchObject({ 'mcp/progress-timely': 'pass' })
})

test.concurrent.for([
  ['is over at once', { 'tools/call': (params, _, next) => next({ ...params, arguments: { steps: 0 } }) }],
  [
    'ends before the server reads on',
    { '*': (_, { peer: { state } }, next) => (state.last = Promise.allSettled([state.last]).then(() => next())) },
  ],
])('a call that %s shows nothing of giving one up', async ([, wrap], { expect }) => {
  const report = await judge({ ...legacyStdio, wrap }, { features, only: [survived], settings })
  expect(verdictsOf(report)).toEqual({ [survived]: 'untested' })
})

/** A read-only tool that takes `steps` pauses of `everyMs`, reports each, and then calls `atEnd`. It never stops early. */
const plodding = (steps, everyMs, atEnd = () => {}) => ({
  definition: { name: 'plod', inputSchema: { type: 'object' }, annotations: count.definition.annotations },
  async call(_, context) {
    const progressToken = context.request.params._meta?.progressToken
    for (let progress = 1; progress <= steps; progress++) {
      await sleep(everyMs)
      if (progressToken !== undefined) context.notify('notifications/progress', { progressToken, progress })
    }
    await atEnd(context)
    return textResult('Done.')
  },
})
const offering = (tool) => [tools, () => ({ tools: [tool] })]

test.concurrent.for([
  [5000, 'fail'],
  [1000, 'untested'],
])('work that goes on with rare reports, at a patience of %i ms: %s', async ([patience, verdict], { expect }) => {
  const given = { features: offering(plodding(3, 900)), only: ['cancel-stops-work'], settings: { patience } }
  expect(verdictsOf(await judge({ ...legacyHttp, ...worksOn }, given))).toEqual({ 'mcp/cancel-stops-work': verdict })
})

test.concurrent('a result that comes long after the last report is waited for', async ({ expect }) => {
  const tool = plodding(3, 100, () => sleep(2000))
  const httpRequest = ({ json }) => (json?.method === 'notifications/cancelled' ? { status: 202 } : undefined)
  const report = await judge({ ...legacyHttp, httpRequest }, { features: offering(tool), only: ['cancel-stops-work'] })
  expect(verdictsOf(report)).toEqual({ 'mcp/cancel-stops-work': 'fail' })
})

test.concurrent('harm that comes when long work ends is waited for', async ({ expect }) => {
  const tool = plodding(2, 800, ({ signal, peer }) => (peer.state.dead ||= signal.aborted))
  const wrap = { '*': (_, { peer }, next) => (peer.state.dead ? Promise.reject(new Error('dead')) : next()) }
  expect(failedIn(await judge({ ...legacyHttp, wrap }, { features: offering(tool), only: [survived] }))).toEqual([
    survived,
  ])
})

test.concurrent('so is a process that ends a while after a cancellation', async ({ expect }) => {
  const pipe = (input, output) => {
    input.on('data', (chunk) => String(chunk).includes('/cancelled') && sleep(2000).then(() => output.destroy()))
  }
  const slowCall = { tool: 'count', arguments: { steps: 30, everyMs: 100 }, ms: 3000 }
  const { checks } = await judge({ ...legacyStdio, pipe }, { features, only: [survived], settings: { slowCall } })
  expect(checks.map(({ verdict, message }) => `${verdict}: ${message}`).join()).toMatch(/^fail: .*the process ended/)
})
