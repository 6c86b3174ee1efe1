// Sends that end from a copy, deadlines, and whom a wait is blamed on.
import type { Puppet } from '@hccl/chaos';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { errorsOf, expectFailure, NO_ADDON, runAll, SHM, test, without } from './support.js';

const LARGE = 4 << 20;

/** Rank 0's send ends from a copy, because rank 1 first waits in a barrier. */
const sendFromCopy = (ranks: Puppet[], timeoutMs?: number) =>
  runAll(
    ranks,
    async ({ ops, comm }, count, options) => {
      const data = new Int32Array(count).map((_, i) => i + 7);
      if (comm.rank === 0) await ops.send(comm, data, { to: 1, ...options });
      data.fill(-1);
      await ops.barrier(comm);
    },
    LARGE,
    { timeoutMs },
  );

describe.concurrent.each([
  ['with the addon', SHM],
  ['without it', NO_ADDON],
  ['on threads', { ...NO_ADDON, threads: true }],
] as const)('%s', (_, setting) => {
  test('destroy waits for a slow receiver', async ({ start }) => {
    const ranks = await start(2, setting);
    await sendFromCopy(ranks);
    const destroyed = ranks[0].run(({ comm }) => comm.destroy());
    await sleep(5500);
    const wrong = await ranks[1].run(async ({ ops, comm }, count) => {
      const data = await ops.recv(comm, new Int32Array(count), { from: 0 });
      return data.findIndex((value, i) => value !== i + 7);
    }, LARGE);
    expect(wrong).toBe(-1);
    await destroyed;
  });

  test.for([
    ['is killed', 'HCCL_E_REMOTE', (ranks: Puppet[]) => ranks[1].kill()],
    ['leaves', 'HCCL_E_REMOTE', (ranks: Puppet[]) => ranks[1].run(({ comm }) => comm.destroy())],
    [
      'is given up',
      'HCCL_E_UNAVAIL',
      (ranks: Puppet[]) => ranks[0].run(({ comm }) => comm.abort()),
    ],
    ['is too late', 'HCCL_E_TIMEOUT', () => undefined],
  ] as const)('destroy names a receiver that %s', async ([, code, strike], { start }) => {
    const ranks = await start(2, setting);
    await sendFromCopy(ranks, code === 'HCCL_E_TIMEOUT' ? 6000 : undefined);
    const error = ranks[0].errorOf(({ comm }) => comm.destroy());
    await strike(ranks);
    expectFailure([await error], code, [1], /^A send to rank 1 .* never received/);
  });

  test('ranks that owe each other a send do not wait for each other', async ({ start }) => {
    const ranks = await start(2, setting);
    for (const from of [0, 1]) {
      const work = async ({ ops, comm }, sender, count) => {
        if (comm.rank === sender) await ops.send(comm, new Int32Array(count), { to: 1 - sender });
        await ops.barrier(comm);
      };
      await runAll(ranks, work, from, LARGE);
    }
    const errors = await errorsOf(ranks, ({ comm }) => comm.destroy());
    expect(errors.map((error) => error.ranks)).toEqual([[1], [0]]);
  });

  test('a send is not copied for a collective that nobody awaits', async ({ start }) => {
    const ranks = await start(2, setting);
    await ranks[1].run(({ ops, comm }) => {
      Object.assign(globalThis, { done: ops.barrier(comm).catch(() => undefined) });
    });
    let sent = false;
    const sending = ranks[0]
      .run(({ ops, comm }, count) => ops.send(comm, new Int32Array(count), { to: 1 }), 4 * LARGE)
      .then(() => (sent = true));
    await sleep(1500);
    expect(sent).toBe(false);
    const done = ranks[1].run(() => Reflect.get(globalThis, 'done'));
    await sending;
    await Promise.all([done, ranks[0].run(({ ops, comm }) => ops.barrier(comm))]);
  });

  test('a call that ended in time is not timed out while JavaScript is busy', async ({ start }) => {
    const ranks = await start(2, setting);
    await runAll(ranks, ({ ops, comm }) => ops.barrier(comm));
    const sums = await runAll(ranks, async ({ ops, comm, sleep }) => {
      if (comm.rank === 1) await sleep(100);
      const call = ops.allReduce(comm, Int32Array.of(comm.rank + 1), { timeoutMs: 3000 });
      if (comm.rank === 0) {
        await sleep(20);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3500);
      }
      const [sum] = await call;
      await ops.barrier(comm);
      return sum;
    });
    expect(sums).toEqual([3, 3]);
  });
});

