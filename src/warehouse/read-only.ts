import { SqlError } from './types.js'

const padding = /\s+|\(|--[^\r\n]*|\/\*(?:(?!\/\*)[\s\S])*?\*\//y

/**
 * Trino can write only through other statements. A read-only Postgres transaction stops the writes inside a query, but
 * lets COPY and DO through.
 */
export function assertQuery(sql: string): void {
  let start = 0
  for (padding.lastIndex = 0; padding.test(sql); ) start = padding.lastIndex
  if (!/^(select|with|values|table)\b/i.test(sql.slice(start))) {
    throw new SqlError('The warehouse is read-only: a query starts with SELECT, WITH, VALUES or TABLE.', '25006')
  }
}
