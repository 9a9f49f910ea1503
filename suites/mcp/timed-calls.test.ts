import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { textResult } from '../../fixtures/mcp/features/tools.js'
import { offering, takesTurns, toolOf } from '../../fixtures/mcp/mutants/clients.js'
import { legacyHttp, legacyStdio } from '../../fixtures/mcp/mutants/edits.js'
import { buffers } from '../../fixtures/mcp/mutants/progress.js'
import { asksToWait, longerArguments } from '../../src/behaviour/longer-calls.js'
import { linesOf, verdictsOf } from '../support/mutants.js'
import { judge } from './feature-support.js'

// The checks of timing find a call to watch with no setting.

const integer = { type: 'integer' }
const inSteps = toolOf('convert', { steps: integer }, async ({ steps }, { request, notify }) => {
  const progressToken = request.params._meta?.progressToken
  for (let progress = 0; progress < steps; progress++) {
    if (progressToken !== undefined) notify('notifications/progress', { progressToken, progress })
    await sleep(200)
  }
  return textResult('Converted.')
})
const pause = toolOf('sleep', { ms: integer }, ({ ms }) => sleep(ms, textResult('Slept.')))
const recall = toolOf('recall', {}, () => sleep(600, textResult('Recalled.')))
// Only its first call is slow.
const cachedTool = () => {
  let calls = 0
  return toolOf('warm', {}, () => sleep(calls++ === 0 ? 600 : 0, textResult('Warm.')))
}
const look = toolOf('look', {}, () => textResult('Seen.'))
const inTurn = { ...legacyStdio, ...takesTurns(() => true) }

test.for([
  ['one step is too few', 'progress-timely', [inSteps], { ...legacyHttp, ...buffers }, legacyHttp],
  ['one millisecond is too short', 'ping-not-held-up', [pause], inTurn, legacyStdio],
  ['a quick call queues behind the slow one', 'ping-not-held-up', [recall, look], inTurn, legacyStdio],
])('where %s, %s is still judged', async ([, check, tools, faulty, sound]) => {
  const verdictOn = async (change) =>
    verdictsOf(await judge(change, { features: offering(...tools), only: [check] }))[`mcp/${check}`]
  expect([await verdictOn(faulty), await verdictOn(sound)]).toEqual(['fail', 'pass'])
})

test('a tool that was slow only once gives way to one that still is', async () => {
  const report = await judge(inTurn, { features: offering(cachedTool(), recall), only: ['ping-not-held-up'] })
  expect(linesOf(report, 'fail').join()).toContain('until a call of recall had ended')
})

test.each([
  ['sleep', { seconds: 60 }, true],
  ['sleep', { seconds: 1 }, false],
  ['long_task', { steps: 100 }, true],
  ['find_slot', { seconds: 60 }, false],
])('%s with %j is told to wait for long: %s', (name, sent, isLong) => {
  const { definition } = toolOf(name, { seconds: integer, steps: integer }, look.call)
  expect(asksToWait(definition, sent)).toBe(isLong)
})

test.each([
  ['slow', 'seconds', {}, 1000, 2],
  ['slow', 'duration', {}, 1000, 2],
  ['slow', 'duration', {}, 5, 400],
  ['slow', 'seconds', {}, 5, 2],
  ['slow', 'delayMs', { maximum: 300 }, 5, 300],
  ['slow', 'duration', { description: 'In minutes.' }, 5, undefined],
  ['slow', 'count', {}, 5, undefined],
  ['find_slot', 'duration', {}, 5, undefined],
])('%s with `%s` %j, after %d ms, gets %s', (name, argument, schema, ranMs, value) => {
  const { definition } = toolOf(name, { [argument]: { ...integer, ...schema } }, look.call)
  expect(longerArguments(definition, { [argument]: 1 }, ranMs, 0)?.[argument]).toBe(value)
})
