import { expect, test } from 'vitest'
import { run } from '../../src/index.js'
import { serverWith } from './support.js'

/** The tools of this server that never succeed, in a run that only looks for calls that work. */
async function neverWorking(tools) {
  const report = await run({ target: serverWith(tools), sandbox: true, only: ['mcp/tool-text-not-misread'] })
  return report.usage.filter(({ succeeded }) => succeeded === 0).map(({ name }) => name)
}

test('a tool works once the tool that sets it up has been given the working folder', async () => {
  const tools = `((open) => ({
    status: { run: () => (open ? 'Clean.' : failure('Call use_repository first.')) },
    use_repository: {
      takes: ['repo_path'],
      run: ({ repo_path }) => (repo_path === process.cwd() ? (open = 'Opened.') : failure('Give an absolute path.')),
    },
    broken: { takes: ['id'], run: () => failure('Out of order.') },
  }))()`
  expect(await neverWorking(tools)).toEqual(['broken'])
})

test('a record is made inside its parent and read, though the first calls delete the parent', async () => {
  const tools = `((boards, count) => ({
    create_board: { takes: ['name'], run: ({ name }) => (boards[name] = new Set()) && 'Done.' },
    delete_board: { takes: ['name'], run: ({ name }) => delete boards[name] && 'Done.' },
    delete_card: {
      takes: ['board', 'card_id'],
      run: ({ board, card_id }) => (boards[board]?.delete(card_id) ? 'Done.' : failure('No such card.')),
    },
    get_card: {
      takes: ['board', 'card_id'],
      run: ({ board, card_id }) => (boards[board]?.has(card_id) ? { card_id } : failure('No such card.')),
    },
    add_card: {
      takes: ['board'],
      run: ({ board }) => (boards[board]?.add('c' + ++count) ? { id: 'c' + count } : failure('No such board.')),
    },
  }))({}, 0)`
  expect(await neverWorking(tools)).toEqual([])
})

test('what several errors ask for, one after another, is all supplied', async () => {
  const tools = `{
    act: {
      takes: ['params?'],
      types: { params: { type: 'object' } },
      run: ({ params = {} }) => {
        const lacking = ['title', 'owner', 'team'].find((name) => !params[name])
        return lacking ? failure(lacking + ' is required') : 'Done.'
      },
    },
  }`
  expect(await neverWorking(tools)).toEqual([])
})
