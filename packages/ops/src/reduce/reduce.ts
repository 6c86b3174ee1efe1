import type { TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { countOf, isBlockOf, NO_ELEMENTS, resultArray, typeOf } from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import {
  checkOp,
  optionNames,
  type OutOptions,
  type OpOption,
  type RootOption,
} from '../op-common/entry/options.js';

/** The options of {@link reduce}. */
export interface ReduceOptions<T> extends OutOptions<T>, OpOption, RootOption {}

const name = 'reduce';

const entry: Entry<TypedArray, ReduceOptions<TypedArray>> = {
  name,
  options: optionNames('op', 'root', 'out', 'dtype'),
  start(context, data, options) {
    const dtype = typeOf(name, 'data', data, options.dtype);
    const op = checkOp(name, options, dtype);
    const root = context.checkRoot(name, options);
    const count = countOf(data, dtype);
    const out =
      options.out === undefined ? data : resultArray(name, options.out, data, dtype, count);
    const isRoot = root === context.rank;
    const inPlace = isBlockOf(name, data, out, dtype, 0) && isRoot;
    const prepared = context.prepare(name, dtype, count, op, root, inPlace, options.algo);
    context.run(prepared, inPlace ? out : data, isRoot ? out : NO_ELEMENTS, options);
    return isRoot ? out : undefined;
  },
};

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
export function reduce<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: ReduceOptions<T>,
): Promise<T | undefined> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link reduce}. */
export function reduceSync<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: ReduceOptions<T>,
): T | undefined {
  return invokeSync(entry, comm, data, options);
}
