import type { Communicator } from '../communicator/communicator.js';
import { NO_ELEMENTS } from '../op-common/entry/arrays.js';
import { addChecked, nextSlot } from '../op-common/entry/checked-calls.js';
import { type Entry, invoke, invokeSync, outcomeOf } from '../op-common/entry/invoke.js';
import { type CallOptions, optionNames } from '../op-common/entry/options.js';

const entry: Entry<undefined, CallOptions> = {
  name: 'barrier',
  slot: nextSlot(),
  options: optionNames(),
  start({ plans, runner, checked }, _, options) {
    const { algo } = options;
    const plan =
      plans.find(0, 'barrier', 'uint8', undefined, undefined, false, algo) ??
      plans.prepare({ operator: 'barrier', dtype: 'uint8', algo });
    const pending = runner.collective(plan, NO_ELEMENTS, NO_ELEMENTS, options);
    addChecked(checked, this, plan, NO_ELEMENTS, NO_ELEMENTS, options);
    return outcomeOf(pending, undefined);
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
