import { expect } from 'vitest';
import { runAll, test } from '../faults/support.js';

test.for([{}, { tcp: true }])(
  'processes record and replay blocking, with %o',
  async (setting, { start }) => {
    const ranks = await start(2, setting);
    const wrong = await runAll(ranks, ({ hccl, comm }) => {
      const lengths = [...Array<number>(100).fill(64), 3 << 20];
      const arrays = lengths.map((length) => new Float64Array(length));
      const graph = hccl.recordGraphSync(comm, (recorder) => {
        for (const array of arrays) hccl.allReduceSync(recorder, array, { op: 'avg' });
      });
      return (['AIV', 'AICPU_TS', 'CCU'] as const).map((engine, round) => {
        arrays.forEach((array, a) =>
          array.forEach((_, i) => (array[i] = round + a * i + comm.rank)),
        );
        graph.replaySync({ engine, label: engine });
        return arrays.filter((array, a) => array.some((x, i) => x !== round + a * i + 0.5)).length;
      });
    });
    expect(wrong).toEqual([
      [0, 0, 0],
      [0, 0, 0],
    ]);
  },
);

test('a replay names a rank that has died', async ({ start }) => {
  const [survivor, victim] = await start(2);
  const failing = survivor.errorOf(({ hccl, comm }) => {
    hccl.recordGraphSync(comm, (recorder) => hccl.barrierSync(recorder)).replaySync();
  });
  await victim.run(({ hccl, comm }) => {
    hccl.recordGraphSync(comm, (recorder) => hccl.barrierSync(recorder));
  });
  await victim.kill();
  expect(await failing).toMatchObject({ code: 'HCCL_E_REMOTE', ranks: [1] });
});

test('a graph runs on arrays from comm.alloc, which only one rank uses', async ({ start }) => {
  const wrong = await runAll(await start(2), async ({ hccl, comm }) => {
    const length = 1 << 18;
    const mapped = await comm.alloc(Int32Array, 2 * length);
    const both = mapped.subarray(length);
    const one = comm.rank === 0 ? mapped.subarray(0, length) : new Int32Array(length);
    const arrays = [both, one.subarray(0, 8), one.subarray(8, 16), one.subarray(16)];
    const graph = await hccl.recordGraph(comm, (recorder) => hccl.allReduce(recorder, arrays));
    for (const array of [both, one]) array.forEach((_, i) => (array[i] = i + comm.rank));
    await graph.replay();
    graph.replaySync();
    return [both, one].filter((array) => array.some((x, i) => x !== 4 * i + 2)).length;
  });
  expect(wrong).toEqual([0, 0]);
});
