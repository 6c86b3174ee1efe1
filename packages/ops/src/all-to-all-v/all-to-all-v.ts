import type { DeviceArray, Phase, TypedArray } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import {
  allocateLike,
  checkOutType,
  countOf,
  overlap,
  prefixOf,
  typeOf,
} from '../op-common/entry/arrays.js';
import type { Context } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import {
  type Blocks,
  blocksOf,
  checkApart,
  checkFit,
  countsWriter,
  readCounts,
  readIfGiven,
} from '../op-common/entry/layouts.js';
import {
  type Counts,
  optionNames,
  type OutOptions,
  type RecvCountsOption,
} from '../op-common/entry/options.js';
import { runPhases } from '../op-common/entry/phases.js';
import type { Prepared } from '../op-common/entry/prepared.js';
import { type Begin, snapshot } from '../op-common/entry/runner.js';
import { prepareExchange } from './kernel-calls.js';

/** The options of {@link allToAllV}. */
export interface AllToAllVOptions<T> extends OutOptions<T>, RecvCountsOption {
  /** How many elements go to each rank. */
  readonly sendCounts: Counts;
  /**
   * How many come from each. If all ranks leave it out, they exchange their counts first; `out` may
   * then be longer than the result.
   */
  readonly recvCounts?: Counts;
  /** Where the block for each rank starts in `data`. By default they follow each other. */
  readonly sendDispls?: Counts;
  /** Where the block from each rank starts in the result. By default they follow each other. */
  readonly recvDispls?: Counts;
}

/** The options of {@link allToAllVC}. */
export interface AllToAllVCOptions<T> extends OutOptions<T> {
  /** The same on all ranks: `counts[i * size + j]` elements go from rank `i` to rank `j`. */
  readonly counts: Counts;
}

/** What a call says of its blocks. */
interface Exchange {
  readonly operator: 'allToAllV' | 'allToAllVC';
  readonly send: Blocks;
  /** Without them, the ranks exchange their counts first. */
  readonly recvCounts: readonly number[] | undefined;
  readonly recvDispls?: readonly number[];
  /** The text of the counts that all ranks share. */
  readonly agreed: string;
}

function startExchange(
  context: Context,
  { operator, send, recvCounts, recvDispls, agreed }: Exchange,
  data: TypedArray,
  options: OutOptions<TypedArray> & RecvCountsOption,
): unknown {
  const { rank, size, plans, runner } = context;
  const { out: given, algo, engine } = options;
  const writerOf = countsWriter(operator, options, size);
  const dtype = typeOf(operator, 'data', data, options.dtype);
  checkFit(operator, 'data', send, countOf(data, dtype));
  if (given !== undefined) checkOutType(operator, given, data, dtype);
  const inPlace = given !== undefined && overlap(data, given);
  if (inPlace && (data.byteOffset !== given.byteOffset || data.byteLength !== given.byteLength)) {
    refuse(
      `${operator}: data and out partly overlap. They must not overlap at all, or be the same elements.`,
    );
  }

  let result: TypedArray | undefined;
  const prepare = (counts: readonly number[]): [Prepared, Begin, out: TypedArray] => {
    const writeCounts = writerOf?.(counts);
    if (send.counts[rank] !== counts[rank]) {
      refuse(
        `${operator}: this rank sends itself ${send.counts[rank]} elements, but recvCounts[${rank}] is ${counts[rank]}.`,
      );
    }
    const recv = blocksOf(counts, recvDispls);
    checkApart(operator, 'recvDispls', recv);
    if (given) checkFit(operator, 'out', recv, countOf(given, dtype), !recvCounts);
    const out = given ?? allocateLike(data, dtype, recv.extent);
    result = recvCounts ? out : prefixOf(out, dtype, recv.extent);
    // Uneven blocks cannot be swapped where they lie.
    const begin: Begin = (copy) => (writeCounts?.(), inPlace ? copy(data) : data);
    const call = { operator, dtype, send, recv, algo };
    return [prepareExchange(context, call, agreed, engine), begin, out];
  };

  if (recvCounts) {
    const [call, begin, out] = prepare(recvCounts);
    if (inPlace || writerOf) return outcomeOf(runner.inTurn(call, begin, out, options), out);
    return outcomeOf(runner.collective(call, data, out, options), out);
  }
  function* exchangeFirst(): Generator<Phase, void> {
    const counts = new Float64Array(size);
    const swap = plans.prepare({ operator: 'allToAll', dtype: 'fp64', count: 1 });
    yield swap.phase(Float64Array.from(send.counts), counts);
    const [call, begin, out] = prepare([...counts]);
    yield call.phase(begin(snapshot), out);
  }
  if (algo !== undefined) plans.plan({ operator, dtype, send, recv: send, algo });
  const fields = { operator, dtype, counts: 'left out' };
  return runPhases(context, { fields, phases: exchangeFirst(), result: () => result }, options);
}

