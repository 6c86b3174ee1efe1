import { configureAll, growUnderFire, joinAll, Puppet, type Setting } from '@hccl/chaos';
import { createCluster, whyNoCluster } from '@hccl/test-cluster';
import { describe, expect, test as base } from 'vitest';
import { errorsOf, expectHealthy, NO_ADDON, runAll, SHM, workUntilFailure } from './support.js';

const test = base.extend<{ hire: (count: number, options?: object) => Puppet[] }>({
  // eslint-disable-next-line no-empty-pattern -- vitest reads the pattern
  hire: async ({}, use) => {
    const hired: Puppet[] = [];
    await use((count, options) => {
      const puppets = Array.from({ length: count }, () => new Puppet(options));
      hired.push(...puppets);
      return puppets;
    });
    await Promise.all(hired.map((puppet) => puppet.kill()));
  },
});

const grow = (ranks: Puppet[], options = {}) =>
  runAll(
    ranks,
    async (scope, options) => {
      const grown = await scope.comm.grow(options);
      if (!grown) return null;
      await scope.comm.destroy();
      scope.use(grown);
      return [grown.rank, grown.parentRanks];
    },
    options,
  );

const join = (puppet: Puppet, options = {}) =>
  puppet.run(async (scope, options) => {
    await scope.join({ join: true, ...options });
    return [scope.comm.rank, scope.comm.parentRanks];
  }, options);

async function start(puppets: Puppet[], size: number, setting: Setting = SHM) {
  const [members, newcomers] = [puppets.slice(0, size), puppets.slice(size)];
  await configureAll(newcomers, setting, size);
  return { members, newcomers, rootInfo: await joinAll(members, setting) };
}

