import * as z from 'zod'
import { levels } from '../levels.js'
import { linksSchema } from '../link/config.js'
import { formats } from '../report/formats.js'
import { statesSchema } from '../state/config.js'
import { warehouseConfig } from '../warehouse/config.js'
import { revisions } from '../wire/revisions.js'

const strings = z.array(z.string())
const pairs = z.record(z.string(), z.string())

const target = z
  .strictObject({
    url: z.string(),
    headers: pairs,
    command: strings.min(1).describe('The program and its arguments. It is not run by a shell.'),
    env: pairs,
    cwd: z.string().describe('Default: the folder of this file.'),
  })
  .partial()
  .refine(({ url, command }) => url === undefined || command === undefined, 'Give a `url` or a `command`, not both.')

export const configSchema = z
  .strictObject({
    format: z.literal(1),
    target: z.union([target, z.string().transform((url) => ({ url }))]),
    packs: strings,
    only: strings,
    revisions: z.array(z.enum(revisions)),
    seed: z.int(),
    tools: z.enum(['none', 'read-only']),
    allowTools: strings,
    bulkTools: strings,
    timeout: z.int().positive(),
    failOn: z.enum(levels),
    examples: z.int().positive(),
    slow: z.boolean(),
    concurrency: z.int().positive(),
    reports: z.partialRecord(z.enum(formats), z.string()),
    evidence: z.enum(['excerpt', 'full']),
    settings: z.record(z.string(), z.record(z.string(), z.unknown())),
    identities: z.record(z.string(), z.strictObject({ headers: pairs, env: pairs }).partial()),
    warehouse: z.preprocess((given) => given ?? {}, warehouseConfig),
    links: linksSchema,
    states: statesSchema,
    trustedPacks: strings,
  })
  .partial()

export type Config = Omit<z.infer<typeof configSchema>, 'target'> & { target?: z.infer<typeof target> }
