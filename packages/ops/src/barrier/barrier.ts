import type { Communicator } from '../communicator/communicator.js';
import { NO_ELEMENTS } from '../op-common/entry/arrays.js';
import { type Entry, invoke, invokeSync } from '../op-common/entry/invoke.js';
import { type CallOptions, optionNames } from '../op-common/entry/options.js';

const entry: Entry<undefined, CallOptions> = {
  name: 'barrier',
  options: optionNames(),
  start(context, _, options) {
    const prepared = context.prepare(
      'barrier',
      'uint8',
      0,
      undefined,
      undefined,
      false,
      options.algo,
    );
    context.run(prepared, NO_ELEMENTS, NO_ELEMENTS, options);
  },
};

/**
 * Resolves once every rank has called it.
 *
 * @example
 * ```ts
 * await barrier(comm);
 * ```
 */
export function barrier(comm: Communicator, options?: CallOptions): Promise<void> {
  return invoke(entry, comm, undefined, options);
}

/** The blocking form of {@link barrier}. */
export function barrierSync(comm: Communicator, options?: CallOptions): void {
  return invokeSync(entry, comm, undefined, options);
}
