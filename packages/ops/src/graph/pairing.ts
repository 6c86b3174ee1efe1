import { HcclError } from '@hcomm/plugin-api';
import { memo } from '../common/memo.js';
import type { Transfer } from './operations.js';

/** What the other ranks learn of a transfer. */
export interface TransferOutline extends Omit<Transfer, 'data'> {
  /** The positions of the rank's receives that must end first. */
  readonly after: readonly number[];
}

type ByRank = readonly (readonly TransferOutline[])[];

interface End extends TransferOutline {
  readonly rank: number;
  readonly index: number;
}

type Pair = readonly [send: End, recv: End];

/**
 * Gives each transfer of one gap the earliest step that suits both of its ends, by rank. Throws
 * unless they pair up and can all end. `where` names the gap. Every rank has the same facts, and
 * so comes to the same steps or error.
 */
export function stepsOf(byRank: ByRank, where: string): number[][] {
  const steps = byRank.map((transfers) => transfers.map(() => Infinity));
  let queues = queuesOf(byRank, where);
  for (let step = 0; queues.length > 0; step++) {
    const canBegin = ({ rank, after }: End): boolean => after.every((i) => steps[rank][i] < step);
    const due = queues.flatMap((queue) => {
      const blocked = queue.findIndex((pair) => !pair.every(canBegin));
      return queue.splice(0, blocked < 0 ? queue.length : blocked).flat();
    });
    if (due.length === 0) refuseDeadlock(steps, where);
    for (const { rank, index } of due) steps[rank][index] = step;
    queues = queues.filter(({ length }) => length > 0);
  }
  return steps;
}

function refuseDeadlock(steps: readonly number[][], where: string): never {
  const ranks = [...steps.keys()].filter((rank) => steps[rank].includes(Infinity));
  const who = ranks.length > 1 ? `ranks ${ranks.join(', ')}` : `rank ${ranks[0]}`;
  const message =
    `recordGraph: the transfers of ${who} ${where} would wait for ever. One that uses an array ` +
    'which is being received into waits for that receive. Send first, or use another array.';
  throw new HcclError('HCCL_E_PARA', message, { ranks });
}

/** For each sender and receiver, their transfers in order. */
function queuesOf(byRank: ByRank, where: string): Pair[][] {
  const byPair = new Map<string, [sends: End[], recvs: End[]]>();
  for (const [rank, transfers] of byRank.entries()) {
    for (const [index, transfer] of transfers.entries()) {
      const key = transfer.sends ? `${rank}>${transfer.peer}` : `${transfer.peer}>${rank}`;
      const [sends, recvs] = memo(byPair, key, (): [End[], End[]] => [[], []]);
      (transfer.sends ? sends : recvs).push({ ...transfer, rank, index });
    }
  }
  return [...byPair.values()].map(([sends, recvs]) =>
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
