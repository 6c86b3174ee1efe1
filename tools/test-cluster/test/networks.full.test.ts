import { setTimeout as sleep } from 'node:timers/promises';
import {
  installDebian,
  runJob,
  type Running,
  startJob,
  type TestHost,
  whyNoCluster,
} from '@hccl/test-cluster';
import { beforeAll, describe, expect, test, type TestContext } from 'vitest';
import { exercise, expectSoundJob } from './exercise.js';
import { PORTS, sh, tableWith } from './networks.js';
import { clusterFor, node } from './support.js';

beforeAll(() => whyNoCluster() ?? installDebian(['nftables'], ['/usr/sbin/nft']), 600_000);

const filter = (host: TestHost, hook: string, rule: string) =>
  sh(
    host,
    `nft 'add table ip f; add chain ip f c { type filter hook ${hook} priority 0; }; add rule ip f c ${rule}'`,
  );

const keepOnly = (host: TestHost, planes: number[]) =>
  sh(
    host,
    host.addresses.map((_, i) => (planes.includes(i) ? ':' : `ip link delete plane${i}`)).join(';'),
  );

/** Puts `inner` behind `outer`, as a container whose address every other container has too. */
async function contain(inner: TestHost, outer: TestHost, plane: number, published: string) {
  await Promise.all([keepOnly(inner, [plane]), keepOnly(outer, [0, plane])]);
  const own = (last: number) =>
    `ip address flush plane${plane}; ip address add 172.17.0.${last}/16 dev plane${plane}`;
  await sh(inner, `${own(2)}; ip route add default via 172.17.0.1`);
  await sh(
    outer,
    `${own(1)}; echo 1 > /proc/sys/net/ipv4/ip_forward; nft 'add table ip n
    add chain ip n pre { type nat hook prerouting priority -100; }
    add chain ip n post { type nat hook postrouting priority 100; }
    add rule ip n pre iifname plane0 tcp dport { ${published} } dnat to 172.17.0.2
    add rule ip n post oifname plane0 masquerade'`,
  );
}

const lines = (ranks: Running[]) => Promise.all(ranks.map((rank) => rank.nextLine()));
const again = (ranks: Running[]) => ranks.forEach(({ child }) => child.stdin.write('\n'));

describe.for(['1', '0'])('with HCCL_NATIVE=%s', (HCCL_NATIVE) => {
  test('containers behind NAT work with HCCL_ADVERTISE_ADDR, and say so without', async (context) => {
    const { hosts } = await clusterFor(context, { hosts: 4, planes: 3 });
    for (const i of [0, 1]) await contain(hosts[i], hosts[i + 2], i + 1, '29500, 60000-60001');
    const job = { ...PORTS, HCCL_NATIVE, MASTER_ADDR: hosts[2].addresses[0], MASTER_PORT: '29500' };
    const env = (rank: number) => ({ ...job, HCCL_ADVERTISE_ADDR: hosts[rank + 2].addresses[0] });
    const inside = hosts.slice(0, 2);
    expectSoundJob(
      await runJob({ hosts: inside, ranksPerHost: 1, command: exercise(), env }),
      [1, 1],
    );

    const unpublished = { ...job, HCCL_HOST_SOCKET_PORT_RANGE: '61000-61001' };
    const outputs = await runJob({
      hosts: inside,
      command: node('exchange.js'),
      env: { ...unpublished, HCCL_CONNECT_TIMEOUT: '8' },
    });
    expect(outputs[0]).toMatch(
      /^HCCL_E_TCP_CONNECT \[1\] .*10.210.0.4 port 6100.*HCCL_ADVERTISE_ADDR/,
    );
    expect(outputs[1]).toMatch(/^HCCL_E_TCP_CONNECT/);
  });

  async function oneBehindNat(context: TestContext, hidden: number) {
    const { hosts } = await clusterFor(context, { hosts: 4, planes: 2 });
    await contain(hosts[hidden], hosts[3], 1, '29500');
    await Promise.all(hosts.slice(0, 3).map((host, i) => i === hidden || keepOnly(host, [0])));
    const MASTER_ADDR = hosts[hidden === 0 ? 3 : 0].addresses[0];
    // The ranks beside it use the other executor.
    const env = (rank: number) => ({
      ...{ MASTER_ADDR, MASTER_PORT: '29500' },
      HCCL_NATIVE: rank === 2 ? String(1 - +HCCL_NATIVE) : HCCL_NATIVE,
    });
    return { hosts: hosts.slice(0, 3), env };
  }

  test.for([0, 1, 2])('rank %i behind NAT dials out', async (hidden, context) => {
    const job = await oneBehindNat(context, hidden);
    expectSoundJob(await runJob({ ...job, command: exercise() }), [1, 1, 1]);
  });

  test('the death of a rank behind NAT is a death', async (context) => {
    const job = await oneBehindNat(context, 1);
    const [first, hidden, last] = await startJob({ ...job, command: node('exchange.js', 'again') });
    await lines([first, hidden, last]);
    await hidden.stop();
    again([first, last]);
    for (const line of await lines([first, last]))
      expect(line).toMatch(/^HCCL_E_REMOTE \[1\] .* died/);
    expect(await lines([first, last])).toEqual(['right', 'right']);
  });

  test('a plane that stops carrying data is named, and then avoided', async (context) => {
    const { hosts } = await clusterFor(context, { hosts: 2, planes: 3 });
    const table = tableWith(hosts, (rank) => hosts[rank].addresses.slice(1));
    const env = { ...table, HCCL_NATIVE, HCCL_HEARTBEAT_TIMEOUT: '4' };
    const ranks = await startJob({ hosts, command: node('exchange.js', 'again'), env });
    await lines(ranks);
    // As with a wrong MTU, only large packets are lost.
    await filter(hosts[1], 'input', 'iifname plane2 meta length gt 1000 drop');
    again(ranks);
    for (const line of await lines(ranks)) {
      expect(line).toMatch(
        /^HCCL_E_NETWORK \[\] .* failed on plane 1 \(10.210.2.. to 10.210.2..\)/,
      );
    }
    expect(await lines(ranks)).toEqual(['right', 'right']);
  });

  test('data that is lost after its sender has left is no hang', async (context) => {
    const { hosts } = await clusterFor(context, { hosts: 2 });
    // The sender's kernel then takes the whole message.
    await sh(hosts[0], 'echo 4096 8388608 8388608 > /proc/sys/net/ipv4/tcp_wmem');
    const env = { HCCL_NATIVE, HCCL_HEARTBEAT_TIMEOUT: '4', HASTY: '1' };
    const ranks = await startJob({ hosts, command: node('exchange.js', 'again'), env });
    await lines(ranks);
    await filter(hosts[1], 'input', 'meta length gt 1000 drop');
    again(ranks);
    expect(await lines(ranks)).toEqual([
      'right',
      expect.stringMatching(/^HCCL_E_NETWORK .* that has left did not arrive/),
    ]);
  });

  test('a receiver that is late for longer than the heartbeat limit is no fault', async (context) => {
    const { hosts } = await clusterFor(context, { hosts: 2 });
    const env = { HCCL_NATIVE, HCCL_HEARTBEAT_TIMEOUT: '2' };
    const ranks = await startJob({ hosts, command: node('exchange.js', 'again'), env });
    await lines(ranks);
    again([ranks[0]]);
    await sleep(5000);
    again([ranks[1]]);
    expect(await lines(ranks)).toEqual(['right', 'right']);
  });
});

