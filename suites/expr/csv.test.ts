import { stringify } from 'csv-stringify/sync'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { functions } from '../../src/expr/functions/csv.js'

const parseCsv = (...args) => functions.parseCsv.call({}, args)

test('any table is read back, whatever its line ends, quoting or byte order mark', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', ',', '"', '\n', ' ', '😀') })
  const table = fc.array(fc.tuple(cell, cell), { minLength: 1 })
  const dialect = fc.record({ bom: fc.boolean(), eof: fc.boolean(), record_delimiter: fc.constantFrom('\n', '\r\n') })
  const property = fc.property(table, dialect, (rows, options) => {
    expect(parseCsv(stringify(rows, { ...options, quoted_match: '\n' }))).toEqual({ rows })
  })
  fc.assert(property, { seed: 1 })
})

test('blank lines, repeated headers and uneven records are kept', () => {
  expect(parseCsv('a,a\n\n1\n')).toEqual({ rows: [['a', 'a'], [''], ['1']] })
  expect(parseCsv('a;b,c', ';')).toEqual({ rows: [['a', 'b,c']] })
})

test.each(['a\n"open', 'a\nsay "when"'])('bad quoting is an error: %j', (text) => {
  expect(parseCsv(text).error).toMatch(/Quote/)
})
