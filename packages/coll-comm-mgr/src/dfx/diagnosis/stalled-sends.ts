import { runningMs } from '../../common/clock.js';
import type { Waits } from '../waits.js';

/** The intervals between looks at a send that does not end. They double. */
const INTERVAL_MS = { first: 150, longest: 1000 };

interface Stall {
  readonly sendsEnded: number;
  readonly intervalMs: number;
  readonly dueAt: number;
}

/** Finds the peers to which a send is awaited, while none has ended for some time. */
export class StalledSends {
  #stalls = new Map<number, Stall>();

  constructor(private readonly waits: Waits) {}

  /** Those whose turn it is to be looked into. */
  poll(): number[] {
    const now = runningMs();
    const stalls = new Map<number, Stall>();
    const due: number[] = [];
    for (const { lane, peer } of this.waits.transfers('awaited')) {
      if (lane !== 'send') continue;
      const sendsEnded = this.waits.sendsEnded(peer);
      const next = (intervalMs: number): Stall => ({
        sendsEnded,
        intervalMs,
        dueAt: now + intervalMs,
      });
      let stall = this.#stalls.get(peer);
      if (stall?.sendsEnded !== sendsEnded) {
        stall = next(INTERVAL_MS.first);
      } else if (now >= stall.dueAt) {
        due.push(peer);
        stall = next(Math.min(2 * stall.intervalMs, INTERVAL_MS.longest));
      }
      stalls.set(peer, stall);
    }
    this.#stalls = stalls;
    return due;
  }
}
