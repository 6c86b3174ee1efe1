// One rank of the graph suite. Prints, for each way, the seconds that all the AllReduces take.
import { allReduce, barrier, init, recordGraph } from '@hccl/ops';
import { inTurn } from '../statistics.js';

const [ARRAYS, LENGTH] = [100, 64];
const WARM_UP_MS = 300;
const [round, sampleMs, hosts] = process.argv.slice(2).map(Number);
if (hosts > 1) process.env.HCCL_HOST_ID = `host${process.env.RANK}`;

const comm = await init();
const arrays = Array.from({ length: ARRAYS }, () => new Float32Array(LENGTH));
const sums = arrays.map(() => new Float32Array(LENGTH));
arrays.forEach((array, a) => array.forEach((_, i) => (array[i] = a * LENGTH + i + comm.rank)));

async function oneByOne(on = comm): Promise<void> {
  for (let a = 0; a < ARRAYS; a++) await allReduce(on, arrays[a], { out: sums[a] });
}

const fused = await recordGraph(comm, oneByOne);
const unfused = await recordGraph(comm, oneByOne, { fuse: false });
const ways = {
  replay: () => fused.replay(),
  'replay, unfused': () => unfused.replay(),
  'one by one': oneByOne,
};

/** Doubles a loop until it lasts `leastMs` on the slowest rank. */
async function secondsOf(way: () => Promise<void>, leastMs: number): Promise<number> {
  for (let repeats = 1; ; repeats *= 2) {
    for (const sum of sums) sum.fill(-1);
    await barrier(comm);
    const began = performance.now();
    for (let i = 0; i < repeats; i++) await way();
    const [ms] = await allReduce(comm, Float64Array.of(performance.now() - began), { op: 'max' });
    if (sums.some((sum, a) => sum.some((x, i) => x !== 2 * (a * LENGTH + i) + 1))) {
      throw new Error('An AllReduce gave a wrong result.');
    }
    if (ms >= leastMs) return ms / repeats / 1000;
  }
}

const seconds = Object.fromEntries(Object.keys(ways).map((name) => [name, 0]));
for (const leastMs of [WARM_UP_MS / 2, sampleMs]) {
  for (const [name, way] of inTurn(Object.entries(ways), round)) {
    seconds[name] = await secondsOf(way, leastMs);
  }
}
console.log(JSON.stringify(seconds));
await comm.destroy();
