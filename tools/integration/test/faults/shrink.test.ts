import type { Puppet } from '@hccl/chaos';
import { createCluster, whyNoCluster } from '@hccl/test-cluster';
import { describe, expect } from 'vitest';
import {
  errorsOf,
  expectFailure,
  expectHealthy,
  NO_ADDON,
  runAll,
  SHM,
  SHORT_HEARTBEAT,
  test,
  without,
  workUntilFailure,
} from './support.js';

async function expectShrunk(ranks: Puppet[], parentRanks: number[]): Promise<number> {
  const results = await runAll(ranks, (scope) => scope.shrink());
  const [{ lastCommonCall }] = results;
  expect(results).toEqual(ranks.map(() => ({ parentRanks, lastCommonCall })));
  await expectHealthy(ranks);
  return lastCommonCall;
}

describe.concurrent('shrink', () => {
  test.for([SHM, NO_ADDON])(
    'goes on without rank 0, twice over (%j)',
    async (setting, { start }) => {
      const ranks = await start(4, setting);
      for (const size of [3, 2]) {
        await ranks.shift()!.kill();
        await workUntilFailure(ranks);
        await expectShrunk(ranks, [1, 2, 3].slice(0, size));
      }
    },
  );

  test('tells the last call that every survivor finished', async ({ start }) => {
    const ranks = await start(3);
    await runAll(ranks, async ({ ops, comm }) => {
      for (let call = 0; call < 2; call++) await ops.allToAll(comm, new Int8Array(3));
    });
    // The root finishes a third call, which the other survivor never makes.
    await ranks[0].run(({ ops, comm }) => ops.broadcast(comm, new Int8Array(1)));
    await ranks[2].kill();
    await errorsOf(without(ranks, 2), ({ idle }) => idle());
    expect(await expectShrunk(without(ranks, 2), [0, 1])).toBe(2);
  });

  test('keeps every rank after a mismatch, and does not count that call', async ({ start }) => {
    const ranks = await start(2);
    await errorsOf(ranks, async ({ ops, comm, idle }) => {
      await ops.barrier(comm);
      await ops.broadcast(comm, new Int8Array(1), { root: comm.rank });
      await idle();
    });
    expect(await expectShrunk(ranks, [0, 1])).toBe(1);
  });

  test('survives the death of the rank that leads it', async ({ start }) => {
    const ranks = await start(4);
    await ranks[3].kill();
    await errorsOf(without(ranks, 3), ({ idle }) => idle());
    // Rank 2 holds back, so that no agreement can come before the second death.
    void ranks[0].errorOf((scope) => scope.shrink());
    const early = ranks[1].run((scope) => scope.shrink());
    await ranks[2].run(({ sleep }) => sleep(300));
    await ranks[0].kill();
    const results = await Promise.all([early, ranks[2].run((scope) => scope.shrink())]);
    expect(results).toEqual(Array(2).fill({ parentRanks: [1, 2], lastCommonCall: 0 }));
    await expectHealthy([ranks[1], ranks[2]]);
  });

  test('leaves a stopped rank out, and refuses it when it wakes', async ({ start }) => {
    const ranks = await start(3, { env: SHORT_HEARTBEAT });
    ranks[0].signal('SIGSTOP');
    await workUntilFailure(without(ranks, 0));
    await expectShrunk(without(ranks, 0), [1, 2]);
    await runAll(without(ranks, 0), ({ all }) => all[0].destroy());
    ranks[0].signal('SIGCONT');
    const error = await ranks[0].errorOf((scope) => scope.shrink());
    expect(error.code).toBe('HCCL_E_UNAVAIL');
    expect(error.message).toContain('ranks 1 and 2 went on without it');
    await expectHealthy(without(ranks, 0));
  });

  test('refuses a stopped rank that wakes after the others have ended', async ({ start }) => {
    const [sleeper, ...others] = await start(3, { env: SHORT_HEARTBEAT });
    sleeper.signal('SIGSTOP');
    await workUntilFailure(others);
    await expectShrunk(others, [1, 2]);
    await Promise.all(others.map((rank) => rank.kill()));
    sleeper.signal('SIGCONT');
    const { message } = await sleeper.errorOf((scope) => scope.shrink());
    expect(message).toContain('ranks 1 and 2 may have gone on without it');
  });

  test('refuses a late rank that calls it after the others have ended', async ({ start }) => {
    const [late, ...others] = await start(3);
    await late.run(({ comm }) => comm.abort());
    await errorsOf(others, ({ idle }) => idle());
    await expectShrunk(others, [1, 2]);
    await Promise.all(others.map((rank) => rank.kill()));
    const { message } = await late.errorOf((scope) => scope.shrink());
    expect(message).toContain('ranks 1 and 2 went on without it');
  });

  test('refuses a stopped rank that another had died beside', async ({ start }) => {
    const ranks = await start(4, { env: SHORT_HEARTBEAT });
    ranks[2].signal('SIGSTOP');
    await ranks[3].kill();
    await errorsOf(without(ranks, 2, 3), ({ idle }) => idle());
    await expectShrunk(without(ranks, 2, 3), [0, 1]);
    await Promise.all(without(ranks, 2, 3).map((rank) => rank.kill()));
    ranks[2].signal('SIGCONT');
    expect((await ranks[2].errorOf((scope) => scope.shrink())).message).toContain('too late');
  });

  test.for([
    [2, 0],
    [2, 1],
    [4, 3],
  ])('of %i ranks, rank %i goes on when all others are killed', async ([size, last], { start }) => {
    const ranks = await start(size);
    for (const rank of without(ranks, last)) await rank.kill();
    await ranks[last].errorOf(({ idle }) => idle());
    await expectShrunk([ranks[last]], [last]);
  });

  test('has no majority beside a silent rank 0, until that is back', async ({ start }) => {
    const ranks = await start(2, { env: SHORT_HEARTBEAT });
    ranks[0].signal('SIGSTOP');
    await workUntilFailure([ranks[1]]);
    expect((await ranks[1].errorOf((scope) => scope.shrink())).message).toContain('no majority');
    ranks[0].signal('SIGCONT');
    await ranks[0].errorOf(({ idle }) => idle());
    await ranks[0].run(({ comm }) => comm.destroy());
    await expectShrunk([ranks[1]], [1]);
  });

  test('goes on unawaited, while a Sync call waits for a rank that awaits it', async ({
    start,
  }) => {
    const sums = await runAll(await start(2), async (scope) => {
      const { comm, hccl, idle } = scope;
      const child = await comm.dup();
      scope.use(child);
      if (comm.rank === 0) child.abort();
      await idle(child).catch(() => undefined);
      const shrinking = child.shrink({ timeoutMs: 600_000 });
      if (comm.rank === 1) await shrinking;
      const [sum] = hccl.allReduceSync(comm, Int32Array.of(comm.rank + 1));
      scope.use(await shrinking);
      return sum;
    });
    expect(sums).toEqual([3, 3]);
  });

  test('ends with its signal or with destroy, while a peer holds back', async ({ start }) => {
    const [rank] = await start(2);
    await rank.run(({ comm }) => comm.abort());
    const aborted = await rank.errorOf(({ comm }) =>
      comm.shrink({ signal: AbortSignal.timeout(100) }),
    );
    expect(aborted.message).toContain('aborted by its signal');
    const destroyed = await rank.errorOf(({ comm }) =>
      Promise.all([comm.shrink(), comm.destroy()]),
    );
    expect(destroyed.message).toContain('destroyed during shrink()');
  });
});

