import type { TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { blockCount, countOf, isBlockOf, resultArray, typeOf } from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { optionNames, type OutOptions } from '../op-common/entry/options.js';

/** The options of {@link allToAll}. */
export type AllToAllOptions<T> = OutOptions<T>;

const name = 'allToAll';

const entry: Entry<TypedArray, AllToAllOptions<TypedArray>> = {
  name,
  options: optionNames('out', 'dtype'),
  start(context, data, options) {
    const dtype = typeOf(name, 'data', data, options.dtype);
    const count = blockCount(name, countOf(data, dtype), context.size, 'allToAllV');
    const out = resultArray(name, options.out, data, dtype, count * context.size);
    const inPlace = isBlockOf(name, data, out, dtype, 0);
    const prepared = context.prepare(
      name,
      dtype,
      count,
      undefined,
      undefined,
      inPlace,
      options.algo,
    );
    const input = inPlace ? out : data;
    context.run(prepared, input, out, options);
    context.plans.recent.add(entry, data, options, prepared, input, out, out);
    return out;
  },
};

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
export function allToAll<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: AllToAllOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link allToAll}. */
export function allToAllSync<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: AllToAllOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
