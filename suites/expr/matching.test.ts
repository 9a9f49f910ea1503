import { expect, test } from 'vitest'
import { matchOf } from '../../src/behaviour/matching.js'

test.each([
  [{ members: ['ann'], starter: 'bo' }, 'yes'],
  [{ members: [], starter: 'ann' }, 'unclear'],
  [{ members: ['cy'], starter: 'bo' }, 'unlikely'],
])('whether %j meets a filter by one member: %s', (item, match) => {
  expect(matchOf({ test: 'equals', fields: [['members']], value: 'ann' }, item)).toBe(match)
})
