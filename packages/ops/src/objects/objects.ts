import type { Phase } from '@hcomm/plugin-api';
import { expected } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import { type Collective, layoutsOf } from '../op-common/call.js';
import type { Context } from '../op-common/entry/context.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { blocksOf } from '../op-common/entry/layouts.js';
import { type CallOptions, optionNames, type RootOption } from '../op-common/entry/options.js';
import { runPhases, shareBytes, spreadCounts } from '../op-common/entry/phases.js';
import { deserialize, serialize } from './clone.js';

/** The options of {@link broadcastObject}. */
export interface BroadcastObjectOptions extends CallOptions, RootOption {}

/** The options of {@link gatherObject} and {@link scatterObject}. */
export interface RootedObjectOptions extends CallOptions, RootOption {}

/** The first message holds the length and this much of the value, so a small one needs no other. */
const HEAD_BYTES = 1000;
const LENGTH_BYTES = 8;

/** A value is copied at the call, so the call has none of its arrays. */
const arrays = (): never[] => [];

const broadcastEntry: Entry<unknown, BroadcastObjectOptions> = {
  name: 'broadcastObject',
  options: optionNames('root'),
  arrays,
  start(context, value, options) {
    const root = context.checkRoot('broadcastObject', options);
    const { algo } = options;
    const isRoot = root === context.rank;
    const call = { operator: 'broadcast', dtype: 'uint8', root, inPlace: true, algo } as const;
    const transfer = (bytes: Uint8Array): Phase =>
      context.plans.prepare({ ...call, count: bytes.length }).phase(bytes);
    let bytes = isRoot ? serialize(value) : Buffer.alloc(0);
    const head = Buffer.alloc(LENGTH_BYTES + HEAD_BYTES);
    bytes.copy(head, head.writeDoubleLE(bytes.length));
    const first = transfer(head);

    function* phases(): Generator<Phase, void> {
      yield first;
      if (!isRoot) head.copy((bytes = Buffer.alloc(head.readDoubleLE())), 0, LENGTH_BYTES);
      if (bytes.length > HEAD_BYTES) yield transfer(bytes.subarray(HEAD_BYTES));
    }

    const fields = { operator: 'broadcastObject', root };
    const result = (): unknown => (isRoot ? value : deserialize(bytes));
    return runPhases(context, { fields, phases: phases(), result }, options);
  },
};

/** A forced algorithm that cannot run is refused before the first phase. */
function checkAlgo({ plans, size }: Context, operator: Collective, { algo }: CallOptions): void {
  if (algo === undefined) return;
  const blocks = blocksOf(Array<number>(size).fill(0));
  plans.plan({ operator, dtype: 'uint8', ...layoutsOf(operator, blocks), algo });
}

function gatherEntryOf(name: string, rooted: boolean): Entry<unknown, RootedObjectOptions> {
  return {
    name,
    options: rooted ? optionNames('root') : optionNames(),
    arrays,
    start(context, value, options) {
      const root = rooted ? context.checkRoot(name, options) : undefined;
      checkAlgo(context, rooted ? 'gatherV' : 'allGatherV', options);
      const all: Buffer[] = [];
      const phases = shareBytes(context, serialize(value), all, options.algo, root);
      const result = (): unknown =>
        all.length > 0 ? all.map((each) => deserialize(each)) : undefined;
      return runPhases(context, { fields: { operator: name, root }, phases, result }, options);
    },
  };
}

const allGatherEntry = gatherEntryOf('allGatherObject', false);
const gatherEntry = gatherEntryOf('gatherObject', true);

const scatterEntry: Entry<unknown, RootedObjectOptions> = {
  name: 'scatterObject',
  options: optionNames('root'),
  arrays,
  start(context, values, options) {
    const { name } = this;
    const { rank, size, plans } = context;
    const root = context.checkRoot(name, options);
    if (rank === root && !(Array.isArray(values) && values.length === size)) {
      expected(name, 'values', values, `a list of ${size} values on the root, one for each rank`);
    }
    checkAlgo(context, 'scatterV', options);
    const { algo } = options;
    const parts = rank === root ? Array.from(values as unknown[], (each) => serialize(each)) : [];
    const lengths = parts.map(({ length }) => length);
    let mine: Buffer;

    function* phases(): Generator<Phase, void> {
      const send = blocksOf(yield* spreadCounts(context, root, lengths));
      const call = { operator: 'scatterV', dtype: 'uint8', root, send, algo } as const;
      mine = Buffer.alloc(send.counts[rank]);
      yield plans.prepare(call, '').phase(Buffer.concat(parts), mine);
    }

    const result = (): unknown => deserialize(mine);
    return runPhases(
      context,
      { fields: { operator: name, root }, phases: phases(), result },
      options,
    );
  },
};

/**
 * Gives every rank the root's value, which must be structured-cloneable.
 *
 * @example
 * ```ts
 * const config = await broadcastObject(comm, comm.rank === 0 ? { seed: Date.now() } : undefined);
 * ```
 */
export function broadcastObject<T>(
  comm: Communicator,
  value: T | undefined,
  options?: BroadcastObjectOptions,
): Promise<T> {
  return invoke(broadcastEntry, comm, value, options);
}

/** The blocking form of {@link broadcastObject}. */
export function broadcastObjectSync<T>(
  comm: Communicator,
  value: T | undefined,
  options?: BroadcastObjectOptions,
): T {
  return invokeSync(broadcastEntry, comm, value, options);
}

/**
 * Gives every rank a copy of each rank's value, in rank order. Values must be structured-cloneable.
 *
 * @example
 * ```ts
 * const pids = await allGatherObject(comm, process.pid);
 * ```
 */
export function allGatherObject<T>(
  comm: Communicator,
  value: T,
  options?: CallOptions,
): Promise<T[]> {
  return invoke(allGatherEntry, comm, value, options);
}

/** The blocking form of {@link allGatherObject}. */
export function allGatherObjectSync<T>(comm: Communicator, value: T, options?: CallOptions): T[] {
  return invokeSync(allGatherEntry, comm, value, options);
}

/**
 * As {@link allGatherObject}, but only the root gets the values. Elsewhere it resolves to `undefined`.
 *
 * @example
 * ```ts
 * const reports = await gatherObject(comm, { rank: comm.rank, loss: Math.random() });
 * if (reports) console.log(reports);
 * ```
 */
export function gatherObject<T>(
  comm: Communicator,
  value: T,
  options?: RootedObjectOptions,
): Promise<T[] | undefined> {
  return invoke(gatherEntry, comm, value, options);
}

/** The blocking form of {@link gatherObject}. */
export function gatherObjectSync<T>(
  comm: Communicator,
  value: T,
  options?: RootedObjectOptions,
): T[] | undefined {
  return invokeSync(gatherEntry, comm, value, options);
}

/**
 * Gives rank `i` a copy of the root's `values[i]`, which must be structured-cloneable. Off the root,
 * `values` is ignored.
 *
 * @example
 * ```ts
 * const files = comm.rank === 0 ? ['a.csv', 'b.csv', 'c.csv'] : undefined;
 * const mine = await scatterObject(comm, files);
 * ```
 */
export function scatterObject<T>(
  comm: Communicator,
  values: readonly T[] | null | undefined,
  options?: RootedObjectOptions,
): Promise<T> {
  return invoke(scatterEntry, comm, values, options);
}

/** The blocking form of {@link scatterObject}. */
export function scatterObjectSync<T>(
  comm: Communicator,
  values: readonly T[] | null | undefined,
  options?: RootedObjectOptions,
): T {
  return invokeSync(scatterEntry, comm, values, options);
}
