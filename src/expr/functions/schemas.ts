import { dialectOf } from '../../schema/dialects.js'
import { schemaFaults } from '../../schema/faults.js'
import { inlined } from '../../schema/inlined.js'
import { namedSchema } from '../../schema/named.js'
import { dotted, type Path } from '../../schema/paths.js'
import { subschemas } from '../../schema/subschemas.js'
import { Validator, violationOf, violations } from '../../schema/validator.js'
import { builtin, type Functions } from '../builtin.js'

export const functions: Functions = {
  violations: builtin(['any', 'any'], (schema, value) => violations(schema, value)),
  schemaFaults: builtin(['any'], schemaFaults),
  subschemas: builtin(['any'], subschemas),
  inlined: builtin(['map'], inlined),
  dialect: builtin(['any'], dialectOf),
  dotted: builtin(['list'], (path) => dotted(path as Path)),
  shape: builtin(['any', 'string', 'string?'], function (value, name, otherwise) {
    const find = (wanted: string) => namedSchema(this.pack.schemas, wanted, this.revision)
    const found = find(name) ?? find(otherwise ?? name)
    if (!found) throw new Error(`the pack has no schema named \`${otherwise ?? name}\``)
    return new Validator(found.root).problems(found.schema, value).map(violationOf)
  }),
}
