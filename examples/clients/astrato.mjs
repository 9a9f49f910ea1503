// mcp-assay client --pack astrato -- node examples/clients/astrato.mjs
import { setTimeout as sleep } from 'node:timers/promises'
import { connect } from './mcp.mjs'

const query = {
  dimensions: [{ key: 'status', reference: { dimension: 'Order status' } }],
  measures: [{ key: 'orders', reference: { measure: 'Order count' } }],
}
const largestBudget = 262_144

export async function main(env) {
  // Preparation and two attempts at the default queryTimeout.
  const call = await connect(env, 6 * 60_000)
  return readAll(call, { semanticLayerId: env.MCP_LAYER_ID, query })
}

async function readAll(call, first) {
  const rows = []
  for (let args = first; ; ) {
    const { ok, data, error, code } = await execute(call, args)
    // This failure has no code, so its words are all there is to go by.
    if (!ok && /row cannot fit/.test(error) && args.responseBudgetBytes !== largestBudget) {
      args = { ...args, responseBudgetBytes: largestBudget }
      continue
    }
    if (!ok) return { status: 'error', error, code }
    rows.push(...data.rows)
    if (typeof data.nextOffset !== 'number') return { status: 'done', rows, ...metadataOf(data) }
    args = { ...args, offset: data.nextOffset }
  }
}

/** What the server leaves out is unknown. */
function metadataOf(data) {
  return {
    total: data.totalRecords ?? null,
    statement: data.statement ?? null,
    location: data.sourceContext?.defaultLocation?.value ?? null,
  }
}

/** Gives the envelope. Only a 503 is worth repeating. */
async function execute(call, args) {
  for (let attempt = 1; ; attempt++) {
    try {
      const { text } = (await call('astrato_data_execute_query', args)).content[0]
      // A schema refusal is plain text.
      return text.startsWith('MCP error') ? { ok: false, error: text } : JSON.parse(text)
    } catch ({ status, retryAfter, message }) {
      if (status !== 503 || attempt === 3) return { ok: false, error: message }
      await sleep(1000 * Number(retryAfter) || Date.parse(retryAfter) - Date.now() || 1000)
    }
  }
}

if (process.argv[1] === import.meta.filename) console.log(JSON.stringify(await main(process.env)))
