import type { Communicator } from '@hccl/ops';
import type { CommunicatorHandle, HcclError } from '@hcomm/plugin-api';
import { liveHandle, whole } from '../common/arguments.js';
import type { HcclComm } from '../common/types.js';

/** Calls that pair up with other ranks' by their order. */
export type Lane = 'collectives' | `${'to' | 'from'} ${number}`;

/** What stands behind an `HcclComm`. */
export class Comm implements HcclComm {
  readonly kind = 'HcclComm';
  destroyed = false;
  /** How often each sub-communicator has been made. */
  readonly derivations = new Map<string, number>();
  /** Resolves when the lane's last call has started. Missing if it has. */
  readonly #lanes = new Map<Lane, Promise<unknown>>();
  readonly #unfinished = new Set<Promise<unknown>>();
  #failure: Error | undefined;
  #polled = false;

  constructor(
    readonly communicator: Communicator,
    readonly handle: CommunicatorHandle,
    readonly name: string,
    /** For every call. */
    readonly timeoutMs: number | undefined,
  ) {}

  checkRank(what: string, rank: number): number {
    return whole(what, rank, 0, this.handle.size - 1);
  }

  /**
   * Starts a call after `gate`, and not before the earlier calls of its lanes. Their streams move at
   * different speeds on different ranks, so only the order of asking is the same everywhere.
   */
  inTurn(
    lanes: readonly Lane[],
    gate: Promise<void> | undefined,
    start: () => Promise<unknown>,
  ): Promise<unknown> {
    const waits = [gate, ...lanes.map((lane) => this.#lanes.get(lane))].filter((wait) => !!wait);
    const work = waits.length === 0 ? start() : this.#defer(lanes, waits, start);
    const end = (failure?: Error): void => {
      this.#failure ??= failure;
      this.#unfinished.delete(work);
    };
    this.#unfinished.add(work);
    work.then(() => end(), end);
    return work;
  }

  /** Why the communicator is dead, or else the first failure of its queued work. */
  poll(): Error | undefined {
    const { signal } = this.handle;
    this.#polled = true;
    if (signal.aborted) this.#failure = signal.reason as Error;
    return this.#failure;
  }

  async destroy(): Promise<void> {
    this.destroyed = true;
    await Promise.allSettled(this.#unfinished);
    await this.communicator.destroy();
    // hcomm leaves it to whoever took its signal to report a mismatch that no call has thrown.
    const reason = this.#polled ? (this.handle.signal.reason as HcclError | undefined) : undefined;
    if (reason?.code === 'HCCL_E_PARA' && !this.#failure) throw reason;
  }

  async #defer(
    lanes: readonly Lane[],
    waits: readonly Promise<unknown>[],
    start: () => Promise<unknown>,
  ): Promise<unknown> {
    const started = Promise.all(waits).then(() => ({ work: start() }));
    for (const lane of lanes) this.#lanes.set(lane, started);
    const { work } = await started;
    for (const lane of lanes) if (this.#lanes.get(lane) === started) this.#lanes.delete(lane);
    return work;
  }
}

export const commOf = (comm: HcclComm): Comm => liveHandle<Comm>('comm', comm, 'HcclComm');
