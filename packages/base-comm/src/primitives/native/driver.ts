import { type Addon, addon } from '../../common/addon.js';

/** This JavaScript thread's side of the background thread. */
export class Driver {
  readonly addon: Addon = addon();
  /** Whether a user's array is safe in the background. Other runtimes lay out V8 differently. */
  readonly pins =
    this.addon.canPin() === 1 && !['bun', 'deno', 'electron'].some((n) => n in process.versions);
  /** Per native Thread: what to do when its oldest launch ends. */
  readonly listeners = new Map<number, (failed: boolean) => void>();
  readonly #completions: number[] = [];
  #delivered = 0;
  #inFlight = 0;

  private constructor() {
    this.addon.startDriver(() => this.deliver(0), Number(this.pins));
  }

  /** The ESM and the CommonJS build of this package load one addon, so they share its driver. */
  static get(): Driver {
    const home = addon() as unknown as Record<symbol, Driver | undefined>;
    return (home[Symbol.for('hcomm.driver')] ??= new Driver());
  }

  /** Launches in flight keep the process alive. */
  count(change: number): void {
    const wasBusy = this.#inFlight > 0;
    this.#inFlight += change;
    if (wasBusy !== this.#inFlight > 0) this.addon.keepAlive(Number(!wasBusy));
  }

  /** Listeners may call this again, and completions still arrive in order. */
  deliver(waitMs: number): void {
    const completions = this.#completions;
    for (const word of this.addon.takeCompletions(completions.length > 0 ? 0 : waitMs)) {
      completions.push(word);
    }
    while (this.#delivered < completions.length) {
      const thread = completions[this.#delivered++];
      const failed = completions[this.#delivered++] === 1;
      this.listeners.get(thread)?.(failed);
    }
    completions.length = this.#delivered = 0;
  }
}
