import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import type { Arrays } from '../op-common/entry/buckets.js';
import { evenEntry } from '../op-common/entry/even-entry.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { OpOption, OutOptions, WireOption } from '../op-common/entry/options.js';

/** The options of {@link allReduce}. */
export interface AllReduceOptions<T> extends OutOptions<T>, OpOption, WireOption {}

const entry = evenEntry({ name: 'allReduce', options: ['op', 'out', 'wire'], takesLists: true });

/**
 * Reduces an array, or a list or record of arrays, over all ranks. Resolves to `data`, reduced in
 * place, or to `out`.
 *
 * @example
 * ```ts
 * const gradients = new Float32Array(1024).fill(comm.rank);
 * await allReduce(comm, gradients, { op: 'avg' });
 * ```
 */
export function allReduce<T extends TypedArray | DeviceArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: AllReduceOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link allReduce}. */
export function allReduceSync<T extends TypedArray | DeviceArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: AllReduceOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
