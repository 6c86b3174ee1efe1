import { existsSync, readFileSync } from 'node:fs';
import { createCluster, run, Running, type TestHost, whyNoCluster } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import { clusterFor, node } from './support.js';

const serve = (host: TestHost) => host.start(node('echo-server.js')).nextLine();

const echo = (from: TestHost, address: string, bytes = 5, patienceMs = 20_000) =>
  from.start(node('echo-client.js', address, `${bytes}`, `${patienceMs}`)).nextLine();

const namespaces = () => run(['ip', 'netns', 'list']);

test.for(['IPv4', 'IPv6'] as const)('%s traffic keeps to its plane', async (family, context) => {
  const [a, , c] = (await clusterFor(context, { hosts: 3, planes: 2, family })).hosts;
  await serve(c);
  expect(await echo(a, c.addresses[1], 1_000_000)).toBe('1000000');
  expect((await a.traffic(1)).sent).toBeGreaterThan(1_000_000);
  expect((await c.traffic(1)).received).toBeGreaterThan(1_000_000);
  expect((await a.traffic(0)).sent).toBeLessThan(10_000);
  expect(await c.sockets('listening')).toEqual([expect.stringMatching(/:7000$/)]);
});

test('a host or a plane that is cut falls silent until it is restored', async (context) => {
  const cluster = await clusterFor(context, { hosts: 2, planes: 2 });
  const [a, b] = cluster.hosts;
  await serve(b);

  await b.cut();
  expect(await echo(a, b.addresses[1], 5, 300)).toBe('silence');
  await b.restore();
  await cluster.cutPlane(0);
  expect(await echo(a, b.addresses[0], 5, 300)).toBe('silence');
  expect(await echo(a, b.addresses[1])).toBe('5');
  await cluster.restorePlane(0);
  expect(await echo(a, b.addresses[0])).toBe('5');
});

test('shaping puts a token bucket on every plane', async (context) => {
  const [host] = (await clusterFor(context, { hosts: 1, planes: 2, megabitsPerSecond: 80 })).hosts;
  const queues = JSON.parse(await host.start(['tc', '-json', 'qdisc']).output());
  expect(queues.filter(({ kind }) => kind === 'tbf')).toMatchObject([
    { dev: 'plane0', options: { rate: 10_000_000 } },
    { dev: 'plane1', options: { rate: 10_000_000 } },
  ]);
});

test('clusters that exist at once do not see each other', async (context) => {
  const [first, second] = await Promise.all([1, 2].map(() => clusterFor(context, { hosts: 2 })));
  await serve(first.hosts[1]);
  expect(await echo(second.hosts[0], second.hosts[1].addresses[0])).toContain('ECONNREFUSED');

  const server = second.hosts[1].start(node('echo-server.js'));
  await server.nextLine();
  await second.destroy();
  expect((await server.done).signal).toBe('SIGKILL');
  expect(await namespaces()).not.toContain(second.hosts[1].name);
  expect(await echo(first.hosts[0], first.hosts[1].addresses[0])).toBe('5');
});

test('nothing outlives an owner that is killed', async ({ skip }) => {
  const reason = whyNoCluster();
  if (reason) skip(reason);
  const owner = new Running(node('abandon-cluster.js'));
  const [name, pid] = (await owner.nextLine()).split(' ');
  expect(await namespaces()).toContain(name);

  owner.child.kill('SIGKILL');
  await expect.poll(namespaces, { timeout: 20_000 }).not.toContain(name.replace('host0', ''));
  // An orphan stays a zombie, with no command line, where nothing reaps it.
  const commandLine = `/proc/${pid}/cmdline`;
  expect(existsSync(commandLine) ? readFileSync(commandLine, 'utf8') : '').toBe('');
});

test('a cluster of no hosts is refused', async () => {
  await expect(createCluster({ hosts: 0 })).rejects.toThrow('hosts is 0; expected');
});
