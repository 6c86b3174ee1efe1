import type { DataType, Engine, Phase, TypedArray } from '@hcomm/plugin-api';
import { refuse } from '../common/refusal.js';
import type { Communicator } from '../communicator/communicator.js';
import {
  allocateLike,
  checkOutType,
  countOf,
  overlap,
  prefixOf,
  typeOf,
} from '../op-common/entry/arrays.js';
import { type Context, Late, phase } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import {
  type Blocks,
  blocksOf,
  checkApart,
  checkFit,
  countsWriter,
  readCounts,
  readDispls,
} from '../op-common/entry/layouts.js';
import {
  type CallOptions,
  type Counts,
  optionNames,
  type OutOptions,
  type RecvCountsOption,
} from '../op-common/entry/options.js';
import type { Prepared } from '../op-common/entry/plan-cache.js';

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

/** What the two forms share, once the sending side is known. */
class Exchange {
  readonly dtype: DataType;
  readonly #algo: string | undefined;
  readonly #engine: Engine | undefined;
  readonly #given: TypedArray | undefined;
  readonly #inPlace: boolean = false;
  result: TypedArray | undefined;

  constructor(
    private readonly context: Context,
    private readonly operator: 'allToAllV' | 'allToAllVC',
    private readonly data: TypedArray,
    private readonly send: Blocks,
    { out, dtype, algo, engine }: OutOptions<TypedArray>,
  ) {
    this.dtype = typeOf(operator, 'data', data, dtype);
    this.#algo = algo;
    this.#engine = engine;
    this.#given = out;
    checkFit(operator, 'data', send, countOf(data, this.dtype));
    if (out === undefined) return;
    checkOutType(operator, out, data, this.dtype);
    this.#inPlace = overlap(data, out);
    if (
      this.#inPlace &&
      (data.byteOffset !== out.byteOffset || data.byteLength !== out.byteLength)
    ) {
      refuse(
        `${operator}: data and out partly overlap. They must not overlap at all, or be the same elements.`,
      );
    }
  }

  /** Starts a call whose counts are known. `agreed` is the text of those that all ranks share. */
  run(recv: Blocks, agreed: string, options: CallOptions, writeCounts?: () => void): void {
    const { context, data } = this;
    const [prepared, out] = this.#prepare(recv, agreed, false);
    if (!this.#inPlace && !writeCounts) return context.run(prepared, data, out, options);
    context.runInTurn(prepared, () => this.#begin(writeCounts), out, options);
  }

  /** The phase that follows an exchange of counts. */
  phaseFor(recv: Blocks, writeCounts?: () => void): Phase {
    const [prepared, out] = this.#prepare(recv, 'given', true);
    return phase(prepared, this.#begin(writeCounts), out);
  }

  #begin(writeCounts: (() => void) | undefined): TypedArray {
    writeCounts?.();
    // Uneven blocks cannot be swapped where they lie.
    return this.#inPlace ? this.context.snapshot(this.data) : this.data;
  }

  #prepare(recv: Blocks, agreed: string, exchanged: boolean): [Prepared, out: TypedArray] {
    const { context, operator, data, dtype, send } = this;
    const { rank } = context;
    if (send.counts[rank] !== recv.counts[rank]) {
      refuse(
        `${operator}: this rank sends itself ${send.counts[rank]} elements, but recvCounts[${rank}] is ${recv.counts[rank]}.`,
      );
    }
    checkApart(operator, 'recvDispls', recv);
    if (this.#given) checkFit(operator, 'out', recv, countOf(this.#given, dtype), exchanged);
    const out = this.#given ?? allocateLike(data, dtype, recv.extent);
    this.result = exchanged ? prefixOf(out, dtype, recv.extent) : out;
    const call = { operator, dtype, send, recv, algo: this.#algo };
    return [context.prepareExchange(call, agreed, this.#engine), out];
  }
}

const entryV: Entry<TypedArray, AllToAllVOptions<TypedArray>> = {
  name: 'allToAllV',
  options: optionNames(
    'sendCounts',
    'recvCounts',
    'sendDispls',
    'recvDispls',
    'recvCountsOut',
    'out',
    'dtype',
  ),
  start(context, data, options) {
    const operator = 'allToAllV';
    const { size } = context;
    const sendCounts = readCounts(operator, 'sendCounts', options.sendCounts, size);
    const send = blocksOf(sendCounts, readDispls(operator, 'sendDispls', options.sendDispls, size));
    const recvDispls = readDispls(operator, 'recvDispls', options.recvDispls, size);
    const writerOf = countsWriter(operator, options, size);
    const exchange = new Exchange(context, operator, data, send, options);

    function* exchangeFirst(): Generator<Phase, void> {
      const recvCounts = new Float64Array(size);
      const swap = context.prepare('allToAll', 'fp64', 1, undefined, undefined, false, undefined);
      yield phase(swap, Float64Array.from(sendCounts), recvCounts);
      const counts = [...recvCounts];
      yield exchange.phaseFor(blocksOf(counts, recvDispls), writerOf?.(counts));
    }

    if (options.recvCounts === undefined) {
      const { dtype } = exchange;
      const { algo } = options;
      if (algo !== undefined) context.decide({ operator, dtype, count: 0, send, recv: send, algo });
      context.runPhases({ operator, dtype, counts: 'left out' }, exchangeFirst(), options);
    } else {
      const counts = readCounts(operator, 'recvCounts', options.recvCounts, size);
      exchange.run(blocksOf(counts, recvDispls), 'given', options, writerOf?.(counts));
    }
    return new Late(() => exchange.result);
  },
};

const entryVC: Entry<TypedArray, AllToAllVCOptions<TypedArray>> = {
  name: 'allToAllVC',
  options: optionNames('counts', 'out', 'dtype'),
  start(context, data, options) {
    const { rank, size } = context;
    const counts = readCounts('allToAllVC', 'counts', options.counts, size * size);
    const send = blocksOf(counts.slice(rank * size, (rank + 1) * size));
    const recv = blocksOf(Array.from({ length: size }, (_, from) => counts[from * size + rank]));
    const exchange = new Exchange(context, 'allToAllVC', data, send, options);
    exchange.run(recv, counts.join(), options);
    return exchange.result;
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
export function allToAllV<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options: AllToAllVOptions<T>,
): Promise<T> {
  return invoke(entryV, comm, data, options);
}

/** The blocking form of {@link allToAllV}. */
export function allToAllVSync<T extends TypedArray>(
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
export function allToAllVC<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options: AllToAllVCOptions<T>,
): Promise<T> {
  return invoke(entryVC, comm, data, options);
}

/** The blocking form of {@link allToAllVC}. */
export function allToAllVCSync<T extends TypedArray>(
  comm: Communicator,
  data: T,
  options: AllToAllVCOptions<T>,
): T {
  return invokeSync(entryVC, comm, data, options);
}
