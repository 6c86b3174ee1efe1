import type { CommunicatorHandle, Phase } from '@hcomm/plugin-api';
import { expected } from '@hcomm/plugin-api/internal';
import type { Context } from '../op-common/entry/context.js';
import type { Entry } from '../op-common/entry/invoke.js';
import { type CallOptions, optionNames } from '../op-common/entry/options.js';
import { runPhases } from '../op-common/entry/phases.js';

/** The options of `comm.split`. */
export interface SplitOptions extends CallOptions {
  /** Ranks with one color form one communicator. `null` joins none. */
  readonly color: number | null;
  /** Orders the new ranks. Equal keys keep their present order. */
  readonly key?: number;
}

function startSplit(
  context: Context,
  operator: 'split' | 'dup',
  color: number | null,
  key: number,
  options: CallOptions,
): unknown {
  const { handle, rank, size } = context;
  const pairs = new Float64Array(2 * size);
  pairs.set([color ?? NaN, key], 2 * rank);
  const call = { operator: 'allGather', dtype: 'fp64', count: 2, inPlace: true } as const;
  const gather = context.plans.prepare({ ...call, algo: options.algo }).phase(pairs);
  const name = `${operator}${handle.calls + 1}${operator === 'split' ? `.${color}` : ''}`;
  let derived: Promise<CommunicatorHandle> | null = null;
  // It derives within the call, not after its promise: a Sync call may keep the event loop from
  // turning, and wait for a peer that waits for this rank to connect.
  function* phases(): Generator<Phase, void> {
    yield gather;
    if (color === null) return;
    const ranks = Array.from({ length: size }, (_, r) => r).filter((r) => pairs[2 * r] === color);
    ranks.sort((a, b) => pairs[2 * a + 1] - pairs[2 * b + 1]);
    derived = handle.derive(name, ranks);
    // Nobody takes it if the call itself fails.
    derived.catch(() => undefined);
  }
  return runPhases(
    context,
    { fields: { operator }, phases: phases(), result: () => derived },
    options,
  );
}

export const splitEntry: Entry<undefined, SplitOptions> = {
  name: 'split',
  options: optionNames('color', 'key'),
  start(context, _, options) {
    const { color, key = 0 } = options;
    if (color !== null && !Number.isSafeInteger(color))
      expected('split', 'color', color, 'an integer, or null');
    if (!Number.isFinite(key)) expected('split', 'key', key, 'a number');
    return startSplit(context, 'split', color, key, options);
  },
};

export const dupEntry: Entry<undefined, CallOptions> = {
  name: 'dup',
  options: optionNames(),
  start: (context, _, options) => startSplit(context, 'dup', 0, 0, options),
};
