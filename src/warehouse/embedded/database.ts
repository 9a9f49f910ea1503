import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { PGlite } from '@electric-sql/pglite'
import manifest from '../../../package.json' with { type: 'json' }

const smallBuffers = ['-c', 'shared_buffers=16MB']
const startParams = [...PGlite.defaultStartParams, ...smallBuffers, '-c', 'timezone=UTC']
const initDbStartParams = ['--no-sync', '--locale=C', '--wal-segsize=1', ...smallBuffers]

/** An empty database in memory. Creating one takes most of the start-up, so the first is kept for later runs. */
export async function openDatabase(): Promise<PGlite> {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mcp-assay')
  const snapshot = join(folder, `pglite-${manifest.dependencies['@electric-sql/pglite']}.tar.gz`)
  try {
    return await PGlite.create({ startParams, loadDataDir: new Blob([gunzipSync(await readFile(snapshot))]) })
  } catch {
    const database = await PGlite.create({ startParams, initDbStartParams })
    // With nowhere to write, each start is a first start.
    await keep(database, snapshot).catch(() => {})
    return database
  }
}

async function keep(database: PGlite, snapshot: string): Promise<void> {
  await mkdir(dirname(snapshot), { recursive: true })
  const compressed = gzipSync(await (await database.dumpDataDir('none')).arrayBuffer(), { level: 1 })
  const draft = `${snapshot}.${randomUUID()}`
  await writeFile(draft, compressed)
    .then(() => rename(draft, snapshot))
    .finally(() => rm(draft, { force: true }))
}
