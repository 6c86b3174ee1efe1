import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { evenEntry } from '../op-common/entry/even-entry.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { OpOption, OutOptions, WireOption } from '../op-common/entry/options.js';

/** The options of {@link reduceScatter}. */
export interface ReduceScatterOptions<T> extends OutOptions<T>, OpOption, WireOption {}

const entry = evenEntry({
  name: 'reduceScatter',
  options: ['op', 'out', 'wire'],
  splits: 'reduceScatterV',
});

/**
 * Reduces `data` over all ranks and gives rank `i` block `i` of the result. Resolves to `out` or a
 * new array.
 *
 * @example
 * ```ts
 * const gradients = new Float32Array(256 * comm.size);
 * const shard = await reduceScatter(comm, gradients); // 256 elements
 * ```
 */
export function reduceScatter<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ReduceScatterOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link reduceScatter}. */
export function reduceScatterSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ReduceScatterOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
