import type { DeviceArray, Phase, TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import {
  allocateLike,
  checkOutType,
  countOf,
  isBlockOf,
  NO_ELEMENTS,
  prefixOf,
  typeOf,
} from '../op-common/entry/arrays.js';
import type { Context } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import {
  blocksOf,
  checkAgreed,
  checkApart,
  checkFit,
  countsWriter,
  readIfGiven,
} from '../op-common/entry/layouts.js';
import {
  type Counts,
  optionNames,
  type OutOptions,
  type RecvCountsOption,
} from '../op-common/entry/options.js';
import { runPhases, shareCounts } from '../op-common/entry/phases.js';
import type { Prepared } from '../op-common/entry/prepared.js';

/** The options of {@link allGatherV}. */
export interface AllGatherVOptions<T> extends OutOptions<T>, RecvCountsOption {
  /**
   * Every rank's count. If all ranks leave it out, they exchange their counts first; `out` may then
   * be longer than the result.
   */
  readonly counts?: Counts;
  /** Where each rank's block starts in the result. By default the blocks follow each other. */
  readonly displs?: Counts;
}

export const GATHER_V_OPTIONS = ['counts', 'displs', 'recvCountsOut', 'out', 'dtype'];

/** Starts `allGatherV`, or `gatherV` if there is a `root`. */
export function startGatherV(
  context: Context,
  data: TypedArray,
  options: AllGatherVOptions<TypedArray>,
  root?: number,
): unknown {
  const operator = root === undefined ? 'allGatherV' : 'gatherV';
  const { rank, size, plans, runner } = context;
  const { algo } = options;
  const dtype = typeOf(operator, 'data', data, options.dtype);
  const count = countOf(data, dtype);
  const receives = (root ?? rank) === rank;
  const given = receives ? options.out : undefined;
  const displs = readIfGiven(operator, 'displs', receives ? options.displs : undefined, size);
  const writerOf = countsWriter(operator, options, size);
  if (given !== undefined) checkOutType(operator, given, data, dtype);

  let result: TypedArray | undefined;
  const prepare = (counts: number[], exchanged: boolean): [Prepared, TypedArray, TypedArray] => {
    const recv = blocksOf(counts, displs);
    checkApart(operator, 'displs', recv);
    if (given) checkFit(operator, 'out', recv, countOf(given, dtype), exchanged);
    const out = given ?? (receives ? allocateLike(data, dtype, recv.extent) : NO_ELEMENTS);
    const inPlace = isBlockOf(operator, data, out, dtype, recv.displs[rank]);
    const plan = plans.prepare({ operator, dtype, root, recv, inPlace, algo }, counts.join());
    if (receives) result = exchanged ? prefixOf(out, dtype, recv.extent) : out;
    return [plan, inPlace ? out : data, out];
  };

  const own = readIfGiven(operator, 'counts', options.counts, size);
  if (own && own[rank] !== count) {
    refuse(
      `${operator}: data has a length of ${count} elements, but counts[${rank}] is ${own[rank]}.`,
    );
  }
  const prepared = own && prepare(own, false);
  const writeCounts = own && writerOf?.(own);
  // The root of gatherV cannot know whether the others have the counts, except in a graph.
  if (prepared && (root === undefined || runner.mode === 'recording')) {
    const [plan, input, out] = prepared;
    const pending = writeCounts
      ? runner.inTurn(plan, () => (writeCounts(), input), out, options)
      : runner.collective(plan, input, out, options);
    return outcomeOf(pending, result);
  }
  if (!prepared && algo !== undefined) {
    plans.plan({ operator, dtype, root, recv: blocksOf(Array<number>(size).fill(0)), algo });
  }

  function* exchangeFirst(): Generator<Phase, void> {
    const counts = yield* shareCounts(context, count);
    checkAgreed(operator, own, counts, (peer) => `the data of rank ${peer} has a length of`);
    const [plan, input, out] = prepared ?? prepare(counts, true);
    writerOf?.(counts)();
    yield plan.phase(input, out);
  }
  const fields = { operator, dtype, root, counts: 'left out' };
  return runPhases(context, { fields, phases: exchangeFirst(), result: () => result }, options);
}

const entry: Entry<TypedArray, AllGatherVOptions<TypedArray>> = {
  name: 'allGatherV',
  options: optionNames(...GATHER_V_OPTIONS),
  start: startGatherV,
};

/**
 * As {@link allGather}, for arrays of different lengths.
 *
 * @example
 * ```ts
 * const mine = new Int32Array(comm.rank).fill(comm.rank);
 * await allGatherV(comm, mine); // [1, 2, 2] on each of 3 ranks
 * ```
 */
export function allGatherV<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: AllGatherVOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link allGatherV}. */
export function allGatherVSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: AllGatherVOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
