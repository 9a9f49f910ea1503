import type { FileChange } from './file-changes.js'
import type { Dialled } from './stand-in.js'

/** How the stand-in for the network can answer. */
export const upstreams = ['not-found', 'refused', 'error', 'silent', 'accepted', 'no-content'] as const
export type Upstream = (typeof upstreams)[number]

export interface Program {
  command: string[]
  env?: Record<string, string>
  cwd?: string
}

/** What a process did while it was observed. */
export interface Observation extends Dialled {
  files: FileChange[]
  touched: string[]
}

/** The confinement of one process. */
export interface Cell {
  /** Starts the process in its confinement. */
  program: Program
  /** Takes the sockets that `program` sends over an IPC channel. */
  onHandle?(name: unknown, handle: unknown): void
  /**
   * Absent where files and traffic cannot be seen. The function that it gives ends the observation. With `only`, a
   * request that does not hold that text is accepted.
   */
  observe?(upstream: Upstream, only?: string): () => Observation
}

export interface Sandbox {
  kind: 'bubblewrap' | 'container'
  /** What the user should know of it. */
  notes: string[]
  /** `env` is the whole of the process's environment. */
  cellFor(env: Record<string, string>): Cell
  close(): Promise<void>
}

/** This kind of sandbox does not work on this machine. */
export class Unavailable extends Error {}
