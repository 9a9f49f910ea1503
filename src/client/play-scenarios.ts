import { setMaxListeners } from 'node:events'
import { quoted } from '../quoting.js'
import type { Revision } from '../revisions.js'
import type { RunContext } from '../run/context.js'
import { RevisionRun } from '../run/revision-run.js'
import type { Pack } from '../spec/pack.js'
import { blankView } from '../watch/views.js'
import type { Command } from '../wire/process.js'
import type { ClientFunction } from './launch.js'
import type { Setup } from './scenarios.js'
import { Scene } from './scene.js'
import { Starts } from './starts.js'

export interface Played {
  revision: Revision
  /** In the pack's order. */
  scenes: Scene[]
  starts: number
  /** Why only the controls were played. */
  problem?: string
}

/** Puts the client through the setups of one revision, in as few starts as its adapter allows. */
export async function playScenarios(
  context: RunContext,
  { pack, client }: { pack: Pack; client: Command | ClientFunction },
  revision: Revision,
  setups: Setup[],
): Promise<Played> {
  const scope = new RevisionRun(context, blankView(revision, 'http')).scopeOf(pack)
  const ending = new AbortController()
  setMaxListeners(0, ending.signal)
  const abort = () => ending.abort()
  context.signal.addEventListener('abort', abort)
  const starts = new Starts(client, ending.signal, context.options.timeout)
  const running: Promise<unknown>[] = []
  const track = <T>(work: Promise<T>) => {
    running.push(work.catch(() => {}))
    return work
  }

  const alone = async (setup: Setup) => {
    const scene = new Scene(setup, scope)
    await starts.alone(scene)
    return scene
  }

  const combined = new Map<Setup, Promise<Scene>>()
  /** A scenario gets a start of its own only if the first combined one that the client reaches leaves it unsettled. */
  const byName = async (setup: Setup): Promise<Scene> => {
    for (const whole of setups.filter(({ combines }) => combines.includes(setup.name))) {
      if (!combined.has(whole)) combined.set(whole, byName(whole))
      const shared = await (combined.get(whole) as Promise<Scene>)
      if (await shared.standsFor(setup)) return shared
      // Each further combination that the client hangs in would take another whole timeout.
      if (shared.watched.stopped && setup.combines.length > 0) return shared
      if (shared.wasReached) break
    }
    return alone(setup)
  }

  const byScript = async (scene: Scene, batch: Promise<void>) => {
    await Promise.race([batch, scene.over])
    // Whichever script brought the client down, the others are not to be charged with it.
    const last = scene.wasCutOff ? new Scene(scene.setup, scope) : scene
    if (last !== scene) await starts.together([last])
    return (last.wasReached && !last.wasDeclined) || !last.setup.adapter ? last : byName(last.setup)
  }

  try {
    const controls = setups.filter(({ require }) => require.length > 0).map((setup) => track(alone(setup)))
    const others = setups.filter(({ require, combines }) => require.length + combines.length === 0)
    const queue = others.toSorted((a, b) => Number(b.first ?? false) - Number(a.first ?? false))
    const scripted = queue.filter(({ script }) => script).map((setup) => new Scene(setup, scope))
    const batch = track(starts.together(scripted))
    const play = (setup: Setup) => {
      const scene = scripted.find((each) => each.setup === setup)
      return track(scene ? byScript(scene, batch) : byName(setup))
    }
    // The client has to wait in these, so they do not also wait for the controls.
    const early = queue.filter(({ first }) => first).map(play)
    const opening = await Promise.all(controls)
    const problem = (await Promise.all(opening.map(whyNoControl))).find(Boolean)
    if (problem) return { revision, scenes: opening, starts: starts.count, problem }

    const playing = [...early, ...queue.slice(early.length).map(play)]
    const [played] = await Promise.all([Promise.all(playing), batch])
    const scenes = new Set([...opening, ...others.map((setup) => played[queue.indexOf(setup)] as Scene)])
    return { revision, scenes: [...scenes], starts: starts.count }
  } finally {
    abort()
    context.signal.removeEventListener('abort', abort)
    await Promise.all(running)
  }
}

async function whyNoControl(scene: Scene): Promise<string | undefined> {
  if (scene.trouble) return scene.trouble
  const { name, adapter } = scene.setup
  const { stopped } = scene.watched
  const where = `in the scenario ${name} (${adapter}) of ${scene.revision}`
  const ending = stopped ? `It was stopped, as ${stopped}.` : quoted(scene.watched.ending ?? '')
  if (!scene.wasReached) return `The client never connected ${where}. Its last argument is the server's URL. ${ending}`
  const unmet = (await scene.unmetRequirement()) ?? (stopped && 'It has to exit when it is done.')
  return unmet && `The client failed ${where}, so no other was judged. ${unmet} ${ending}`
}
