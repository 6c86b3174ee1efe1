import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { evenEntry } from '../op-common/entry/even-entry.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { OutOptions } from '../op-common/entry/options.js';

/** The options of {@link allToAll}. */
export type AllToAllOptions<T> = OutOptions<T>;

const entry = evenEntry({
  name: 'allToAll',
  options: ['out'],
  splits: 'allToAllV',
  gathers: true,
});

/**
 * Block `j` of rank `i`'s `data` becomes block `i` of rank `j`'s result. Resolves to `out` or a new
 * array.
 *
 * @example
 * ```ts
 * const row = Int32Array.from({ length: comm.size }, (_, to) => 10 * comm.rank + to);
 * await allToAll(comm, row); // [0, 10] on rank 0 of 2, and [1, 11] on rank 1
 * ```
 */
export function allToAll<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: AllToAllOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link allToAll}. */
export function allToAllSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: AllToAllOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
