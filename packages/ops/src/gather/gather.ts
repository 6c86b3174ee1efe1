import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { evenEntry } from '../op-common/entry/even-entry.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { optionNames, type OutOptions, type RootOption } from '../op-common/entry/options.js';
import {
  type AllGatherVOptions,
  GATHER_V_OPTIONS,
  startGatherV,
} from '../all-gather-v/all-gather-v.js';

/** The options of {@link gather}. */
export interface GatherOptions<T> extends OutOptions<T>, RootOption {}

/** The options of {@link gatherV}. */
export interface GatherVOptions<T> extends AllGatherVOptions<T>, RootOption {}

const entry = evenEntry({
  name: 'gather',
  options: ['root', 'out'],
  gathers: true,
  toRoot: true,
});

const entryV: Entry<TypedArray, GatherVOptions<TypedArray>> = {
  name: 'gatherV',
  options: optionNames('root', ...GATHER_V_OPTIONS),
  start: (context, data, options) =>
    startGatherV(context, data, options, context.checkRoot('gatherV', options)),
};

/**
 * As {@link allGather}, but only the root gets the result. Elsewhere `out` is ignored, and it
 * resolves to `undefined`.
 *
 * @example
 * ```ts
 * const ranks = await gather(comm, Int32Array.of(comm.rank));
 * if (ranks) console.log(ranks);
 * ```
 */
export function gather<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: GatherOptions<T>,
): Promise<T | undefined> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link gather}. */
export function gatherSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: GatherOptions<T>,
): T | undefined {
  return invokeSync(entry, comm, data, options);
}

/**
 * As {@link gather}, for arrays of different lengths. No rank needs `counts`. One that gives
 * them, as the root does in MPI, has them checked.
 *
 * @example
 * ```ts
 * const mine = new Int32Array(comm.rank).fill(comm.rank);
 * await gatherV(comm, mine); // [1, 2, 2] on the root of 3 ranks
 * ```
 */
export function gatherV<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: GatherVOptions<T>,
): Promise<T | undefined> {
  return invoke(entryV, comm, data, options);
}

/** The blocking form of {@link gatherV}. */
export function gatherVSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: GatherVOptions<T>,
): T | undefined {
  return invokeSync(entryV, comm, data, options);
}
