spec: 1
clauses:
  - id: rows-equal
    level: must
    section: Rows
    says: A SELECT gives the rows that the database gives for it.
    source: docs/guides/sql-results.md#what-is-checked
  - id: rows-complete
    level: must
    section: Rows
    says: No row is lost or repeated, and equal rows are not merged.
    source: docs/guides/sql-results.md#what-is-checked
  - id: rows-ordered
    level: must
    section: Rows
    says: The order of an ORDER BY is kept.
    source: docs/guides/sql-results.md#what-is-checked
  - id: columns-complete
    level: must
    section: Rows
    says: No column is lost.
    source: docs/guides/sql-results.md#what-is-checked
  - id: columns-same-name
    level: should
    section: Rows
    says: A column is not silently replaced by another of the same name.
    source: docs/guides/sql-results.md#what-is-checked
  - id: empty-is-success
    level: must
    section: Rows
    says: A result with no rows is a success.
    source: docs/guides/sql-results.md#what-is-checked
  - id: results-not-mixed
    level: must
    section: Rows
    says: Each call gets the rows of its own query.
    source: docs/guides/sql-results.md#what-is-checked

  - id: text-exact
    level: must
    section: Values
    says: Text is not trimmed, normalised, re-encoded or read as another type.
    source: docs/guides/sql-results.md#what-is-checked
  - id: null-kept
    level: must
    section: Values
    says: NULL is null, not an empty string, a zero or a word.
    source: docs/guides/sql-results.md#what-is-checked
  - id: integers-exact
    level: must
    section: Values
    says: An integer keeps every digit, as a number or a string.
    source: docs/guides/sql-results.md#what-is-checked
  - id: decimals-exact
    level: must
    section: Values
    says: A decimal keeps its exact value, as a number or a string.
    source: docs/guides/sql-results.md#what-is-checked
  - id: floats-exact
    level: must
    section: Values
    says: A double is not rounded.
    source: docs/guides/sql-results.md#what-is-checked
  - id: non-finite-kept
    level: should
    section: Values
    says: NaN and the infinities can be told from NULL.
    source: docs/guides/sql-results.md#what-is-checked
  - id: booleans-kept
    level: must
    section: Values
    says: True and false can be told from each other and from NULL.
    source: docs/guides/sql-results.md#what-is-checked
  - id: json-types
    level: should
    section: Values
    says: Small integers and booleans use JSON's own types.
    source: docs/guides/sql-results.md#what-is-checked
  - id: dates-kept
    level: must
    section: Values
    says: A date names the same day.
    source: docs/guides/sql-results.md#what-is-checked
  - id: timestamps-kept
    level: must
    section: Values
    says: A timestamp names the same time, to the millisecond.
    source: docs/guides/sql-results.md#what-is-checked
  - id: microseconds-kept
    level: advisory
    section: Values
    says: A timestamp keeps its microseconds.
    source: docs/guides/sql-results.md#what-is-checked

  - id: row-limit-holds
    level: must
    section: Limits
    says: A declared row limit is never exceeded.
    source: docs/guides/sql-results.md#what-is-checked
  - id: byte-limit-holds
    level: must
    section: Limits
    says: A declared byte limit is never exceeded.
    source: docs/guides/sql-results.md#what-is-checked
  - id: cut-is-prefix
    level: must
    section: Limits
    says: A cut result holds the first rows.
    source: docs/guides/sql-results.md#what-is-checked
  - id: cut-declared
    level: should
    section: Limits
    says: A cut result says that it was cut.
    source: docs/guides/sql-results.md#what-is-checked
  - id: whole-not-declared
    level: should
    section: Limits
    says: A whole result does not say that it was cut.
    source: docs/guides/sql-results.md#what-is-checked
  - id: cells-not-cut
    level: should
    section: Limits
    says: A cell is not silently shortened.
    source: docs/guides/sql-results.md#what-is-checked

  - id: error-is-tool-error
    level: must
    section: Errors
    says: An SQL error is a tool error, not a protocol error or a success.
    source: docs/guides/sql-results.md#what-is-checked
  - id: error-has-reason
    level: advisory
    section: Errors
    says: An SQL error holds the database's reason.
    source: docs/guides/sql-results.md#what-is-checked
  - id: error-not-sticky
    level: must
    section: Errors
    says: An SQL error does not make later queries fail.
    source: docs/guides/sql-results.md#what-is-checked
  - id: broken-not-partial
    level: must
    section: Errors
    says: A result that the database did not finish sending is not given as a success.
    source: docs/guides/sql-results.md#what-is-checked
  - id: broken-recovers
    level: must
    section: Errors
    says: The server recovers by itself from a broken connection to its database.
    source: docs/guides/sql-results.md#what-is-checked
