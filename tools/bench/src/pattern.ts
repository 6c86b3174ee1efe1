// The data of every contender. Element i of a rank's input is i % PERIOD + baseOf(rank), and sums of
// these are exact in float32, in any order.
import type { Operator } from './cells.js';

const PERIOD = 4093;

export const baseOf = (owner: number): number => 4096 * (owner + 1);

export function fillInput(input: Float32Array, rank: number): void {
  for (let i = 0; i < input.length; i++) input[i] = (i % PERIOD) + baseOf(rank);
}

/** How many values are not `scale * (index % PERIOD) + base`, with indices from `first`. */
export function differing(
  values: Float32Array,
  first: number,
  scale: number,
  base: number,
): number {
  let wrong = 0;
  let phase = (first % PERIOD) | 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] !== scale * phase + base) wrong++;
    if (++phase === PERIOD) phase = 0;
  }
  return wrong;
}

/** The wrong elements of an operator's result. A broadcast starts from rank 0. */
export function wrongIn(out: Float32Array, operator: Operator, rank: number, size: number): number {
  const total = 2048 * size * (size + 1);
  if (operator === 'allReduce') return differing(out, 0, size, total);
  if (operator === 'reduceScatter') return differing(out, rank * out.length, size, total);
  if (operator === 'broadcast') return differing(out, 0, 1, baseOf(0));
  const share = out.length / size;
  const first = operator === 'allToAll' ? rank * share : 0;
  let wrong = 0;
  for (let owner = 0; owner < size; owner++) {
    wrong += differing(out.subarray(owner * share, (owner + 1) * share), first, 1, baseOf(owner));
  }
  return wrong;
}
