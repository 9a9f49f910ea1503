import type { Source } from '../../behaviour/lookups.js'
import type { JsonObject } from '../../json.js'
import { actionsOf } from '../../sandbox/actions.js'
import type { Creation } from '../../sandbox/creations.js'
import { editArguments, strayArguments } from '../../sandbox/edits.js'
import { fieldTrials, ignoredReading, type Reading, readingOf } from '../../sandbox/fields.js'
import { followUps, ownIdOf } from '../../sandbox/follow-ups.js'
import { areKin, effectOf, kindOf } from '../../sandbox/kinds.js'
import { type Mark, markedArguments } from '../../sandbox/marks.js'
import { ancestorsOf, placedIn } from '../../sandbox/parents.js'
import { clearingOf, type Outcome, patchableFields, patchesOf, patchFaults } from '../../sandbox/patches.js'
import { broadCalls, recordIn, type Subject, subjectFor } from '../../sandbox/subjects.js'
import { loneWordsIn, textsFor } from '../../sandbox/texts.js'
import { tracedArguments } from '../../sandbox/tracers.js'
import { changedBetween, remarksIn, traceOf } from '../../sandbox/traces.js'
import { builtin, type Functions } from '../builtin.js'

/** Records that tools write. */
export const functions: Functions = {
  /** `roleOf(tool)` `creates`, `reads`, `updates`, `deletes` or `other`. */
  roleOf: builtin(['map'], effectOf),
  /** `kindActedOn(tool)` Its topic, or the one that its description gives. */
  kindActedOn: builtin(['map'], kindOf),
  /** `areKin(writer, tool)` Whether the tool is about the records that the writer acts on. */
  areKin: builtin(['map', 'map'], areKin),
  /** `actionsOf(tool)` A tool with an argument such as `action`, as one tool for each: `notes (create)`. */
  actionsOf: builtin(['map'], actionsOf),
  /** `broadCalls(tool, base)` `base`, and for a search also arguments that are likely to find something. */
  broadCalls: builtin(['map', 'map'], broadCalls),
  /** `remarksIn(text, record)` The text without the phrases that it repeats of the record. */
  remarksIn: builtin(['string', 'map'], remarksIn),
  /**
   * `markedArguments(tool, base, tag, keyTag?, modest?)` `{arguments, marks}`, with a unique word in each field of free
   * text. `modest` keeps what may name a parent.
   */
  markedArguments: builtin(['map', 'any', 'string', 'string?', 'any?'], (tool, base, tag, keyTag, isModest) =>
    markedArguments(tool, base, tag, keyTag, isModest === true),
  ),
  /** `editArguments(tool, from, to)` Arguments that replace one text by another, if it has such. */
  editArguments: builtin(['map', 'string', 'string'], editArguments),
  /** `strayArguments(tool, base, uuid)` `{field, value, arguments}` for an id that nothing has, if it takes one. */
  strayArguments: builtin(['map', 'any', 'string'], strayArguments),
  /** `fieldTrials(tool, tag)` Each `{field, values}` to try. */
  fieldTrials: builtin(['map', 'string'], fieldTrials),
  /** `readingOf(result, field, tags)` What it shows in that field of the record that holds a tag, if anything. */
  readingOf: builtin(['map', 'string', 'list'], (result, field, tags) => readingOf(result, field, tags.map(String))),
  /** `ignoredReading(readings, role)` The `{sent, shown}` that had no effect, if any. */
  ignoredReading: builtin(['list', 'string'], (readings, role) =>
    ignoredReading(readings as Reading[], role === 'creates'),
  ),
  /**
   * `followUps(creation, tools, tag)` The calls that bear on the record that `{tool, arguments, result, marks}` made.
   */
  followUps: builtin(['any', 'list', 'string'], (creation, tools, tag) => followUps(creation as Creation, tools, tag)),
  /** `ownIdOf(creation)` The argument that makes its tool save over that record, if there is one. */
  ownIdOf: builtin(['any'], (creation) => ownIdOf(creation as Creation)),
  /** `ancestorsOf(tool, makers)` Those of the tools whose records must be made first, in order. */
  ancestorsOf: builtin(['map', 'list'], (tool, makers) => ancestorsOf(tool, makers as JsonObject[])),
  /** `placedIn(tool, marked, parents)` `{arguments, marks, inherited}` for a record inside those creations. */
  placedIn: builtin(['map', 'any', 'list'], (tool, marked, parents) =>
    placedIn(tool, marked as Creation, parents as Creation[]),
  ),
  /** `subjectFor(tool, sources, tools)` An existing record for it to change, as `{arguments, key, reader, peers}`. */
  subjectFor: builtin(['map', 'list', 'list'], (tool, sources, tools) =>
    subjectFor(tool, sources as Source[], tools as JsonObject[]),
  ),
  /** `recordIn(result, subject)` That record's fields, if the result of its reader shows them. */
  recordIn: builtin(['map', 'any'], (result, subject) => recordIn(result, subject as Subject)),
  /** `patchableFields(tool, subject, record)` The fields that it sets and the record shows. */
  patchableFields: builtin(['map', 'any', 'map'], (tool, subject, record) =>
    patchableFields(tool, subject as Subject, record),
  ),
  /** `patchesOf(tool, subject, record, field, tag)` Each `{field, value, arguments}` that changes the field. */
  patchesOf: builtin(['map', 'any', 'map', 'string', 'string'], (tool, subject, ...rest) =>
    patchesOf(tool, subject as Subject, ...rest),
  ),
  /** `clearingOf(tool, subject, record, field)` The one that empties it, if the tool offers that. */
  clearingOf: builtin(['map', 'any', 'map', 'string'], (tool, subject, ...rest) =>
    clearingOf(tool, subject as Subject, ...rest),
  ),
  /** `textsFor(editor, sources, tools)` Existing texts that it may edit, each as `{arguments, readers}`. */
  textsFor: builtin(['map', 'list', 'list'], (editor, sources, tools) =>
    textsFor(editor, sources as Source[], tools as JsonObject[]),
  ),
  /** `loneWordsIn(result)` The words that its text holds just once. */
  loneWordsIn: builtin(['map'], loneWordsIn),
  /** `tracedArguments(tool, base, tag, keepsKeys)` `{arguments, tracers}`: a `{field, word}` for each text and list. */
  tracedArguments: builtin(['map', 'map', 'string', 'any'], (tool, base, tag, keepsKeys) =>
    tracedArguments(tool, base, tag, keepsKeys === true),
  ),
  /** `patchFaults(tool, subject, outcomes)` Which `{field, value, before, after}` was `ignored` or `reset` another. */
  patchFaults: builtin(['map', 'any', 'list'], (tool, subject, outcomes) =>
    patchFaults(tool, subject as Subject, outcomes as Outcome[]),
  ),
  /** `traceOf(result, mark)` `{count, whole, shortened, blank}`. */
  traceOf: builtin(['map', 'any'], (result, mark) => traceOf(result, mark as Mark)),
  /** `changedBetween(before, after)` Whether each list of results agrees within itself, and the two differ. */
  changedBetween: builtin(['list', 'list'], changedBetween),
}
