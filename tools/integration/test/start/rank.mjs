// Joins a job, makes one call and prints the outcome as one line of JSON.
import { createInterface } from 'node:readline';
import { allGather, allReduceSync, createRootInfo, init } from '@hccl/ops';

const options = JSON.parse(process.argv[2] ?? '{}');
const lines = createInterface({ input: process.stdin });
const nextLine = () => new Promise((resolve) => lines.once('line', resolve));
const { makesRootInfo, readsRootInfo, pauses, abortsAfterMs, ...config } = options;

try {
  if (makesRootInfo)
    console.log((config.rootInfo = await createRootInfo({ address: '127.0.0.1' })));
  if (readsRootInfo) config.rootInfo = await nextLine();
  if (abortsAfterMs) config.signal = AbortSignal.timeout(abortsAfterMs);
  const comm = await init(config);
  if (pauses) {
    console.log('joined');
    await nextLine();
  }
  const { rank, size, localRank, localSize, engine, rankGraph } = comm;
  const pids = [...(await allGather(comm, Int32Array.of(process.pid)))];
  let sync;
  try {
    [sync] = allReduceSync(
      comm.size > 1 && process.env.MIXED ? await alone() : comm,
      Int32Array.of(1),
    );
  } catch (error) {
    sync = error.message;
  }
  const layers = rankGraph.layers.map((layer) => rankGraph.instanceSizes(layer));
  console.log(JSON.stringify({ rank, size, localRank, localSize, engine, pids, sync, layers }));
} catch ({ code, ranks, message }) {
  console.log(JSON.stringify({ code, ranks, message }));
}
lines.close();
process.stdin.destroy();

function alone() {
  return init({ rank: 0, size: 1 });
}
