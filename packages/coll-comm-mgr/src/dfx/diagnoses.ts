import { setTimeout as sleep } from 'node:timers/promises';
import { type Failure, failureOf } from '../common/failure.js';
import type { RankState } from './rank-state.js';

type Diagnose = () => Promise<Failure | undefined>;

const SPREAD_MS = { perRank: 15, most: 800 };

/** A rank's running diagnoses, one per topic. What one finds fails the communicator. */
export class Diagnoses {
  readonly #running = new Map<string, Promise<void>>();

  constructor(private readonly state: RankState) {}

  start(topic: string, diagnose: Diagnose): void {
    if (this.state.over || this.#running.has(topic)) return;
    const running = diagnose()
      .catch(failureOf)
      .then((failure) => {
        this.#running.delete(topic);
        if (failure) this.state.fail(failure);
      });
    this.#running.set(topic, running);
  }

  /** Many ranks meet the same symptom at once. They start apart, as one verdict serves them all. */
  startStaggered(topic: string, diagnose: Diagnose): void {
    const { state } = this;
    this.start(topic, async () => {
      const spreadMs = Math.min(state.directory.size * SPREAD_MS.perRank, SPREAD_MS.most);
      if (!state.left) await sleep(Math.random() * spreadMs);
      return state.over ? undefined : diagnose();
    });
  }

  /** Resolves when the diagnosis of `topic` has ended, if one runs. */
  ended(topic: string): Promise<void> | undefined {
    return this.#running.get(topic);
  }
}
