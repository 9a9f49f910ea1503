import { UsageError } from '../errors.js'
import { matchesGlob } from '../glob.js'
import { isObject } from '../json.js'
import type { Revision } from '../revisions.js'
import type { Check, Pack, Scenario } from '../spec/pack.js'
import { suggest } from '../suggest.js'
import { isJudgedIn } from '../watch/arrivals-judge.js'

/** A scenario, or one variant of it, with all that it takes from those that it is `like`. */
export interface Setup extends Omit<Scenario, 'state' | 'variants' | 'like'> {
  /** The first values of the state, the weakest first. */
  states: NonNullable<Scenario['state']>[]
  variant?: unknown
  /** The adapter name of its furthest base. An adapter that does not know that one is not tried with its own. */
  baseAdapter?: string
}

/** The scenario and then its bases. A base that several share comes after all of them. */
function lineageOf(scenario: Scenario, all: Scenario[]): Scenario[] {
  const bases = scenario.like.flatMap((name) => all.filter((other) => other.name === name))
  const line = [scenario, ...bases.flatMap((base) => lineageOf(base, all))]
  return line.filter((each, i) => line.lastIndexOf(each) === i)
}

function setupsOf({ scenarios = [] }: Pack, revision: Revision): Setup[] {
  const bases = scenarios.filter(({ revisions }) => revisions?.includes(revision) ?? true)
  const setups = bases
    .filter(({ says }) => says !== undefined)
    .flatMap((scenario) => {
      const lineage = lineageOf(scenario, bases)
      const first = <Key extends keyof Scenario>(key: Key) => lineage.find((each) => each[key] !== undefined)?.[key]
      const setup: Setup = {
        ...scenario,
        adapter: first('adapter'),
        baseAdapter: lineage.findLast(({ adapter }) => adapter !== undefined)?.adapter,
        script: first('script'),
        context: first('context'),
        path: first('path'),
        transport: first('transport'),
        untrustedTls: first('untrustedTls'),
        rules: lineage.flatMap(({ rules }) => rules),
        states: lineage.flatMap(({ state }) => state ?? []).reverse(),
      }
      const variants = Object.entries(scenario.variants ?? {})
      if (variants.length === 0) return setup
      return variants.map(([name, variant]) => ({ ...setup, name: `${scenario.name}/${name}`, variant }))
    })
  return setups.map((setup) => {
    const parts = partsOf(setup, setups)
    const variants = [setup, ...parts].flatMap(({ variant }) => (variant === undefined ? [] : [variant]))
    const variant = isObject(variants[0]) ? Object.assign({}, ...variants.filter(isObject).reverse()) : variants[0]
    const hasOwnAdapter = bases.some(({ name, adapter }) => name === setup.name && adapter !== undefined)
    const { adapter, baseAdapter } = hasOwnAdapter ? setup : (parts[0] ?? setup)
    return { ...setup, variant, adapter, baseAdapter }
  })
}

/** The scenarios that this one combines, with those of any that is itself combined. */
export function partsOf({ combines }: Setup, all: Setup[]): Setup[] {
  return combines
    .flatMap((name) => all.filter((part) => part.name === name))
    .flatMap((part) => [part, ...partsOf(part, all)])
}

const isNamed = ({ name }: Setup, glob: string) => matchesGlob(name, glob) || name.startsWith(`${glob}/`)

export function refuseIdleNames(pack: Pack, revisions: Revision[], globs: string[] = []): void {
  const all = new Map(revisions.flatMap((revision) => setupsOf(pack, revision)).map((setup) => [setup.name, setup]))
  const setups = [...all.values()]
  const idle = globs.find((glob) => !setups.some((setup) => isNamed(setup, glob)))
  if (idle !== undefined) throw noSuchScenario(idle, setups, ` in ${revisions.join(' or ')}`)
}

export function noSuchScenario(name: string, all: { name: string; says?: string }[], where = ''): UsageError {
  const names = all.map((each) => each.name)
  const width = Math.max(...names.map(({ length }) => length))
  const lines = all.map((each) => `  ${each.name.padEnd(width)}  ${each.says}`).join('\n')
  return new UsageError(`No scenario is named \`${name}\`${where}.${suggest(name, names)} There are:\n${lines}`)
}

/** What has to be played for these checks. The scenarios with a `require` are the control of all others. */
export function setupsFor(pack: Pack, checks: Check[], revision: Revision, globs = ['*']): Setup[] {
  const playable = setupsOf(pack, revision)
  const named = playable
    .filter((setup) => globs.some((glob) => isNamed(setup, glob)))
    .flatMap((setup) => [setup, ...partsOf(setup, playable)])
  const applying = checks.filter(({ revisions }) => revisions.includes(revision))
  const wanted = playable.filter(
    (setup) =>
      named.includes(setup) &&
      applying.some(
        (check) => isJudgedIn(check, setup.name) || check.invariant?.beside?.some((glob) => isNamed(setup, glob)),
      ),
  )
  const holdsWanted = (setup: Setup) =>
    [setup, ...partsOf(setup, playable)].some((each) => each.combines.length === 0 && wanted.includes(each))
  const isWorthCombining = ({ combines }: Setup) =>
    playable.filter((part) => combines.includes(part.name) && holdsWanted(part)).length > 1
  return playable.filter((setup) =>
    setup.combines.length > 0 ? isWorthCombining(setup) : setup.require.length > 0 || wanted.includes(setup),
  )
}
