import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputsOf, runJob, startJob, type TestHost } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import { exercise, expectSoundJob } from './exercise.js';
import { clusterFor, temporaryFolder } from './support.js';

const LONG = 2_000_003;
const BYTES = 4 * LONG;
/** More than ranks need to meet, and far less than an array. */
const CHATTER = 200_000;

const sentOn = async (host: TestHost, plane: number) => (await host.traffic(plane)).sent;

test.for(['IPv4', 'IPv6'] as const)(
  'a job runs on three hosts over %s',
  async (family, context) => {
    const { hosts } = await clusterFor(context, { hosts: 3, family });
    expectSoundJob(await runJob({ hosts, command: exercise(LONG) }), [1, 1, 1], LONG);
    for (const host of hosts) expect(await sentOn(host, 0)).toBeGreaterThan(2 * BYTES);
  },
);

test('ranks use shared memory inside a host and TCP across', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  expectSoundJob(await runJob({ hosts, ranksPerHost: 2, command: exercise(LONG) }), [2, 2], LONG);
  for (const host of hosts) {
    // TCP between two ranks of a host would pass through its loopback interface.
    const looped = await host.start(['cat', '/sys/class/net/lo/statistics/tx_bytes']).output();
    expect(Number(looped)).toBeLessThan(CHATTER);
    expect(await sentOn(host, 0)).toBeGreaterThan(2 * BYTES);
  }
});

test('a host without the addon joins native ones', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2, planes: 2 });
  const env = (rank: number) => ({ HCCL_SOCKET_IFNAME: 'plane', HCCL_NATIVE: rank ? '0' : '1' });
  expectSoundJob(await runJob({ hosts, command: exercise(LONG), env }), [1, 1], LONG);
});

test('large transfers are spread over the planes of HCCL_SOCKET_IFNAME', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2, planes: 3 });
  const env = { HCCL_SOCKET_IFNAME: '=plane0,plane2' };
  expectSoundJob(await runJob({ hosts, command: exercise(LONG), env }), [1, 1], LONG);
  for (const host of hosts) {
    expect(await sentOn(host, 0)).toBeGreaterThan(0.75 * BYTES);
    expect(await sentOn(host, 1)).toBeLessThan(CHATTER);
    expect(await sentOn(host, 2)).toBeGreaterThan(0.75 * BYTES);
  }
});

test('HCCL_IF_IP beats HCCL_SOCKET_IFNAME and the way to the meeting point', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2, planes: 2 });
  const env = (rank: number) => ({
    HCCL_IF_IP: hosts[rank].addresses[1],
    HCCL_SOCKET_IFNAME: '=plane0',
  });
  expectSoundJob(await runJob({ hosts, command: exercise(LONG), env }), [1, 1], LONG);
  for (const host of hosts) {
    expect(await sentOn(host, 0)).toBeLessThan(CHATTER);
    expect(await sentOn(host, 1)).toBeGreaterThan(2 * BYTES);
  }
});

function whitelistOf(hosts: readonly TestHost[]) {
  const file = join(temporaryFolder(), 'whitelist.json');
  writeFileSync(file, JSON.stringify({ host_ip: hosts.flatMap(({ addresses }) => addresses) }));
  return { HCCL_WHITELIST_DISABLE: '0', HCCL_WHITELIST_FILE: file };
}

test('hosts on the whitelist run a job', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  expectSoundJob(await runJob({ hosts, command: exercise(), env: whitelistOf(hosts) }), [1, 1]);
});

test('a host that is not on the whitelist cannot join', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  const whitelist = whitelistOf([hosts[0]]);
  const env = (rank: number) => ({ HCCL_CONNECT_TIMEOUT: '3', ...(rank === 0 && whitelist) });
  const ranks = await startJob({ hosts, command: exercise(), env });
  const [root, outsider] = await Promise.all(ranks.map(({ done }) => done));
  expect([root.code, outsider.code]).toEqual([1, 1]);
  expect(root.stderr).toMatch(/HcclError.*rank 1\b/i);
  expect(outsider.stderr).toContain('HcclError');
});

test('hosts with a shared home need no HCCL_SECRET', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  const HOME = temporaryFolder();
  const env = { HOME, HCCL_SECRET: undefined };
  expectSoundJob(await runJob({ hosts, command: exercise(), env }), [1, 1]);
  const files = readdirSync(HOME, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(HOME, name)))
    .filter((entry) => entry.isFile());
  expect(files.map(({ mode }) => mode & 0o777)).toEqual([0o600]);
});

test('hccl run --nnodes starts one job on two hosts, the last one first', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  const hccl = [process.execPath, join(import.meta.dirname, '../../../apps/cli/bin/hccl.js')];
  const job = ['run', '-n', '2', '--nnodes', '2', '--master', `${hosts[0].addresses[0]}:29400`];
  const start = (index: number) =>
    hosts[index].start([...hccl, ...job, '--node-rank', String(index), ...exercise()], {
      env: { HCCL_SECRET: 'the same on both hosts' },
    });
  const last = start(1);
  await last.nextLine();
  expectSoundJob(await outputsOf([start(0), last]), [2, 2]);
});
