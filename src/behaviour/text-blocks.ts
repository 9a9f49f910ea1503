import { groupBy } from '../group-by.js'
import { indexesOf, itemOf, itemsFrom, label, type TextItems, typed } from './text-items.js'

// Lists whose items have no marker. Something else must show where one ends and the next begins.

const isGap = (line = '') => /^([-=_*─━]{3,})?$/.test(line)
const heading = /^#{1,4} /
export const commonest = (names: string[]) =>
  [...groupBy(names, (name) => name)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0]

/** The lines that open a block: after a gap or an introduction, or above indented ones. */
function openingsOf(lines: string[]): number[] {
  const isIntroduction = (i: number) => i === 0 && /\d.*:\**$/.test(lines[0] ?? '')
  const isParent = (i: number) => /^\s+\S/.test(lines[i + 1] ?? '')
  return indexesOf(lines, /^\S/).filter(
    (i) => !isGap(lines[i]) && !isIntroduction(i) && (isGap(lines[i - 1]) || isIntroduction(i - 1) || isParent(i)),
  )
}

/** Blocks that each have a title and the same label. */
export function blocks(lines: string[], anchor?: string): TextItems | undefined {
  const openings = openingsOf(lines)
  const labels = openings.map((start, i) =>
    lines.slice(start + 1, openings[i + 1]).flatMap((line) => label.exec(line)?.[1] ?? []),
  )
  const shared = anchor ?? commonest(labels.flatMap((names) => [...new Set(names)]))
  const starts = openings.filter((_, i) => labels[i]?.includes(shared ?? ''))
  if (starts.length === 0) return undefined
  const between = openings.filter((start) => start >= (starts[0] ?? 0) && start <= (starts.at(-1) ?? 0))
  return { ...itemsFrom(lines, starts, heading), rough: between.length > starts.length, anchor: shared }
}

/** Labelled values that start over with the same two labels, with no gap between items. */
export function cycles(lines: string[], anchor?: string): TextItems | undefined {
  const labels = lines.map((line) => label.exec(line)?.[1])
  const counts = groupBy(labels, (name) => name)
  const shared = anchor ?? labels.find((name) => name && (counts.get(name)?.length ?? 0) > 1)
  const starts = labels.flatMap((name, i) => (name && name === shared ? [i] : []))
  if (starts.length === 0 || /^\s/.test(lines[starts[0] ?? 0] ?? '')) return undefined
  const found = itemsFrom(lines, starts, heading)
  const seconds = new Set(found.items.map((item) => Object.keys(item)[1]))
  const isUnbroken = labels.slice(starts[0], starts.at(-1)).every(Boolean)
  return isUnbroken && seconds.size === 1 && !seconds.has('text') ? { ...found, anchor: shared } : undefined
}

/** Sections, blocks or lines of which there are just as many as the opening line says. */
export function counted(lines: string[], anchor?: string): TextItems | undefined {
  const first = lines.findIndex(Boolean)
  const opening = lines[first] ?? ''
  if (opening.length > 200 || !/\b(found|showing|listing|results?|total)\b|\(\d+\)|\d \w+s\b.*:$/i.test(opening))
    return undefined
  const stated = opening.match(/\b\d{1,4}\b/g)?.map(Number) ?? []
  const filled = indexesOf(lines, /\S/).filter((i) => i > first && !isGap(lines[i]))
  const gap = filled.find((i) => isGap(lines[i + 1])) ?? 0
  const ways = {
    sections: filled.filter((i) => heading.test(lines[i] ?? '')),
    blocks: filled.filter((i, place) => place === 0 || isGap(lines[i - 1])),
    lines: filled.filter((i) => i <= gap),
  }
  const [way, starts] =
    Object.entries(ways).find(
      ([name, { length }]) => stated.includes(length) && (anchor === undefined ? length > 2 : anchor === name),
    ) ?? []
  return starts?.length ? { ...itemsFrom(lines, starts, heading), anchor: way } : undefined
}

/** XML elements of one name, each on lines of its own. */
export function elements(lines: string[], anchor?: string): TextItems | undefined {
  if (!/<\/[\w-]+>$/.test(lines.findLast(Boolean) ?? '')) return undefined
  const tags = lines.map((line) => /^\s*<([\w-]{1,40})[ >]/.exec(line)?.[1])
  const counts = groupBy(tags, (tag) => tag)
  const name = anchor ?? tags.find((tag) => tag && (counts.get(tag)?.length ?? 0) > 1)
  const starts = tags.flatMap((tag, i) => (name && tag === name ? [i] : []))
  if (starts.length === 0 || /^(p|div|span|a|br|meta|link|script|h\d|tr|path)$/.test(name ?? '')) return undefined
  const items = starts.map((start, i) => {
    const [element = ''] = lines
      .slice(start, starts[i + 1])
      .join('\n')
      .split(`</${name}>`)
    const members = [...element.matchAll(/ ([\w-]{1,40})="([^"]*)"|<([\w-]{1,40})>([^<]*)<\//g)]
    const named = members.map(([, attribute, value, child, text]) => [attribute ?? child, typed(value ?? text ?? '')])
    return named.length > 0 ? Object.fromEntries(named) : itemOf([element.trim()], /^<[^>]*>/)
  })
  return { items, rough: false, rest: lines.slice(0, starts[0]).join('\n'), anchor: name }
}
