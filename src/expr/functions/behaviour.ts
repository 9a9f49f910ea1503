import { errorIn } from '../../behaviour/answer.js'
import { broaderArguments, tableReads } from '../../behaviour/broader.js'
import { cluesFor, describedExamples, recordsIn } from '../../behaviour/clues.js'
import { contrastsOf } from '../../behaviour/contrasts.js'
import { asDemanded } from '../../behaviour/demands.js'
import { escapedPhraseIn, escapedTwiceIn } from '../../behaviour/escapes.js'
import { type Filter, filterPairOf, filtersOf } from '../../behaviour/filters.js'
import { narrowerSearches, punctuatedSearches } from '../../behaviour/further-searches.js'
import { contradictionOf, gistOf } from '../../behaviour/gist.js'
import { guessesAfter } from '../../behaviour/guesses.js'
import { type Listing, listingOf } from '../../behaviour/listing.js'
import { asksToWait, longerArguments } from '../../behaviour/longer-calls.js'
import { lookupsOf, type Source, searchesOf } from '../../behaviour/lookups.js'
import { type Criterion, matchOf } from '../../behaviour/matching.js'
import { otherModesOf } from '../../behaviour/modes.js'
import { defaultsOf, lackedBy } from '../../behaviour/optionals.js'
import { firstPage, nextPage, type Paging, pageAfter, pagingOf } from '../../behaviour/paging.js'
import { promisedOrder } from '../../behaviour/promised-order.js'
import { requiredOptionals, schemaAgainst } from '../../behaviour/refusals.js'
import { topicOf, undoes } from '../../behaviour/roles.js'
import { groupingsOf, sortsOf } from '../../behaviour/sorts.js'
import { conflictingDefaults } from '../../behaviour/stated-defaults.js'
import { tolerancesOf } from '../../behaviour/tolerances.js'
import { undeclaredArguments } from '../../behaviour/undeclared.js'
import { echoIn, misreadIn, punctuatedArguments, unusualArguments } from '../../behaviour/unusual-text.js'
import { withheldItems } from '../../behaviour/withheld.js'
import { builtin, type Functions } from '../builtin.js'

/** For a map that one of these functions gave, which `lint` has followed to here. */
const given = <T>(map: object) => map as T

