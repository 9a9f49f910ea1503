import { dirname, relative } from 'node:path'
import { draftConfig, withoutSecrets } from '../../config/draft.js'
import { refuseToReplace } from '../../config/write.js'
import { writeAtomically } from '../../report/formats.js'
import { discover } from '../../run/discover.js'
import { defaults } from '../../run/options.js'
import { secretsOf } from '../../run/state.js'
import { shippedPackNames } from '../../spec/load.js'
import type { Target } from '../../wire/target.js'
import { interruption } from '../console.js'
import { type Flags, targetOf } from '../resolve.js'

export async function init(words: string[], flags: Flags & { force?: boolean }): Promise<void> {
  const path = flags.config ?? 'assay.yaml'
  // A new assay.yaml would hide an assay.yml.
  const inTheWay = flags.force || path === '-' ? [] : flags.config ? [path] : [path, 'assay.yml']
  const checkWayIsClear = () => {
    for (const file of inTheWay)
      refuseToReplace(file, 'Pass --force to replace it, or name another file with --config.')
  }
  checkWayIsClear()
  const { pack: packs = [...defaults.packs], revision: revisions, tools, allowTool: allowTools, timeout } = flags
  const options = { target: targetOf(words, flags), packs, revisions, tools, allowTools, timeout }
  const discovery = await discover({ ...options, signal: interruption() })

  // The file's relative paths are read from its own folder.
  const fromFile = (other: string) => relative(dirname(path), other) || '.'
  const [first] = discovery.packs.keys()
  const [target, variables] = withoutSecrets(tidy(options.target), secretsOf(options), first?.name ?? 'mcp')
  const cwd = 'command' in options.target && fromFile('.') !== '.' ? fromFile('.') : undefined
  const head = {
    ...options,
    target: { ...(target as object), ...(cwd && { cwd }) },
    packs: packs.map((pack) => (shippedPackNames().includes(pack) ? pack : `./${fromFile(pack)}`)),
  }
  const text = draftConfig(head, discovery)
  if (path === '-') {
    process.stdout.write(text)
    return
  }
  checkWayIsClear()
  writeAtomically(path, text)
  const found = [...discovery.packs.values()].flatMap(Object.keys)
  const exporting = variables.length > 0 ? `Set ${variables.join(' and ')} in the environment, then run` : 'Next'
  process.stdout.write(
    `Wrote ${path}. Discovered: ${found.join(', ') || 'no settings'}.\n` +
      `${exporting}: mcp-assay run${flags.config ? ` --config ${path}` : ''}\n`,
  )
}

/** Without members that are unset or empty. */
function tidy(target: Target): object {
  return Object.fromEntries(Object.entries(target).filter(([, value]) => Object.keys(value ?? {}).length > 0))
}
