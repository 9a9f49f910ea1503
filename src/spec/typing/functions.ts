import {
  any,
  boolean,
  itemOf,
  join,
  type Kind,
  list,
  map,
  nothing,
  number,
  object,
  oneOf,
  record,
  string,
  type Type,
  widen,
} from './type.js'

type Result = Type | ((first: Type, second: Type) => Type)

const closed = (known: Record<string, Type>) => object('engine', known)
const each = (names: string, result: Result) => Object.fromEntries(names.split(' ').map((name) => [name, result]))

const path = list(any)
const sameList: Result = (items) => list(itemOf(items))
const oneItem: Result = (items) => itemOf(items)

/** Of two maps that the pack writes out, the members are known. */
function merged({ members: base }: Type, { members: over }: Type): Type {
  if (base?.origin !== 'written' || over?.origin !== 'written') return map()
  const inBoth = Object.keys(over.known).filter((name) => Object.hasOwn(base.known, name))
  return record([
    ...Object.entries({ ...base.known, ...over.known }),
    ...inBoth.map((name): [string, Type] => [name, any]),
  ])
}

const mark = closed({ field: string, tag: string, text: string, isKey: boolean, isContent: boolean })
const argument = { path: list(string) }

/** What is inferred from tools and their results. */
const ofBehaviour: Record<string, Result> = {
  listing: closed({
    layout: closed({ form: string, path: list(string), key: string, nouns: list(string) }),
    items: list(any),
    keys: list(any),
    rough: boolean,
    rivals: list(number),
    groups: list(number),
    next: any,
    more: boolean,
    total: number,
    namesTotal: boolean,
    hintsAtMore: boolean,
    isLast: boolean,
  }),
  paging: closed({
    limit: closed({ ...argument, least: number, most: number, noun: string, suggestsAll: boolean }),
    offset: closed({ ...argument, first: number }),
    page: closed({ ...argument, first: number }),
    cursor: closed({ ...argument, isIssued: boolean }),
  }),
  ...each(
    'firstPage pageAfter nextPage unusualArguments punctuatedArguments longerArguments records clues asDemanded',
    map(),
  ),
  ...each('contradiction misreadText escapedTwice escapedPhrase errorInside topicOf schemaAgainst', string),
  otherModes: list(closed({ name: string, value: any, arguments: map() })),
  sorts: list(
    closed({ arguments: map(), field: string, guessed: boolean, isLoose: boolean, direction: oneOf('asc', 'desc') }),
  ),
  promisedOrder: closed({ words: string, keys: list(string), selects: boolean }),
  filterPair: closed({ filters: list(any), arguments: map() }),
  ...each('seemsToRead undoes changedBetween', boolean),
  roleOf: oneOf('creates', 'reads', 'updates', 'deletes', 'other'),
  traceOf: closed({ count: number, whole: boolean, shortened: boolean, blank: boolean }),
  markedArguments: closed({ arguments: any, marks: list(mark) }),
  placedIn: closed({ arguments: any, marks: list(mark), inherited: map() }),
  ...each('editArguments recordIn ownIdOf', map()),
  subjectFor: closed({
    arguments: map(),
    key: any,
    reader: closed({ name: string, arguments: map(), direct: boolean }),
    peers: list(map()),
  }),
  ...each('patchableFields requiredOptionals undeclaredArguments', list(string)),
  patchesOf: list(closed({ field: string, value: any, arguments: map() })),
  patchFaults: closed({ ignored: number, reset: closed({ index: number, field: string, before: any, after: any }) }),
  clearingOf: closed({ field: string, value: any, arguments: map() }),
  areKin: boolean,
  loneWordsIn: list(string),
  textsFor: list(
    closed({ arguments: map(), readers: list(closed({ name: string, arguments: map(), direct: boolean })) }),
  ),
  tracedArguments: closed({ arguments: map(), tracers: list(closed({ field: string, word: string })) }),
  strayArguments: closed({ field: string, value: any, arguments: map() }),
  fieldTrials: list(closed({ field: string, values: list(any) })),
  ignoredReading: oneItem,
  ...each('followUps ancestorsOf actionsOf broadCalls', list(map())),
  ...each('kindActedOn remarksIn', string),
  groupings: list(string),
  filters: list(
    closed({
      name: string,
      arguments: map(),
      value: any,
      fields: list(list(string)),
      test: oneOf('equals', 'lacks', 'mentions', 'from', 'to'),
      keepsAll: boolean,
    }),
  ),
  filterMatch: oneOf('yes', 'no', 'unlikely', 'unclear'),
  ...each('defaultArguments describedExamples tolerances', list(closed({ ...argument, value: any }))),
  contrasts: list(closed({ name: string, values: list(any), calls: list(map()), narrows: boolean })),
  lookups: list(
    closed({
      arguments: map(),
      member: string,
      value: any,
      sure: boolean,
      part: list(string),
      noun: string,
      source: string,
    }),
  ),
  searches: list(closed({ arguments: map(), text: string, unusual: boolean, promised: boolean, source: string })),
  punctuatedSearches: list(closed({ term: string, arguments: map(), spaced: map() })),
  narrowerSearches: list(closed({ arguments: map(), field: list(string), pattern: string })),
  withheldItems: number,
  asksToWait: boolean,
  conflictingDefaults: list(closed({ name: string, given: any, described: string })),
  lackedArguments: list(closed({ name: string, named: boolean })),
  ...each('broaderArguments tableReads', list(map())),
  echo: closed({ text: string, damaged: boolean }),
  hintConflicts: list(closed({ hint: string, words: string, understates: boolean })),
}

