// Simulated time, in which a rank can be stopped, continued and killed between any two events.
import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate } from 'node:timers';

interface Event {
  at: number;
  readonly rank: number;
  readonly work: () => void;
  cancelled?: boolean;
}

/** Whoever makes the faults. */
export const OUTSIDE = -1;

const context = new AsyncLocalStorage<number>();

class Scheduler {
  now = 0;
  readonly dead = new Set<number>();
  readonly #stopped = new Map<number, { since: number; held: Event[] }>();
  readonly #stoppedMs = new Map<number, number>();
  /** The next is last. */
  #events: Event[] = [];

  get rank() {
    return context.getStore() ?? OUTSIDE;
  }

  get runningMs() {
    return this.now - (this.#stoppedMs.get(this.rank) ?? 0);
  }

  reset() {
    this.#events = [];
    for (const each of [this.dead, this.#stopped, this.#stoppedMs]) each.clear();
  }

  after(milliseconds: number, work: () => void, rank = this.rank) {
    return this.#insert({ at: this.now + milliseconds, rank, work });
  }

  every(milliseconds: number, work: () => void) {
    const handle = { cancelled: false };
    const again = () => {
      if (handle.cancelled) return;
      this.after(milliseconds, again);
      work();
    };
    this.after(milliseconds, again);
    return handle;
  }

  sleep(milliseconds: number) {
    return new Promise<void>((wake) => this.after(milliseconds, wake));
  }

  stop(rank: number) {
    if (!this.#stopped.has(rank)) this.#stopped.set(rank, { since: this.now, held: [] });
  }

  continue(rank: number) {
    const { since = this.now, held = [] } = this.#stopped.get(rank) ?? {};
    this.#stopped.delete(rank);
    this.#stoppedMs.set(rank, (this.#stoppedMs.get(rank) ?? 0) + this.now - since);
    for (const event of held) this.#insert(Object.assign(event, { at: this.now }));
  }

  async run(milliseconds: number, done: () => boolean) {
    const end = this.now + milliseconds;
    for (let event; !done() && (event = this.#events.pop()) && event.at < end;) {
      this.now = event.at;
      if (event.cancelled || this.dead.has(event.rank)) continue;
      const stop = this.#stopped.get(event.rank);
      if (stop) {
        stop.held.push(event);
        continue;
      }
      context.run(event.rank, event.work);
      await new Promise((resolve) => setImmediate(resolve));
    }
  }

  #insert(event: Event) {
    const later = this.#events.findLastIndex(({ at }) => at > event.at);
    this.#events.splice(later + 1, 0, event);
    return event;
  }
}

export const scheduler = new Scheduler();
