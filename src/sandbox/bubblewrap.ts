import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { packagePath } from '../package.js'
import { type Authority, createAuthority } from './authority.js'
import { type Cell, type Program, type Sandbox, Unavailable } from './cell.js'
import { changesBetween, type Layer, type Snapshot, snapshot, touchedBetween } from './file-changes.js'
import { findProgram, type NeededPaths, neededPaths } from './needed-paths.js'
import { fillRoot, home, systemMounts, trustedCertificates } from './root-folder.js'
import { scratchFolder } from './scratch.js'
import { addresses, StandIn } from './stand-in.js'

const words = (line: string) => line.split(' ')

const isolation = words('--unshare-all --cap-drop ALL --new-session --die-with-parent --clearenv --hostname sandbox')
// Root needs no capability to write the kernel's settings under /proc/sys.
const kernelMounts = words('--dev /dev --proc /proc --remount-ro /proc')
/** Only our own code runs under these, to bind low ports in a new network before it enters the sandbox proper. */
const newNetwork = words('--unshare-user --unshare-net --uid 0 --gid 0 --cap-add ALL --die-with-parent --dev-bind / /')
const openPorts = `"$1" "$2" ${addresses.dns} ${addresses.web} </dev/null && shift 2 && `
/** The options are read from a file, which keeps the server's variables out of the list of processes. */
const enter = 'exec "$@" 3<"$0"'
const trustVariables = words(
  'NODE_EXTRA_CA_CERTS SSL_CERT_FILE REQUESTS_CA_BUNDLE CURL_CA_BUNDLE GIT_SSL_CAINFO DENO_CERT AWS_CA_BUNDLE',
)

/** Each process gets a network, a root folder and overlays of its own, so each starts from the same files. */
class Bubblewrap implements Sandbox {
  readonly kind = 'bubblewrap'
  readonly notes: string[] = []
  readonly scratch = scratchFolder()
  /** Without one there is no stand-in, and the network is merely absent. */
  authority: Authority | undefined
  readonly #standIns: StandIn[] = []
  readonly #paths: NeededPaths
  readonly #system = systemMounts()

  constructor(
    private readonly bwrap: string,
    private readonly server: Program,
  ) {
    this.#paths = neededPaths(server)
  }

  cellFor(env: Record<string, string>, command = this.server.command): Cell {
    const folder = mkdtempSync(join(this.scratch.path, 'process-'))
    const root = join(folder, 'root')
    const overlays = this.#paths.folders.map((at, i) => ({ at, lower: at, upper: join(folder, `upper-${i}`) }))
    fillRoot(root, this.#paths, this.authority?.certificate ?? '')
    for (const { upper } of overlays) for (const path of [upper, `${upper}-work`]) mkdirSync(path)
    const options = [
      isolation,
      this.authority ? words(`--share-net --uid ${process.getuid?.()} --gid ${process.getgid?.()}`) : [],
      ['--bind', root, '/', ...this.#system, ...kernelMounts],
      overlays.flatMap(({ at, upper }) => ['--overlay-src', at, '--overlay', upper, `${upper}-work`, at]),
      ['--chdir', realpathSync(this.server.cwd ?? '.')],
      Object.entries(this.#environment(env)).flatMap((pair) => ['--setenv', ...pair]),
    ].flat()
    const optionsFile = join(folder, 'options')
    writeFileSync(optionsFile, options.map((option) => `${option}\0`).join(''), { mode: 0o600 })
    const confined = [this.bwrap, '--args', '3', '--', ...command]
    if (!this.authority) return { program: { command: ['/bin/sh', '-c', enter, optionsFile, ...confined] } }

    const opener = [process.execPath, packagePath('dist/open-ports.mjs')]
    const outer = [this.bwrap, ...newNetwork, '--', '/bin/sh', '-c', openPorts + enter, optionsFile, ...opener]
    const configuration = [...command, ...Object.values(env)].join(' ').toLowerCase()
    const standIn = new StandIn(this.authority, (host) => configuration.includes(host))
    this.#standIns.push(standIn)
    return {
      program: { command: [...outer, ...confined] },
      onHandle: (name, handle) => standIn.adopt(name, handle),
      observe: observerOf([{ at: '/', upper: root }, ...overlays], standIn),
    }
  }

  #environment(env: Record<string, string>): Record<string, string> {
    const direct = Object.entries(env).filter(([name]) => !/^(https?|all)_proxy$/i.test(name))
    const trust = this.authority ? trustVariables.map((name) => [name, trustedCertificates]) : []
    return { ...Object.fromEntries([...direct, ...trust]), HOME: this.server.env?.HOME ?? home, TMPDIR: '/tmp' }
  }

  /** Starts an empty program with the server's own mounts. Gives why that failed, if it did. */
  async trial(): Promise<string | undefined> {
    const { program, onHandle = () => {} } = this.cellFor({}, ['/bin/sh', '-c', ':'])
    const [file = '', ...args] = program.command
    const child = spawn(file, args, { env: {}, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] }).on('message', onHandle)
    const [complaint, [code]] = await Promise.all([text(child.stderr as NodeJS.ReadableStream), once(child, 'exit')])
    return code === 0 ? undefined : complaint.trim().split('\n')[0] || `it exited with code ${code}`
  }

  async close(): Promise<void> {
    for (const standIn of this.#standIns) standIn.close()
    await this.scratch.remove()
  }
}

function observerOf(layers: Layer[], standIn: StandIn): Cell['observe'] {
  let latest: Snapshot | undefined
  return (upstream, only) => {
    const before = snapshot(layers, latest)
    standIn.takeDialled(upstream, only)
    return () => {
      const dialled = standIn.takeDialled('not-found')
      latest = snapshot(layers, before)
      return { files: changesBetween(before, latest), touched: touchedBetween(before, latest), ...dialled }
    }
  }
}

export async function openBubblewrap(server: Program): Promise<Sandbox> {
  const bwrap = process.platform === 'linux' ? findProgram('bwrap') : undefined
  if (!bwrap) throw new Unavailable(process.platform === 'linux' ? '`bwrap` was not found' : 'it needs Linux')
  const sandbox = new Bubblewrap(bwrap, server)
  try {
    sandbox.authority = await createAuthority(sandbox.scratch.path).catch(() => undefined)
    const noStandIn = sandbox.authority ? await sandbox.trial() : 'it needs the `openssl` command, version 3'
    if (noStandIn === undefined) return sandbox
    sandbox.authority = undefined
    const failure = await sandbox.trial()
    if (failure) throw new Unavailable(failure)
    sandbox.notes.push(
      `The sandbox has no stand-in for the network, so files and traffic were not judged: ${noStandIn}`,
    )
    return sandbox
  } catch (error) {
    await sandbox.close()
    throw error
  }
}
