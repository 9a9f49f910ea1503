import * as z from 'zod'

const upstream = z
  .string()
  .refine((to) => to === 'warehouse' || (/^(https?|postgres(ql)?):\/\/./.test(to) && URL.canParse(to)), {
    error: 'Expected `warehouse`, or a URL that starts with http://, https:// or postgres://',
  })

export const linksSchema = z.record(
  z.string(),
  z.strictObject({
    to: upstream.describe('`warehouse`, or the URL of the upstream.'),
    port: z.int().min(1).max(65_535).optional().describe('A fixed port on 127.0.0.1. Default: any free port.'),
  }),
)

export type LinksConfig = z.infer<typeof linksSchema>
