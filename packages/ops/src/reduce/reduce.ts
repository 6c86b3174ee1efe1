import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { evenEntry } from '../op-common/entry/even-entry.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { OpOption, OutOptions, RootOption, WireOption } from '../op-common/entry/options.js';

/** The options of {@link reduce}. */
export interface ReduceOptions<T> extends OutOptions<T>, OpOption, RootOption, WireOption {}

const entry = evenEntry({ name: 'reduce', options: ['op', 'root', 'out', 'wire'], toRoot: true });

/**
 * As {@link allReduce} of one array, but only the root gets the result. Elsewhere nothing is
 * written, and it resolves to `undefined`.
 *
 * @example
 * ```ts
 * const worst = await reduce(comm, Float64Array.of(Math.random()), { op: 'max' });
 * if (worst) console.log(worst[0]);
 * ```
 */
export function reduce<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ReduceOptions<T>,
): Promise<T | undefined> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link reduce}. */
export function reduceSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ReduceOptions<T>,
): T | undefined {
  return invokeSync(entry, comm, data, options);
}