describe.concurrent('cycles', () => {
  test('a call after many punctual ones still leaves the thread', async ({ start }) => {
    const sums = await runAll(await start(2), async ({ ops, comm }) => {
      const sum = () => ops.allReduce(comm, Int32Array.of(comm.rank + 1));
      for (let call = 0; call < 2000; call++) await sum();
      if (comm.rank === 1) await ops.recv(comm, new Int8Array(1), { from: 0 });
      const last = sum();
      if (comm.rank === 0) await ops.send(comm, new Int8Array(1), { to: 1 });
      return (await last)[0];
    });
    expect(sums).toEqual([3, 3]);
  });

  test('one through a receive and another communicator is broken', async ({ start }) => {
    const got = await runAll(
      await start(3),
      async ({ ops, comm }, count) => {
        const other = await comm.dup();
        const [data, word] = [new Int32Array(count).fill(comm.rank + 5), new Int32Array(1)];
        if (comm.rank === 0) await ops.send(comm, data, { to: 1 });
        if (comm.rank === 0) await ops.send(other, word, { to: 2 });
        if (comm.rank === 2)
          await ops.send(comm, await ops.recv(other, word, { from: 0 }), { to: 1 });
        if (comm.rank === 1) await ops.recv(comm, word, { from: 2 });
        if (comm.rank === 1) await ops.recv(comm, data, { from: 0 });
        await other.destroy();
        return data.at(-1);
      },
      LARGE,
    );
    expect(got).toEqual([5, 5, 7]);
  });

  test('the copies are bounded, and the cycle is then named', async ({ start }) => {
    const ranks = await start(2, { sync: true });
    const barrier = ranks[1].errorOf(({ ops, comm }) => ops.barrier(comm, { timeoutMs: 8000 }));
    const sent = await ranks[0].run(({ ops, comm }, count) => {
      const data = new Int32Array(count);
      let sends = 0;
      try {
        for (; sends < 40; sends++) void ops.send(comm, data, { to: 1 });
      } catch {
        // Rank 1 has the same error.
      }
      return sends;
    }, LARGE);
    expect(sent).toBe(8);
    expect((await barrier).message).toContain('That is a cycle (1 → 0 → 1)');
    expect(ranks[0].stderr).toContain('no room for its copy beside 128 MiB');
  });

  test('a process that exits with a copy fails', async ({ start }) => {
    const ranks = await start(2);
    await sendFromCopy(ranks);
    await ranks[0].errorOf(() => process.exit(0));
    expect(await ranks[0].done).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/rank 1 .* never received/),
    });
  });
});

describe.concurrent('deadlines and blame', () => {
  test.for([false, true])(
    'a stop of the whole job does not count (sync: %s)',
    async (sync, { start }) => {
      const ranks = await start(2, { sync, env: { HCCL_HEARTBEAT_TIMEOUT: '3' } });
      const first = ranks[0].run(({ ops, comm }) => ops.barrier(comm, { timeoutMs: 4000 }));
      await sleep(300);
      for (const rank of ranks) rank.signal('SIGSTOP');
      await sleep(4500);
      for (const rank of ranks) rank.signal('SIGCONT');
      await sleep(300);
      await Promise.all([first, ranks[1].run(({ ops, comm }) => ops.barrier(comm))]);
    },
  );

  test('blame follows the waits into another communicator', async ({ start }) => {
    const ranks = await start(4);
    await runAll(ranks, async (scope) => {
      const { comm } = scope;
      scope.use(await comm.split({ color: comm.rank >> 1 }));
      scope.use(await comm.split({ color: comm.rank & 1 }));
    });
    void ranks[2].run(({ ops, all }) => ops.barrier(all.at(-2)!)).catch(() => undefined);
    const error = await ranks[0].errorOf(({ ops, comm }) => ops.barrier(comm, { timeoutMs: 2000 }));
    expect(error).toMatchObject({ code: 'HCCL_E_TIMEOUT', ranks: [], worldRanks: [3] });
    expect(error.message).toMatch(/waits for world rank 3 in call 1 of "world\/split/);
  });

  test('a call that is not awaited does not excuse a late rank', async ({ start }) => {
    const ranks = await start(3);
    await ranks[1].run(
      ({ ops, comm }) => void ops.recv(comm, new Int8Array(1), { from: 2 }).catch(() => 0),
    );
    const error = await ranks[0].errorOf(({ ops, comm }) =>
      ops.recv(comm, new Int8Array(1), { from: 1, timeoutMs: 1000 }),
    );
    expectFailure([error], 'HCCL_E_TIMEOUT', [1]);
  });

  const queue = ({ ops, comm }, oddRank: number, timeoutMs?: number) =>
    Promise.all(
      Array.from({ length: 6000 }, (_, i) => {
        const count = i === 2 && comm.rank === oddRank ? 9999 : 1 + (i % 700);
        return ops.allReduce(comm, new Int8Array(count), { timeoutMs });
      }),
    );

  test('a late rank is named behind more calls than the recorder holds', async ({ start }) => {
    const errors = await errorsOf(without(await start(3), 1), queue, -1, 4000);
    expectFailure(errors, 'HCCL_E_TIMEOUT', [1], 'Call 1, allReduce(dtype int8, op sum, count 1,');
  });

  test('and so is the odd rank of a mismatch', async ({ start }) => {
    const errors = await errorsOf(await start(3), queue, 2);
    expectFailure(errors, 'HCCL_E_PARA', [2], /call 3 \(allReduce\): count is 3 .* but 9999/);
  });
});
