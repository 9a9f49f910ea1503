import * as z from 'zod'
import { levels } from '../levels.js'
import { limits } from '../limits.js'
import { revisionsIn, transports } from '../revisions.js'
import { upstreams } from '../sandbox/cell.js'
import { oauthActions } from './pack.js'

const identifier = z.string().regex(/^[A-Za-z_]\w*$/, 'A name has only letters, digits and `_`.')
const expression = z.union([z.string(), z.boolean()]).describe('A CEL expression.')
const data = z.unknown().describe('Data, in which a string that starts with `=` is an expression.')
const computed = z.string().startsWith('=', 'An expression here starts with `=`.')
const orComputed = <T extends z.ZodType>(shape: T) => z.union([shape, computed])
const amount = orComputed(z.number().nonnegative())
const flag = orComputed(z.boolean())
const budget = z
  .union([z.int().positive(), z.literal('lists')])
  .describe("The most calls that it takes of each tool's budget.")
const named = z.record(identifier, data)
const described = z.record(z.string(), z.string())

const condition = z.union([
  expression,
  z.strictObject({ that: expression, else: z.string(), cause: z.string().optional(), causes: computed.optional() }),
])
const conditions = z.union([condition, z.array(condition)])
const applies = {
  revisions: z
    .string()
    .refine((range) => revisionsIn(range).length > 0, 'Expected a revision, a range of them, `legacy` or `modern`.'),
  transports: z.array(z.enum(transports)),
}

const connect = z
  .strictObject({
    handshake: orComputed(z.enum(['full', 'partial', 'none'])),
    revision: z.string(),
    version: data,
    identity: z.string(),
    capabilities: data,
    clientInfo: data,
    answers: data,
    mayGoDown: z.boolean(),
    reuse: z.boolean(),
  })
  .partial()

const follow = z.strictObject({
  while: expression,
  max: amount,
  ...z.object({ after: amount, with: data, call: z.string(), rpc: z.string(), use: z.string() }).partial().shape,
})

const stepKeys = z
  .strictObject({
    rpc: z.string(),
    call: z.string(),
    notify: z.string(),
    send: z.strictObject({ json: data, lines: data, text: z.string(), cuts: data, chunks: data }).partial(),
    http: z.strictObject({ method: z.string(), url: z.string(), json: data, text: z.string() }).partial(),
    connect: connect.nullable(),
    wait: expression,
    cancel: computed,
    close: computed,
    use: z.string(),
    for: named,
    let: named,
    sql: z.string(),
    fault: data,
    state: z.string(),
    leave: z.string(),
    oauth: z.enum(oauthActions),
    sdk: z.strictObject({ calls: data }).partial(),
    observe: z.strictObject({ upstream: orComputed(z.enum(upstreams)), only: z.string() }).partial(),
    answer: data,
    refuse: data,
    emit: z.strictObject({ json: data, text: z.string(), cuts: data, stderr: z.string() }).partial(),
    reply: z.strictObject({ status: amount, headers: data, json: data, text: z.string() }).partial(),
    finish: orComputed(z.enum(['end', 'cut', 'hold', 'scenario'])),

    to: computed,
    status: amount,
    event: z.strictObject({ id: z.string(), retry: amount }).partial(),
    with: data,
    params: data,
    id: data,
    meta: data,
    headers: data,
    via: computed,
    timeout: amount,
    background: flag,
    tentative: flag,
    follow,
    within: amount,
    returns: data,
    parallel: flag,
    generated: flag,
    independent: flag,
    until: expression,

    if: expression,
    after: amount,
    deliberate: flag,
    as: identifier,
    update: named,
    require: conditions,
    witness: conditions,
    expect: conditions,
    shows: z.tuple([computed, computed]),
  })
  .partial()

export type StepSource = z.infer<typeof stepKeys> & {
  steps?: StepSource[]
  control?: StepSource[]
  machine?: MachineSource
}
const innerSteps = z.lazy(() => z.array(step))

const commandKeys = z.strictObject({ forAll: named, pick: named, if: expression }).partial()
const machineKeys = z.strictObject({ model: named, max: z.int().min(1).max(limits.mostCommands) }).partial()
export type MachineSource = z.infer<typeof machineKeys> & {
  commands: Record<string, z.infer<typeof commandKeys> & { steps: StepSource[] }>
}

const step: z.ZodType<StepSource> = stepKeys.extend({
  steps: innerSteps.optional(),
  control: innerSteps.optional(),
  machine: machineKeys.extend({ commands: z.record(identifier, commandKeys.extend({ steps: innerSteps })) }).optional(),
})

const scenario = z
  .strictObject({
    says: z.string(),
    like: z.array(z.string()),
    combines: z.array(z.string()),
    settled: expression,
    first: z.boolean(),
    adapter: z.string(),
    context: orComputed(z.record(z.string(), data)),
    script: orComputed(z.array(data)),
    path: z.string().startsWith('/'),
    transport: z.enum(['http', 'stdio']),
    untrustedTls: z.boolean(),
    revisions: applies.revisions,
    variants: z.record(z.string(), z.unknown()),
    state: named,
    rules: z.array(stepKeys.extend({ on: expression, steps: innerSteps.optional() })),
    require: conditions,
  })
  .partial()

