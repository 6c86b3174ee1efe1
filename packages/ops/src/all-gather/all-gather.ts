import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { evenEntry } from '../op-common/entry/even-entry.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { OutOptions, WireOption } from '../op-common/entry/options.js';

/** The options of {@link allGather}. */
export interface AllGatherOptions<T> extends OutOptions<T>, WireOption {}

const entry = evenEntry({ name: 'allGather', options: ['out', 'wire'], gathers: true });

/**
 * Gives every rank all ranks' `data`, joined in rank order. Resolves to `out` or a new array.
 *
 * @example
 * ```ts
 * await allGather(comm, Int32Array.of(comm.rank)); // [0, 1, 2] on each of 3 ranks
 * ```
 */
export function allGather<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: AllGatherOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link allGather}. */
export function allGatherSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: AllGatherOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
