# What a tool's own schema and description lead its caller to expect of two calls together.
spec: 2
defaults:
  clauses: { level: should, section: Relations between calls, source: "2026-07-28/server/tools#tool" }
clauses:
  - id: list-limit-holds
    says: A list has no more items than its limit asks for.
  - id: list-cap-disclosed
    says: A list that is cut shorter than was asked for says so.
  - id: list-count-true
    says: What a list says of its total, and of further items, is true.
  - id: list-total-counts-all
    level: advisory
    says: A number that is called the total of the results is not merely the size of the page.
  - id: list-pages-add-up
    says: The pages of a list hold each of its items once, and come to an end.
  - id: list-end-is-plain
    says: A page past the end of a list is not passed off as a search that found nothing.
  - id: list-has-no-doubles
    says: One answer holds a record once.
  - id: list-sort-holds
    says: A list comes in the order that was asked for.
  - id: list-order-as-described
    says: A list has the order that its description promises, and a limit keeps the items that it promises.
  - id: list-filter-holds
    says: A filter keeps the items that meet it, and no others.
  - id: tool-argument-has-effect
    says: An argument that narrows or shapes an answer changes it.
  - id: tool-finds-listed-item
    says: An item that one tool lists is found, under the same key, by the tool that gets such items.
  - id: list-finds-known-items
    says: A search or a list is not empty when another tool shows records that belong in it.
  - id: search-takes-punctuation
    says: A search for plain text takes apostrophes, hyphens and plus signs as text.
  - id: tool-agrees-with-schema
    says: A tool takes the values that its `inputSchema` offers, and asks for no argument that it lacks or was given.
  - id: tool-described-arguments-exist
    level: advisory
    says: An argument that a tool's description lists is in its `inputSchema`.
  - id: tool-required-is-required
    level: advisory
    says: An argument that is described as optional, or has a default, is not required.
  - id: tool-default-holds
    says: Leaving out an argument is the same as passing its default.
  - id: tool-defaults-agree
    says: An argument's description and its schema give the same default.
  - id: tool-optional-is-optional
    says: An argument that the `inputSchema` does not require may be left out.
  - id: tool-arguments-optional
    says: A call of a tool that requires nothing may have no `arguments` at all.
    source: 2026-07-28/schema#calltoolrequestparams
  - id: tool-text-survives
    says: Non-ASCII text comes back as it was sent.
    source: 2026-07-28/basic/transports
  - id: tool-text-not-misread
    level: advisory
    says: A result holds no text that was read in the wrong encoding.
    source: 2026-07-28/basic/transports
  - id: tool-text-not-escaped
    level: advisory
    says: A result's text shows words in their own letters, and not as escapes.
    source: 2026-07-28/server/tools#text-content
  - id: tool-works-after-error
    says: A call that works still works after another has failed.
    source: 2026-07-28/server/tools#error-handling
  - id: tool-hints-not-understated
    says: A tool's hints promise no more safety than its name and description do.
    source: 2026-07-28/schema#toolannotations
    revisions: 2025-03-26..
  - id: tool-hints-not-overstated
    level: advisory
    says: A tool that only reads is not marked destructive.
    source: 2026-07-28/schema#toolannotations
    revisions: 2025-03-26..
