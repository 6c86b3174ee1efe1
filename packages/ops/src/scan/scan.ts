import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { allocatorOf, countOf, isBlockOf, resultArray, typeOf } from '../op-common/entry/arrays.js';
import { addChecked, nextSlot } from '../op-common/entry/checked-calls.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import {
  checkOp,
  type OpOption,
  optionNames,
  type OutOptions,
} from '../op-common/entry/options.js';
import { identityOf } from './identity.js';

/** The options of {@link scan} and {@link exscan}. */
export interface ScanOptions<T> extends OutOptions<T>, OpOption {}

function entryOf(name: 'scan' | 'exscan'): Entry<TypedArray, ScanOptions<TypedArray>> {
  return {
    name,
    slot: nextSlot(),
    options: optionNames('op', 'out', 'dtype'),
    start(context, data, options) {
      const { rank, plans, runner } = context;
      const { algo } = options;
      const dtype = typeOf(name, 'data', data, options.dtype);
      const op = checkOp(name, options, dtype);
      const count = countOf(data, dtype);
      const out = resultArray(name, options.out, data, dtype, count);
      const inPlace = isBlockOf(name, data, out, dtype, 0);
      const input = inPlace ? out : data;
      const plan =
        plans.find(count, name, dtype, op, undefined, inPlace, algo) ??
        plans.prepare({ operator: name, dtype, count, op, inPlace, algo });
      if (name === 'exscan' && rank === 0) {
        return outcomeOf(runner.thenFill(plan, input, out, identityOf(dtype, op), options), out);
      }
      const pending = runner.collective(plan, input, out, options);
      if (input === data)
        addChecked(context.checked, this, plan, data, out, options, allocatorOf(dtype, 1, 1));
      return outcomeOf(pending, out);
    },
  };
}

const inclusive = entryOf('scan');
const exclusive = entryOf('exscan');

/**
 * Gives rank `r` the reduction of the arrays of ranks 0 to `r`. Resolves to `out` or a new array.
 *
 * @example
 * ```ts
 * const sums = await scan(comm, Int32Array.of(comm.rank + 1)); // 1, 3 and 6 on 3 ranks
 * ```
 */
export function scan<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ScanOptions<T>,
): Promise<T> {
  return invoke(inclusive, comm, data, options);
}

/** The blocking form of {@link scan}. */
export function scanSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ScanOptions<T>,
): T {
  return invokeSync(inclusive, comm, data, options);
}

/**
 * As {@link scan}, over ranks 0 to `r - 1`. Rank 0 gets the op's identity, such as 0 for a sum and
 * the type's largest value for `'min'`. `'avg'` has none, and is refused.
 *
 * @example
 * ```ts
 * const rows = 10 + comm.rank;
 * const [firstRow] = await exscan(comm, Int32Array.of(rows)); // 0, 10 and 21 on 3 ranks
 * ```
 */
export function exscan<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ScanOptions<T>,
): Promise<T> {
  return invoke(exclusive, comm, data, options);
}

/** The blocking form of {@link exscan}. */
export function exscanSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: ScanOptions<T>,
): T {
  return invokeSync(exclusive, comm, data, options);
}
