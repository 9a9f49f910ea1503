import { latch } from '../latch.js'

/** One check's place in a turn that several take together, on one subject. Places are in the order of the pack. */
export class Place<Member> {
  /** Who has the place, for as long as it is at work. */
  member: Member | undefined
  readonly #left = latch()
  readonly #waits = latch()

  /** Joins the end of `turn`. */
  constructor(private readonly turn: Place<Member>[]) {
    turn.push(this)
  }

  /** Those before it that are still at work. */
  get ahead(): Member[] {
    return this.#before.flatMap(({ member }) => member ?? [])
  }

  get #before(): Place<Member>[] {
    return this.turn.slice(0, this.turn.indexOf(this))
  }

  async afterThoseAhead(): Promise<void> {
    this.#waits.open()
    await Promise.all(this.#before.map((place) => place.#left.opened))
  }

  /** Resolves when those before it have left, and those after it have left or wait for it. */
  async alone(): Promise<void> {
    await this.afterThoseAhead()
    await Promise.all(this.turn.map((place) => place.#waits.opened))
  }

  leave(): void {
    this.member = undefined
    this.#waits.open()
    this.#left.open()
  }
}
