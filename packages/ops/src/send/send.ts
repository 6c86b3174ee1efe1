import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { DataOptions } from '../op-common/entry/options.js';
import { transferEntry } from '../op-common/entry/transfer.js';

/** The options of {@link send}. */
export interface SendOptions extends DataOptions {
  /** The rank that receives. It may be this one. */
  readonly to: number;
}

const entry = transferEntry('send', 'to');

/**
 * Sends to the next {@link recv} of rank `to`, which must have the same length and type. Resolves
 * when `data` may be used again, which can be before or after that call.
 *
 * @example
 * ```ts
 * if (comm.rank === 0) await send(comm, Int32Array.of(7), { to: 1 });
 * if (comm.rank === 1) await recv(comm, new Int32Array(1), { from: 0 }); // [7]
 * ```
 */
export function send(
  comm: Communicator,
  data: TypedArray | DeviceArray,
  options: SendOptions,
): Promise<void> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link send}. */
export function sendSync(
  comm: Communicator,
  data: TypedArray | DeviceArray,
  options: SendOptions,
): void {
  return invokeSync(entry, comm, data, options);
}
