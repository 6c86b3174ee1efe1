import type { TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { countOf, isBlockOf, resultArray, typeOf } from '../op-common/entry/arrays.js';
import { type Arrays, arraysOf, isArrays, startBucketed } from '../op-common/entry/buckets.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import {
  checkOp,
  optionNames,
  type OutOptions,
  type OpOption,
} from '../op-common/entry/options.js';

/** The options of {@link allReduce}. */
export interface AllReduceOptions<T> extends OutOptions<T>, OpOption {}

const name = 'allReduce';

const entry: Entry<TypedArray | Arrays, AllReduceOptions<TypedArray | Arrays>> = {
  name,
  options: optionNames('op', 'out', 'dtype'),
  arrays: arraysOf,
  start(context, data, options) {
    if (isArrays(data)) return startBucketed(context, data, options as AllReduceOptions<Arrays>);
    const dtype = typeOf(name, 'data', data, options.dtype);
    const op = checkOp(name, options, dtype);
    const count = countOf(data, dtype);
    const given = options.out as TypedArray | undefined;
    const out = given === undefined ? data : resultArray(name, given, data, dtype, count);
    const inPlace = isBlockOf(name, data, out, dtype, 0);
    const { algo, engine } = options;
    const prepared = context.prepare(name, dtype, count, op, undefined, inPlace, algo, engine);
    const input = inPlace ? out : data;
    context.run(prepared, input, out, options);
    context.plans.recent.add(entry, data, options, prepared, input, out, out);
    return out;
  },
};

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
export function allReduce<T extends TypedArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: AllReduceOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link allReduce}. */
export function allReduceSync<T extends TypedArray | Arrays>(
  comm: Communicator,
  data: T,
  options?: AllReduceOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
