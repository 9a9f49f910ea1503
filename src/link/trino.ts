import type { Readable } from 'node:stream'
import { LRUCache } from 'lru-cache'
import { limits } from '../limits.js'
import type { Passage } from './switchboard.js'

/** Tells a Trino statement from the requests that fetch its pages, of which there may be any number. */
export class TrinoQueries {
  private readonly byId = new LRUCache<string, { passage: Passage; polls: number }>({ max: limits.keptAttempts })
  private spoken = false

  submits(method: string, path: string): boolean {
    const submits = method === 'POST' && /^\/v1\/statement\/?(\?|$)/.test(path)
    this.spoken ||= submits
    return submits
  }

  /** True for a request that is about an earlier statement, or about the cluster, and so is no attempt. */
  follows(path: string): boolean {
    return this.spoken && /^\/v1\/(statement\/[^?]|query\b|info\b)/.test(path)
  }

  learn(reply: Readable, passage: Passage): void {
    passage.note({ polls: 0 })
    let start = ''
    const read = (chunk: Buffer) => {
      start += chunk.toString('latin1')
      const id = /"id"\s*:\s*"([^"]+)"/.exec(start)?.[1]
      if (id) this.byId.set(id, { passage, polls: 0 })
      if (id || start.length > limits.keptAttemptBytes) reply.off('data', read)
    }
    reply.on('data', read)
  }

  countPoll(path: string): Passage | undefined {
    const query = path
      .split('/')
      .map((segment) => this.byId.get(segment))
      .find(Boolean)
    query?.passage.note({ polls: ++query.polls })
    return query?.passage
  }
}
