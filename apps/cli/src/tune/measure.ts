import * as ops from '@hccl/ops';
import { allGatherObject, type Communicator, explain, HcclError } from '@hccl/ops';
import { algorithmsOf } from '@hccl/ops/plan';
import { createHash } from 'node:crypto';
import { race, type RaceSettings, type Runner } from './race.js';

/** For each operator, which of its arrays holds one rank's block instead of all. */
export const TUNABLE = {
  allReduce: 'vector',
  reduce: 'vector',
  broadcast: 'vector',
  allGather: 'input',
  gather: 'input',
  reduceScatter: 'output',
  scatter: 'output',
  allToAll: 'neither',
  barrier: 'vector',
} as const;

export type Tunable = keyof typeof TUNABLE;

interface Timing {
  readonly algorithm: string;
  readonly seconds: number;
  /** Other algorithms that have this one's programs here, and so were not timed. */
  readonly sameAs: readonly string[];
}

export interface Row {
  readonly operator: Tunable;
  readonly bytes: number;
  /** What the rules choose. */
  readonly default: string;
  readonly best: string;
  /** The default's time over the best's. */
  readonly ratio: number;
  /** What the tuning file gets. */
  readonly algorithm: string;
  /** Fastest first. */
  readonly algorithms: readonly Timing[];
}

export interface Cell {
  readonly operator: Tunable;
  readonly count: number;
  readonly bytes: number;
}

/** A lead that is smaller than this is within the noise, so the default stays. */
const MARGIN = 1.05;
const ROOTED: readonly Tunable[] = ['reduce', 'broadcast', 'gather', 'scatter'];
const ELEMENT_BYTES = Float32Array.BYTES_PER_ELEMENT;

/** The sizes, rounded down to whole elements for every rank, but not down to none. */
export function cellsOf(operator: Tunable, sizes: readonly number[], ranks: number): Cell[] {
  const unit = ELEMENT_BYTES * (TUNABLE[operator] === 'vector' ? 1 : ranks);
  const counts = sizes.map((bytes) => bytes && Math.max(1, Math.floor(bytes / unit)));
  const distinct = operator === 'barrier' ? [0] : [...new Set(counts)];
  return distinct.map((count) => ({ operator, count, bytes: count * unit }));
}

/** Times the algorithms of cells. Every rank does the same, and gets the same rows. */
export class Measurer {
  readonly #input: Float32Array;
  readonly #output: Float32Array;

  constructor(
    private readonly comm: Communicator,
    private readonly settings: RaceSettings,
    maxBytes: number,
  ) {
    try {
      // Filled, since pages that were never written are all one page, and always in the cache.
      this.#input = new Float32Array(maxBytes / ELEMENT_BYTES).fill(comm.rank + 1);
      this.#output = this.#input.slice();
    } catch (cause) {
      throw new Error(`Cannot allocate two arrays of ${maxBytes} bytes. Lower --bytes.`, { cause });
    }
  }

  async measure(cell: Cell): Promise<Row> {
    const groups = await this.#contenders(cell);
    const runners = groups.map(([algo]) => this.#runner(cell, algo));
    const times = await race(this.comm, runners, this.settings);
    const timings = groups.map(([algorithm, ...sameAs], i) => ({
      algorithm,
      seconds: times[i],
      sameAs,
    }));
    const algorithms = timings.toSorted((a, b) => a.seconds - b.seconds);
    const [usual, best] = [timings[0], algorithms[0]];
    const ratio = usual.seconds / best.seconds;
    const { algorithm } = ratio > MARGIN ? best : usual;
    const { operator, bytes } = cell;
    return {
      operator,
      bytes,
      default: usual.algorithm,
      best: best.algorithm,
      ratio,
      algorithm,
      algorithms,
    };
  }

  /**
   * The algorithms that can run, with the default first. Those whose programs are equal on every
   * rank form one group: timing each would only crown the luckiest.
   */
  async #contenders({ operator, count }: Cell): Promise<string[][]> {
    const { comm } = this;
    const usual = explain(comm, { operator, count }).algorithm;
    const names = [...new Set([usual, ...algorithmsOf(operator)])];
    const digests = names.map((algo) => {
      try {
        const { program } = explain(comm, { operator, count, algo });
        return createHash('sha256').update(JSON.stringify(program)).digest('base64');
      } catch (error) {
        if (error instanceof HcclError && error.code === 'HCCL_E_PARA') return null;
        throw error;
      }
    });
    const ofRanks = await allGatherObject(comm, digests);
    const groups = new Map<string, string[]>();
    names.forEach((name, index) => {
      const all = ofRanks.map((each) => each[index]);
      if (!all.includes(null)) groups.set(all.join(), [...(groups.get(all.join()) ?? []), name]);
    });
    return [...groups.values()];
  }

  /** The root moves on with each call, or else a call could start while the last is under way. */
  #runner({ operator, count, bytes }: Cell, algo: string): Runner {
    const { comm } = this;
    const name = this.settings.sync ? (`${operator}Sync` as const) : operator;
    const call = ops[name] as (comm: Communicator, ...args: unknown[]) => unknown;
    if (operator === 'barrier') return () => call(comm, { algo });

    const lengthOf = (side: string): number =>
      TUNABLE[operator] === side ? count : bytes / ELEMENT_BYTES;
    const data = this.#input.subarray(0, lengthOf('input'));
    const out =
      operator === 'broadcast' ? {} : { out: this.#output.subarray(0, lengthOf('output')) };
    const options = ROOTED.includes(operator)
      ? Array.from({ length: comm.size }, (_, root) => ({ ...out, algo, root }))
      : [{ ...out, algo }];
    let calls = 0;
    return () => call(comm, data, options[calls++ % options.length]);
  }
}
