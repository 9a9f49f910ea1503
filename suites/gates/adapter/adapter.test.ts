import { test } from 'vitest'
import { packagePath } from '../../../src/package.js'
import { expectAdapterToWork } from './expectations.js'

test('a pack becomes Vitest tests against an SDK server, a URL or a command', () =>
  expectAdapterToWork(packagePath(''), import.meta.dirname))
