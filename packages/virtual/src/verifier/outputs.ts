import {
  type DataType,
  type DeclaredResult,
  isFloat,
  type Output,
  type Program,
  type Slice,
} from '@hcomm/plugin-api';
import { formatSlice } from '@hcomm/plugin-api/internal';
import type { VirtualRank } from '../virtual-rank.js';
import { formatPlace, VerificationError } from './error.js';
import type { Memory } from './memory.js';
import { align, leavesOf, peakOf, roundingsBefore, type Run } from './terms.js';

/** Some elements of a rank's input. */
interface Origin {
  readonly rank: number;
  readonly slice: Slice;
}

const TOLERANCE = 1e-9;

/** After a run: throws unless every output holds what was declared, with equal bits on all ranks. */
export function checkOutputs(
  ranks: readonly VirtualRank[],
  memories: readonly Memory[],
  { dtype }: Program,
): void {
  const firstOfKind = new Map<string, { rank: number; value: Run[] }>();

  ranks.forEach(({ result }, rank) => {
    for (const output of result.outputs) {
      const { target, sources, divisor } = output;
      const fail = (skipped: number, count: number, problem: string): never => {
        const slice = { buffer: target.buffer, offset: target.offset + skipped, count };
        const writer = memories[rank].writerOf(slice)?.place;
        const by = writer && writer.rank !== rank ? ` (from ${formatPlace(writer)})` : '';
        const place = writer?.rank === rank ? writer : { rank };
        const text = `${formatSlice(slice)}${by} ${problem}.`;
        throw new VerificationError('wrong-result', place, text, { slice });
      };
      const inputs = inputsOf(ranks, output, rank);
      const value = memories[rank].final(target, (offset, count) =>
        fail(offset - target.offset, count, 'is never written'),
      );

      const kind =
        sources.length > 1 || result.wire
          ? `${divisor} ${sources.map((s) => `${s.rank}:${s.input}`).join()}`
          : '';
      const twin = firstOfKind.get(kind);
      let skipped = 0;
      for (const [run, twinRun] of align(twin ? [value, twin.value] : [value])) {
        // The twin has passed, so equal terms need no second look.
        if (!twin || run.term !== twinRun.term || run.at !== twinRun.at) {
          const expected = inputs.map(({ rank, slice: { buffer, offset } }) => ({
            rank,
            slice: { buffer, offset: offset + skipped, count: run.count },
          }));
          const problem =
            contentProblem(run, expected, divisor) ??
            (result.inRankOrder ? orderProblem(run, expected) : undefined) ??
            roundingProblem(run, dtype, result) ??
            (dtype === 'fp16' && divisor > 1 && peakOf(run.term) > 1 + TOLERANCE
              ? 'is an average whose partial sums can overflow fp16'
              : undefined) ??
            (twin && isFloat(dtype)
              ? `is ${result.wire ? 'rounded or reduced otherwise' : 'reduced in another order'} than on rank ${twin.rank}, so their bits can differ`
              : undefined);
          if (problem) fail(skipped, run.count, problem);
        }
        skipped += run.count;
      }
      if (kind && !twin) firstOfKind.set(kind, { rank, value });
    }
  });
}

function inputsOf(
  ranks: readonly VirtualRank[],
  { target, sources }: Output,
  owner: number,
): Origin[] {
  return sources.map(({ rank, input }) => {
    const slice = ranks[rank]?.result.inputs[input] as Slice | undefined;
    if (slice?.count === target.count) return { rank, slice };
    const problem =
      `declares that ${formatSlice(target)} comes from input ${input} of rank ${rank}, ` +
      (slice ? `which has ${slice.count} elements.` : 'which does not exist.');
    throw new VerificationError('malformed', { rank: owner }, problem, { slice: target });
  });
}

/** The inputs in a run from left to right, each with all that it was divided by. */
function originsOf({ term, at, count }: Run, limit: number): (Origin & { divisor: number })[] {
  return leavesOf(term, limit).map(({ input: { rank, buffer }, shift, divisor }) => ({
    rank,
    slice: { buffer, offset: at + shift, count },
    divisor,
  }));
}

function contentProblem(
  run: Run,
  expected: readonly Origin[],
  divisor: number,
): string | undefined {
  const missing = [...expected];
  const found = originsOf(run, 2 * expected.length + 1);
  let surplus: Origin | undefined;
  for (const origin of found) {
    const index = missing.findIndex((each) => same(each, origin));
    if (index >= 0) missing.splice(index, 1);
    else surplus ??= origin;
  }

  if (surplus && expected.some((each) => same(each, surplus))) {
    return `holds ${nameOf(surplus)} more than once`;
  }
  if (surplus && missing.length > 0)
    return `holds ${nameOf(surplus)} instead of ${nameOf(missing[0])}`;
  if (surplus) return `also holds ${nameOf(surplus)}`;
  if (missing.length > 0) return `lacks ${nameOf(missing[0])}`;
  const skewed = found.find((origin) => !(Math.abs(origin.divisor / divisor - 1) <= TOLERANCE));
  return skewed && `holds ${nameOf(skewed)} divided by ${skewed.divisor} instead of ${divisor}`;
}

function orderProblem(run: Run, expected: readonly Origin[]): string | undefined {
  const { term } = run;
  const once = !('operands' in term) || term.operands.every((each) => !('operands' in each.term));
  const inOrder = originsOf(run, expected.length).every((each, i) => same(each, expected[i]));
  return once && inOrder ? undefined : 'is not one fold of its inputs in rank order';
}

function roundingProblem(
  { term }: Run,
  dtype: DataType,
  { roundsOnce, wire }: DeclaredResult,
): string | undefined {
  const before = roundingsBefore(term);
  if (roundsOnce && before.has(dtype)) return `is rounded to ${dtype} more than once`;
  const last = 'operands' in term ? term.roundedTo : undefined;
  const other = [...before, last ?? dtype].find((each) => each !== dtype && each !== wire);
  return other && `is rounded to ${other} on its way`;
}

function same(a: Origin, b: Origin): boolean {
  return (
    a.rank === b.rank && a.slice.buffer === b.slice.buffer && a.slice.offset === b.slice.offset
  );
}

function nameOf({ rank, slice }: Origin): string {
  return `${formatSlice(slice)} of rank ${rank}`;
}
