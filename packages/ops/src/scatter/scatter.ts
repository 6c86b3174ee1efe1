import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import {
  blockCount,
  countOf,
  isBlockOf,
  NO_ELEMENTS,
  resultArray,
  typeOf,
} from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import { optionNames, type OutOptions, type RootOption } from '../op-common/entry/options.js';

/** The options of {@link scatter}. */
export interface ScatterOptions<T> extends OutOptions<T>, RootOption {}

const name = 'scatter';

const entry: Entry<TypedArray | null, ScatterOptions<TypedArray>> = {
  name,
  options: optionNames('root', 'out', 'dtype'),
  start(context, data, options) {
    const root = context.checkRoot(name, options);
    const isRoot = root === context.rank;
    if (!isRoot && data === null && options.out === undefined) {
      refuse(
        `${name}: data may be null off the root only if out is given, which says what to expect.`,
      );
    }
    const sizedByOut = !isRoot && options.out !== undefined;
    const model = (sizedByOut ? options.out : data)!;
    const dtype = typeOf(name, sizedByOut ? 'out' : 'data', model, options.dtype);
    const count = sizedByOut
      ? countOf(model, dtype)
      : blockCount(name, countOf(model, dtype), context.size, 'scatterV');
    const out = resultArray(name, options.out, model, dtype, count);
    const input = isRoot ? model : NO_ELEMENTS;
    const inPlace = isBlockOf(name, out, input, dtype, count * root);
    const { plans, runner } = context;
    const { algo } = options;
    const plan =
      plans.find(count, name, dtype, undefined, root, inPlace, algo) ??
      plans.prepare({ operator: name, dtype, count, root, inPlace, algo });
    return outcomeOf(runner.collective(plan, input, inPlace ? input : out, options), out);
  },
};

/**
 * Gives rank `i` block `i` of the root's `data`. Resolves to `out` or a new array. Off the root,
 * `data` only gives the type and length, and may be `null` if `out` is given.
 *
 * @example
 * ```ts
 * const batch = comm.rank === 0 ? new Float32Array(256 * comm.size) : null;
 * const mine = await scatter(comm, batch, { out: new Float32Array(256) });
 * ```
 */
export function scatter<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T | null,
  options?: ScatterOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link scatter}. */
export function scatterSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T | null,
  options?: ScatterOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
