// Prints, per engine, the seconds per call of each round of AlltoAllVs whose counts never repeat.
import { allToAllV, barrier, ccuUsage, type Engine, init } from '@hccl/ops';
import { inTurn } from '../statistics.js';

const ENGINES: readonly Engine[] = ['CCU', 'AICPU_TS', 'AIV'];

const [calls, rounds, meanCount] = process.argv.slice(2).map(Number);
const comm = await init();
const { rank, size } = comm;
const ranks = [...Array(size).keys()];
const data = Float32Array.from({ length: 2 * meanCount * size }, (_, i) => rank + size * i);
const out = new Float32Array(data.length);

/** Both ends of a block draw the same count for it. */
function countOf(call: number, from: number, to: number): number {
  const mixed = Math.imul((call * size + from) * size + to + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) % (2 * meanCount);
}

let drawn = 0;
async function secondsPerCall(engine: Engine): Promise<number> {
  // Displacements let all calls share their arrays, as an expert layer's would.
  const displs = ranks.map((peer) => 2 * meanCount * peer);
  const batch = Array.from({ length: calls }, () => {
    const call = drawn++;
    const sendCounts = ranks.map((to) => countOf(call, rank, to));
    const recvCounts = ranks.map((from) => countOf(call, from, rank));
    return { sendCounts, recvCounts, sendDispls: displs, recvDispls: displs, out, engine };
  });
  out.fill(-1);
  await barrier(comm);
  const start = performance.now();
  for (const options of batch) await allToAllV(comm, data, options);
  const seconds = (performance.now() - start) / 1000;

  batch.at(-1)!.recvCounts.forEach((count, from) => {
    const block = out.subarray(displs[from], displs[from] + count);
    if (block.every((value, i) => value === from + size * (displs[rank] + i))) return;
    throw new Error(`${engine} delivered wrong data from rank ${from}.`);
  });
  return seconds / calls;
}

const samples = Object.fromEntries(ENGINES.map((engine) => [engine, [] as number[]]));
for (let round = -1; round < rounds; round++) {
  for (const engine of inTurn(ENGINES, round + 1)) {
    const seconds = await secondsPerCall(engine);
    if (round >= 0) samples[engine].push(seconds);
  }
}
const { compilations, kernelLaunches } = ccuUsage(comm);
console.log(
  JSON.stringify({ samples, compilations, missed: (rounds + 1) * calls - kernelLaunches }),
);
await comm.destroy();
