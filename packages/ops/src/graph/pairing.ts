import { HcclError } from '@hcomm/plugin-api';
import { memo } from '../common/memo.js';
import type { Transfer } from './operations.js';

/** What the other ranks learn of a transfer. */
export type TransferOutline = Omit<Transfer, 'data'>;

type Steps = readonly (readonly TransferOutline[])[];

interface End extends TransferOutline {
  readonly rank: number;
  readonly step: number;
}

type Pair = readonly [send: End, recv: End];

/**
 * Throws unless the transfers of one gap, which are given by rank, pair up and can all end.
 * `where` names the gap. Every rank has the same facts, and so throws the same error.
 */
export function checkPairing(byRank: readonly Steps[], where: string): void {
  let waiting = pairsOf(byRank, where);
  while (waiting.length > 0) {
    // A rank stays in a step until the step's transfers end, and each needs both of its ranks.
    const stepOf = byRank.map(() => Infinity);
    for (const { rank, step } of waiting.flat()) stepOf[rank] = Math.min(stepOf[rank], step);
    const left = waiting.filter((pair) => pair.some(({ rank, step }) => step > stepOf[rank]));
    if (left.length === waiting.length) {
      const ranks = [...stepOf.keys()].filter((rank) => stepOf[rank] < Infinity);
      const who = ranks.length > 1 ? `ranks ${ranks.join(', ')}` : `rank ${ranks[0]}`;
      const message =
        `recordGraph: the transfers of ${who} ${where} would wait for ever. One that uses an ` +
        'array which is being received into waits for all before it. Give them arrays of their own.';
      throw new HcclError('HCCL_E_PARA', message, { ranks });
    }
    waiting = left;
  }
}

function pairsOf(byRank: readonly Steps[], where: string): Pair[] {
  const byPair = new Map<string, [sends: End[], recvs: End[]]>();
  for (const [rank, steps] of byRank.entries()) {
    for (const [step, transfers] of steps.entries()) {
      for (const transfer of transfers) {
        const key = transfer.sends ? `${rank}>${transfer.peer}` : `${transfer.peer}>${rank}`;
        memo(byPair, key, (): [End[], End[]] => [[], []])[transfer.sends ? 0 : 1].push({
          ...transfer,
          rank,
          step,
        });
      }
    }
  }
  return [...byPair.values()].flatMap(([sends, recvs]) =>
    Array.from({ length: Math.max(sends.length, recvs.length) }, (_, index): Pair => {
      const [sent, received] = [sends.at(index), recvs.at(index)];
      if (sent && sent.what === received?.what) return [sent, received];
      const [from, to] = sent ? [sent.rank, sent.peer] : [received!.peer, received!.rank];
      const message =
        `Ranks disagree on a graph: in transfer ${index + 1} from rank ${from} to rank ${to} ` +
        `${where}, ${sent?.what ?? 'nothing'} is sent but ${received?.what ?? 'nothing'} is ` +
        'received. A send and its receive must match, and stand between the same two collectives.';
      throw new HcclError('HCCL_E_PARA', message, { ranks: [...new Set([from, to])] });
    }),
  );
}
