import type { DeviceArray, Pending, TypedArray } from '@hcomm/plugin-api';
import { checkKeys, checkText, expected } from '@hcomm/plugin-api/internal';
import type { Communicator } from '../communicator/communicator.js';
import { checkDisjoint, countOf, typeOf } from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import { type CallOptions, type DataOptions, optionNames } from '../op-common/entry/options.js';
import { prepareTransfer } from '../op-common/entry/transfer.js';

/** One send or one receive of {@link batchSendRecv}. Its `label` beats that of the call. */
export type BatchItem = (
  | { readonly send: TypedArray | DeviceArray; readonly to: number }
  | { readonly recv: TypedArray | DeviceArray; readonly from: number }
) &
  Pick<DataOptions, 'dtype' | 'label'>;

const name = 'batchSendRecv';

const KEYS = {
  send: new Set(['send', 'to', 'dtype', 'label']),
  recv: new Set(['recv', 'from', 'dtype', 'label']),
};

const entry: Entry<readonly BatchItem[], CallOptions> = {
  name,
  options: optionNames(),
  transfer: true,
  arrays: (items) => items.map((item) => ('send' in item ? item.send : item.recv)),
  start(context, items, options) {
    if (!Array.isArray(items)) expected(name, 'items', items, 'a list');
    const transfers = Array.from(items, (item: BatchItem, index) => {
      const where = `items[${index}]`;
      if (typeof item !== 'object' || item === null || 'send' in item === 'recv' in item) {
        expected(name, where, item, '{ send, to } or { recv, from }');
      }
      const [kind, array, peerKey, given] =
        'send' in item
          ? (['send', item.send, 'to', item.to] as const)
          : (['recv', item.recv, 'from', item.from] as const);
      checkKeys(`${name}, in ${where}`, item, KEYS[kind]);
      checkText(name, `${where}.label`, item.label);
      const peer = context.checkRank(name, `${where}.${peerKey}`, given);
      const dtype = typeOf(name, `${where}.${kind}`, array, item.dtype);
      const count = countOf(array as TypedArray, dtype);
      const plan = prepareTransfer(context, kind, peer, dtype, count, options.algo);
      const label = item.label ?? options.label;
      return {
        name: where,
        array: array as TypedArray,
        written: kind === 'recv',
        peer,
        plan,
        label,
      };
    });
    checkDisjoint(name, transfers);
    context.launcher.checkAlive();

    // Sends go first, so that no receive waits for a peer that waits for one of them.
    const { runner, rank } = context;
    const started = transfers
      .sort((a, b) => Number(a.written) - Number(b.written))
      .flatMap(
        ({ plan, array, peer, label }) =>
          runner.transfer(plan, array, { ...options, label }, peer === rank) ?? [],
      );
    return outcomeOf(started.length > 0 ? allOf(started) : undefined, undefined);
  },
};

/** Waits for all, even after an error: until then their arrays are not the caller's. */
function allOf(calls: readonly Pending[]): Pending {
  const setAwaited = (awaited: boolean): void =>
    calls.forEach((call) => call.setAwaited?.(awaited));
  return {
    setAwaited,
    async promise() {
      const outcomes = await Promise.allSettled(calls.map((call) => call.promise()));
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    },
    wait() {
      setAwaited(true);
      for (const call of calls) call.wait();
    },
  };
}

/**
 * Runs sends and receives together. Those with one peer pair up in the order of the list.
 *
 * @example
 * ```ts
 * const [mine, theirs] = [Int32Array.of(comm.rank), new Int32Array(1)];
 * await batchSendRecv(comm, [
 *   { send: mine, to: (comm.rank + 1) % comm.size },
 *   { recv: theirs, from: (comm.rank + comm.size - 1) % comm.size },
 * ]);
 * ```
 */
export function batchSendRecv(
  comm: Communicator,
  items: readonly BatchItem[],
  options?: CallOptions,
): Promise<void> {
  return invoke(entry, comm, items, options);
}

/** The blocking form of {@link batchSendRecv}. */
export function batchSendRecvSync(
  comm: Communicator,
  items: readonly BatchItem[],
  options?: CallOptions,
): void {
  return invokeSync(entry, comm, items, options);
}
