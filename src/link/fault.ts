import * as z from 'zod'

const reply = z
  .strictObject({
    status: z.int().min(200).max(599),
    retryAfter: z.int().min(0).optional(),
    retryAfterAs: z.enum(['seconds', 'date']).optional(),
    headers: z.record(z.string().regex(/^[\w-]+$/), z.string().regex(/^[ -~]*$/)).optional(),
    json: z.unknown().optional(),
    text: z.string().optional(),
  })
  .refine((given) => given.json === undefined || given.text === undefined, 'A reply has `json` or `text`, not both')

export const faultKinds = ['reply', 'refuse', 'reset', 'stall'] as const

/** The value of a `fault` step, once its expressions are evaluated. */
export const faultSchema = z
  .strictObject({
    link: z.string(),
    reply: reply.optional(),
    refuse: z.literal(true).optional(),
    reset: z.enum(['before', 'during']).optional(),
    stall: z.union([z.literal(true), z.number().min(0).max(86_400_000)]).optional(),
    times: z.int().min(0).optional(),
    skip: z.int().min(0).optional(),
    matching: z.string().optional(),
  })
  .refine(
    (fault) => faultKinds.filter((kind) => fault[kind] !== undefined).length <= 1,
    `A fault has at most one of ${faultKinds.join(', ')}`,
  )
  .refine(
    (fault) => !fault.refuse || (fault.matching === undefined && !fault.skip),
    '`refuse` cuts every connection at once, so it takes no `matching` or `skip`',
  )

export type Fault = Omit<z.infer<typeof faultSchema>, 'link'>
export type Reply = z.infer<typeof reply>
