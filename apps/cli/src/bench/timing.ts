import { allReduce, barrier, type Communicator } from '@hccl/ops';
import type { Settings } from './settings.js';

/** Without `--iters`, batches grow until one lasts this long. */
const TARGET_MS = 50;
const MIN_CALLS = 5;
/** Small steps give the compiler time to optimise the call before the batch that counts. */
const MAX_GROWTH = 8;

export interface Timing {
  readonly iterations: number;
  /** The mean time of a call on the slowest rank. */
  readonly seconds: number;
}

export async function timeCalls(
  comm: Communicator,
  call: () => unknown,
  { iters, warmup, sync }: Settings,
): Promise<Timing> {
  const repeat = (times: number): Promise<void> | void =>
    sync ? repeatSync(call, times) : repeatAsync(call, times);
  await repeat(warmup);
  for (let iterations = iters ?? MIN_CALLS; ;) {
    await barrier(comm);
    const start = performance.now();
    await repeat(iterations);
    const [ms] = await allReduce(comm, Float64Array.of(performance.now() - start), { op: 'max' });
    if (iters !== undefined || ms >= TARGET_MS) {
      return { iterations, seconds: ms / 1000 / iterations };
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
