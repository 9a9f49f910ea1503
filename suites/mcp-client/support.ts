import { join } from 'node:path'
import { judgeClient, loadPack } from '../../src/index.js'
import { scratch } from '../support/scratch.js'

export const pack = await loadPack('mcp-client')
export const revisions = ['2025-06-18', '2025-11-25', '2026-07-28']

export const judge = (client, options) => judgeClient({ pack, client, ...options })

export const having = (report, ...verdicts) =>
  report.checks.filter(({ verdict }) => verdicts.includes(verdict)).map(({ id, message }) => `${id}: ${message}`)

export const verdictsIn = ({ checks }) => checks.map(({ verdict }) => verdict)

export const greeting = (protocolVersion, capabilities = {}) => [
  [
    'client',
    { id: 0, method: 'initialize', params: { protocolVersion, capabilities, clientInfo: { name: 'c', version: '1' } } },
  ],
  [
    'server',
    { id: 0, result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } } },
  ],
  ['client', { method: 'notifications/initialized' }],
]

/** The path of a recording of these messages on stdio. */
export function recordingOf(messages) {
  const heading = { recording: 1, target: { command: ['server'] }, packs: ['mcp'], credentials: [] }
  const entries = messages.map(([type, message], at) => ({
    at,
    type,
    text: JSON.stringify({ jsonrpc: '2.0', ...message }),
    utf8: true,
  }))
  const text = [heading, ...entries].map((line) => `${JSON.stringify(line)}\n`).join('')
  return join(scratch({ 'traffic.jsonl': text }), 'traffic.jsonl')
}