/** Tools and their results. These read what a tool's schema, description and results suggest. */
export const functions: Functions = {
  /** `errorInside(result, expected?)` Its words, if it only reports an error. Looser ones count if `expected`. */
  errorInside: builtin(['map', 'any?'], (result, isExpected) => errorIn(result, isExpected === true)),
  /** `describedExamples(tool)` `{path, value}` for the first example in each argument's description. */
  describedExamples: builtin(['map'], describedExamples),
  /** `topicOf(tool)` The kind of record that its name is about. */
  topicOf: builtin(['map'], topicOf),
  /** `records(toolName, result)` Its data in a form for `identifiers`. */
  records: builtin(['string', 'map'], recordsIn),
  /**
   * `clues(tool, known, results, refusal, tools?, folder?)` `known` with the likeliest first for each required
   * argument. `folder` is `run.folder`.
   */
  clues: builtin(['map', 'map', 'map', 'string', 'list?', 'any?'], cluesFor),
  /** `guessesAfter(tool, known, arguments, error)` Other arguments to try, the likeliest first. */
  guessesAfter: builtin(['map', 'map', 'map', 'string'], guessesAfter),
  /** `longerArguments(tool, arguments, ms, reports)` Those for a longer call than one that took `ms`, if any. */
  longerArguments: builtin(['map', 'map', 'number', 'number'], longerArguments),
  /** `asksToWait(tool, arguments)` They tell a tool that waits to do so for more than a few seconds or steps. */
  asksToWait: builtin(['map', 'any'], asksToWait),
  /** `conflictingDefaults(tool)` `{name, given, described}` for each default that its description contradicts. */
  conflictingDefaults: builtin(['map'], conflictingDefaults),
  /** `undoes(tool)` By its name, it deletes, moves or ends something. */
  undoes: builtin(['map'], undoes),
  /** `asDemanded(tool, arguments, error)` The tool, with what the error asks for required, and no list empty. */
  asDemanded: builtin(['map', 'map', 'string'], asDemanded),
  /**
   * `listing(result, clues?)` Its list, as `{items, keys, next, more, total, namesTotal, hintsAtMore, isLast, layout,
   * rough, rivals, groups}`, if any. `clues` may have the `tool`'s name, the path of the `items`, their `key`, or an
   * earlier listing that it is `like`.
   */
  listing: builtin(['map', 'map?'], listingOf),
  /** `paging(tool, roles?)` Its `limit`, `offset`, `page` and `cursor` arguments, each with its `path`. */
  paging: builtin(['map', 'map?'], pagingOf),
  /** `firstPage(paging, arguments, size)` The arguments for that page, or an absent value. */
  firstPage: builtin(['map', 'map', 'number'], firstPage),
  /** `pageAfter(paging, arguments, count)` The arguments for that page, or an absent value. */
  pageAfter: builtin(['map', 'map', 'number'], pageAfter),
  /** `nextPage(paging, arguments, listing, due)` The arguments for that page, or an absent value. */
  nextPage: builtin(['map', 'map', 'map', 'number'], (paging, sent, page, left) =>
    nextPage(given<Paging>(paging), sent, given<Listing>(page), left),
  ),
  /** `otherModes(tool, arguments)` Each `{name, value, arguments}` that asks for the list in another mode or format. */
  otherModes: builtin(['map', 'map'], otherModesOf),
  /** `sorts(tool, arguments, items)` Each `{arguments, field, direction, guessed, isLoose}` that asks for an order. */
  sorts: builtin(['map', 'map', 'list'], sortsOf),
  /** `promisedOrder(tool, items)` The `{words, keys, selects}` of an order that its description promises, if any. */
  promisedOrder: builtin(['map', 'list'], promisedOrder),
  /** `groupings(items)` Sort keys for the members that split them in two. */
  groupings: builtin(['list'], groupingsOf),
  /**
   * `filters(tool, arguments, items)` Each `{name, arguments, fields, test, value, keepsAll}` that narrows the list.
   */
  filters: builtin(['map', 'map', 'list'], filtersOf),
  /** `filterPair(tool, filters, items)` Two `filters` that differ, and the `arguments` for both, if there are such. */
  filterPair: builtin(['map', 'list', 'list'], (tool, filters, items) =>
    filterPairOf(tool, given<Filter[]>(filters), items),
  ),
  /** `filterMatch(filter, item)` `yes`, `no`, `unlikely` or `unclear`. */
  filterMatch: builtin(['map', 'any'], (filter, item) => matchOf(given<Criterion>(filter), item)),
  /** `contrasts(tool, arguments, result)` Each `{name, values, calls, narrows}` that must change the answer. */
  contrasts: builtin(['map', 'map', 'map'], contrastsOf),
  /** `lookups(tool, sources)` Calls of it for items that some `{tool, arguments, result}` has listed. */
  lookups: builtin(['map', 'list'], (tool, sources) => lookupsOf(tool, given<Source[]>(sources))),
  /** `searches(tool, sources)` Calls of it that search for words of such items' titles. */
  searches: builtin(['map', 'list'], (tool, sources) => searchesOf(tool, given<Source[]>(sources))),
  /** `punctuatedSearches(tool, arguments, sources)` `{term, arguments, spaced}` for terms such as "on-call" in titles. */
  punctuatedSearches: builtin(['map', 'map', 'list'], (tool, args, sources) =>
    punctuatedSearches(tool, args, given<Source[]>(sources)),
  ),
  /** `narrowerSearches(tool, arguments, items)` Each `{arguments, field, pattern}` that may find what was cut off. */
  narrowerSearches: builtin(['map', 'map', 'list'], narrowerSearches),
  /** `tolerances(tool)` `{path, value}` for each wrong value that it says it clamps or replaces. */
  tolerances: builtin(['map'], tolerancesOf),
  /** `withheldItems(result, arguments)` The number of its structured items, if its text shows none of them. */
  withheldItems: builtin(['map', 'map'], withheldItems),
  /**
   * `gist(result, sent?, verbatim?)` What it says without times, request ids and echoes of the arguments, for
   * `changes`. If `verbatim`, each text in it is whole.
   */
  gist: builtin(['map', 'map?', 'any?'], (result, sent, verbatim) => gistOf(result, sent, verbatim === true)),
  /** `contradiction(structured, text)` Where JSON in the text contradicts the structured output, if anywhere. */
  contradiction: builtin(['any', 'string'], contradictionOf),
  /** `defaultArguments(tool, arguments)` `{path, value}` for each default that was left out. */
  defaultArguments: builtin(['map', 'map'], defaultsOf),
  /**
   * `lackedArguments(tool, arguments, error)` `{name, named}` for each optional argument that the error may be about.
   */
  lackedArguments: builtin(['map', 'map', 'string'], lackedBy),
  /** `requiredOptionals(tool)` The required arguments that are described as optional, or have a default. */
  requiredOptionals: builtin(['map'], requiredOptionals),
  /** `undeclaredArguments(tool)` The arguments that its description lists and its schema lacks, if it lists any. */
  undeclaredArguments: builtin(['map'], undeclaredArguments),
  /** `schemaAgainst(tool, arguments, error)` What in its schema contradicts the error, if anything. */
  schemaAgainst: builtin(['map', 'map', 'string'], schemaAgainst),
  /** `punctuatedArguments(tool, arguments)` The arguments with punctuation in a plain search, if it has one. */
  punctuatedArguments: builtin(['map', 'map'], punctuatedArguments),
  /** `unusualArguments(tool, arguments)` The arguments with non-ASCII text or an unknown id. */
  unusualArguments: builtin(['map', 'map'], unusualArguments),
  /** `broaderArguments(tool, arguments, texts)` Arguments with which a search may find more. */
  broaderArguments: builtin(['map', 'map', 'list'], broaderArguments),
  /** `tableReads(tool, arguments, results)` Arguments with which a tool for SQL reads a table that a result names. */
  tableReads: builtin(['map', 'map', 'map'], tableReads),
  /** `echo(text)` `{text, damaged}` if it repeats the text of `unusualArguments`. */
  echo: builtin(['string'], echoIn),
  /** `misreadText(text)` Any UTF-8 in it that was read as Latin-1. */
  misreadText: builtin(['string'], misreadIn),
  /** `escapedTwice(result)` A value of its JSON that has `\uXXXX` for letters even when parsed, if any. */
  escapedTwice: builtin(['map'], escapedTwiceIn),
  /** `escapedPhrase(result)` A phrase that its JSON text spells in `\uXXXX`, if such escapes fill much of it. */
  escapedPhrase: builtin(['map'], escapedPhraseIn),
}
