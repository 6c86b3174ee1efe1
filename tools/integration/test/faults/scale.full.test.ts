import { joinAll } from '@hccl/chaos';
import { expect } from 'vitest';
import { errorsOf, expectFailure, expectHealthy, runAll, test, without } from './support.js';

test('32 ranks with 256 descriptors each name the one at fault, and shrink', async ({ start }) => {
  const wrapper = ['sh', '-c', 'ulimit -n 256 && exec "$@"', 'sh'];
  const ranks = await start(32, {}, () => ({ wrapper }));
  const restart = async (): Promise<void> => {
    await runAll(ranks, (scope) => scope.destroyAll());
    await joinAll(ranks);
    await runAll(ranks, ({ ops, comm }) => ops.allToAll(comm, new Int32Array(comm.size)));
  };

  const differing = await errorsOf(ranks, ({ ops, comm }) =>
    ops.allReduce(comm, new Int32Array(comm.rank === 21 ? 2 : 1)),
  );
  expectFailure(differing, 'HCCL_E_PARA', [21], 'count is 1 on ranks 0, 1, ');

  await restart();
  const late = await errorsOf(without(ranks, 13), ({ ops, comm }) =>
    ops.barrier(comm, { timeoutMs: 10_000 }),
  );
  expectFailure(late, 'HCCL_E_TIMEOUT', [13]);

  await restart();
  await ranks[0].kill();
  const survivors = without(ranks, 0);
  expectFailure(await errorsOf(survivors, ({ idle }) => idle()), 'HCCL_E_REMOTE', [0]);
  const [{ parentRanks }] = await runAll(survivors, (scope) => scope.shrink());
  expect(parentRanks).toEqual(survivors.map((_, rank) => rank + 1));
  await expectHealthy(survivors);
});

test('a million mixed calls leave memory flat', async ({ start }) => {
  const usages = await runAll(await start(2), async ({ work, usage }) => {
    const after = async (seed: number, steps: number) => {
      await work({ seed, steps, counts: [0, 1, 2, 7, 30, 100] });
      return usage();
    };
    return [await after(1, 100_000), await after(2, 1_000_000)];
  });
  for (const [before, after] of usages) {
    expect(after.heapBytes - before.heapBytes).toBeLessThan(2 ** 20);
    expect(after.residentBytes - before.residentBytes).toBeLessThan(16 * 2 ** 20);
  }
});
