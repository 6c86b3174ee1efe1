// What the ranks tell each other of their recordings, and what they all conclude from it.
import { type Signature, signatureOf } from '@hcomm/plugin-api';
import { lookbackOf } from './fusion.js';
import type { Operations } from './operations.js';
import { type TransferOutline, turnsOf } from './pairing.js';
import { dependencesOf, type Turn } from './transfers.js';

/** One rank's recording without its arrays. */
export interface Outline {
  /** Of each collective's signature. */
  readonly hashes: readonly number[];
  readonly lookback: readonly number[];
  /** The transfers of each gap. */
  readonly gaps: readonly TransferOutline[][];
}

export function outlineOf(operations: Operations, fuse: boolean): Outline {
  const { collectives, gaps } = operations;
  return {
    hashes: collectives.map(({ signature }) => signature.hash),
    lookback: fuse ? lookbackOf(operations) : collectives.map(() => 0),
    gaps: gaps.map((gap) =>
      dependencesOf(gap).map((dependences, index) => {
        const { sends, peer, what } = gap[index];
        return { sends, peer, what, ...dependences };
      }),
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

/** For each gap, the turns of `rank`'s transfers. Throws if any rank's cannot end. */
export function transferTurns(outlines: readonly Outline[], rank: number): Turn[][] {
  const start = outlines[0].hashes.length > 0 ? 'before the first collective' : 'of the graph';
  return outlines[0].gaps.map((_, gap) => {
    const byRank = outlines.map(({ gaps }) => gaps[gap]);
    return turnsOf(byRank, gap > 0 ? `after collective ${gap}` : start)[rank];
  });
}
