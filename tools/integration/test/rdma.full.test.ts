// Whole jobs over Soft-RoCE, between two qemu guests with a device for each of two planes.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { joinAll, Puppet } from '@hccl/chaos';
import { COLLECTIVES } from '@hccl/ops/plan';
import { createGuests, outputsOf, startJob } from '@hccl/test-cluster';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { runAll } from './faults/support.js';

const guests = await createGuests();
afterAll(guests.destroy);
const { hosts } = guests;
afterEach(async () => void (await Promise.all(hosts.map((host) => host.restore()))));

const ROOT = join(import.meta.dirname, '../../..');
const TYPESCRIPT = pathToFileURL(join(ROOT, 'packages/ops/dist/typescript-register.js')).href;
const PLANES = { HCCL_SOCKET_IFNAME: 'eth', HCCL_LOG_LEVEL: 'info' };
const PLAIN = { ...PLANES, HCCL_ENCRYPT: 'never' };

/** What the first guest's devices have counted meanwhile, by plane, and the TCP segments that came. */
async function counted(work: () => Promise<unknown>) {
  const now = async () => ({
    devices: await Promise.all([0, 1].map((plane) => hosts[0].counters(plane))),
    segments: Number(await hosts[0].shell(`awk '/^Tcp: [0-9]/ { print $11 }' /proc/net/snmp`)),
  });
  const before = await now();
  await work();
  const after = await now();
  return {
    rise: (name: string) => after.devices.map((each, i) => each[name] - before.devices[i][name]),
    segments: after.segments - before.segments,
  };
}

test('random calls on every engine agree with the oracle, while packets are lost', async () => {
  await Promise.all(hosts.map((host) => host.impair('loss 2%')));
  const script = join(import.meta.dirname, 'operators/property-rank.ts');
  const { rise } = await counted(async () => {
    const ranks = await startJob({
      hosts: [hosts[0], hosts[1], hosts[1]],
      command: [process.execPath, '--import', TYPESCRIPT, script, '7', '100', '200000', '1'],
      env: { ...PLANES, HCCL_RDMA_TIMEOUT: '14', HCCL_HEARTBEAT_TIMEOUT: '120' },
      timeoutMs: 800_000,
    });
    const seen = JSON.parse((await outputsOf(ranks))[0]) as string[];
    expect(seen).toEqual(expect.arrayContaining([...COLLECTIVES, 'kernelLaunches']));
    for (const engine of ['AIV', 'AICPU_TS', 'CCU']) expect(seen.join()).toContain(` on ${engine}`);
    const used = (await ranks[0].done).stderr.match(/(?<= uses ).*/g);
    expect(new Set(used)).toEqual(new Set(['RDMA.']));
  });
  expect(Math.min(...rise('rcvd_pkts'))).toBeGreaterThan(200);
  expect(Math.max(...rise('completer_retry_err'))).toBeGreaterThan(0);
});

describe('two ranks', () => {
  const ranks = hosts.map((host) => new Puppet({ host }));
  afterAll(async () => void (await Promise.all(ranks.map((rank) => rank.kill()))));

  async function start(env: Record<string, string>): Promise<void> {
    await runAll(ranks, (scope) => scope.destroyAll());
    for (const rank of ranks) rank.stderr = '';
    await joinAll(ranks, { env });
    await runAll(ranks, ({ ops, comm }) => ops.barrier(comm));
  }

  // The rings take 2 MiB in 64 receives or more.
  test.each([
    ['never', true],
    ['auto', false],
  ])(
    'move comm.alloc arrays with HCCL_ENCRYPT=%s (in place: %s)',
    async (HCCL_ENCRYPT, inPlace) => {
      await start({ ...PLANES, HCCL_ENCRYPT });
      const exchange = () =>
        runAll(ranks, async ({ ops, comm }) => {
          const count = 2 ** 19;
          const all = await comm.alloc(Int32Array, 2 * count);
          const own = all.subarray(comm.rank * count, (comm.rank + 1) * count);
          for (let i = 0; i < count; i++) own[i] = 3 * (comm.rank * count + i);
          await ops.allGather(comm, own, { out: all });
          return all.findIndex((value, i) => value !== 3 * i);
        });
      const { rise, segments } = await counted(async () => {
        expect(await exchange()).toEqual([-1, -1]);
      });
      expect(Math.min(...rise('rcvd_pkts'))).toBeGreaterThanOrEqual(250);
      expect(segments).toBeLessThan(250);
      expect(rise('rdma_recvs').reduce((x, y) => x + y) < 32).toBe(inPlace);
    },
  );

  test('say why they use TCP', async () => {
    await start({ ...PLAIN, HCCL_RDMA_DEVICES: 'rxe7' });
    for (const rank of ranks) {
      await expect
        .poll(() => rank.stderr, { timeout: 30_000 })
        .toMatch(/channel to rank \d uses TCP\.\n.*RDMA is not used: .*has rxe7, but/);
    }
  });

  test('blame the network where only RDMA fails', async () => {
    await start({
      ...PLAIN,
      HCCL_RDMA_DEVICES: '',
      HCCL_RDMA_TIMEOUT: '16',
      HCCL_RDMA_RETRY_CNT: '3',
    });
    await Promise.all([0, 1].map((plane) => hosts[1].dropRdma(plane)));
    const failures = ranks.map((rank) =>
      rank.errorOf(async ({ ops, comm }) => {
        for (let call = 0; call < 2; call++) await ops.barrier(comm);
      }),
    );
    for (const error of await Promise.all(failures)) {
      expect(error.code).toBe('HCCL_E_NETWORK');
    }
  });

  test('name the one that is killed', async () => {
    await start(PLAIN);
    const error = ranks[0].errorOf(({ ops, comm }) => ops.allReduce(comm, new Int32Array(2 ** 20)));
    await ranks[1].kill();
    expect(await error).toMatchObject({ code: 'HCCL_E_REMOTE', ranks: [1] });
    expect((await error).message).toMatch(/^Rank 1 .* died/);
  });
});

test('hccl doctor probes each device', async () => {
  const doctor = [process.execPath, join(ROOT, 'apps/cli/bin/hccl.js'), 'doctor'];
  const { stdout } = await hosts[0].start(doctor, { env: { HCCL_SOCKET_IFNAME: 'eth' } }).done;
  expect(stdout).toMatch(
    /^ok +RDMA +A probe write passed on rxe0:1 \(RoCE v2, GID 1: 10.211.0.1\), rxe1:1 /m,
  );
});
