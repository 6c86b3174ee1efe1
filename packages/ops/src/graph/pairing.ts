import { HcclError } from '@hcomm/plugin-api';
import { memo } from '../common/memo.js';
import type { Transfer } from './operations.js';
import type { Dependences, Turn } from './transfers.js';

/** What the other ranks learn of a transfer. */
export type TransferOutline = Omit<Transfer, 'data'> & Dependences;

interface End extends TransferOutline {
  readonly rank: number;
  step?: number;
}

type Pair = readonly [send: End, recv: End];
/** For each sender and receiver, their transfers in order. */
type Queues = readonly Pair[][];

/**
 * Gives each transfer of one gap a step that suits both of its ends, by rank. Throws
 * unless they pair up and can all end. `where` names the gap. Every rank has the same facts, and
 * so comes to the same steps or error.
 */
export function turnsOf(byRank: readonly (readonly TransferOutline[])[], where: string): Turn[][] {
  const ends = byRank.map((own, rank) => own.map((transfer): End => ({ ...transfer, rank })));
  const queues = queuesOf(ends.flat(), where);
  for (let step = 0; !isEmpty(queues); step++) {
    const due = nextStep(queues, ends);
    if (isEmpty(due)) refuseDeadlock(ends, where);
    for (const [index, { length }] of due.entries())
      for (const end of queues[index].splice(0, length).flat()) end.step = step;
  }
  return ends as Required<End>[][];
}

/** A receive that overtakes a send of its array needs a copy, so it does only if all else waits. */
function nextStep(queues: Queues, ends: readonly End[][]): Queues {
  const isReady = ({ rank, after }: End): boolean => after.every((i) => isPlaced(ends[rank][i]));
  const overwritesOnly = (heads: Queues, may: (send: End) => boolean): Queues =>
    headsOf(heads, ({ rank, overwrites }) => overwrites.every((i) => may(ends[rank][i])));

  const ready = headsOf(queues, isReady);
  let due = ready;
  let going: Set<End>;
  do {
    going = new Set(due.flat(2));
    due = overwritesOnly(due, (send) => isPlaced(send) || going.has(send));
  } while (due.flat(2).length < going.size);
  return isEmpty(due) ? overwritesOnly(ready, isReady) : due;
}

const isPlaced = ({ step }: End): boolean => step !== undefined;
const isEmpty = (queues: Queues): boolean => queues.every(({ length }) => length === 0);

/** Each queue up to the first pair with an end that does not pass. */
const headsOf = (queues: Queues, passes: (end: End) => boolean): Queues =>
  queues.map((queue) => {
    const blocked = queue.findIndex((pair) => !pair.every(passes));
    return blocked < 0 ? queue : queue.slice(0, blocked);
  });

function refuseDeadlock(ends: readonly End[][], where: string): never {
  const ranks = [...ends.keys()].filter((rank) => !ends[rank].every(isPlaced));
  const who = ranks.length > 1 ? `ranks ${ranks.join(', ')}` : `rank ${ranks[0]}`;
  const message =
    `recordGraph: the transfers of ${who} ${where} would wait for ever. One that uses an array ` +
    'which is being received into waits for that receive. Send first, or use another array.';
  throw new HcclError('HCCL_E_PARA', message, { ranks });
}

function queuesOf(ends: readonly End[], where: string): Queues {
  const byPair = new Map<string, [sends: End[], recvs: End[]]>();
  for (const end of ends) {
    const key = end.sends ? `${end.rank}>${end.peer}` : `${end.peer}>${end.rank}`;
    memo(byPair, key, (): [End[], End[]] => [[], []])[end.sends ? 0 : 1].push(end);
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