test('idle connections survive a firewall that forgets flows after 25 s', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 3, planes: 2 });
  const firewall = hosts[2];
  for (const i of [0, 1]) {
    await keepOnly(hosts[i], [i]);
    await sh(hosts[i], `ip route add default via ${firewall.addresses[i]}`);
  }
  await filter(firewall, 'forward', 'ct state invalid drop');
  await sh(
    firewall,
    `cd /proc/sys/net; echo 1 > ipv4/ip_forward; echo 0 > netfilter/nf_conntrack_tcp_loose
    echo 25 > netfilter/nf_conntrack_tcp_timeout_established`,
  );
  const command = node('exchange.js', 'again');
  const jobs = ['1', '0'].map((HCCL_NATIVE) =>
    startJob({ hosts: hosts.slice(0, 2), command, env: { HCCL_NATIVE } }),
  );
  const ranks = (await Promise.all(jobs)).flat();
  await lines(ranks);
  await sleep(45_000);
  again(ranks);
  expect(await lines(ranks)).toEqual(Array(4).fill('right'));
});

test.for([
  ['reject with tcp reset', 'nothing listens there'],
  ['drop', 'it did not answer'],
])('a rank whose ports %s is not called dead', async ([verdict, why], context) => {
  const { hosts } = await clusterFor(context, { hosts: 2, planes: 2 });
  await filter(hosts[1], 'input', `tcp dport 60000-60001 ${verdict}`);
  const env = { ...PORTS, HCCL_HEARTBEAT_TIMEOUT: '3' };
  const outputs = await runJob({ hosts, command: node('exchange.js'), env });
  for (const output of outputs) expect(output).toMatch(/^HCCL_E_TCP_CONNECT .* cannot be reached/);
  for (const address of hosts[1].addresses)
    expect(outputs[0]).toContain(`${address} port 60000 (${why})`);
});

test('a data port that is closed lists the addresses tried', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  // Without the addon, channels have a port of their own, which is opened first.
  await filter(hosts[1], 'input', 'tcp dport 60000 reject with tcp reset');
  const env = { ...PORTS, HCCL_NATIVE: '0' };
  for (const output of await runJob({ hosts, command: node('exchange.js'), env })) {
    expect(output).toMatch(/^HCCL_E_TCP_CONNECT \[1\] .* 10.210.0.2 port 60000 \(nothing listens/);
  }
});

test('a plane that fails its probe is left out', async (context) => {
  const cluster = await clusterFor(context, { hosts: 2, planes: 3 });
  const { hosts } = cluster;
  await cluster.cutPlane(1);
  const env = tableWith(hosts, (rank) => hosts[rank].addresses.slice(1));
  const ranks = await startJob({ hosts, command: node('exchange.js'), env });
  const [first, second] = await Promise.all(ranks.map(({ done }) => done));
  expect([first.stdout, second.stdout]).toEqual(['right\n', 'right\n']);
  expect(first.stderr).toContain('Plane 0 is not used from 10.210.1.1 to rank 1');
  expect((await hosts[0].traffic(2)).sent).toBeGreaterThan(1 << 20);
});
