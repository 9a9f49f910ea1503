// mcp-assay client --pack lightdash -- node examples/clients/lightdash.mjs
import { setTimeout as sleep } from 'node:timers/promises'
import { connect } from './mcp.mjs'

const sql = 'SELECT id, status, note FROM assay.orders WHERE id <= 5 ORDER BY id'
const pollAttempts = 4

export async function main(env) {
  // The server may hold any call for about 50 s.
  const call = await connect(env, 70_000)
  return query(call, { projectUuid: env.MCP_PROJECT_UUID })
}

async function query(call, scope) {
  const start = () => call('run_sql', { ...scope, sql })
  // With no reply the query may be running all the same, so it is not sent again.
  let result = await start().then(read, () => ({ status: 'unknown' }))
  const { queryUuid } = result
  while (result.status === 'running') {
    await sleep(result.nextPollAfterMs)
    result = await poll(() => call('get_query_result', { ...scope, queryUuid }))
  }
  if (result.status !== 'done') return { status: result.status, error: result.error }
  return { status: 'done', rows: result.rows, link: result.sqlRunnerUrl }
}

/** Only a poll that got no reply is worth repeating. */
async function poll(send) {
  for (let attempt = 1; ; attempt++) {
    const reply = await send().catch(() => undefined)
    if (reply) return read(reply)
    if (attempt === pollAttempts) return { status: 'unknown' }
    await sleep(50 * 2 ** attempt)
  }
}

function read({ isError, structuredContent, content }) {
  const { text } = content[0]
  if (isError) return { status: 'error', error: text }
  return structuredContent?.result ?? readText(text)
}

/** For a host that drops structuredContent. Text that says nothing certain is an error, never an empty result. */
function readText(text) {
  if (text.startsWith('Query returned 0 rows')) return { status: 'done', rows: [] }
  if (text.endsWith('\n')) return { status: 'done', rows: parseCsv(text).slice(1) }
  const [, wait, queryUuid] = /still running.*Wait (\d+) ms.*queryUuid: ([\da-f-]{36})/s.exec(text) ?? []
  if (queryUuid) return { status: 'running', queryUuid, nextPollAfterMs: Number(wait) }
  return { status: 'error', error: text }
}

function parseCsv(text) {
  const rows = [[]]
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))([,\n])/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain)
    if (end === '\n') rows.push([])
  }
  return rows.slice(0, -1)
}

if (process.argv[1] === import.meta.filename) console.log(JSON.stringify(await main(process.env)))
