import { readFileSync } from 'node:fs';
import { describe, expect, vi } from 'vitest';
import { errorsOf, expectFailure, NO_ADDON, runAll, SHM, test, THREADS } from './support.js';

const MIB = 2 ** 20;

/** Runs the operators on arrays from `alloc` where `mapped` says so, and counts wrong elements. */
async function exercise({ ops, comm }, mapped: { input: number[]; output: number[] }) {
  const { rank, size } = comm;
  const most = 3 + size * 70_001;
  const pools = [await comm.alloc(Int32Array, most), await comm.alloc(Int32Array, most)];
  let wrong = pools.filter((pool) => pool.length !== most || pool.some((x) => x !== 0)).length;
  const [from, into] = [mapped.input, mapped.output].map((ranks, i) =>
    ranks.includes(rank) ? pools[i] : new Int32Array(most),
  );
  for (const [round, n] of [5, 8193, 70_001].entries()) {
    const value = (owner, i) => (owner + 1) * 1_000_003 + 7 * i + round;
    const sum = (i) => ((size * (size + 1)) / 2) * 1_000_003 + size * (7 * i + round);
    const input = (length) => {
      const data = from.subarray(round + 1, round + 1 + length);
      for (let i = 0; i < length; i++) data[i] = value(rank, i);
      return data;
    };
    const out = (length) => into.fill(-1).subarray(3 - round, 3 - round + length);
    const check = (array, expected) => array.forEach((x, i) => (wrong += x !== expected(i)));
    const all = size * n;
    for (const algo of ['Mesh', 'Ring', 'NHR']) {
      check(await ops.allReduce(comm, input(all), { algo, out: out(all) }), sum);
      check(await ops.allReduce(comm, input(all), { algo }), sum);
    }
    check(await ops.allGather(comm, input(n), { out: out(all) }), (i) =>
      value(Math.floor(i / n), i % n),
    );
    check(await ops.reduceScatter(comm, input(all), { out: out(n) }), (i) => sum(rank * n + i));
    check(await ops.allToAll(comm, input(all), { out: out(all) }), (i) =>
      value(Math.floor(i / n), rank * n + (i % n)),
    );
    check(await ops.broadcast(comm, input(all), { root: round }), (i) => value(round, i));
    const [to, previous, received] = [(rank + 1) % size, (rank + size - 1) % size, out(all)];
    await ops.batchSendRecv(comm, [
      { send: input(all), to },
      { recv: received, from: previous },
    ]);
    check(received, (i) => value(previous, i));
    // The peers then lend memory that this rank no longer maps.
    if (round === 1 && !mapped.input.includes(rank)) comm.free(pools[0]);
  }
  return wrong;
}

const EVERY = [0, 1, 2];

