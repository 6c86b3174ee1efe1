import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { DataOptions } from '../op-common/entry/options.js';
import { transferEntry } from '../op-common/entry/transfer.js';

/** The options of {@link recv}. */
export interface RecvOptions extends DataOptions {
  /** The rank that sends. It may be this one. */
  readonly from: number;
}

const entry = transferEntry('recv', 'from');

/**
 * Fills `data` from the next {@link send} of rank `from`, and resolves to it.
 *
 * @example
 * ```ts
 * if (comm.rank === 0) await send(comm, Int32Array.of(7), { to: 1 });
 * if (comm.rank === 1) await recv(comm, new Int32Array(1), { from: 0 }); // [7]
 * ```
 */
export function recv<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: RecvOptions,
): Promise<T> {
  return invoke(entry, comm, data, options);
}

/** The blocking form of {@link recv}. */
export function recvSync<T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options: RecvOptions,
): T {
  return invokeSync(entry, comm, data, options);
}
