import { Unmet } from '../../errors.js'
import { member } from '../../json.js'
import { type Observation, upstreams } from '../../sandbox/cell.js'
import type { Routine } from '../../spec/pack.js'
import { Connection } from '../../wire/connection.js'
import { runRoutine } from '../steps.js'
import type { Invocation } from './index.js'

/** Runs steps on a process that nothing else speaks to, and gives what that process wrote and dialled meanwhile. */
export async function observe({
  step,
  operand,
  options,
  frame,
}: Invocation): Promise<Observation & { value: unknown }> {
  const { job } = frame
  if (!job.run.environment.sandbox) throw new Unmet('Only --sandbox can see files and traffic.', ['--sandbox'])
  const upstream = upstreams.find((each) => each === (member(operand, 'upstream') ?? 'not-found'))
  if (!upstream) throw new Error(`\`upstream\` is one of ${upstreams.join(', ')}`)
  const conn = options.via ?? frame.connection
  if (!(conn instanceof Connection) || !job.connections.includes(conn))
    throw new Error('`observe` needs a connection that its own check or fact opened')
  const finish = job.run.sender.dialer.cells.get(conn)?.observe?.(upstream, String(member(operand, 'only') ?? ''))
  if (!finish) throw new Unmet('This sandbox cannot see files or traffic.')

  const inner = frame.fork()
  inner.connection = conn
  const key = `upstream of ${conn.id}`
  if (upstream !== 'not-found') job.disturb(key, () => {})
  let seen: Observation
  let value: unknown
  try {
    value = await runRoutine(step.body as Routine, inner)
  } finally {
    await job.calm(key)
    seen = finish()
  }
  return { ...seen, value }
}
