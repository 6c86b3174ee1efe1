import { allGatherObject, type Communicator } from '@hccl/ops';
import { refuse } from './errors.js';

/**
 * Checks that all ranks shard the same sequence. A dataset cannot make collectives, because ranks
 * read ahead and peek as they like. So it leaves notes here, and the next training step compares them.
 */
export class ShardLedger {
  /** The model has moved to another communicator, so shards of this one would miss samples. */
  retired = false;
  readonly #datasets = new Map<object, { readonly number: number; passes: number }>();
  #news: [place: string, digest: string][] = [];
  /** Notes that some ranks have yet to make. */
  readonly #open = new Map<string, { readonly digest: string; readonly ranks: number[] }>();

  get hasNews(): boolean {
    return this.#news.length > 0;
  }

  /** Begins a pass over a dataset. Gives what takes its notes: a digest of it up to a point. */
  beginPass(dataset: object): (point: string, digest: string) => void {
    const known = this.#datasets.get(dataset) ?? { number: this.#datasets.size, passes: 0 };
    this.#datasets.set(dataset, known);
    const pass = `${known.number} ${known.passes++}`;
    return (point, digest) => void this.#news.push([`${pass} ${point}`, digest]);
  }

  /** Collective. */
  async compare(comm: Communicator): Promise<void> {
    const all = await allGatherObject(comm, this.#news.splice(0), { label: 'shard' });
    for (const [rank, notes] of all.entries()) {
      for (const [place, digest] of notes) {
        const first = this.#open.get(place) ?? { digest, ranks: [] };
        if (first.digest !== digest) {
          refuse(
            `shard: ranks ${first.ranks[0]} and ${rank} read different elements from their dataset, ` +
              'so their shards would repeat some samples and skip others. Shuffle and augment after ' +
              'shard(), or with the same seed on every rank.',
            [rank],
          );
        }
        if (first.ranks.push(rank) === comm.size) this.#open.delete(place);
        else this.#open.set(place, first);
      }
    }
  }
}

const ledgers = new WeakMap<Communicator, ShardLedger>();

/** Starts to count passes afresh, so that what one rank alone read earlier does not shift them. */
export function openLedger(comm: Communicator): ShardLedger {
  const ledger = new ShardLedger();
  ledgers.set(comm, ledger);
  return ledger;
}

export const ledgerOf = (comm: Communicator): ShardLedger => ledgers.get(comm) ?? openLedger(comm);
