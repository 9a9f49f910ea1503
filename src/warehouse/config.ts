import * as z from 'zod'

const maxScale = { embedded: 1_000, other: 1_000_000 }

export const warehouseConfig = z
  .strictObject({
    engine: z
      .enum(['embedded', 'postgres', 'trino'])
      .optional()
      .describe('What to start: embedded PGlite (the default), or Postgres or Trino in Docker.'),
    url: z
      .url({
        protocol: /^(postgres|postgresql|https?)$/,
        error:
          'expected postgres://user@host:port/database, or for Trino http(s)://user@host:port/catalog; percent-encode the password',
      })
      .optional()
      .describe('An existing Postgres or Trino to use instead.'),
    seed: z.boolean().optional().describe('Load the data set into the database at `url`.'),
    schema: z
      .string()
      .regex(/^[a-z][a-z0-9_]{0,62}$/, 'expected lower-case letters, digits and _, starting with a letter')
      .default('assay')
      .describe('The schema that holds the data set.'),
    scale: z.int().min(1).max(maxScale.other).default(1).describe('The size of the data set, in thousands of orders.'),
    port: z.int().min(1).max(65_535).optional().describe('The loopback port of a started engine. Default: a free one.'),
    images: z
      .strictObject({ postgres: z.string().default('postgres:18'), trino: z.string().default('trinodb/trino:434') })
      .prefault({})
      .describe('The Docker images to start.'),
  })
  .refine(({ url, engine, port }) => !url || !(engine || port), {
    path: ['url'],
    error: 'url names an existing database, so engine and port do not apply',
  })
  .refine(({ url, engine = 'embedded', scale }) => url || engine !== 'embedded' || scale <= maxScale.embedded, {
    path: ['scale'],
    error: `the embedded engine holds its data in memory and takes a scale of at most ${maxScale.embedded}`,
  })

export type WarehouseOptions = z.input<typeof warehouseConfig>
export type WarehouseConfig = z.output<typeof warehouseConfig>
