import type { TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { countOf, isBlockOf, resultArray, typeOf } from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { optionNames, type OutOptions } from '../op-common/entry/options.js';

/** The options of {@link allGather}. */
export type AllGatherOptions<T> = OutOptions<T>;

const name = 'allGather';

const entry: Entry<TypedArray, AllGatherOptions<TypedArray>> = {
  name,
  options: optionNames('out', 'dtype'),
  start(context, data, options) {
    const dtype = typeOf(name, 'data', data, options.dtype);
    const count = countOf(data, dtype);
    const out = resultArray(name, options.out, data, dtype, count * context.size);
    const inPlace = isBlockOf(name, data, out, dtype, count * context.rank);
    const prepared = context.prepare(
      name,
      dtype,
      count,
      undefined,
      undefined,
      inPlace,
      options.algo,
      options.engine,
    );
    const input = inPlace ? out : data;
    context.run(prepared, input, out, options);
    context.plans.recent.add(entry, data, options, prepared, input, out, out);
    return out;
  },
};

/**
 * Gives every rank all ranks' `data`, joined in rank order. Resolves to `out` or a new array.
 *
 * @example
 * ```ts
 * await allGather(comm, Int32Array.of(comm.rank)); // [0, 1, 2] on each of 3 ranks
 * ```
 */
export function allGather<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: AllGatherOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link allGather}. */
export function allGatherSync<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: AllGatherOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
