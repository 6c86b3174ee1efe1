import { allReduce, barrier, type Communicator } from '@hccl/ops';
import type { Settings } from './settings.js';

/** Without `--iters`, batches grow until one lasts this long. */
const TARGET_MS = 50;
const MIN_CALLS = 5;
/** Small steps give the compiler time to optimise the call before the batch that counts. */
const MAX_GROWTH = 8;

export interface Timing {
  readonly iterations: number;
  /** The mean time of a call on the slowest rank, or as `average` says. */
  readonly seconds: number;
}

export async function timeCalls(
  comm: Communicator,
  call: () => unknown,
  { iters, warmup, sync, batch = 1, average = 'max' }: Settings,
): Promise<Timing> {
  const queue = batch === 1 ? call : () => Promise.all(Array.from({ length: batch }, call));
  const repeat = (times: number): Promise<void> | void =>
    sync ? repeatSync(call, times * batch) : repeatAsync(queue, times);
  await repeat(warmup);
  for (let iterations = iters ?? MIN_CALLS; ;) {
    await barrier(comm);
    const start = performance.now();
    await repeat(iterations);
    const own = average === 'first' && comm.rank > 0 ? 0 : performance.now() - start;
    const op = average === 'first' ? 'max' : average;
    const [ms] = await allReduce(comm, Float64Array.of(own), { op });
    if (iters !== undefined || ms >= TARGET_MS) {
      return { iterations, seconds: ms / 1000 / iterations / batch };
    }
    iterations = Math.ceil(iterations * Math.min(MAX_GROWTH, (1.25 * TARGET_MS) / ms));
  }
}

async function repeatAsync(call: () => unknown, times: number): Promise<void> {
  for (let done = 0; done < times; done++) await call();
}

function repeatSync(call: () => unknown, times: number): void {
  for (let done = 0; done < times; done++) call();
}
