// A CCU kernel that gathers lists whose lengths no other rank knows, with one launch.
//   npx hccl run -n 4 apps/examples/src/ccu-kernel.ts
import assert from 'node:assert/strict';
import { ccuUsage, init, registerKernel } from '@hccl/ops';

const comm = await init();
const { rank, size } = comm;
const [next, previous] = [(rank + 1) % size, (rank + size - 1) % size];

// The result starts with its own length. The lists follow: this rank's, the previous rank's, …
const gatherLists = registerKernel(comm, {
  name: 'gatherLists',
  dtype: 'uint32',
  parameters: { length: 'scalar', capacity: 'scalar' },
  record(k, { length, capacity }) {
    const [outgoing, incoming] = [k.buffer(1), k.buffer(1)];
    const [start, count] = [k.variable(1), k.variable(length)];
    k.localCopy(k.output.add(start), k.input, count);

    // A JavaScript `if` is decided now, while the kernel is recorded. `k.for` runs at each launch.
    if (size > 1) {
      k.for(1, size, () => {
        k.store('uint32', outgoing, 0, count);
        k.together(() => {
          k.send(next, outgoing, 1);
          k.recv(previous, incoming, 1);
        });
        const [end, coming] = [start.add(count), k.load('uint32', incoming)];
        k.assert(end.add(coming).le(capacity), 'the lists do not fit');
        k.together(() => {
          k.send(next, k.output.add(start), count);
          k.recv(previous, k.output.add(end), coming);
        });
        start.set(end);
        count.set(coming);
      });
    }
    k.store('uint32', k.output, 0, start.add(count).sub(1));
  },
});
if (rank === 0) console.log(gatherLists.disassemble());

const listOf = (owner: number, round: number): number[] =>
  Array.from({ length: (7 * owner + 3 * round) % 11 }, (_, i) => 100 * owner + i);

const out = new Uint32Array(1 + 10 * size);
for (let round = 0; round < 100; round++) {
  const list = Uint32Array.from(listOf(rank, round));
  await gatherLists.launch(list, { out, args: { length: list.length, capacity: out.length } });
  const owners = Array.from({ length: size }, (_, hops) => (rank + size - hops) % size);
  const expected = owners.flatMap((owner) => listOf(owner, round));
  assert.deepEqual([...out.subarray(1, 1 + out[0])], expected);
}

const { compilations, kernelLaunches } = ccuUsage(comm);
console.log(`rank ${rank}: ${kernelLaunches} launches, ${compilations} compilation`);
await comm.destroy();
