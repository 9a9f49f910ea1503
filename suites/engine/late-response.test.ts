import { setImmediate as nextTurn } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { Conversation } from '../../src/wire/conversation.js'
import { Exchange } from '../../src/wire/exchange.js'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

function askAndGiveUp(conn) {
  conn.begin(new Exchange(conn, '{"jsonrpc":"2.0","id":7,"method":"ping"}', {}))
  conn.finishOpen('too-large', 'another message was')
}

test('a response to a request that was given up on is paired with it, though no check holds it any more', async () => {
  const conn = new Conversation('2025-11-25', 'stdio', { message() {}, exchange() {} })
  askAndGiveUp(conn)
  await nextTurn()
  collectGarbage()
  conn.receive({ text: '{"jsonrpc":"2.0","id":7,"result":{}}', utf8: true, stream: 'stdio' })
  const [{ res, late, duplicate }] = conn.messages
  expect([res?.req.id, late, duplicate]).toEqual([7, true, false])
})
