import { expect } from 'vitest';
import { runAll, test } from './support.js';

test.for(['dup', 'split', 'alloc', 'recordGraph'])(
  'a Sync call follows an unawaited %s that a peer awaits',
  async (name, { start }) => {
    const sums = await runAll(
      await start(2),
      async ({ hccl, comm }, name) => {
        const making = {
          dup: () => comm.dup(),
          split: () => comm.split({ color: 0 }),
          alloc: () => comm.alloc(Int32Array, 4),
          recordGraph: () => hccl.recordGraph(comm, (recorder) => hccl.barrierSync(recorder)),
        }[name]();
        if (comm.rank === 1) await making;
        const [sum] = hccl.allReduceSync(comm, Int32Array.of(comm.rank + 1), { timeoutMs: 20_000 });
        await (await making).destroy?.();
        return sum;
      },
      name,
    );
    expect(sums).toEqual([3, 3]);
  },
);

test('a Sync call reads what an unawaited one wrote', async ({ start }) => {
  const results = await runAll(await start(2), async ({ hccl, comm, sleep }) => {
    const x = new Int32Array(new ArrayBuffer(16, { maxByteLength: 32 }));
    x.forEach((_, i) => (x[i] = 10 * comm.rank + i));
    if (comm.rank === 1) await sleep(50);
    const calls = [hccl.allReduce(comm, x), hccl.allReduce(comm, x)];
    hccl.allToAllVCSync(comm, x, { counts: [2, 2, 2, 2], out: x });
    await Promise.all(calls);
    return [...x];
  });
  expect(results).toEqual([
    [20, 24, 20, 24],
    [28, 32, 28, 32],
  ]);
});
