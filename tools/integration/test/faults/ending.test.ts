import { describe, expect } from 'vitest';
import {
  errorsOf,
  expectFailure,
  expectHealthy,
  NO_ADDON,
  runAll,
  SHM,
  test,
  without,
} from './support.js';

describe.concurrent.each([
  ['with the addon', SHM],
  ['without it', NO_ADDON],
  ['on threads', { ...NO_ADDON, threads: true }],
] as const)('%s', (_, setting) => {
  test('abort settles every pending call, and tells the others why', async ({ start }) => {
    const ranks = await start(2, setting);
    const codes = await ranks[0].run(async ({ ops, comm, sleep }) => {
      const calls = Promise.allSettled([
        ops.allReduce(comm, new Float32Array(1_000_000)),
        ops.allGatherObject(comm, 'in phases'),
        ops.barrier(comm),
        ops.recv(comm, new Int8Array(1), { from: 1 }),
        ops.recv(comm, new Int8Array(1), { from: 0 }),
        comm.dup(),
      ]);
      await sleep(50);
      comm.abort(new Error('out of\ndisk'));
      return (await calls).map(
        (call) => 'reason' in call && (call.reason as { code: string }).code,
      );
    });
    expect(codes).toEqual(Array(6).fill('HCCL_E_UNAVAIL'));
    const told = await ranks[1].errorOf(({ idle }) => idle());
    expectFailure([told], 'HCCL_E_REMOTE', [0], 'aborted the communicator: out of\\u000adisk');
  });

  test('one signal aborts many calls, with its reason as the cause', async ({ start }) => {
    const [rank] = await start(2, setting);
    const causes = await rank.run(async ({ ops, comm }) => {
      const controller = new AbortController();
      const { signal } = controller;
      const calls = Array.from({ length: 20 }, () => ops.barrier(comm, { signal }));
      setTimeout(() => controller.abort('enough'), 50);
      return Promise.all(calls.map((call) => call.catch((error: Error) => error.cause)));
    });
    expect(causes).toEqual(Array(20).fill('enough'));
    expect(rank.stderr).toBe('');
  });

  test('a signal counts before and during its call, but not after', async ({ start }) => {
    const ranks = await start(2, setting);
    await runAll(ranks, async ({ ops, comm, sleep }) => {
      const controller = new AbortController();
      await sleep(50 * comm.rank);
      await ops.barrier(comm, { signal: controller.signal });
      controller.abort();
    });
    await expectHealthy(ranks);
    await runAll(ranks, ({ ops, comm }) => ops.barrier(comm).catch(() => undefined));
    const error = await ranks[1].errorOf(({ ops, comm }) =>
      ops.barrier(comm, { signal: AbortSignal.abort() }),
    );
    expectFailure([error], 'HCCL_E_UNAVAIL', [1]);
  });

  test('destroy needs no peer, settles what is pending, and lets the process end', async ({
    start,
  }) => {
    const ranks = await start(2, setting);
    await expectHealthy(ranks);
    if (!setting.threads) ranks[1].signal('SIGSTOP');
    const messages = await ranks[0].run(async ({ ops, comm }) => {
      const data = new Float32Array(8_000_000);
      const pending = [ops.allReduce(comm, data), ops.send(comm, data.slice(), { to: 1 })];
      const ends = pending.map((call) => call.catch((error: Error) => error.message));
      await Promise.all([comm.destroy(), comm.destroy()]);
      return Promise.all([...ends, ops.barrier(comm).catch((error: Error) => error.message)]);
    });
    expect(messages).toEqual(Array(3).fill(expect.stringContaining('is destroyed')));
    expect(await ranks[0].end()).toMatchObject({ code: 0 });
    await ranks[1].kill();
  });

  test('sends that nobody receives do not keep the processes alive', async ({ start }) => {
    const ranks = await start(2, { ...setting, env: { HCCL_EXEC_TIMEOUT: '4' } });
    const sends = ranks.map((rank) =>
      rank.run(({ ops, comm }) => ops.send(comm, new Int32Array(8_000_000), { to: 1 - comm.rank })),
    );
    // Copying one of the two breaks the cycle.
    await Promise.any(sends);
    const outcomes = await Promise.all(ranks.map((rank) => rank.end()));
    expect(outcomes.map(({ signal }) => signal)).toEqual([null, null]);
  });

  test("a parent's failure reaches its descendants, past one that is destroyed", async ({
    start,
  }) => {
    const ranks = await start(3, setting);
    await runAll(ranks, async (scope) => {
      const child = await scope.comm.split({ color: scope.comm.rank < 2 ? 0 : null });
      if (child) scope.use(await child.dup());
      await child?.destroy();
    });
    const errors = errorsOf(without(ranks, 2), ({ ops, comm }) =>
      ops.recv(comm, new Int8Array(1), { from: 1 - comm.rank }),
    );
    await ranks[2].run(({ comm }) => comm.abort());
    expectFailure(await errors, 'HCCL_E_REMOTE', [], 'Its ancestor "world" failed');
    for (const { worldRanks } of await errors) expect(worldRanks).toEqual([2]);
  });

  test("a child's failure spares its parent and sibling", async ({ start }) => {
    const ranks = await start(4, setting);
    await runAll(ranks, async (scope) =>
      scope.use(await scope.comm.split({ color: scope.comm.rank % 2 })),
    );
    await ranks[3].run(({ comm }) => comm.abort());
    const error = await ranks[1].errorOf(({ idle }) => idle());
    expectFailure([error], 'HCCL_E_REMOTE', [1], 'Rank 1 (world rank 3, ');
    expect(error.worldRanks).toEqual([3]);
    await expectHealthy([ranks[0], ranks[2]]);
    await runAll(ranks, (scope) => void (scope.comm = scope.all[0]));
    await expectHealthy(ranks);
  });
});