const results: Record<string, Result> = {
  ...ofBehaviour,
  ...each('hasValue isString isNumber isInteger isBool isList isMap isBase64 leaks sameCell', boolean),
  ...each('contains startsWith endsWith matches', boolean),
  ...each('number int abs sum compareVersions size bytes indexOf jsonBytes time now', number),
  ...each('string toText substring lower upper trim normalize repeat replace replaceAll join', string),
  ...each('json base64 fromBase64 uuid unknownName dotted writingSign', string),
  ...each('split findAll keys repeatedKeys alterations', list(string)),
  ...each('take drop reverse sort distinct duplicates mentioning sameAs sentBefore doneBefore', sameList),
  ...each('first last min max', oneItem),
  ...each('walk members', list(closed({ path, key: any, value: any }))),
  ...each('violations formatViolations schemaFaults shape', list(closed({ path, keyword: string, message: string }))),
  ...each(
    'rowsDiff rowsBagDiff',
    list(closed({ row: number, column: string, got: any, want: any, missing: list(any), extra: any })),
  ),
  ...each('parseJson exactJson get put putAll fillIn example inlined', any),
  changes: list(closed({ path, before: any, after: any })),
  ordering: closed({
    fault: closed({ index: number, by: string, value: any, previous: any }),
    undecided: list(string),
  }),
  orValue: join,
  kind: oneOf('absent', 'null', 'boolean', 'number', 'string', 'array', 'object'),
  range: list(number),
  flatten: (lists) => {
    const inner = itemOf(lists)
    return list(inner.kind === 'list' ? itemOf(inner) : inner.kind === 'any' ? any : inner)
  },
  zip: (a, b) => list(list(join(itemOf(a), itemOf(b)))),
  bagDiff: (a, b) =>
    list(
      record([
        ['extra', itemOf(a)],
        ['missing', itemOf(b)],
      ]),
    ),
  values: (from) => list(itemOf(from)),
  entries: (from) =>
    list(
      record([
        ['key', string],
        ['value', itemOf(from)],
      ]),
    ),
  merge: merged,
  omit: map(),
  omitAt: any,
  url: closed(each('href origin scheme host path query fragment', string) as Record<string, Type>),
  ...each('queryText pkceChallenge', string),
  sameRedirect: boolean,
  basicCredentials: closed({ id: string, secret: string }),
  parseQuery: map(string),
  untested: nothing,
  fingerprint: closed({ size: number, sha256: string }),
  parseHtml: closed({ doctype: boolean, elements: list(closed({ name: string, attributes: map(string) })) }),
  frontMatter: closed({ data: any, otherReadings: list(any), error: string }),
  parseCsv: closed({ rows: list(list(string)), error: string }),
  markdownRows: list(list(string)),
  csvRows: list(list(any)),
  csvTable: closed({ header: list(string), records: list(list(string)), even: boolean, error: string }),
  csvDiff: list(closed({ row: number, column: string, got: string, want: any })),
  ...each('csvColumnsWith durations', list(number)),
  verbatimTexts: list(string),
  dialect: oneOf('draft-04', 'draft-06', 'draft-07', '2019-09', '2020-12', 'unknown'),
  subschemas: list(closed({ path, schema: any })),
  ajvRefusals: list(closed({ index: number, message: string })),
  schemaSlots: list(closed({ path, name: string, repeated: boolean, schema: any })),
  leaves: list(closed({ path, key: any, value: any })),
  membersNamed: list(any),
  findTerms: list(string),
  looksSorted: boolean,
  ...each('likelyValues guessesAfter', list(any)),
  identifiers: map(list(any)),
  boundaryCases: list(
    closed({
      value: any,
      valid: boolean,
      label: string,
      path,
      keyword: string,
      lenient: boolean,
      newer: boolean,
      branches: number,
      contrast: any,
    }),
  ),
}

/** What a built-in function gives for arguments of these types. */
export function resultOfFunction(name: string, [first = any, second = any]: Type[]): Type {
  const result = results[name] ?? any
  return typeof result === 'function' ? widen(result(first, second)) : result
}

/** Parameters that are declared as `any`, because they take more than one kind. */
export const narrowerKinds: Record<string, Kind[][]> = {
  size: [['string', 'list', 'map']],
  indexOf: [['string', 'list']],
  number: [['string', 'number']],
  ...Object.fromEntries(['sameAs', 'sentBefore', 'doneBefore'].map((name) => [name, [['list'], ['live']]])),
}

export const kindTests = ['kind', 'isString', 'isNumber', 'isInteger', 'isBool', 'isList', 'isMap']