const LAYOUT_OPTIONS = ['sendCounts', 'recvCounts', 'sendDispls', 'recvDispls'];

const entryV: Entry<TypedArray, AllToAllVOptions<TypedArray>> = {
  name: 'allToAllV',
  options: optionNames(...LAYOUT_OPTIONS, 'recvCountsOut', 'out', 'dtype'),
  start(context, data, options) {
    const operator = 'allToAllV';
    const { size } = context;
    const sendCounts = readCounts(operator, 'sendCounts', options.sendCounts, size);
    const send = blocksOf(
      sendCounts,
      readIfGiven(operator, 'sendDispls', options.sendDispls, size),
    );
    const recvCounts = readIfGiven(operator, 'recvCounts', options.recvCounts, size);
    const recvDispls = readIfGiven(operator, 'recvDispls', options.recvDispls, size);
    const exchange: Exchange = { operator, send, recvCounts, recvDispls, agreed: 'given' };
    return startExchange(context, exchange, data, options);
  },
};

const entryVC: Entry<TypedArray, AllToAllVCOptions<TypedArray>> = {
  name: 'allToAllVC',
  options: optionNames('counts', 'out', 'dtype'),
  start(context, data, options) {
    const operator = 'allToAllVC';
    const { rank, size } = context;
    const counts = readCounts(operator, 'counts', options.counts, size * size);
    const send = blocksOf(counts.slice(rank * size, (rank + 1) * size));
    const recvCounts = Array.from({ length: size }, (_, from) => counts[from * size + rank]);
    return startExchange(
      context,
      { operator, send, recvCounts, agreed: counts.join() },
      data,
      options,
    );
  },
};

/**
 * As {@link allToAll}, with a count for each pair of ranks.
 *
 * @example
 * ```ts
 * const sendCounts = new Int32Array(comm.size).fill(comm.rank);
 * const tokens = new Float32Array(comm.size * comm.rank);
 * const recvCountsOut = new Int32Array(comm.size);
 * const received = await allToAllV(comm, tokens, { sendCounts, recvCountsOut });
 * ```
 */
export function allToAllV<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: AllToAllVOptions<T>,
): Promise<T> {
  return invoke(entryV, comm, data, options);
}

/** The blocking form of {@link allToAllV}. */
export function allToAllVSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: AllToAllVOptions<T>,
): T {
  return invokeSync(entryV, comm, data, options);
}

/**
 * As {@link allToAllV}, from one matrix of counts that every rank has.
 *
 * @example
 * ```ts
 * // Of 3 ranks, rank 0 sends 3 elements to rank 1, which sends 5 back.
 * const data = new Float32Array([3, 5, 0][comm.rank]);
 * await allToAllVC(comm, data, { counts: [0, 3, 0, 5, 0, 0, 0, 0, 0] });
 * ```
 */
export function allToAllVC<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: AllToAllVCOptions<T>,
): Promise<T> {
  return invoke(entryVC, comm, data, options);
}

/** The blocking form of {@link allToAllVC}. */
export function allToAllVCSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: AllToAllVCOptions<T>,
): T {
  return invokeSync(entryVC, comm, data, options);
}
