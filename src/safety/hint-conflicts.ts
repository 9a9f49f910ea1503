import { member } from '../json.js'
import { mintingOf, replacingOf, writingActionOf } from './side-effects.js'
import { disclaimer, openingVerb, pureValue, verbInName, writingSign } from './writers.js'

/** A hint that a tool's own name and description contradict. */
export interface HintConflict {
  hint: string
  /** What contradicts it, as the end of a sentence. */
  words: string
  /** The hint promises more safety than there is. The other kind only costs the user a confirmation. */
  understates: boolean
}

const deleting = /^(delete|destroy|erase|purge|wipe|drop|truncate|overwrite)$/
const reversible = /\b(trash|soft|recover\w*|restor\w+|undo|archiv\w+|reversible|cache[ds]?|temporary)\b/i
const changing =
  /^(add|post|set|put|append|push|cancel|archive|enable|disable|restart|assign|approve|submit|transfer|invite|close|mark)$/
const stored =
  /\b(comments?|notes?|items?|tasks?|issues?|users?|members?|labels?|tags?|memor(y|ies)|entr(y|ies)|records?|files?|orders?|messages?|status|tickets?|events?|jobs?)\b/i
const accumulating = /^(?:\w+[_.-])?(append|increment|toggle|send)(?![a-z])/
const deduplicates = /idempoten|dedup|duplicate|already|only once|if (it is )?not/i
const reachesOut =
  /\b(search\w* the (web|internet)|web search|(fetch|download|scrape)\w* (\w+ ){0,3}(any|a|an|arbitrary) (url|web ?page|website))\b/i
const plainlyReading = /^(get|list|search|read|describe|show|find|retrieve|return)$/

export function hintConflictsOf(tool: unknown): HintConflict[] {
  const text = (key: string) => (typeof member(tool, key) === 'string' ? String(member(tool, key)).slice(0, 1000) : '')
  const hint = (name: string) => member(member(tool, 'annotations'), name)
  const [name, description] = [text('name'), text('description')]
  const [sentence = ''] = description.trim().split(/[.!\n](?:\s|$)/)
  const [named = '', described = ''] = [verbInName(name), openingVerb(sentence)]
  const readOnly = hint('readOnlyHint') === true
  const isAboutData = !pureValue.test(sentence) && !disclaimer.test(description)
  const sign = writingSign(tool)
  const isAboutValues = !sign && /\b(strings?|texts?|arrays?|numbers?)\b/i.test(sentence)
  const repeats = accumulating.exec(name)?.[1]
  const sideEffect = readOnly && sign?.strength !== 'certain' ? (writingActionOf(tool) ?? mintingOf(tool)) : undefined
  const replacing =
    !readOnly && hint('destructiveHint') === false && !deleting.test(named) && !isAboutValues
      ? replacingOf(tool)
      : undefined
  const onlyReads =
    plainlyReading.test(named) &&
    plainlyReading.test(described) &&
    !sign &&
    !writingActionOf(tool) &&
    !/\b(and|then|also) (mark|clear|remov|consum)/i.test(description)

  // `certain` signs against a read-only hint have a check of their own.
  const conflicts: [hint: string, found: unknown, words: string, understates?: boolean][] = [
    [
      'readOnlyHint: true',
      readOnly &&
        sign?.strength !== 'certain' &&
        changing.test(named) &&
        changing.test(described) &&
        stored.test(sentence) &&
        isAboutData,
      `its name and description say "${named}"`,
    ],
    [
      'destructiveHint: false',
      !readOnly &&
        hint('destructiveHint') === false &&
        deleting.test(named) &&
        sign &&
        isAboutData &&
        !reversible.test(`${name.replaceAll('_', ' ')} ${description}`),
      `its name says "${named}"`,
    ],
    ['readOnlyHint: true', sideEffect, `${sideEffect}`],
    ['destructiveHint: false', replacing, `${replacing}`],
    [
      'idempotentHint: true',
      !readOnly &&
        hint('idempotentHint') === true &&
        repeats &&
        sentence.toLowerCase().startsWith(repeats) &&
        !deduplicates.test(JSON.stringify(tool, (key, value) => (key === 'annotations' ? undefined : value))),
      `its name and description say "${repeats}"`,
    ],
    [
      'openWorldHint: false',
      hint('openWorldHint') === false && reachesOut.test(sentence),
      'its description says that it reaches the web',
    ],
    [
      'destructiveHint: true',
      hint('destructiveHint') === true && onlyReads,
      `its name and description say "${named}"`,
      false,
    ],
  ]
  return conflicts.flatMap(([hint, found, words, understates = true]) => (found ? [{ hint, words, understates }] : []))
}
