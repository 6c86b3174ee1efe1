// Calls that take several launches, each of which may depend on the results of those before it.
import type { Phase, SignatureFields } from '@hcomm/plugin-api';
import type { Context } from './context.js';
import { Deferred } from './deferred.js';
import { blocksOf } from './layouts.js';
import type { CallOptions } from './options.js';
import { withLabel } from './prepared.js';

export interface PhasedCall<Result> {
  /** What all ranks must agree on. */
  readonly fields: SignatureFields;
  /** Its algorithms, if they are known beforehand. Otherwise ranks compare what picks them. */
  readonly algorithm?: string;
  readonly phases: Iterator<Phase, unknown>;
  /** Called once the call has ended. */
  readonly result: () => Result;
}

export function runPhases<Result>(
  { plans, runner, handle }: Context,
  { fields, algorithm, phases, result }: PhasedCall<Result>,
  options: CallOptions,
): Deferred<Result> {
  const override = (options.algo ?? handle.settings.algo)?.toLowerCase();
  const signature = withLabel(plans.signature(fields, algorithm ?? override), options.label);
  return new Deferred(runner.inPhases(signature, phases, options), result);
}

/** A phase that tells every rank each rank's `count`. */
export function* shareCounts({ plans, size }: Context, count: number): Generator<Phase, number[]> {
  const counts = new Float64Array(size).fill(count);
  const call = { operator: 'allGather', dtype: 'fp64', count: 1, inPlace: true } as const;
  yield plans.prepare(call).phase(counts);
  return [...counts];
}

/** A phase that tells every rank the root's count for each rank. */
export function* spreadCounts(
  { plans, size }: Context,
  root: number,
  own: readonly number[] = [],
): Generator<Phase, number[]> {
  const counts = new Float64Array(size);
  counts.set(own);
  const call = { operator: 'broadcast', dtype: 'fp64', count: size, root, inPlace: true } as const;
  yield plans.prepare(call).phase(counts);
  return [...counts];
}

/** Phases that fill `all` with every rank's bytes: on the `root` alone, if there is one. */
export function* shareBytes(
  context: Context,
  own: Buffer,
  all: Buffer[],
  algo?: string,
  root?: number,
): Generator<Phase, void> {
  const recv = blocksOf(yield* shareCounts(context, own.length));
  const receives = (root ?? context.rank) === context.rank;
  const joined = Buffer.alloc(receives ? recv.extent : 0);
  const operator = root === undefined ? 'allGatherV' : 'gatherV';
  const call = { operator, dtype: 'uint8', root, recv, algo } as const;
  yield context.plans.prepare(call, '').phase(own, joined);
  if (!receives) return;
  recv.displs.forEach((at, rank) => all.push(joined.subarray(at, at + recv.counts[rank])));
}