const check = z.strictObject({
  id: z.string().regex(/^[a-z0-9][a-z0-9-]*(\/[\w.-]+)+$/, 'A check id is <pack>/<name>.'),
  ...z
    .object({
      says: z.string(),
      fix: z.string(),
      hurts: z.string(),
      level: z.enum(levels),
      covers: z.array(z.string()),
      explains: z.array(z.string()),
      ...applies,
      feature: expression,
      when: conditions,
      needs: z.array(z.string()),
      each: named,
      otherwise: z.string(),
      let: named,
      forAll: named,
      examples: amount,
      steps: z.array(step),
      finally: z.array(step),
      witness: conditions,
      slow: expression,
      exclusive: z.boolean(),
      withoutLogin: z.boolean(),
      first: z.boolean(),
      turn: z.string(),
      budget,
      over: z.enum(['exchanges', 'messages', 'connections', 'exits', 'arrivals']),
      scenarios: z.array(z.string()),
      beside: z.array(z.string()),
      on: expression,
      side: z.enum(['server', 'client']),
      subject: data,
      remember: z.strictObject({ key: data, value: data }),
      traffic: z.array(identifier),
      includes: z.array(z.enum(['deliberate', 'disturbed'])),
      expect: conditions,
    })
    .partial().shape,
})

const clause = z.strictObject({
  id: z.string(),
  level: z.enum(levels).optional(),
  section: z.string().optional(),
  says: z.string(),
  source: z.string().optional(),
  revisions: applies.revisions.optional(),
  transports: applies.transports.optional(),
  reason: z.enum(['unobservable', 'non-guarantee', 'client']).optional(),
  note: z.string().optional(),
})

const setting = z.strictObject({
  description: z.string(),
  schema: z.union([z.record(z.string(), z.unknown()), z.boolean()]),
  discover: data.optional(),
  recorded: data.optional(),
  default: z.unknown().optional(),
  constant: z.array(z.string()).optional(),
  turnsOff: z.boolean().optional(),
})

const fact = z.strictObject({ steps: z.array(step), returns: data.optional() })
const routine = fact.extend({ params: z.array(identifier).optional(), required: z.array(identifier).optional() })

// biome-ignore lint/suspicious/noThenProperty: a key of the language
const oneCase = z.strictObject({ if: expression, then: data })
const longDefinition = z.strictObject({ let: named, cases: z.array(oneCase).min(1), else: data, value: data }).partial()
const definition = z.union([expression, z.number(), z.array(data), longDefinition])

const imported = z
  .string()
  .regex(/^[A-Za-z_]\w*( as [A-Za-z_]\w*)?$/, 'An import is written `name` or `name as other`.')
const defaults = z.strictObject({
  checks: check.omit({ id: true, says: true, steps: true, finally: true, expect: true }).optional(),
  clauses: clause.omit({ id: true, says: true }).optional(),
})

export const specFileSchema = z.strictObject({
  spec: z.literal([1, 2]),
  ...z
    .object({
      import: z.record(z.string(), z.array(imported)),
      export: z.array(identifier),
      defaults,
      clauses: z.array(clause),
      checks: z.array(check),
      scenarios: z.record(z.string().regex(/^[\w.-]+$/), scenario),
      define: z.record(z.string(), definition),
      facts: z.record(identifier, fact.extend({ budget: budget.optional() })),
      routines: z.record(identifier, routine),
      schemas: z.record(z.string(), z.unknown()),
      outputs: z.record(z.string(), z.unknown()),
      settings: z.record(identifier, setting),
      states: described,
      links: described,
      identities: described,
    })
    .partial().shape,
})

const pattern = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source))
  } catch {
    return false
  }
}, 'This is not a regular expression.')

const sdkFault = z.strictObject({
  sdk: z.string(),
  checks: z.array(z.string()).min(1),
  says: pattern,
  tentative: z.boolean().optional(),
  seenIn: z.array(z.string()).min(1),
  mendedIn: z.string().optional(),
})

export const packFileSchema = specFileSchema.extend({
  name: z.string().regex(/^[a-z0-9][a-z0-9-]*$/, 'A pack name has only lower-case letters, digits and `-`.'),
  version: z.string(),
  title: z.string().optional(),
  side: z.literal('client').optional(),
  notice: z.string().optional(),
  hurts: z.record(z.string(), z.string()).optional(),
  documents: z
    .array(
      z.strictObject({
        source: pattern,
        revisions: applies.revisions.optional(),
        url: z.string().startsWith('https://'),
      }),
    )
    .optional(),
  sdkFaults: z.array(sdkFault).optional(),
  timeout: z.int().positive().optional(),
  calls: z.enum(['written', 'made-up']).optional(),
  prerequisites: z.enum(['marked', 'implied']).optional(),
  essential: z.array(z.strictObject({ checks: z.array(z.string()).min(1), otherwise: z.string() })).optional(),
})

export type SpecSource = z.infer<typeof specFileSchema>
export type CheckSource = z.infer<typeof check>
export type DefinitionSource = z.infer<typeof definition>
export type ConditionsSource = z.infer<typeof conditions>
