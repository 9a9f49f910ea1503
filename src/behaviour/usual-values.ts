import { takesAddress } from '../generate/strings.js'
import { dig, type JsonObject } from '../json.js'
import { anyOf } from './names.js'
import { descriptionOf, type Parameter } from './parameters.js'
import { roleOf, undoes } from './roles.js'

// Values in well-known formats, for an argument whose schema says no more than "string". None names a real host.

const encoded = (part: object) => Buffer.from(JSON.stringify(part)).toString('base64url')
const jwt = `${encoded({ alg: 'HS256', typ: 'JWT' })}.${encoded({ sub: 'a', iat: 1_700_000_000 })}.YQ`

/** The names of such arguments, the words that tell of the format, and its values. The narrower formats come first. */
const formats: [name: RegExp, words: RegExp, values: unknown[]][] = [
  [/cron/, /\bcron/i, ['0 9 * * 1', '0 0 9 * * 1']],
  [/jwt/, /\bjwt\b|json web token/i, [jwt]],
  [/cidr|subnet/, /^\W*(\w+ )?cidr|invalid cidr/i, ['192.0.2.0/24']],
  [/^ipv6/, /^\W*(\w+ )?ipv6/i, ['2001:db8::1']],
  [/^ip(v4)?(address)?$/, /\bip(v4)? address/i, ['192.0.2.1']],
  [/^mac(address)?$/, /\bmac address/i, ['00:00:5e:00:53:01']],
  [/wallet/, /\b(0x|ethereum|evm|wallet)\b.{0,20}address|address.{0,30}\b0x/i, [`0x${'1'.padStart(40, '0')}`]],
  [/[ug]uid$/, /\b[ug]uid\b/i, ['00000000-0000-4000-8000-000000000001']],
  [
    /^(rev|revision|commit|commitish|treeish|gitref)s?$/,
    /\bcommit (hash|sha|ref)|\bgit (ref|object|rev)|branch(,| or) (tag|commit)|unknown revision/i,
    ['HEAD'],
  ],
  [/^(base|source|target)?branch(name)?$/, /^branch\b/i, ['main', 'master']],
  [/timezone|^tz$/, /time ?zone|\biana\b/i, ['UTC', 'Europe/London']],
  [/semver|^version\d?$/, /semver|semantic version|invalid version/i, ['1.2.3']],
  [/colou?r$/, /\bcolou?r\b/i, ['#336699', 'red']],
  [/currency/, /currency|iso.?4217/i, ['USD', 'EUR']],
  [/country/, /country code|iso.?3166/i, ['US', 'USA']],
  [/locale/, /\blocale\b|bcp.?47/i, ['en-US', 'en']],
  [/^$/, /programming language/i, ['python', 'javascript']],
  [/lang(uage)?(code)?$/, /language code|iso.?639/i, ['en', 'python']],
  [/^(city|location|place)(name)?$/, /\bcity\b/i, ['London']],
  [/^(zip|postal|post)(code)?$/, /\b(zip|postal) code/i, ['10001']],
  [/ticker/, /\bticker\b|stock symbol/i, ['AAPL']],
  [/phone/, /phone number|\be\.164/i, ['+12025550100']],
  [/isbn/, /\bisbn/i, ['9780306406157']],
  [/unit$/, /^\W*(\w+ ){0,2}unit\b/i, ['m', 'kg']],
  [/jsonpath/, /json ?path/i, ['$']],
  [/^jq/, /\bjq\b/i, ['.']],
  [/xpath/, /xpath/i, ['//*']],
  [/selector$/, /css selector/i, ['body']],
  [/glob/, /\bglob\b/i, ['*']],
  [/graphql/, /graphql (query|document)/i, ['{ __typename }']],
  [/formula|equation/, /\b(math\w*|arithmetic\w*) expression|expression to (eval|calc)/i, ['1 + 2']],
  [/base64/, /base.?64/i, ['YQ==']],
  [/^hex/, /\bhex(adecimal)?\b/i, ['61']],
  [/json/, /\bjson\b/i, ['{"a":1}', '[{"a":1}]']],
  [/yaml/, /\bya?ml\b/i, ['a: 1']],
  [/xml/, /\bxml\b/i, ['<a>1</a>']],
  [/html/, /\bhtml\b/i, ['<p>a</p>']],
  [/csv/, /\bcsv\b/i, ['a,b\n1,2']],
  [/mermaid/, /\bmermaid\b/i, ['graph TD; a-->b']],
  [/^(cell|range)$/, /\ba1 notation|\bcell (range|ref|address)/i, ['A1']],
  [/year$/, /^\W*(\w+ )?year\b/i, [2024]],
  [/month$/, /yyyy-mm(?!-)/i, ['2024-01', 1]],
  [/^$/, /(?<![T\w:-]|dd )hh:mm\b/i, ['10:30', '10:30:00']],
  [/^date\d$|(time|timestamp)$/, /\b(date|datetime|timestamp)\b/i, ['2024-01-15T10:30:00Z', '2024-01-15']],
  [/duration|interval|timeout/, /\bduration\b/i, ['1h', 'PT1H']],
  [/(number|amount|digits)$|^expression$/, /\b(digits?|numeric|integer|a number)\b/i, ['1', '18']],
]

