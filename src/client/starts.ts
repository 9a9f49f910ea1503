import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import pLimit from 'p-limit'
import type { JsonObject } from '../json.js'
import { latch } from '../latch.js'
import { limits } from '../limits.js'
import type { Command } from '../wire/process.js'
import { within } from '../wire/timing.js'
import { listenForHttp } from './http-stage.js'
import { type ClientFunction, launch, type Parting } from './launch.js'
import type { Scene } from './scene.js'

/** The scenario name under which an adapter is handed scripts. */
export const scriptsName = 'mcp-assay/scripts'

/** What one start of the client is told, and when it is no longer needed. */
interface Errand {
  url: string
  name: string
  data: JsonObject | undefined
  over: Promise<unknown>
}

/** Starts the client for scenes, by the contract of the official conformance suite. */
export class Starts {
  count = 0
  /** Only starting up is costly, so a client that has connected makes room for the next. */
  readonly #booting = pLimit(availableParallelism() + 1)
  readonly #aborted: Promise<unknown>
  /** Whether the first start under each name reached its server. */
  readonly #known = new Map<string, Promise<boolean>>()

  constructor(
    private readonly client: Command | ClientFunction,
    private readonly signal: AbortSignal,
    private readonly timeout: number = limits.adapterMs,
  ) {
    this.#aborted = signal.aborted ? Promise.resolve() : once(signal, 'abort')
  }

  /**
   * One start for one scene, under the name that the adapter knows. A name that it has refused is not tried again, but
   * a scene that goes `first` does not wait to learn that.
   */
  async alone(scene: Scene): Promise<void> {
    const { adapter = '', baseAdapter = adapter, context } = scene.setup
    if (baseAdapter !== adapter && (await this.#known.get(baseAdapter)) === false) {
      scene.unknownName = baseAdapter
      return
    }
    const known = this.#known.get(adapter)
    if (!known)
      this.#known.set(
        adapter,
        Promise.race([scene.reached, scene.over]).then(() => scene.wasReached),
      )
    else if (!scene.setup.first && !(await known)) return
    try {
      await scene.open()
      const data = (await scene.value(context)) as JsonObject | undefined
      const errand = { url: scene.watched.url as string, name: adapter, data, over: scene.over }
      scene.watched.exitCode = (await this.#playInTurn([scene], errand))?.code
    } finally {
      scene.close()
    }
  }

  /** As few starts as hold these scenes' scripts. An adapter that takes no scripts reaches none, and is tried once. */
  async together(scenes: Scene[]): Promise<void> {
    const plays: Promise<void>[] = []
    try {
      for await (const batch of batchesOf(scenes)) {
        const playing = this.#playScripts(batch)
        plays.push(playing)
        await Promise.race([playing, ...[...batch.keys()].map(({ reached }) => reached)])
        if (!scenes.some(({ wasReached }) => wasReached)) break
      }
      await Promise.all(plays)
    } finally {
      for (const scene of scenes) scene.close()
      await Promise.allSettled(plays)
    }
  }

  async #playScripts(batch: Map<Scene, JsonObject>): Promise<void> {
    const scenes = [...batch.keys()]
    const { opened: strayed, open: stray } = latch()
    // An adapter that ignores the name goes to its last argument, and so shows that it takes no scripts.
    const decoy = await listenForHttp({ see: stray, overflow: stray })
    try {
      const data = { scripts: [...batch.values()] }
      const over = Promise.race([strayed, Promise.all(scenes.map((scene) => scene.over))])
      await this.#playInTurn(scenes, { url: `${decoy.address}/mcp`, name: scriptsName, data, over })
    } finally {
      for (const listener of [decoy, ...scenes]) listener.close()
    }
  }

  async #playInTurn(scenes: Scene[], errand: Errand): Promise<Parting | undefined> {
    const { playing } = await this.#booting(async () => {
      const playing = this.#play(scenes, errand)
      await Promise.race([playing, ...scenes.map(({ reached }) => reached)])
      return { playing }
    })
    return playing
  }

  async #play(scenes: Scene[], { url, name, data, over }: Errand): Promise<Parting | undefined> {
    if (this.signal.aborted) return undefined
    this.count++
    const variables = {
      MCP_URL: url,
      MCP_CONFORMANCE_SCENARIO: name,
      MCP_CONFORMANCE_PROTOCOL_VERSION: (scenes[0] as Scene).revision,
      ...(data && { MCP_CONFORMANCE_CONTEXT: JSON.stringify({ name, ...data }) }),
    }
    const unfinished = new Set(scenes)
    for (const scene of scenes) void scene.over.then(() => unfinished.delete(scene))
    const client = launch(this.client, variables, 'adapter')
    let parting: Parting | undefined
    const ended = client.ended.then((given) => {
      parting = given
    })
    const first = Promise.race([ended, over, this.#aborted])
    try {
      const inTime = await within(this.timeout, first)
      if (inTime) await first
      const late = inTime ? undefined : `it had not finished after ${this.timeout} ms (see --timeout)`
      // What it sent just before it left may still be on its way.
      if (parting) await within(0, over)
      const hasCrashed = Boolean(parting?.code) && scenes.some(({ wasReached }) => wasReached)
      for (const scene of unfinished) {
        scene.watched.stopped ??= late
        scene.watched.ending = parting?.account
        scene.wasCutOff = hasCrashed && scenes.length > 1
      }
      return parting
    } finally {
      for (const scene of scenes) scene.close()
      await client.stop()
    }
  }
}

/**
 * Opens the scenes only as they are needed, and gives their scripts in lots that fit in one variable. Those that go
 * `first` have a lot of their own, so that the client is not busy with the others before it begins their waits.
 */
async function* batchesOf(scenes: Scene[]) {
  let batch = new Map<Scene, JsonObject>()
  let size = 0
  for (const scene of scenes) {
    const script = await scriptOf(scene)
    const { length } = `${JSON.stringify(script)},`
    const held = [...batch.keys()]
    // The first lot shows whether the adapter takes scripts, and it may pass over those for stdio.
    const endsFirst = held[0]?.setup.first && !scene.setup.first && held.some(({ command }) => !command)
    if (size > 0 && (endsFirst || size + length > limits.scriptCharacters)) {
      yield batch
      batch = new Map()
      size = 0
    }
    batch.set(scene, script)
    size += length
  }
  if (size > 0) yield batch
}

async function scriptOf(scene: Scene) {
  await scene.open()
  return {
    name: scene.setup.name,
    ...(scene.command ? { command: scene.command } : { url: scene.watched.url }),
    report: scene.outcomesUrl,
    steps: await scene.script(),
  }
}
