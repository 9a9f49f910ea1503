import { anyOf } from './names.js'

// What a text tells its reader beside the answer. It may be laid out as a list, but holds no items.

const listLine = /^\s*([-*•]|\d{1,5}[.)]) /
const opensAdvice = anyOf(
  /^\W*((possible|likely|common|search|usage|helpful|suggested|recommended|some) )?(reasons|causes|tips?|hints?|suggestions)\W*$/,
  /^\W*((suggested|recommended|available|next) (steps|actions)|troubleshooting|usage|help|see also|related tools)\W*$/,
  /^\W*((please )?try|you (can|could|may|might)|what (you can|to) do|to (see|get|narrow|refine)|this (may|might|could))\b.{0,60}:\W*$/,
)
const saysNothingFound = anyOf(
  /^\W*(sorry\W+)?(there (are|were) )?no (\S+ ){0,6}?(found|results?|match(es|ed|ing)?)\b/,
  /^\W*(nothing (was )?(found|matche[ds])|(found )?0 (results|matches|items)|found (0|no) )/,
  /^\W*(sorry\W+)?((I|we) )?(could|did) ?n[o']t find|^.{0,80}\b(returned|gave|yielded) no \w+/,
)
const remark =
  /^\W*(💡|ℹ|(note|notice|tip|hint|warning|info|deprecat\w+( \w+)?)\W{0,3}[:\]]|(using|applied) (the )?default\b)/iu

/** The lines with each list of advice blanked, and that advice. */
export function adviceApart(lines: string[]): { others: string[]; advice: string[] } {
  const marks = lines.map(() => false)
  lines.forEach((line, i) => {
    const first = lines[i + 1] === '' ? i + 2 : i + 1
    // Without a gap before it, such a line is a label within an item.
    if (lines[i - 1] || !listLine.test(lines[first] ?? '') || listLine.test(line) || !opensAdvice.test(line)) return
    let end = first
    while (listLine.test(lines[end] ?? '') || /^\s/.test(lines[end] ?? '')) end++
    marks.fill(true, i, end)
  })
  return { others: lines.map((line, i) => (marks[i] ? '' : line)), advice: lines.filter((_, i) => marks[i]) }
}

/** Before any list, its first lines say that nothing was found. */
export function opensWithNone(lines: string[]): boolean {
  const opening = lines.filter(Boolean).slice(0, 3)
  const end = opening.findIndex((line) => listLine.test(line) || /^\W*(found|showing) [1-9]|^\||^\s/i.test(line))
  return opening.slice(0, end < 0 ? undefined : end).some((line) => saysNothingFound.test(line))
}

/** Without a line or two such as "Note: …". Where there are more, they are the data, as in a log. */
export function withoutRemarks(lines: string[]): string[] {
  const others = lines.filter((line) => !remark.test(line))
  return lines.length - others.length <= 2 && others.some(Boolean) ? others : lines
}
