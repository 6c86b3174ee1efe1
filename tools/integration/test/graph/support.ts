import { type Communicator, type HcclError, initAll, type InitAllOptions } from '@hccl/ops';
import { onTestFinished } from 'vitest';

export type Each = <T>(work: (comm: Communicator, rank: number) => T) => Promise<Awaited<T>[]>;

/** Ranks on this thread for one test. The result runs a function on all of them at once. */
export async function ranksOf(size: number, options?: InitAllOptions): Promise<Each> {
  const comms = await initAll(size, options);
  onTestFinished(async () => void (await Promise.allSettled(comms.map((comm) => comm.destroy()))));
  return (work) => Promise.all(comms.map((comm) => work(comm, comm.rank)));
}

export const errorOf = (call: Promise<unknown>): Promise<HcclError> =>
  call.then(
    () => Promise.reject(new Error('This should have failed.')),
    (error: HcclError) => error,
  );

/** Elements that depend on the rank, the index and the round. */
export function fill<T extends Int32Array | Float32Array>(array: T, rank: number, round = 0): T {
  for (let i = 0; i < array.length; i++) array[i] = 1000 * round + 100 * rank + i;
  return array;
}
