import { groupBy } from '../group-by.js'
import { adviceApart, opensWithNone } from './advice.js'
import { delimitedTable } from './delimited-table.js'
import { markdownTable } from './markdown-table.js'
import { blocks, counted, cycles, elements } from './text-blocks.js'
import { indexesOf, itemsFrom, label, type TextItems, typed, undecorated } from './text-items.js'

/** A list that a tool wrote out for people. */
export interface TextList extends TextItems {
  form: keyof typeof readers
}

const longestLine = 2000
const ordinal =
  /^(?:#{1,4} )?(?:\*\*)?(?:\[(\d{1,5})\]|(\d{1,5})[.)]|(?:result|item) #?(\d{1,5})[.:]?)(?:\*\*)?(?: |$)/i
const bullet = /^[-*•] /

/** The punctuation of a line, which the items of one list share. */
const skeletonOf = (line: string) => line.replace(/[^:|,()[\]\t=]/g, '').slice(0, 3)

const recordsOf = ([header = [], ...rows]: string[][]) =>
  rows.map((cells) => Object.fromEntries(header.map((name, i) => [name, typed(cells[i] ?? '')])))

function table(lines: string[]): TextItems | undefined {
  const found = markdownTable(lines)
  if (!found) return undefined
  const [header = [], ...rows] = found.rows.map((cells) => cells.map(undecorated))
  if (/^(field|property|key|metric|attribute|setting) value$/i.test(header.join(' '))) return undefined
  return {
    items: recordsOf([header, ...rows]),
    rough: found.hasRivals || rows.some((cells) => /^(\.\.\.|…|totals?)$/i.test(cells[0] ?? '')),
    rest: found.rest.join('\n'),
  }
}

function delimited(lines: string[], anchor?: string): TextItems | undefined {
  // A Markdown table that was not taken for a list is none.
  const found = markdownTable(lines) ? undefined : delimitedTable(lines, anchor)
  return (
    found && {
      items: recordsOf(found.rows),
      rough: found.isBroken,
      rest: found.rest.join('\n'),
      anchor: found.rows[0]?.join(),
    }
  )
}

function numbered(lines: string[]): TextItems | undefined {
  const starts = indexesOf(lines, ordinal)
  const numbers = starts.map((start) =>
    Number(
      ordinal
        .exec(lines[start] ?? '')
        ?.slice(1)
        .join(''),
    ),
  )
  // Numbers that start over belong to several lists, or to the items' own text.
  const isOneList = numbers.every((number, i) => number === (numbers[0] ?? 0) + i)
  return starts.length > 0 && isOneList ? itemsFrom(lines, starts, ordinal) : undefined
}

/** Sections or paragraphs are items if they all have the same label. */
function withSameLabel(lines: string[], starts: number[], marker: RegExp): TextItems | undefined {
  const found = itemsFrom(lines, starts, marker)
  const [name = 'text'] = Object.keys(found.items[0] ?? {}).filter((key) => key !== 'date')
  return name !== 'text' && found.items.every((item) => name in item) ? found : undefined
}

function sections(lines: string[]): TextItems | undefined {
  const level = [/^### /, /^## /].find((heading) => lines.some((line) => heading.test(line)))
  return level && withSameLabel(lines, indexesOf(lines, level), level)
}

function paragraphs(lines: string[]): TextItems | undefined {
  const openings = indexesOf(lines, label).filter(
    (i) => /^(-{3,})?$/.test(lines[i - 1] ?? '') && label.test(lines[i + 1] ?? ''),
  )
  const byLabel = groupBy(openings, (i) => label.exec(lines[i] ?? '')?.[1])
  const [starts] = [...byLabel.values()].sort((a, b) => b.length - a.length)
  return starts && withSameLabel(lines, starts, bullet)
}

function bullets(given: string[]): TextItems | undefined {
  // YAML, and some prose, indents a whole list.
  const indent = given.some((line) => bullet.test(line)) ? '' : /^( +)[-*•] /m.exec(given.join('\n'))?.[1]
  const first = given.findIndex((line) => bullet.test(line.trimStart()))
  if (indent && !given.slice(0, first).findLast(Boolean)?.endsWith(':')) return undefined
  const lines = given.map((line) => (indent && line.startsWith(indent) ? line.slice(indent.length) : line))
  const starts = indexesOf(lines, bullet)
  const heads = starts.map((start) => lines[start] ?? '')
  // "- Size: 12" and "- Owner: Ada" describe one thing.
  const names = new Set(heads.map((head) => label.exec(head)?.[1]))
  const describesOne = !names.has(undefined) && names.size > 1 && new Set(heads.map(skeletonOf)).has(':')
  const isInterrupted = lines.slice(starts[0], starts.at(-1)).some((line) => /^[^\s*•-]/.test(line))
  return starts.length === 0 || describesOne || isInterrupted ? undefined : itemsFrom(lines, starts, bullet)
}

function alikeLines(lines: string[]): TextItems | undefined {
  // A table that was not taken for a list is none.
  const filled = lines.filter((line) => line.trim() !== '' && !line.startsWith('|'))
  const shapeOf = (line: string) => (/^\S+$/.test(line) ? 'word' : /^\W?\d/.test(line) ? 'entry' : skeletonOf(line))
  const [[shape, alike] = ['', []]] = [...groupBy(filled, shapeOf)].sort(([, a], [, b]) => b.length - a.length)
  if (['', ':', ',', ',,', ',,,'].includes(shape) || alike.length < filled.length - 3) return undefined
  return {
    items: alike.map((text) => ({ text })),
    rough: true,
    rest: filled.filter((line) => shapeOf(line) !== shape).join('\n'),
  }
}

/** Lines that each open with a time, or an id such as `#12`, `[T-4]` or `PROJ-7:`. */
function identified(lines: string[]): TextItems | undefined {
  const starts = indexesOf(
    lines,
    /^(\*\*)?(#\d+|\[[a-z]+[_-]?\d+\]|[A-Z]{1,10}-\d+|\[?\d{4}-\d\d-\d\d[T ][\d:.]{5,15}Z?\]?)(\*\*)?:?(\*\*)? \S/i,
  )
  const isInterrupted = lines.slice(starts[0], starts.at(-1)).filter((line) => /^\S/.test(line)).length >= starts.length
  return starts.length === 0 || isInterrupted ? undefined : itemsFrom(lines, starts, /^$/)
}

/** For the forms in which advice is written too. */
const pastAdvice = (read: (lines: string[]) => TextItems | undefined) => (lines: string[]) => {
  const { others, advice } = adviceApart(lines)
  const found = read(others)
  return found && { ...found, rest: [found.rest, ...advice].join('\n') }
}

const readers = {
  table,
  elements,
  numbered: pastAdvice(numbered),
  sections,
  paragraphs,
  bullets: pastAdvice(bullets),
  identified,
  cycles,
  blocks,
  delimited,
  counted,
  alikeLines: pastAdvice(alikeLines),
}

/** The list in a text, read in the form given or else in the first that shows two items. */
export function textListOf(text: string, only?: string, anchor?: string): TextList | undefined {
  const lines = text.split('\n').map((line) => line.slice(0, longestLine).trimEnd())
  if (opensWithNone(lines)) return undefined
  for (const [form, read] of Object.entries(readers) as [TextList['form'], typeof blocks][]) {
    const found = only === undefined || only === form ? read(lines, anchor) : undefined
    if (found && (only !== undefined || found.items.length > 1)) return { form, ...found }
  }
  return undefined
}
