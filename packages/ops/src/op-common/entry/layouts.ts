import { checkWhole, expected, refuse, typedArrayName } from '@hcomm/plugin-api/internal';
import type { Layout } from '../call.js';
import { allocateLike } from './arrays.js';
import type { RecvCountsOption } from './options.js';

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || typedArrayName(value) !== undefined;

/** A checked copy of a list of `length` counts or displacements. */
export function readCounts(call: string, what: string, given: unknown, length: number): number[] {
  if (!isList(given)) return expected(call, what, given, `a list of ${length} numbers`);
  if (given.length !== length)
    refuse(`${call}: ${what} has ${given.length} entries; expected ${length}.`);
  const counts: number[] = [];
  for (let i = 0; i < length; i++) {
    const value = typeof given[i] === 'bigint' ? Number(given[i]) : given[i];
    const valid = Number.isSafeInteger(value) && (value as number) >= 0;
    counts.push(
      valid
        ? (value as number)
        : checkWhole(call, `${what}[${i}]`, value, 0, Number.MAX_SAFE_INTEGER),
    );
  }
  return counts;
}

export function readIfGiven(
  call: string,
  what: string,
  given: unknown,
  size: number,
): number[] | undefined {
  return given === undefined ? undefined : readCounts(call, what, given, size);
}

/** A layout with the length of array that it needs. */
export interface Blocks extends Layout {
  readonly extent: number;
  /** It has no displacements, so it covers its array. */
  readonly packed: boolean;
}

export function blocksOf(counts: readonly number[], given?: readonly number[]): Blocks {
  let extent = 0;
  const displs = counts.map((count, rank) => {
    const start = given ? given[rank] : extent;
    if (count > 0) extent = Math.max(extent, start + count);
    return start;
  });
  return { counts, displs, extent, packed: !given };
}

/** Packed blocks cover their array exactly, unless it is only `capacity`. */
export function checkFit(
  call: string,
  what: string,
  blocks: Blocks,
  count: number,
  capacity = false,
): void {
  if (blocks.packed && !capacity ? blocks.extent === count : blocks.extent <= count) return;
  const need = blocks.packed ? 'its counts sum to' : 'its blocks reach to';
  refuse(`${call}: ${what} has a length of ${count} elements, but ${need} ${blocks.extent}.`);
}

export function checkApart(call: string, what: string, { counts, displs, packed }: Blocks): void {
  if (packed) return;
  const ranks = [...counts.keys()]
    .filter((r) => counts[r] > 0)
    .sort((a, b) => displs[a] - displs[b]);
  for (const [i, rank] of ranks.entries()) {
    if (i + 1 === ranks.length || displs[rank] + counts[rank] <= displs[ranks[i + 1]]) continue;
    refuse(`${call}: by ${what}, the blocks of ranks ${rank} and ${ranks[i + 1]} overlap.`);
  }
}

/** Counts that a rank was given must be those that it then learnt. `source` says from whom. */
export function checkAgreed(
  call: string,
  given: readonly number[] | undefined,
  learnt: readonly number[],
  source: (rank: number) => string,
): void {
  const rank = given?.findIndex((count, each) => count !== learnt[each]) ?? -1;
  if (rank < 0) return;
  refuse(`${call}: counts[${rank}] is ${given![rank]} here, but ${source(rank)} ${learnt[rank]}.`);
}

/** Checks that `recvCountsOut` can hold the counts, and gives the function that writes them. */
export type CountsWriter = (counts: readonly number[]) => () => void;

/** Checks `recvCountsOut`, if there is one. */
export function countsWriter(
  call: string,
  { recvCountsOut: into }: RecvCountsOption,
  size: number,
): CountsWriter | undefined {
  if (into === undefined) return undefined;
  if (!isList(into) || (into.length !== size && !(Array.isArray(into) && into.length === 0))) {
    expected(call, 'recvCountsOut', into, `an array of length ${size}, or an empty plain array`);
  }
  const big = typedArrayName(into)?.startsWith('Big');
  return (counts) => {
    const values = (
      Array.isArray(into) ? [] : allocateLike(into, 'uint8', into.byteLength)
    ) as unknown[];
    for (const [rank, count] of counts.entries()) {
      values[rank] = big ? BigInt(count) : count;
      if (Number(values[rank]) === count) continue;
      refuse(`${call}: recvCountsOut cannot hold the count ${count}. Use a wider type.`);
    }
    return () => values.forEach((value, rank) => ((into as unknown[])[rank] = value));
  };
}
