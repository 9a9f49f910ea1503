import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { UsageError } from '../errors.js'
import { suggest } from '../suggest.js'
import type { Check, Pack } from './pack.js'

export function uncoveredClauses({ clauses, checks }: Pack): string[] {
  const covered = new Set(checks.flatMap(({ covers }) => covers))
  return clauses.filter(({ id, reason }) => !reason && !covered.has(id)).map(({ id }) => id)
}

/** A check for a person to read. The pack's name may be left off the id. */
export function describeCheck(pack: Pack, id: string): string {
  const fullId = id.includes('/') ? id : `${pack.name}/${id}`
  const check = pack.checks.find((candidate) => candidate.id === fullId)
  if (!check)
    throw new UsageError(
      `The ${pack.name} pack has no check \`${id}\`.${suggest(
        fullId,
        pack.checks.map((each) => each.id),
      )}`,
    )
  const clauses = pack.clauses.filter((clause) => check.covers.includes(clause.id))
  const inputs = check.uses.filter((name) => !name.startsWith('facts.'))
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : []
  return [
    `${check.id} (${check.level})`,
    check.says,
    `Applies to ${check.revisions.join(', ')} over ${check.transports.join(', ')}.`,
    ...section(
      'Clauses',
      clauses.map((clause) => `${clause.id}: ${clause.says} (${clause.source})`),
    ),
    ...section(
      'Uses',
      inputs.map((name) => `${name}: ${descriptionOf(pack, name)}`),
    ),
    ...section(`${join(pack.folder, check.at.file)}:${check.at.line}`, sourceLines(pack, check)),
  ].join('\n')
}

/** What the pack says of `settings.x`, `states.x`, `links.x`, `identities.x` or `warehouse`. */
export function descriptionOf(pack: Pack, need: string): string {
  const [kind, name = ''] = need.split(/\.(.*)/)
  if (kind === 'settings') return pack.settings[name]?.description.trim() ?? ''
  if (kind === 'states' || kind === 'links' || kind === 'identities') return pack[kind][name]?.trim() ?? ''
  return 'A database that the harness can query.'
}

function sourceLines(pack: Pack, { at }: Check): string[] {
  const [first = '', ...rest] = readFileSync(join(pack.folder, at.file), 'utf8')
    .split(/\r?\n/)
    .slice(at.line - 1)
  const end = rest.findIndex((line) => line.trim() !== '' && line.search(/\S/) < at.column - 1)
  return [first, ...(end < 0 ? rest : rest.slice(0, end))].join('\n').trimEnd().split('\n')
}
