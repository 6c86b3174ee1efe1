// A deep network with one layer on each rank. Micro-batches flow through it with Send and Recv, so
// that all ranks work at once, each on another micro-batch.
//
//   npx hccl run -n 4 apps/examples/src/pipeline-parallel.ts
import { init, recv, send } from '@hccl/ops';
import { compare, join, multiply, random } from './matrix.js';

const [MICRO_BATCHES, ROWS, WIDTH] = [8, 16, 64];

const microBatch = (index: number): Float32Array => random(ROWS * WIDTH, 1000 + index);
const runLayer = (layer: number, input: Float32Array): Float32Array =>
  multiply(input, random(WIDTH * WIDTH, layer, 0.3), WIDTH).map(Math.tanh);

const comm = await init();
const [isFirst, isLast] = [comm.rank === 0, comm.rank === comm.size - 1];

// Every receive is posted at once, so the next input arrives while this rank computes.
const inputs = Array.from({ length: MICRO_BATCHES }, async (_, index) =>
  isFirst ? microBatch(index) : recv(comm, new Float32Array(ROWS * WIDTH), { from: comm.rank - 1 }),
);

// Receives end in order, so the sends start in order too.
const outputs = await Promise.all(
  inputs.map(async (input) => {
    const output = runLayer(comm.rank, await input);
    if (!isLast) await send(comm, output, { to: comm.rank + 1 });
    return output;
  }),
);

if (isLast) {
  let alone = join(inputs.map((_, index) => microBatch(index)));
  for (let layer = 0; layer < comm.size; layer++) alone = runLayer(layer, alone);
  console.log(
    `${comm.size} stages, ${MICRO_BATCHES} micro-batches: ${compare(join(outputs), alone)}`,
  );
}
await comm.destroy();
