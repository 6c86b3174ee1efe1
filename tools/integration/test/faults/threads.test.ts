// Worker ranks without the addon. The other files here run their tests on such ranks too.
import { describe, expect } from 'vitest';
import { describeDetection } from './detection.js';
import { errorsOf, expectHealthy, runAll, test, THREADS, without } from './support.js';

describeDetection('threads, Sync', THREADS);

describe.concurrent('threads', () => {
  test('a blocked rank advances its calls on other communicators', async ({ start }) => {
    const sums = await runAll(await start(2, THREADS), async ({ hccl, comm }) => {
      const other = await comm.dup();
      const data = new Int32Array(1 << 20).map((_, i) => i + comm.rank);
      const call = hccl.allReduce(other, data);
      if (comm.rank === 1) await call;
      hccl.barrierSync(comm);
      await call;
      await other.destroy();
      return data.every((sum, i) => sum === 2 * i + 1);
    });
    expect(sums).toEqual([true, true]);
  });

  test('a blocked rank takes messages from peers that it did not expect', async ({ start }) => {
    const [received] = await runAll(await start(3, THREADS), async ({ hccl, comm, sleep }) => {
      if (comm.rank === 0) return [1, 2].map(() => hccl.recvObjectSync(comm).value).sort();
      await sleep(50);
      return hccl.sendObjectSync(comm, `from ${comm.rank}`, { to: 0 });
    });
    expect(received).toEqual(['from 1', 'from 2']);
  });

  test('a graph replays blocking, on shared and ordinary arrays', async ({ start }) => {
    const wrong = await runAll(await start(3, THREADS), async ({ hccl, comm }) => {
      const arrays = [await comm.alloc(Float64Array, 100_001), new Float64Array(77)];
      const graph = hccl.recordGraphSync(comm, (recorder) => {
        for (const array of arrays) hccl.allReduceSync(recorder, array, { op: 'avg' });
      });
      return [0, 1].filter((round) => {
        for (const array of arrays) array.forEach((_, i) => (array[i] = round * i + comm.rank));
        graph.replaySync();
        return arrays.some((array) => array.some((x, i) => x !== round * i + 1));
      });
    });
    expect(wrong).toEqual([[], [], []]);
  });

  test('a peer reads a shared array in place, while its owner computes', async ({ start }) => {
    const seen = await runAll(await start(2, THREADS), async ({ hccl, comm }) => {
      const data = (await comm.alloc(Int32Array, 1 << 22)).fill(comm.rank + 1);
      const all = new Int32Array(data.buffer);
      if (comm.rank === 1) return hccl.broadcastSync(comm, data).at(-1);
      const call = hccl.broadcast(comm, data, { engine: 'CPU_TS' });
      // Rank 1's array lies behind this one. No ring could hold it all.
      const last = data.byteOffset / 4 + 2 * data.length - 1;
      for (const end = Date.now() + 60_000; Atomics.load(all, last) !== 1 && Date.now() < end;);
      const whileComputing = all[last];
      await call;
      return whileComputing;
    });
    expect(seen).toEqual([1, 1]);
  });

  test('a rank that lacks the memory of an array gets it through the ring', async ({ start }) => {
    const seen = await runAll(await start(3, THREADS), async ({ hccl, comm }) => {
      const pair = await comm.split({ color: comm.rank < 2 ? 0 : 1 });
      const data = await pair.alloc(Int32Array, 100_000);
      data.forEach((_, i) => (data[i] = i + comm.rank));
      hccl.allReduceSync(comm, data);
      await pair.destroy();
      return data.every((sum, i) => sum === 3 * i + 3);
    });
    expect(seen).toEqual([true, true, true]);
  });

  test('a sender that gave up and reused its array gives the receiver no result', async ({
    start,
  }) => {
    const [, code] = await runAll(await start(2, THREADS), async ({ hccl, comm }) => {
      const data = await comm.alloc(Int32Array, 1 << 16);
      const reused = new Int32Array(data.buffer, data.byteOffset - comm.rank * data.byteLength);
      // Rank 1 looks at the message before it can hear of the abort.
      while (comm.rank === 1 && Atomics.load(reused, 0) !== 9);
      const call = hccl.broadcast(comm, data).catch((error) => error.code);
      if (comm.rank === 0) {
        comm.abort();
        data.fill(9);
      }
      return call;
    });
    expect(code).toBe('HCCL_E_REMOTE');
  });

  test('the survivors of a terminated worker go on', async ({ start }) => {
    const ranks = await start(3, THREADS);
    const errors = errorsOf(without(ranks, 1), ({ ops, comm }) => ops.barrier(comm));
    await ranks[1].kill();
    await errors;
    await runAll(without(ranks, 1), (scope) => scope.shrink());
    await expectHealthy(without(ranks, 1));
  });

  test('Sync calls are refused if one rank is another process', async ({ start }) => {
    const ranks = await start(3, { ...THREADS, sync: false }, (rank) => ({ thread: rank < 2 }));
    await expectHealthy(ranks);
    for (const error of await errorsOf(ranks, ({ hccl, comm }) => hccl.barrierSync(comm))) {
      expect(error).toMatchObject({ code: 'HCCL_E_NOT_SUPPORT', message: /worker threads/ });
    }
  });
});