describe.concurrent('arrays from comm.alloc', () => {
  test.for([SHM, { sync: true }, { tcp: true }, NO_ADDON, THREADS])(
    'give right results at any offset, also when only some ranks pass them (%j)',
    async (setting, { start }) => {
      const ranks = await start(3, setting);
      expect(await runAll(ranks, exercise, { input: EVERY, output: EVERY })).toEqual([0, 0, 0]);
      expect(await runAll(ranks, exercise, { input: [1], output: [0, 1] })).toEqual([0, 0, 0]);
    },
  );

  test('are read by the peer where they lie, and free gives their memory back', async ({
    start,
  }) => {
    const ranks = await start(2, SHM, () => ({}));
    const [, reader] = await runAll(ranks, async ({ ops, comm }) => {
      const { readFileSync } = process.getBuiltinModule('node:fs');
      const sharedBytes = () =>
        1024 * Number(/RssShmem:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1]);
      const data = (await comm.alloc(Uint8Array, 8 * 2 ** 20)).fill(comm.rank + 1);
      const own = sharedBytes();
      await ops.broadcast(comm, data);
      const [withPeers, got] = [sharedBytes(), data.at(-1)];
      await ops.barrier(comm);
      comm.free(data);
      comm.free(data);
      return { got, grew: withPeers - own, left: sharedBytes(), afterFree: data.at(-1) };
    });
    expect(reader).toMatchObject({ got: 1, afterFree: 0 });
    expect(reader.grew).toBeGreaterThan(7.9 * MIB);
    expect(reader.left).toBeLessThan(MIB);
  });

  test('stay readable after destroy, and leave no descriptor', async ({ start }) => {
    const ranks = await start(2);
    const outcomes = await runAll(ranks, async ({ ops, comm, usage }) => {
      await ops.barrier(comm);
      const before = await usage();
      for (let i = 0; i < 20; i++) await comm.alloc(Float64Array, 10_000);
      const data = (await comm.alloc(Float64Array, 10_000)).fill(comm.rank + 1);
      await ops.allReduce(comm, data);
      const leaked = (await usage()).descriptors - before.descriptors;
      await ops.barrier(comm);
      await comm.destroy();
      return { leaked: Math.max(0, leaked), last: data.at(-1) };
    });
    expect(outcomes).toEqual(Array(2).fill({ leaked: 0, last: 3 }));
  });

  test('need one length on all ranks', async ({ start }) => {
    const ranks = await start(3);
    const errors = await errorsOf(ranks, ({ comm }) =>
      comm.alloc(Int8Array, comm.rank === 1 ? 9 : 8),
    );
    expectFailure(errors, 'HCCL_E_PARA', [1], /count/);
  });

  test('bad arguments are refused, and the communicator stays usable', async ({ start }) => {
    const ranks = await start(2);
    const [messages] = await runAll(ranks, async ({ comm }) => {
      const attempts = [
        () => comm.alloc(Array, 4),
        () => comm.alloc(Float32Array, -1),
        () => comm.alloc(Float32Array, 2 ** 50),
        () => comm.free(new Float32Array(4)),
        async () => comm.free((await comm.alloc(Float32Array, 4)).subarray(1)),
        async () => (await comm.alloc(BigInt64Array, 0)).length,
      ];
      const outcomes = [];
      for (const attempt of attempts)
        outcomes.push(await (async () => attempt())().catch((e) => e.message));
      return outcomes.join('\n');
    });
    expect(messages).toMatch(
      /such as Float32Array.*\n.*length is -1.*\n.*host's memory.*\n.*from comm.alloc.*\n.*whole array.*\n0$/,
    );
  });

  test('a sender that gave up and reused its array never gives the receiver wrong data', async ({
    start,
  }) => {
    const [sender, receiver] = await start(2);
    await runAll([sender, receiver], async (scope) => {
      const data = await scope.comm.alloc(Uint8Array, 2 ** 16);
      Object.assign(globalThis, { data: data.fill(scope.comm.rank === 0 ? 7 : 0) });
    });
    // Stopped, it cannot hear of the abort before it looks at the loan.
    const receiving = receiver.run(({ hccl, comm }) => {
      const call = hccl.broadcast(comm, globalThis.data);
      process.kill(process.pid, 'SIGSTOP');
      return call.then(
        () => [...new Set(globalThis.data)],
        (error) => error.code,
      );
    });
    const stat = () => readFileSync(`/proc/${receiver.pid}/stat`, 'utf8');
    await vi.waitFor(() => expect(stat()).toMatch(/\) T /), 30_000);
    await sender.run(async ({ hccl, comm }) => {
      const call = hccl.broadcast(comm, globalThis.data).catch(() => undefined);
      comm.abort();
      await call;
      globalThis.data.fill(9);
    });
    process.kill(receiver.pid, 'SIGCONT');
    expect(await receiving).toBe('HCCL_E_REMOTE');
  });

  test.for([SHM, THREADS])(
    'large sends in a cycle complete, with the data as it was (%j)',
    async (setting, { start }) => {
      const ranks = await start(2, setting);
      const seen = await runAll(ranks, async ({ ops, comm }) => {
        const data = (await comm.alloc(Uint8Array, 2 ** 21)).fill(comm.rank + 1);
        await ops.send(comm, data, { to: 1 - comm.rank });
        data.fill(0);
        await ops.barrier(comm);
        return [...new Set(await ops.recv(comm, data, { from: 1 - comm.rank }))];
      });
      expect(seen).toEqual([[2], [1]]);
    },
  );
});