/** Where a server may contact what it is given, any word could be a host. These are reserved, or no host at all. */
const leadsNowhere = /^(192\.0\.2\.|2001:db8:|00:00:5e:|0x0{39})/

/** The values of the formats that an argument's name or description tells of, and then those that an error does. */
export function usualValuesFor({ name, description }: Parameter, error: string): unknown[] {
  return [
    ...formats.filter(([names, words]) => names.test(name) || words.test(description)),
    ...formats.filter(([, words]) => words.test(error)),
  ].flatMap(([, , values]) => values.filter((value) => !takesAddress(name) || leadsNowhere.test(`${value}`)))
}

const place = /(path|dir|directory|folder|root|cwd)$/
const workplaceName = /^(repo|repository|git|project|workspace|work|working|root|base|cwd)/
const workplace = anyOf(/\b(repo|repository|workspace|codebase)\b/, /\b(project|working|root) (root|dir|folder)/)

/** A `workplace` is where a tool does its work, such as a repository. The others are what it works on. */
function placeKindOf({ name, description }: Parameter): 'workplace' | 'folder' | 'file' | undefined {
  const [opening = ''] = description.split(/[.(]\s|\(|\b(?:relative|within|inside|in)\b/)
  if (/^(out|dest|target|new|save)/.test(name)) return undefined
  if (/file(s|name|paths?)?$/.test(name)) return 'file'
  if (!place.test(name) && !(workplaceName.test(name) && /\b(path|directory)\b/i.test(opening))) return undefined
  if (workplaceName.test(name) || (workplace.test(opening) && !/\bfile/i.test(opening))) return 'workplace'
  return !name.endsWith('path') || /director|folder/i.test(opening) ? 'folder' : 'file'
}

export const isWorkplace = (parameter: Parameter) => placeKindOf(parameter) === 'workplace'

/**
 * The server's working folder, or a file that it is likely to hold, for an argument that takes one. `folder` is its
 * path in a sandbox. Elsewhere the files are the user's own: only a read-only tool is sent there, and only by ".".
 */
export function placesFor(parameter: Parameter, tool: JsonObject, folder: string | undefined): string[] {
  const kind = placeKindOf(parameter)
  if (!kind || takesAddress(parameter.name) || (undoes(tool) && kind !== 'file')) return []
  if (folder === undefined) return kind !== 'file' && dig(tool, 'annotations', 'readOnlyHint') === true ? ['.'] : []
  // The server's own files may be there, and it must keep them.
  if (kind === 'workplace') return [folder, '.']
  if (kind === 'folder') return ['reads', 'other'].includes(roleOf(tool)) ? [folder, '.'] : []
  // One tool may have made the first, and the name tells it from a folder that another has made.
  const [, extension = '.txt'] =
    /(?:^|[\s(*])(\.[a-z]\w{1,7})\b/.exec(`${parameter.description} ${descriptionOf(tool)}`) ?? []
  const names = [`a${extension}`, ...(roleOf(tool) === 'reads' ? ['README.md'] : [])]
  return /absolute/i.test(parameter.description) ? names.map((name) => `${folder}/${name}`) : names
}
