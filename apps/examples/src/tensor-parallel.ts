// A transformer's MLP blocks, x + GELU(norm(x) up) down, with the hidden units split over the ranks.
// Each rank gets a partial sum for each request. One graph adds them all up, in every block.
//
//   npx hccl run -n 4 apps/examples/src/tensor-parallel.ts
import { allReduce, init, partition, recordGraph } from '@hccl/ops';
import { compare, gelu, join, multiply, random } from './matrix.js';

const [BLOCKS, WIDTH, HIDDEN] = [6, 64, 256];
const TOKENS_OF_REQUESTS = [5, 1, 8, 3];

/** What `count` hidden units, from `first` on, add to `x`: columns of `up`, and rows of `down`. */
function mlp(block: number, x: Float32Array, first: number, count: number): Float32Array {
  const isOurs = (unit: number): boolean => unit >= first && unit < first + count;
  const up = random(WIDTH * HIDDEN, block, 0.2).filter((_, i) => isOurs(i % HIDDEN));
  const down = random(HIDDEN * WIDTH, 100 + block, 0.1).filter((_, i) => isOurs(i / WIDTH));
  return multiply(multiply(rmsNorm(x), up, WIDTH).map(gelu), down, count);
}

function rmsNorm(x: Float32Array): Float32Array {
  return x.map((value, i) => {
    const token = x.subarray(i - (i % WIDTH)).subarray(0, WIDTH);
    return (value * Math.sqrt(WIDTH)) / Math.hypot(...token);
  });
}

const add = (a: Float32Array, b: Float32Array): Float32Array => a.map((value, i) => value + b[i]);

const comm = await init();
const { counts, displs } = partition(HIDDEN, comm.size);
let requests = TOKENS_OF_REQUESTS.map((tokens, request) => random(tokens * WIDTH, 200 + request));
let alone = join(requests);

const sums = requests.map(({ length }) => new Float32Array(length));
const graph = await recordGraph(comm, async (recorder) => {
  for (const sum of sums) await allReduce(recorder, sum);
});

for (let block = 0; block < BLOCKS; block++) {
  requests.forEach((x, i) => sums[i].set(mlp(block, x, displs[comm.rank], counts[comm.rank])));
  await graph.replay();
  requests = requests.map((x, i) => add(x, sums[i]));
}

for (let block = 0; block < BLOCKS; block++) alone = add(alone, mlp(block, alone, 0, HIDDEN));
const verdict = compare(join(requests), alone);
if (comm.rank === 0) {
  const { collectives, collectivesAfterFusion } = graph.stats;
  console.log(`${collectives} AllReduces were recorded, and run as ${collectivesAfterFusion}`);
  console.log(`${BLOCKS} blocks on ${comm.size} ranks: ${verdict}`);
}
await comm.destroy();
