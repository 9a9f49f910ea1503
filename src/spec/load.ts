import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { UsageError } from '../errors.js'
import { packagePath } from '../package.js'
import { suggest } from '../suggest.js'
import type { Pack } from './pack.js'

export function shippedPackNames(): string[] {
  return readdirSync(packagePath('specs'))
}

/** A shipped pack by its name, or any pack by its path. */
export async function loadPack(nameOrPath: string): Promise<Pack> {
  const shipped = shippedPackNames()
  if (shipped.includes(nameOrPath)) {
    const pack: Pack = JSON.parse(readFileSync(packagePath(`dist/packs/${nameOrPath}.json`), 'utf8'))
    return { ...pack, folder: packagePath(`specs/${nameOrPath}`), shipped: true }
  }
  if (!existsSync(nameOrPath)) {
    const hint = suggest(nameOrPath, shipped) || ` The shipped packs are ${shipped.join(', ')}.`
    throw new UsageError(`\`${nameOrPath}\` is neither a shipped pack nor a path.${hint}`)
  }
  const { compilePack } = await import('./compile-pack.js')
  return compilePack(nameOrPath)
}

export async function loadPacks(sources: (string | Pack)[]): Promise<Pack[]> {
  const loading = [...new Set(sources)].map((source) => (typeof source === 'string' ? loadPack(source) : source))
  const packs = await Promise.all(loading)
  const twin = packs.find((pack, i) => packs.findIndex(({ name }) => name === pack.name) !== i)
  if (twin) throw new UsageError(`Two of the packs are named \`${twin.name}\`.`)
  return packs
}
