// Planning one rank takes time in proportion to all ranks, so thousands are planned on every core.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { condenseProgram, type SimulatedRank } from '@hcomm/virtual';
import type { SimulateFlags } from './flags.js';
import type { SimulatedCall } from './subject.js';

/** What a worker makes the cluster and the operator from. */
export interface CommandLine {
  readonly operator: string;
  readonly file: string | undefined;
  readonly flags: SimulateFlags;
}

export interface Order {
  readonly commandLine: CommandLine;
  readonly bytes: number;
  readonly algorithm: string;
  readonly size: number;
  /** The next rank that no thread has taken. */
  readonly counter: Int32Array;
}

type Share = Map<number, SimulatedRank>;

const MAX_WORKERS = 7;
/** A plan is short-lived, and with this much room it is gone before the collector must move it. */
const resourceLimits = { maxYoungGenerationSizeMb: 96 };

/** Plans ranks until none is left to take. */
export function planShare(
  call: SimulatedCall,
  { algorithm, size, counter }: Order,
  onRank?: (rank: number) => void,
): Share {
  const share: Share = new Map();
  for (let rank; (rank = Atomics.add(counter, 0, 1)) < size;) {
    onRank?.(rank);
    share.set(rank, { threads: call.threadsOf(rank, algorithm).map(condenseProgram) });
  }
  return share;
}

/** The ranks that this thread and some workers planned. Those of a worker that failed are missing. */
export async function planOnAllCores(
  call: SimulatedCall,
  wanted: Omit<Order, 'counter'>,
  onRank: (rank: number) => void,
): Promise<Share> {
  const order = { ...wanted, counter: new Int32Array(new SharedArrayBuffer(4)) };
  const script = new URL('./plan-worker.js', import.meta.url);
  const workers = Array.from(
    { length: Math.min(MAX_WORKERS, availableParallelism() - 1) },
    () => new Worker(script, { workerData: order, resourceLimits }),
  );
  const shares = workers.map((worker) =>
    once(worker, 'message').then(
      ([share]) => share as Share,
      () => [],
    ),
  );
  try {
    const own = planShare(call, order, onRank);
    return new Map([own, ...(await Promise.all(shares))].flatMap((share) => [...share]));
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
