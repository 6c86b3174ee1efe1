import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import type { Arrays } from '../op-common/entry/buckets.js';
import { evenEntry } from '../op-common/entry/even-entry.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { DataOptions, RootOption } from '../op-common/entry/options.js';

/** The options of {@link broadcast}. */
export interface BroadcastOptions extends DataOptions, RootOption {}

const entry = evenEntry({ name: 'broadcast', options: ['root'], takesLists: true });

/**
 * Fills an array, or a list or record of arrays, with the root's elements. Resolves to `data`.
 *
 * @example
 * ```ts
 * const weights = Float32Array.of(Math.random());
 * await broadcast(comm, weights, { root: 0 });
 * ```
 */
export function broadcast<T extends TypedArray | DeviceArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: BroadcastOptions,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link broadcast}. */
export function broadcastSync<T extends TypedArray | DeviceArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: BroadcastOptions,
): T {
  return invokeSync(entry, comm, data, options);
}
