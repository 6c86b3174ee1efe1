import type { Phase } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { blocksOf } from '../op-common/entry/layouts.js';
import { type CallOptions, optionNames, type RootOption } from '../op-common/entry/options.js';
import { runPhases, shareBytes } from '../op-common/entry/phases.js';
import { deserialize, serialize } from './clone.js';

/** The options of {@link broadcastObject}. */
export interface BroadcastObjectOptions extends CallOptions, RootOption {}

/** The first message holds the length and this much of the value, so a small one needs no other. */
const HEAD_BYTES = 1000;
const LENGTH_BYTES = 8;

/** A value is copied at the call, so the call has none of its arrays. */
const arrays = (): never[] => [];

const broadcastEntry: Entry<unknown, BroadcastObjectOptions> = {
  name: 'broadcastObject',
  options: optionNames('root'),
  arrays,
  start(context, value, options) {
    const root = context.checkRoot('broadcastObject', options);
    const { algo } = options;
    const isRoot = root === context.rank;
    const call = { operator: 'broadcast', dtype: 'uint8', root, inPlace: true, algo } as const;
    const transfer = (bytes: Uint8Array): Phase =>
      context.plans.prepare({ ...call, count: bytes.length }).phase(bytes);
    let bytes = isRoot ? serialize(value) : Buffer.alloc(0);
    const head = Buffer.alloc(LENGTH_BYTES + HEAD_BYTES);
    bytes.copy(head, head.writeDoubleLE(bytes.length));
    const first = transfer(head);

    function* phases(): Generator<Phase, void> {
      yield first;
      if (!isRoot) head.copy((bytes = Buffer.alloc(head.readDoubleLE())), 0, LENGTH_BYTES);
      if (bytes.length > HEAD_BYTES) yield transfer(bytes.subarray(HEAD_BYTES));
    }

    const fields = { operator: 'broadcastObject', root };
    const result = (): unknown => (isRoot ? value : deserialize(bytes));
    return runPhases(context, { fields, phases: phases(), result }, options);
  },
};

const gatherEntry: Entry<unknown, CallOptions> = {
  name: 'allGatherObject',
  options: optionNames(),
  arrays,
  start(context, value, options) {
    const { algo } = options;
    const all: Buffer[] = [];
    const phases = shareBytes(context, serialize(value), all, algo);
    const recv = blocksOf(new Array<number>(context.size).fill(0));
    if (algo !== undefined)
      context.plans.plan({ operator: 'allGatherV', dtype: 'uint8', recv, algo });
    const fields = { operator: 'allGatherObject' };
    return runPhases(context, { fields, phases, result: () => all.map(deserialize) }, options);
  },
};

/**
 * Gives every rank the root's value, which must be structured-cloneable.
 *
 * @example
 * ```ts
 * const config = await broadcastObject(comm, comm.rank === 0 ? { seed: Date.now() } : undefined);
 * ```
 */
export function broadcastObject<T>(
  comm: Communicator,
  value: T | undefined,
  options?: BroadcastObjectOptions,
): Promise<T> {
  return invoke(broadcastEntry, comm, value, options);
}

/** The blocking form of {@link broadcastObject}. */
export function broadcastObjectSync<T>(
  comm: Communicator,
  value: T | undefined,
  options?: BroadcastObjectOptions,
): T {
  return invokeSync(broadcastEntry, comm, value, options);
}

/**
 * Gives every rank a copy of each rank's value, in rank order. Values must be structured-cloneable.
 *
 * @example
 * ```ts
 * const pids = await allGatherObject(comm, process.pid);
 * ```
 */
export function allGatherObject<T>(
  comm: Communicator,
  value: T,
  options?: CallOptions,
): Promise<T[]> {
  return invoke(gatherEntry, comm, value, options);
}

/** The blocking form of {@link allGatherObject}. */
export function allGatherObjectSync<T>(comm: Communicator, value: T, options?: CallOptions): T[] {
  return invokeSync(gatherEntry, comm, value, options);
}
