import type { DeviceArray, Phase, TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import {
  allocateLike,
  countOf,
  isBlockOf,
  NO_ELEMENTS,
  prefixOf,
  resultArray,
  typeOf,
} from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import {
  blocksOf,
  checkAgreed,
  checkApart,
  checkFit,
  readCounts,
  readIfGiven,
} from '../op-common/entry/layouts.js';
import {
  type Counts,
  optionNames,
  type OutOptions,
  type RootOption,
} from '../op-common/entry/options.js';
import { runPhases, spreadCounts } from '../op-common/entry/phases.js';
import type { Prepared } from '../op-common/entry/prepared.js';

/** The options of {@link scatterV}. */
export interface ScatterVOptions<T> extends OutOptions<T>, RootOption {
  /**
   * The length of each rank's block. Only the root needs them. Where they are left out, `out` may
   * be longer than the result.
   */
  readonly counts?: Counts;
  /** Where each rank's block starts in the root's `data`. By default the blocks follow each other. */
  readonly displs?: Counts;
}

const name = 'scatterV';

const entry: Entry<TypedArray | null, ScatterVOptions<TypedArray>> = {
  name,
  options: optionNames('counts', 'displs', 'root', 'out', 'dtype'),
  start(context, data, options) {
    const { rank, size, plans, runner } = context;
    const { algo, out: given } = options;
    const root = context.checkRoot(name, options);
    const isRoot = root === rank;
    if (!isRoot && data === null && given === undefined) {
      refuse(`${name}: data may be null off the root only if out is given, which says the type.`);
    }
    const typedByOut = !isRoot && given !== undefined;
    const model = (typedByOut ? given : data)!;
    const dtype = typeOf(name, typedByOut ? 'out' : 'data', model, options.dtype);
    const own = (isRoot ? readCounts : readIfGiven)(name, 'counts', options.counts, size);
    const displs = readIfGiven(name, 'displs', isRoot ? options.displs : undefined, size);
    const input = isRoot ? model : NO_ELEMENTS;

    let result: TypedArray | undefined;
    const prepare = (counts: number[]): [Prepared, TypedArray, TypedArray] => {
      const send = blocksOf(counts, displs);
      const count = counts[rank];
      if (isRoot) checkFit(name, 'data', send, countOf(model, dtype));
      if (given && !own) checkFit(name, 'out', blocksOf([count]), countOf(given, dtype), true);
      result = own
        ? resultArray(name, given, model, dtype, count)
        : prefixOf(given ?? allocateLike(model, dtype, count), dtype, count);
      const inPlace = isBlockOf(name, result, input, dtype, send.displs[rank]);
      if (inPlace) checkApart(name, 'displs', send);
      const call = { operator: name, dtype, root, send, inPlace, algo } as const;
      return [plans.prepare(call, counts.join()), input, inPlace ? input : result];
    };

    const prepared = own && prepare(own);
    if (prepared && runner.mode === 'recording') {
      return outcomeOf(runner.collective(...prepared, options), result);
    }
    if (!prepared && algo !== undefined) {
      plans.plan({
        operator: name,
        dtype,
        root,
        send: blocksOf(Array<number>(size).fill(0)),
        algo,
      });
    }

    // The root cannot know whether the others have the counts, so it always sends them.
    function* phases(): Generator<Phase, void> {
      const counts = yield* spreadCounts(context, root, own);
      checkAgreed(name, own, counts, () => 'the root gave');
      const [plan, from, to] = prepared ?? prepare(counts);
      yield plan.phase(from, to);
    }
    const fields = { operator: name, dtype, root, counts: 'left out' };
    return runPhases(context, { fields, phases: phases(), result: () => result }, options);
  },
};

/**
 * As {@link scatter}, with blocks of different lengths. Only the root needs `counts`. Off the root,
 * `data` only gives the type, and may be `null` if `out` is given.
 *
 * @example
 * ```ts
 * const rows = new Float64Array(comm.rank === 0 ? 1000 : 0);
 * const mine = await scatterV(comm, rows, comm.rank === 0 ? partition(1000, comm.size) : {});
 * ```
 */
export function scatterV<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T | null,
  options?: ScatterVOptions<T>,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link scatterV}. */
export function scatterVSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T | null,
  options?: ScatterVOptions<T>,
): T {
  return invokeSync(entry, comm, data, options);
}