describe.concurrent('grow', () => {
  test.for([SHM, NO_ADDON])('replaces rank 0 (%j)', async (setting, { hire }) => {
    const { members, newcomers, rootInfo } = await start(hire(4), 3, setting);
    expect(await grow(members)).toEqual([null, null, null]);
    await members.shift()!.kill();
    await workUntilFailure(members);
    await runAll(members, (scope) => scope.shrink());
    const joined = join(newcomers[0], { rootInfo });
    const places = [...(await grow(members, { size: 3 })), await joined];
    expect(places).toEqual([0, 1, 2].map((rank) => [rank, [0, 1, -1]]));
    await expectHealthy([...members, ...newcomers]);
    for (const rank of [...members, ...newcomers]) {
      await rank.run((scope) => scope.destroyAll());
      expect(await rank.end()).toMatchObject({ code: 0 });
    }
  });

  test('admits no more than size, and then the rest', async ({ hire }) => {
    const { members, newcomers, rootInfo } = await start(hire(4), 2);
    const joined = newcomers.map((each) => join(each, { rootInfo }));
    expect(await grow(members, { size: 3 })).toEqual([0, 1].map((rank) => [rank, [0, 1, -1]]));
    const first = await Promise.race(joined.map((each, i) => each.then(() => i)));
    members.push(newcomers[first]);
    expect(await grow(members, { size: 3 })).toEqual([null, null, null]);
    await grow(members, { size: 4 });
    expect(await joined[1 - first]).toEqual([3, [0, 1, 2, -1]]);
    await expectHealthy([...members, newcomers[1 - first]]);
  });

  test('gives up on every rank alike, and harms nothing', async ({ hire }) => {
    const { members, newcomers, rootInfo } = await start(hire(3), 2);
    const late = await errorsOf(members, ({ comm }) =>
      comm.grow({ size: 3, timeoutMs: comm.rank ? 100 : 60_000 }),
    );
    const aborted = await errorsOf(members, ({ comm }) =>
      comm.grow({ size: 3, signal: comm.rank ? undefined : AbortSignal.timeout(100) }),
    );
    expect([...late, ...aborted].map(({ code, fatal }) => [code, fatal])).toEqual(
      ['TIMEOUT', 'TIMEOUT', 'UNAVAIL', 'UNAVAIL'].map((code) => [`HCCL_E_${code}`, false]),
    );
    await expectHealthy(members);
    await expect(join(newcomers[0], { rootInfo, timeoutMs: 1500 })).rejects.toThrow(
      /was found, but did not admit it/,
    );
    expect(await grow(members)).toEqual([null, null]);
  });

  test('takes only those that have the secret, also into a job of one rank', async ({ hire }) => {
    const env = { MASTER_PORT: String(20000 + (process.pid % 9000)), HCCL_JOB_ID: 'grow' };
    const [alone, friend] = hire(2, { env: { ...env, HCCL_SECRET: 'ours' } });
    const [stranger] = hire(1, { env: { ...env, HCCL_SECRET: 'theirs' } });
    await alone.run((scope) => scope.join({}));
    const growing = grow([alone], { size: 2 });
    await expect(join(stranger)).rejects.toThrow(/secrets differ/);
    expect([await join(friend), ...(await growing)]).toEqual([1, 0].map((rank) => [rank, [0, -1]]));
    await expectHealthy([alone, friend]);
  });

  test('goes on without a newcomer whose settings clash, which is told why', async ({ hire }) => {
    const { members, newcomers, rootInfo } = await start(hire(4), 2);
    await configureAll([newcomers[0]], { env: { HCCL_ENCRYPT: 'never' } });
    const growing = grow(members, { size: 3 });
    await expect(join(newcomers[0], { rootInfo })).rejects.toThrow(/HCCL_ENCRYPT is/);
    await Promise.all([join(newcomers[1], { rootInfo }), growing]);
    await expectHealthy([...members, newcomers[1]]);
  });

  test('leaves the old communicator no second successor', async ({ hire }) => {
    const { members, newcomers, rootInfo } = await start(hire(3), 2);
    const growing = runAll(members, async ({ comm }) => void (await comm.grow({ size: 3 })));
    await Promise.all([growing, join(newcomers[0], { rootInfo })]);
    for (const call of ['grow', 'shrink']) {
      const errors = await errorsOf(members, ({ comm }, call) => comm[call](), call);
      for (const { message } of errors) expect(message).toMatch(/has been grown already/);
    }
  });

  // It dies as it reads a round's notes: then the others are prepared, or have committed.
  test.for([
    ['before it is prepared', 1],
    ['when it is prepared', 2],
  ] as const)('gives one group if a member dies %s', async ([, round], { hire }) => {
    const { members, newcomers, rootInfo } = await start(hire(5), 3);
    await members[2].run((_, round) => {
      const { parse } = JSON;
      let allReady = false;
      let ready = 0;
      JSON.parse = (text) => {
        const note = parse(text);
        if (allReady && round === 2) process.kill(process.pid, 'SIGKILL');
        ready = note.ready ? ready + 1 : 0;
        allReady ||= ready === 3;
        if (allReady && round === 1) process.kill(process.pid, 'SIGKILL');
        return note;
      };
    }, round);
    const staying = [members[0], members[1], ...newcomers];
    void members[2].run((scope) => scope.growTo([])).catch(() => undefined);
    await growUnderFire(staying.slice(0, 2), newcomers, rootInfo);
    expect(await members[2].done).toMatchObject({ signal: 'SIGKILL' });
  });

  test.skipIf(whyNoCluster())('finds newcomers on other hosts', async ({ hire }) => {
    const cluster = await createCluster({ hosts: 4 });
    try {
      const { hosts } = cluster;
      const on = (host: number, master: number, env = {}) =>
        hire(1, {
          host: hosts[host],
          env: { MASTER_ADDR: hosts[master].addresses[0], HCCL_SECRET: 's', ...env },
        })[0];
      const ranks = [0, 1, 2].map((rank) => on(rank, 0, { RANK: `${rank}`, WORLD_SIZE: '3' }));
      await runAll(ranks, (scope) => scope.join({}));
      const [survivor] = ranks.splice(1, 1);
      await Promise.all(ranks.map((rank) => rank.kill()));
      await workUntilFailure([survivor]);
      await survivor.run((scope) => scope.shrink());
      // Where rank 0 was, where another was, and on a new host that knows a member's.
      const newcomers = [on(0, 0), on(2, 0), on(3, 1)];
      const joined = Promise.all(newcomers.map((each) => join(each)));
      expect(await grow([survivor], { size: 4 })).toEqual([[0, [0, -1, -1, -1]]]);
      await joined;
      await expectHealthy([survivor, ...newcomers]);
    } finally {
      await cluster.destroy();
    }
  });
});
