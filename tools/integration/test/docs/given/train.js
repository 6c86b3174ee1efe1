// The reader's program. Rank 2 is a straggler, for the page on traces.
import { setTimeout } from 'node:timers/promises';
import { allReduce, init } from '@hccl/ops';

const comm = await init();
for (let step = 0; step < 4; step++) {
  if (comm.rank === 2) await setTimeout(20);
  const [sum] = await allReduce(comm, new Float32Array(1024).fill(comm.rank + step));
  const expected = (comm.size * (comm.size - 1)) / 2 + comm.size * step;
  if (sum !== expected) throw new Error(`The sum is ${sum}, not ${expected}.`);
}
await comm.destroy();
