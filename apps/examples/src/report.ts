// What the two trainers leave behind, for their tests and the benchmark.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface NamedWeight {
  readonly name: string;
  readonly values: readonly number[];
}

export function saveWeights(
  folder: string,
  rank: number,
  step: number,
  weights: readonly NamedWeight[],
): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `rank-${rank}.json`), JSON.stringify({ version: 1, step, weights }));
}

export class StepTimer {
  readonly #ends: number[] = [];

  stepEnded(): void {
    this.#ends.push(performance.now());
  }

  /** The median, which warming up and reports do not affect. */
  summary(): string {
    const times = this.#ends.slice(1).map((end, i) => end - this.#ends[i]);
    const median = times.sort((a, b) => a - b).at(times.length / 2);
    return median === undefined ? 'too few steps to time' : `a step took ${median.toFixed(2)} ms`;
  }
}
