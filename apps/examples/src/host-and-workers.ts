// A host scatters a workload over four ranks and gathers the results, all in one process. The host
// is rank 0, and the other ranks are worker threads that run this same file.
//
//   npx hccl run -n 1 apps/examples/src/host-and-workers.ts
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { createRootInfo, gather, init, scatter } from '@hccl/ops';
import { compare, gelu, multiply, random } from './matrix.js';

const [RANKS, ROWS, WIDTH] = [4, 256, 64];

const weights = random(WIDTH * WIDTH, 1, 0.3);
const work = (rows: Float32Array): Float32Array => multiply(rows, weights, WIDTH).map(gelu);

interface Seat {
  readonly rank: number;
  readonly rootInfo: string;
}

/** The host brings the workload, and only the host gets the results. */
async function takePart(
  seat: Seat,
  workload: Float32Array | null,
): Promise<Float32Array | undefined> {
  const comm = await init({ ...seat, size: RANKS });
  const share = await scatter(comm, workload, { out: new Float32Array((ROWS / RANKS) * WIDTH) });
  const results = await gather(comm, work(share));
  await comm.destroy();
  return results;
}

if (isMainThread) {
  const rootInfo = await createRootInfo({ address: '127.0.0.1' });
  for (let rank = 1; rank < RANKS; rank++) {
    new Worker(new URL(import.meta.url), { workerData: { rank, rootInfo } satisfies Seat });
  }
  const workload = random(ROWS * WIDTH, 2);
  const results = await takePart({ rank: 0, rootInfo }, workload);
  console.log(`${RANKS} ranks on ${RANKS} threads: ${compare(results!, work(workload))}`);
} else {
  await takePart(workerData as Seat, null);
}
