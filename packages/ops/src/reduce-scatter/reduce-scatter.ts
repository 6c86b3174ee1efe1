import type { TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { blockCount, countOf, isBlockOf, resultArray, typeOf } from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import {
  checkOp,
  optionNames,
  type OutOptions,
  type OpOption,
} from '../op-common/entry/options.js';

/** The options of {@link reduceScatter}. */
export interface ReduceScatterOptions<T> extends OutOptions<T>, OpOption {}

const name = 'reduceScatter';

const entry: Entry<TypedArray, ReduceScatterOptions<TypedArray>> = {
  name,
  options: optionNames('op', 'out', 'dtype'),
  start(context, data, options) {
    const dtype = typeOf(name, 'data', data, options.dtype);
    const op = checkOp(name, options, dtype);
    const count = blockCount(name, countOf(data, dtype), context.size, 'reduceScatterV');
    const out = resultArray(name, options.out, data, dtype, count);
    const inPlace = isBlockOf(name, out, data, dtype, count * context.rank);
    const { algo, engine } = options;
    const prepared = context.prepare(name, dtype, count, op, undefined, inPlace, algo, engine);
    const output = inPlace ? data : out;
    context.run(prepared, data, output, options);
    context.plans.recent.add(entry, data, options, prepared, data, output, out);
    return out;
  },
};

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
export function reduceScatter<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: ReduceScatterOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link reduceScatter}. */
export function reduceScatterSync<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: ReduceScatterOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
