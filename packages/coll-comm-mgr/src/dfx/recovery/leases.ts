/** More than the rates of two hosts' clocks differ by. */
const DRIFT = 1.01;

let last = { wall: Date.now(), steady: performance.now(), elapsed: 0 };

/** Never slow: the steady clock stands still in a laptop's sleep, and the wall clock can be set back. */
export function leaseClock(): number {
  const [wall, steady] = [Date.now(), performance.now()];
  const elapsed = last.elapsed + Math.max(wall - last.wall, steady - last.steady);
  last = { wall, steady, elapsed };
  return elapsed;
}

/**
 * A lease is a neighbour's promise that, until it expires, none of its votes in `shrink` counts
 * without the holder having heard of it. So one who sees it die in that time knows how it voted.
 * Every heartbeat asks for a lease, and the neighbour's next one grants it. Ranks are world ranks.
 */
export class Leases {
  /** When each expires, by `leaseClock`. */
  readonly #held = new Map<number, number>();
  /** When each has surely expired, by `performance.now()`. */
  readonly granted = new Map<number, number>();

  /** A rank may die before a shrunk communicator has links, so that starts with the old leases. */
  constructor(
    readonly lengthMs: number,
    neighbours: readonly number[],
    predecessor?: Leases,
  ) {
    for (const rank of neighbours) {
      this.grant(rank, 0);
      if (predecessor) this.hold(rank, predecessor.#held.get(rank));
    }
  }

  /** Returns its expiry by the clock of `rank`, which read `askedAt` when it asked. */
  grant(rank: number, askedAt: number): number {
    this.granted.set(rank, performance.now() + DRIFT * this.lengthMs);
    return askedAt + this.lengthMs;
  }

  hold(rank: number, expiry = -Infinity): void {
    this.#held.set(rank, Math.max(expiry, this.#held.get(rank) ?? -Infinity));
  }

  /** `rank` has died. Returns whether its lease still held, which it then does for good. */
  noteDeath(rank: number): boolean {
    const held = leaseClock() < (this.#held.get(rank) ?? -Infinity);
    if (held) this.#held.set(rank, Infinity);
    return held;
  }
}
