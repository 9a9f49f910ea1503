import { dig, isObject, listOf, member } from '../json.js'

// Changes that a tool's definition tells of, though neither its name nor its first verb does.

const textOf = (value: unknown, key: string) =>
  typeof member(value, key) === 'string' ? String(member(value, key)).slice(0, 2000) : ''
const sentencesOf = (text: string) => text.trim().split(/[.!;](?:\s|$)|\n/)
const spaced = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .toLowerCase()

function argumentsOf(tool: unknown): [name: string, schema: unknown][] {
  const properties = dig(tool, 'inputSchema', 'properties')
  return Object.entries(isObject(properties) ? properties : {})
}

const denies =
  /\b(not|never|no|without|instead|rather|unlike|unless|cannot|fails?|refus\w+|reject\w*|prevent\w*|avoid\w*|would)\b|n't\b/i
const dispatcher = /^(action|operation|op|command|subcommand|mode)$/i
const readingAction = /^(get|list|read|search|find|grep|query|show|view|status|info|stats|describe)\b/
const writingAction =
  /^(create|update|delete|write|save|upsert|upload|purge|clear|reset|reindex|rebuild|install|deploy)\b/
/** Such a tool takes an action as its subject, and does not perform it. */
const aboutActions =
  /\b(audit\w*|logs?|history|events?|activit\w+|permissions?|permitted|allowed|polic\w+|authoriz\w+|can|docs?|documentation|help|schemas?|examples?|snippets?|templates?|explain\w*|estimat\w+|preview\w*|plan|validat\w+|simulat\w+|dry.run|filter\w*|generat\w+|build|read.only)\b/i

/** A value that changes things, of an argument that chooses what the tool does. */
export function writingActionOf(tool: unknown): string | undefined {
  const description = textOf(tool, 'description')
  const heading = `${spaced(textOf(tool, 'name'))} ${sentencesOf(description)[0]}`
  if (aboutActions.test(heading) || /\b(read[- ]only|dry[- ]run|disabled)\b/i.test(description)) return undefined
  const [found] = argumentsOf(tool).flatMap(([name, schema]) => {
    const own = textOf(schema, 'description')
    const choices = listOf(member(schema, 'enum')).filter((choice) => typeof choice === 'string')
    const reads = choices.some((choice) => readingAction.test(spaced(choice)))
    if (!dispatcher.test(name) || !reads || aboutActions.test(own)) return []
    // A tool that is named as a reader must itself say what the action does.
    const isNamedReader = spaced(textOf(tool, 'name'))
      .split(' ')
      .some((word) => readingAction.test(word))
    const saidOf = (choice: string) =>
      sentencesOf(isNamedReader ? description : `${description}\n${own}`).filter((each) =>
        spaced(each).includes(spaced(choice)),
      )
    const isOffered = (choice: string) =>
      !saidOf(choice).some((each) => denies.test(each)) &&
      (!isNamedReader || saidOf(choice).some((each) => spaced(each).includes(spaced(`${name} ${choice}`))))
    return choices
      .filter((choice) => writingAction.test(spaced(choice)) && isOffered(choice))
      .map((choice) => `its \`${name}\` may be ${JSON.stringify(choice.slice(0, 40))}`)
  })
  return found
}

const mints =
  /^\W*(generate|mint|issue|create|provision|rotate|regenerate)s? (?:[\w-]+ ){0,4}?((?:api|access|auth|bearer|refresh|session|anon\w*|admin|deploy|service) (?:jwt )?(?:key|token)|credentials)\b(?! (?:usage|report|list|summar|name|polic|template|config))/i
/** A value that is worked out from the arguments grants nothing new. */
const isComputed =
  /\b(random\w*|local\w*|offline|test\w*|mock|fake|dummy|sample|example|placeholder|payload|claims|secret|length|algorithm|prefix|sign\w*|report|url|link|code|command)\b/i

/** The tool opens by saying that it makes a credential. */
export function mintingOf(tool: unknown): string | undefined {
  const description = textOf(tool, 'description')
  const [, verb, credential] = mints.exec(description) ?? []
  const about = [
    sentencesOf(description)[0],
    spaced(textOf(tool, 'name')),
    ...argumentsOf(tool).map(([name]) => spaced(name)),
  ]
  const isDisclaimed = /\b(not|never|nothing is) (stored|saved|persisted|registered)|no side.effects?|stateless/i.test(
    description,
  )
  if (!verb || isDisclaimed || isComputed.test(about.join(' '))) return undefined
  return `its description says that it ${verb.toLowerCase()}s a credential (${credential})`
}

const replaces = new RegExp(
  [
    /\b(?:full|complete|total) (?:replace(?:ment)?|overwrite)\b|\b(?:fully|completely|entirely) (?:replac|overwrit)\w+/,
    /\b(?:overwrit(?:es?|ing)|replac(?:es?|ing)) (?:the |an |any |all |its )?(?:existing|entire|whole|previous)\b/,
    /\b(?:overwrit(?:es?|ing)|replac(?:es?|ing)) (?:it|them|the \w+) if (?:it|they|one) (?:already )?exists?/,
    /\b(?:existing|previous|exists?)\b[\w ,]{0,30}\b(?:is|are|will be|gets?) (?:overwritten|replaced)/,
    /\bomitted (?:\w+ )?(?:are|will be) (?:removed|cleared|dropped|deleted|erased)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
/** Nothing is lost with these. */
const passing =
  /\b(session|selection|context|cached?|filters?|view|viewport|clipboard|index|preview|temporary|highlights?|tool)\b/i
const keepsOld = /\b(version(s|ed|ing)?|revisions?|history|back(ed )?ups?|undo\w*|revert\w*|restor\w+|recover\w*)\b/i
const namesAnotherTool = /\b(use|call|see|prefer|try)\b|^\W*(to|for) /i

/** The words in which the tool says that it replaces what was there. */
export function replacingOf(tool: unknown): string | undefined {
  const description = textOf(tool, 'description')
  if (keepsOld.test(description)) return undefined
  const [said] = sentencesOf(description)
    .map((sentence) => sentence.replace(/\bthis tool\b/gi, 'it'))
    .filter((sentence) => ![denies, passing, namesAnotherTool].some((pattern) => pattern.test(sentence)))
    .filter((sentence) => !/^\W*[a-z]+(_[a-z]+)+\b/.test(sentence))
    .flatMap((sentence) => replaces.exec(sentence)?.[0] ?? [])
  return said && `its description says "${said}"`
}
