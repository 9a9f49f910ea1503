import { readdirSync, readFileSync } from 'node:fs'
import { packagePath } from '../../src/package.js'

export const pages = [
  'README.md',
  ...readdirSync(packagePath('docs'), { recursive: true }).flatMap((name) =>
    name.endsWith('.md') ? [`docs/${name}`] : [],
  ),
]

export const textOf = (page) => readFileSync(packagePath(page), 'utf8')

/** The fenced blocks of a page. One with a `title=` is a file of that page's walk-through. */
export function blocksOf(page) {
  const fences = textOf(page).matchAll(/^```(\w*)(?: title=(\S+))?\n(.*?)^```$/gms)
  return [...fences].map(([, language, title, code]) => ({ page, language, title, code }))
}
