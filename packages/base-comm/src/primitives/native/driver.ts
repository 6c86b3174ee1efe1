import type { TypedArray } from '@hcomm/plugin-api';
import { type Addon, addon } from '../../common/addon.js';
import type { InlineBudget } from '../comm-engine.js';

/** This JavaScript thread's side of the background thread. */
export class Driver {
  readonly addon: Addon = addon();
  /** Whether a user's array is safe in the background. Other runtimes lay out V8 differently. */
  readonly pins =
    this.addon.canPin() === 1 && !['bun', 'deno', 'electron'].some((n) => n in process.versions);
  /** Per native Thread: what to do when its oldest launch ends. */
  readonly listeners = new Map<number, (failed: boolean) => void>();
  readonly #completions: number[] = [];
  readonly registers = new Int32Array(new SharedArrayBuffer(24));
  readonly #start = this.addon.start;
  /** The number of the latest launch table. */
  tables = 0;
  #delivered = 0;
  #inFlight = 0;

  private constructor() {
    // Node calls back again at once if more has ended meanwhile, which would starve the timers.
    const announce = (): void => void setImmediate(() => this.deliver(0));
    this.addon.startDriver(announce, Number(this.pins), this.registers);
  }

  /** The ESM and the CommonJS build of this package load one addon, so they share its driver. */
  static get(): Driver {
    const home = addon() as unknown as Record<symbol, Driver | undefined>;
    return (home[Symbol.for('hcomm.driver')] ??= new Driver());
  }

  /** Runs a launch on this thread, and gives the addon's outcome. */
  start(
    executable: number,
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    budget: InlineBudget,
  ): number {
    const registers = this.fill(executable, call, check, budget);
    this.#start(input, output);
    return registers[5];
  }

  /** As `start`, with the input, output, arguments and on-chip memory. */
  startMicrocode(
    executable: number,
    call: number,
    check: number,
    arrays: readonly TypedArray[],
    budget: InlineBudget,
  ): number {
    const registers = this.fill(executable, call, check, budget);
    this.addon.startMicrocode(arrays[0], arrays[1], arrays[2], arrays[3]);
    return registers[5];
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

  fill(executable: number, call: number, check: number, budget: InlineBudget): Int32Array {
    const { registers } = this;
    registers[0] = executable;
    registers[1] = call;
    registers[2] = check;
    registers[3] = budget.stalledMicros;
    registers[4] = budget.totalMicros;
    return registers;
  }
}
