import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { limits } from '../../src/limits.js'
import { Framer, isHousekeeping } from '../../src/link/postgres-frames.js'
import { message } from '../../src/warehouse/embedded/messages.js'
import { sharedWarehouse } from '../support/warehouse.js'
import { postgresLinkCases } from './postgres-cases.js'

const warehouse = await sharedWarehouse()

describe('a Postgres link', () => postgresLinkCases(warehouse.url))

test('framing finds the same messages however the bytes are cut', () => {
  const sizes = fc.array(
    fc.constantFrom(0, 1, 300, limits.keptAttemptBytes - 5, limits.keptAttemptBytes - 4, limits.keptAttemptBytes * 2),
    { maxLength: 5 },
  )
  const property = fc.property(sizes, fc.infiniteStream(fc.constantFrom(1, 3, 5000, 70_000)), (lengths, cuts) => {
    const bytes = Buffer.concat(lengths.map((length) => message('D', Buffer.alloc(length, 'Z'))))
    const framer = new Framer(false)
    const pieces = []
    for (let at = 0; at < bytes.length; ) {
      const chunk = bytes.subarray(at, at + cuts.next().value)
      pieces.push(...framer.push(chunk))
      at += chunk.length
    }
    expect(pieces.flatMap(({ type }) => type ?? [])).toEqual(lengths.map(() => 'D'))
    expect(Buffer.concat(pieces.map((piece) => piece.bytes)).equals(bytes)).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

test.each([
  ['BEGIN READ ONLY', true],
  ['/* pool */ DISCARD ALL;', true],
  ['', true],
  ['begin; select 1; commit', false],
  ["select 'begin'", false],
  ['settle()', false],
])('%j is housekeeping: %s', (sql, expected) => {
  expect(isHousekeeping(sql)).toBe(expected)
})
