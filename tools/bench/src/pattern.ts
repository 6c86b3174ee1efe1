// The data of every contender is that of `hccl bench`. Ranks in other languages read it from a file.
import { Patterns, PERIOD } from '../../../apps/cli/src/bench/patterns.js';
import type { Operator } from './cells.js';

/** One period of each rank's input, and then one of their sum. */
export function periodsOf(size: number): Float32Array[] {
  const patterns = new Patterns({ dtype: 'fp32', op: 'sum' }, size);
  return [...Array(size).keys(), 'all' as const].map(
    (source) => new Float32Array(patterns.of(source).buffer),
  );
}

export function fillInput(input: Float32Array, period: Float32Array): void {
  const first = Math.min(input.length, PERIOD);
  input.set(first < PERIOD ? period.subarray(0, first) : period);
  for (let at = first; at < input.length; at += PERIOD) input.copyWithin(at, 0, PERIOD);
}

/** How many values differ from a repeated period, read from the index `first`. */
export function differing(values: Float32Array, period: Float32Array, first = 0): number {
  let wrong = 0;
  let phase = (first % PERIOD) | 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] !== period[phase]) wrong++;
    if (++phase === PERIOD) phase = 0;
  }
  return wrong;
}

/** The wrong elements of an operator's result. A broadcast starts from rank 0. */
export function wrongIn(
  out: Float32Array,
  operator: Operator,
  rank: number,
  periods: readonly Float32Array[],
): number {
  const size = periods.length - 1;
  if (operator === 'allReduce') return differing(out, periods[size]);
  if (operator === 'reduceScatter') return differing(out, periods[size], rank * out.length);
  if (operator === 'broadcast') return differing(out, periods[0]);
  const share = out.length / size;
  const first = operator === 'allToAll' ? rank * share : 0;
  let wrong = 0;
  for (let owner = 0; owner < size; owner++) {
    wrong += differing(out.subarray(owner * share, (owner + 1) * share), periods[owner], first);
  }
  return wrong;
}
