import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { countOf, isBlockOf, resultArray, typeOf } from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import {
  blocksOf,
  checkApart,
  checkFit,
  readCounts,
  readIfGiven,
} from '../op-common/entry/layouts.js';
import {
  checkOp,
  type Counts,
  optionNames,
  type OutOptions,
  type OpOption,
} from '../op-common/entry/options.js';

/** The options of {@link reduceScatterV}. */
export interface ReduceScatterVOptions<T> extends OutOptions<T>, OpOption {
  /** The length of each rank's block. The same on all ranks. */
  readonly counts: Counts;
  /** Where each rank's block starts in `data`. By default the blocks follow each other. */
  readonly displs?: Counts;
}

const name = 'reduceScatterV';

const entry: Entry<TypedArray, ReduceScatterVOptions<TypedArray>> = {
  name,
  options: optionNames('counts', 'displs', 'op', 'out', 'dtype'),
  start(context, data, options) {
    const { rank, size } = context;
    const dtype = typeOf(name, 'data', data, options.dtype);
    const op = checkOp(name, options, dtype);
    const counts = readCounts(name, 'counts', options.counts, size);
    const send = blocksOf(counts, readIfGiven(name, 'displs', options.displs, size));
    checkFit(name, 'data', send, countOf(data, dtype));
    const out = resultArray(name, options.out, data, dtype, counts[rank]);
    const inPlace = isBlockOf(name, out, data, dtype, send.displs[rank]);
    if (inPlace) checkApart(name, 'displs', send);
    const call = { operator: name, dtype, op, send, inPlace, algo: options.algo } as const;
    const plan = context.plans.prepare(call, counts.join());
    return outcomeOf(context.runner.collective(plan, data, inPlace ? data : out, options), out);
  },
};

/**
 * As {@link reduceScatter}, with blocks of different lengths.
 *
 * @example
 * ```ts
 * const gradients = new Float32Array(1000);
 * const shard = await reduceScatterV(comm, gradients, partition(gradients.length, comm.size));
 * ```
 */
export function reduceScatterV<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: ReduceScatterVOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link reduceScatterV}. */
export function reduceScatterVSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: ReduceScatterVOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