describe.concurrent.skipIf(whyNoCluster())('across hosts', () => {
  const env = { ...SHORT_HEARTBEAT, HCCL_SOCKET_IFNAME: 'plane' };

  test('an even partition gives one group, on the side of rank 0', async ({
    start,
    onTestFinished,
  }) => {
    const cluster = await createCluster({ hosts: 2 });
    onTestFinished(() => cluster.destroy());
    const ranks = await start(4, { env }, (rank) => ({ host: cluster.hosts[rank % 2] }));
    const [even, odd] = [without(ranks, 1, 3), without(ranks, 0, 2)];
    await runAll(ranks, ({ ops, comm }) => ops.allToAll(comm, new Int8Array(4)));
    await cluster.hosts[1].cut();
    const errors = await Promise.all(
      [even, odd].map((side) => errorsOf(side, ({ idle }) => idle())),
    );
    expectFailure(errors[0], 'HCCL_E_REMOTE', [1, 3], 'did not answer');
    expectFailure(errors[1], 'HCCL_E_REMOTE', [0, 2], 'did not answer');
    const refusals = errorsOf(odd, (scope) => scope.shrink());
    await expectShrunk(even, [0, 2]);
    for (const { message } of await refusals) expect(message).toContain('no majority');
  });

  test('a lost plane is named, and then avoided', async ({ start, onTestFinished }) => {
    const cluster = await createCluster({ hosts: 2, planes: 2 });
    onTestFinished(() => cluster.destroy());
    const ranks = await start(3, { env }, (rank) => ({ host: cluster.hosts[rank % 2] }));
    await expectHealthy(ranks);
    const errors = workUntilFailure(ranks);
    await cluster.cutPlane(0);
    expectFailure(await errors, 'HCCL_E_NETWORK', [], /failed on plane 0 \(10\.210\.0\.\d to/);
    await expectShrunk(ranks, [0, 1, 2]);
    const planes = await runAll(ranks, ({ comm }) =>
      comm.rankGraph.links(1, 0, 1).map(({ source }) => source.plane),
    );
    expect(planes).toEqual([['1'], ['1'], ['1']]);
    // Large enough to be spread over every plane that is in use.
    await runAll(ranks, ({ work }) => work({ seed: 3, steps: 4, counts: [1_000_000] }));
  });
});
