import type {
  CommunicatorHandle,
  Engine,
  GrowOptions,
  HcommPlugin,
  RankGraph,
  TypedArray,
  WaitOptions,
} from '@hcomm/plugin-api';
import { checkKeys, checkSignal, checkTimeout, expected } from '@hcomm/plugin-api/internal';
import { decide } from '../built-in/plan.js';
import { registeredFingerprint } from '../built-in/registered-fingerprint.js';
import { CheckedCalls } from '../op-common/entry/checked-calls.js';
import { Context, CONTEXTS } from '../op-common/entry/context.js';
import { invoke } from '../op-common/entry/invoke.js';
import type { CallOptions } from '../op-common/entry/options.js';
import { PlanCache } from '../op-common/entry/plan-cache.js';
import { launchOptionsOf, LaunchRunner } from '../op-common/entry/runner.js';
import { alloc, type ArrayKind, free } from './alloc.js';
import { dupEntry, splitEntry, type SplitOptions } from './derive.js';
import { grow } from './grow.js';

const WAIT_OPTIONS = new Set(['timeoutMs', 'signal']);
const TURN_WARNING_MS = 60_000;

/** A group of ranks that call collectives together. {@link init} makes one. */
export class Communicator {
  /** What errors and `hccl status` call it. */
  readonly name: string;
  /** This rank's number, from 0 to `size - 1`. */
  readonly rank: number;
  /** The number of ranks. */
  readonly size: number;
  /** This rank's number among those on its host. */
  readonly localRank: number;
  /** The number of ranks on this host. */
  readonly localSize: number;
  /** After `split`, `dup`, `shrink` or `grow`: each rank's number in the parent. A newcomer has -1. */
  readonly parentRanks: readonly number[] | undefined;
  /** After `shrink`: the parent's last collective that every survivor finished, counted from 1. */
  readonly lastCommonCall: number | undefined;
  /** The engine that was forced, or `CPU_TS` without the addon. Otherwise each call chooses. */
  readonly engine: Engine | undefined;

  readonly #handle: CommunicatorHandle;
  readonly #plugin: HcommPlugin | undefined;
  /** Ends when the last `exclusive` section does. */
  #lastTurn: Promise<void> | undefined;

  /** @internal */
  constructor(handle: CommunicatorHandle, plugin?: HcommPlugin) {
    ({ name: this.name, rank: this.rank, size: this.size, engine: this.engine } = handle);
    ({ localRank: this.localRank, localSize: this.localSize } = handle);
    this.parentRanks = handle.parentRanks && Object.freeze([...handle.parentRanks]);
    this.lastCommonCall = handle.lastCommonCall;
    this.#handle = handle;
    this.#plugin = plugin;
    const plans = new PlanCache(handle, { decide, registeredFingerprint }, plugin);
    const ccu = plugin?.ccu?.(handle);
    const [async, sync] = (['async', 'sync'] as const).map((mode) => {
      const checked =
        plugin?.createLaunchTable &&
        new CheckedCalls((options) =>
          plugin.createLaunchTable!(handle, launchOptionsOf(options), mode === 'sync'),
        );
      return new Context(plans, new LaunchRunner(handle.launcher, mode), ccu, checked);
    });
    Object.defineProperty(this, CONTEXTS, { value: { async, sync } });
  }

  /** How the ranks are linked, layer by layer. */
  get rankGraph(): RankGraph {
    return this.#handle.rankGraph;
  }

  /** Fires on any failure, with the `HcclError` as its reason. */
  get signal(): AbortSignal {
    return this.#handle.signal;
  }

  /**
   * Collective, with one length on all ranks. A zero-filled array that the ranks of this host map,
   * so that operators move its data with no staging copy. It stays readable after `destroy`.
   */
  alloc<T extends TypedArray>(
    kind: ArrayKind<T>,
    length: number,
    options?: CallOptions,
  ): Promise<T> {
    return alloc(this, { kind, length }, options);
  }

  /**
   * Local. Gives back the memory of an array from `alloc` now, instead of when it is collected.
   * It throws while a call has the array.
   */
  free(array: TypedArray): void {
    free(array);
  }

  /** Collective. Makes a communicator of the ranks that give the same `color`. */
  split(options: SplitOptions & { color: number }): Promise<Communicator>;
  /** Collective. A rank whose `color` is `null` joins no communicator, and gets `null`. */
  split(options: SplitOptions): Promise<Communicator | null>;
  async split(options: SplitOptions): Promise<Communicator | null> {
    const handle: CommunicatorHandle | null = await invoke(splitEntry, this, undefined, options);
    return handle && new Communicator(handle, this.#plugin);
  }

  /** Collective. The same ranks, with an order of calls of their own. */
  async dup(options?: CallOptions): Promise<Communicator> {
    return new Communicator(await invoke(dupEntry, this, undefined, options), this.#plugin);
  }

  /** After a failure, every survivor calls this to get a communicator of the survivors. */
  async shrink(options: WaitOptions = {}): Promise<Communicator> {
    checkKeys('shrink', options, WAIT_OPTIONS);
    checkTimeout('shrink', 'timeoutMs', options.timeoutMs);
    checkSignal('shrink', options.signal);
    return new Communicator(await this.#handle.shrink({ ...options }), this.#plugin);
  }

  /**
   * Collective. Admits the ranks that wait in `init({ join: true })`, and gives a communicator of the
   * old ranks and then those. It gives `null` if none waits, or if it has `size` ranks already.
   */
  async grow(options: GrowOptions = {}): Promise<Communicator | null> {
    const handle = await grow(this, options);
    return handle && new Communicator(handle, this.#plugin);
  }

  /** Runs sections one at a time, in the order of asking, so that their calls do not interleave. */
  async exclusive<T>(section: () => T | Promise<T>): Promise<T> {
    if (typeof section !== 'function') expected('exclusive', 'its argument', section, 'a function');
    const earlier = this.#lastTurn;
    let endTurn!: () => void;
    const turn = (this.#lastTurn = new Promise<void>((resolve) => (endTurn = resolve)));
    try {
      if (earlier) await waitForTurn(earlier);
      return await section();
    } finally {
      if (this.#lastTurn === turn) this.#lastTurn = undefined;
      endTurn();
    }
  }

  /** Fails the communicator on every rank. Their errors quote `reason`. */
  abort(reason?: unknown): void {
    this.#handle.abort(reason);
  }

  /**
   * Ends this rank's part, and rejects its calls that have not ended. It first waits for sends
   * that are still under way. It rejects if one was lost, or for a mismatch that nothing has reported.
   */
  destroy(): Promise<void> {
    return this.#handle.destroy();
  }

  /** Calls `destroy`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.destroy();
  }
}

async function waitForTurn(earlier: Promise<void>): Promise<void> {
  const message =
    'comm.exclusive() has waited a minute for the section before it. ' +
    'A section that awaits another exclusive() of the same communicator waits for ever.';
  const timer = setTimeout(() => process.emitWarning(message, 'HcclWarning'), TURN_WARNING_MS);
  await earlier;
  clearTimeout(timer);
}