describe.concurrent('the end of a process', () => {
  test('an exit code is passed on to the others', async ({ start }) => {
    const ranks = await start(2);
    await ranks[1].errorOf(() => process.exit(7));
    const error = await ranks[0].errorOf(({ ops, comm }) => ops.barrier(comm));
    expectFailure([error], 'HCCL_E_REMOTE', [1], 'exited with code 7');
  });

  test('a mismatch in the very last call fails a script that never destroys', async ({ start }) => {
    const ranks = await start(2);
    await expectHealthy(ranks);
    await runAll(ranks, ({ ops, comm }) =>
      ops.broadcast(comm, Int8Array.of(1), { root: comm.rank }),
    );
    const outcomes = await Promise.all(ranks.map((rank) => rank.end()));
    for (const { code, stderr } of outcomes) {
      expect(stderr).toMatch(/Ranks disagree .* root is 0/);
      expect(code).toBe(1);
    }
  });

  test('so does one that holds the signal, but never looks at it', async ({ start }) => {
    const ranks = await start(2);
    await runAll(ranks, async ({ ops, comm }) => {
      await ops.barrier(comm);
      Object.assign(globalThis, { held: comm.signal });
      await ops.broadcast(comm, Int8Array.of(1), { root: comm.rank });
    });
    await ranks[0].run(async ({ comm, sleep }) => {
      while (!comm.signal.aborted) await sleep(20);
    });
    expect(await ranks[0].run(({ comm }) => comm.signal.reason.code)).toBe('HCCL_E_PARA');
    const outcomes = await Promise.all(ranks.map((rank) => rank.end()));
    expect(outcomes.map(({ code }) => code)).toEqual([0, 1]);
  });

  test('a mismatch that a rank was told of fails no bystander', async ({ start }) => {
    const ranks = await start(3);
    await runAll(ranks, async (scope) => scope.use(await scope.comm.dup()));
    await ranks[0].run(({ ops, all }) => ops.send(all[0], new Int8Array(1), { to: 1 }));
    await ranks[1].errorOf(({ ops, all }) => ops.recv(all[0], new Int8Array(2), { from: 0 }));
    // Rank 0 hears of it through the child.
    await ranks[0].errorOf(({ idle }) => idle());
    await runAll(ranks, ({ all }) => Promise.all(all.map((comm) => comm.destroy())));
  });

  test('but the others report one whose culprit has left', async ({ start }) => {
    const ranks = await start(3);
    await runAll(ranks, ({ ops, comm }) => ops.allToAll(comm, new Int8Array(3)));
    await ranks[2].run(async ({ ops, comm }) => {
      await ops.broadcast(comm, Int8Array.of(1), { root: 2, algo: 'star' });
      await comm.destroy();
    });
    await ranks[0].run(({ ops, comm }) => ops.broadcast(comm, Int8Array.of(1), { algo: 'star' }));
    await ranks[1].errorOf(async ({ ops, comm, idle }) => {
      await ops.broadcast(comm, Int8Array.of(1), { algo: 'star' });
      await idle();
    });
    expect((await ranks[0].errorOf(({ comm }) => comm.destroy())).code).toBe('HCCL_E_PARA');
  });

  test('a rank that is no neighbour is named, while all are idle', async ({ start }) => {
    // Of nine ranks, 0 and 3 have no link.
    const ranks = await start(9);
    await ranks[3].kill();
    expectFailure(await errorsOf(without(ranks, 3), ({ idle }) => idle()), 'HCCL_E_REMOTE', [3]);
  });

  test('a death is seen after all the ranks in between have left', async ({ start }) => {
    const ranks = await start(9);
    const error = ranks[0].errorOf(({ ops, comm }) =>
      ops.recv(comm, new Int8Array(1), { from: 3 }),
    );
    await runAll(without(ranks, 0, 3), ({ comm }) => comm.destroy());
    await ranks[3].kill();
    expectFailure([await error], 'HCCL_E_REMOTE', [3], 'died');
  });
});
