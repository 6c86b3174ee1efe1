// What the ranks tell each other of their recordings, and what they all conclude from it.
import { type Signature, signatureOf } from '@hcomm/plugin-api';
import { lookbackOf } from './fusion.js';
import type { Operations } from './operations.js';
import { checkPairing, type TransferOutline } from './pairing.js';
import { stepsOf } from './transfers.js';

/** One rank's recording without its arrays. */
export interface Outline {
  /** Of each collective's signature. */
  readonly hashes: readonly number[];
  readonly lookback: readonly number[];
  /** The steps of each gap. */
  readonly gaps: readonly TransferOutline[][][];
}

export function outlineOf(operations: Operations, fuse: boolean): Outline {
  const { collectives, gaps } = operations;
  return {
    hashes: collectives.map(({ signature }) => signature.hash),
    lookback: fuse ? lookbackOf(operations) : collectives.map(() => 0),
    gaps: gaps.map((gap) =>
      stepsOf(gap).map((step) => step.map(({ sends, peer, what }) => ({ sends, peer, what }))),
    ),
  };
}

/** This rank's side of the first collective on which the ranks differ, if there is one. */
export function firstDifference(
  { collectives }: Operations,
  outlines: readonly Outline[],
): Signature | undefined {
  for (let index = 0; index <= collectives.length; index++) {
    const own = collectives.at(index)?.signature;
    if (outlines.every(({ hashes }) => hashes.at(index) === own?.hash)) continue;
    const operator = `${own?.fields.operator ?? 'nothing'} as collective ${index + 1} of a graph`;
    return {
      hash: signatureOf({ operator, hash: own?.hash }).hash,
      fields: { ...own?.fields, operator },
    };
  }
  return undefined;
}

export function checkTransfers(outlines: readonly Outline[]): void {
  const collectives = outlines[0].hashes.length;
  for (let gap = 0; gap <= collectives; gap++) {
    const start = collectives > 0 ? 'before the first collective' : 'of the graph';
    const where = gap > 0 ? `after collective ${gap}` : start;
    checkPairing(
      outlines.map(({ gaps }) => gaps[gap]),
      where,
    );
  }
}
