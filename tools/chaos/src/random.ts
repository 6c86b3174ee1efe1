/** A small seeded generator (mulberry32). Equal seeds give equal draws in every process. */
export class Random {
  #state = 0;

  constructor(...seeds: number[]) {
    for (const seed of seeds) this.#state = (this.below(2 ** 32) ^ seed) >>> 0;
  }

  below(limit: number): number {
    let bits = (this.#state = (this.#state + 0x6d2b79f5) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }
}
