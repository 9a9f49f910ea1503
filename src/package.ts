import { fileURLToPath } from 'node:url'
import manifest from '../package.json' with { type: 'json' }

export const tool: { name: string; version: string } = { name: manifest.name, version: manifest.version }

/** A path inside the installed package. This module sits one folder down both as source and as bundle. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url))
}
