import type { ReduceOp } from '../common/data-types.js';
import type { WireType } from './conversion.js';
import type { Slice } from './program.js';

/** One of a rank's inputs, by its index in that rank's `DeclaredResult.inputs`. */
export interface Source {
  /** The rank that has it. */
  readonly rank: number;
  /** An index into that rank's `inputs`. */
  readonly input: number;
}

/** `target = (sources[0] op sources[1] op …) / divisor`, element by element. */
export interface Output {
  /** Where the result goes. */
  readonly target: Slice;
  /** What it is made of. */
  readonly sources: readonly Source[];
  /** 1, except for an average. */
  readonly divisor: number;
}

/**
 * What an operator must do on one rank, whichever algorithm runs it. Scratch aside, a program may
 * read only the inputs and what it has written, and write only the outputs.
 */
export interface DeclaredResult {
  /** The elements that hold data when the call starts. */
  readonly inputs: readonly Slice[];
  /** The elements that hold results when it ends. */
  readonly outputs: readonly Output[];
  /** Each output must come from a single fold of its sources, in their order. */
  readonly inRankOrder?: boolean;
  /** Only the outputs may be rounded to fp16 or bf16, and no partial result. */
  readonly roundsOnce?: boolean;
  /** Values may be rounded to this type on their way. Ranks with the same output still agree in its bits. */
  readonly wire?: WireType;
  /** The rank may not finish before every rank has started. */
  readonly waitsForAll?: boolean;
}

/** `target` ends as a copy of one rank's input. */
export function copyOf(target: Slice, rank: number, input = 0): Output {
  return { target, sources: [{ rank, input }], divisor: 1 };
}

/** `target` ends as the reduction of the same input of some ranks, or of the first so many. */
export function reductionOf(
  target: Slice,
  ranks: number | readonly number[],
  input = 0,
  op?: ReduceOp,
): Output {
  const sources =
    typeof ranks === 'number'
      ? Array.from({ length: ranks }, (_, rank) => ({ rank, input }))
      : ranks.map((rank) => ({ rank, input }));
  return { target, sources, divisor: op === 'avg' ? sources.length : 1 };
}
