import type { TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { countOf, typeOf } from '../op-common/entry/arrays.js';
import { type Arrays, arraysOf, isArrays, startBucketed } from '../op-common/entry/buckets.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { type DataOptions, optionNames, type RootOption } from '../op-common/entry/options.js';

/** The options of {@link broadcast}. */
export interface BroadcastOptions extends DataOptions, RootOption {}

const name = 'broadcast';

const entry: Entry<TypedArray | Arrays, BroadcastOptions> = {
  name,
  options: optionNames('root', 'dtype'),
  arrays: arraysOf,
  start(context, data, options) {
    const root = context.checkRoot(name, options);
    if (isArrays(data)) return startBucketed(context, data, options, root);
    const dtype = typeOf(name, 'data', data, options.dtype);
    const count = countOf(data, dtype);
    const prepared = context.prepare(name, dtype, count, undefined, root, true, options.algo);
    context.run(prepared, data, data, options);
    context.plans.recent.add(entry, data, options, prepared, data, data, data);
    return data;
  },
};

/**
 * Fills an array, or a list or record of arrays, with the root's elements. Resolves to `data`.
 *
 * @example
 * ```ts
 * const weights = Float32Array.of(Math.random());
 * await broadcast(comm, weights, { root: 0 });
 * ```
 */
export function broadcast<T extends TypedArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: BroadcastOptions,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link broadcast}. */
export function broadcastSync<T extends TypedArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: BroadcastOptions,
): T {
  return invokeSync(entry, comm, data, options);
}
