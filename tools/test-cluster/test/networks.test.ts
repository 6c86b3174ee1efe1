// What needs only iproute2. networks.full.test.ts has firewalls and NAT.
import { runJob, startJob } from '@hccl/test-cluster';
import { describe, expect, test, type TestContext } from 'vitest';
import { exercise, expectSoundJob } from './exercise.js';
import { PORTS, sh, tableWith } from './networks.js';
import { clusterFor, fixture, node } from './support.js';

const LONG = 1_000_003;
const BYTES = 4 * LONG;
const CHATTER = 200_000;

describe.concurrent('on the path between two hosts', () => {
  /** A third host forwards to rank 1. */
  async function through(context: TestContext, what: string, env: object) {
    const { hosts } = await clusterFor(context, { hosts: 3 });
    const proxy = hosts[2].start(node('proxy.js', hosts[1].addresses[0], what));
    await proxy.nextLine();
    const advertised = { ...PORTS, HCCL_ADVERTISE_ADDR: hosts[2].addresses[0] };
    const outputs = await runJob({
      hosts: hosts.slice(0, 2),
      command: node('exchange.js'),
      env: (rank) => ({ ...env, ...(rank === 1 && advertised) }),
    });
    await proxy.stop();
    return { outputs, seen: (await proxy.done).stdout.includes('seen') };
  }

  test.for([
    [{}, false],
    [{ NODE_OPTIONS: `--require ${JSON.stringify(fixture('no-openssl.cjs'))}` }, false],
    [{ HCCL_ENCRYPT: 'never' }, true],
  ] as const)('with %o, data can be read: %s', async ([env, seen], context) => {
    expect(await through(context, 'look', env)).toEqual({ outputs: ['right\n', 'right\n'], seen });
  });

  test.for([
    ['change', '1', /plane 0 \(10.210.0.2 to 10.210.0.3\), though both are alive. A record was/],
    ['stall', '0', /plane 0 \(10.210.0.1 to 10.210.0.3\), though both are alive. Its data no/],
  ] as const)('a %s names the link (HCCL_NATIVE=%s)', async ([what, native, text], context) => {
    const env = { HCCL_NATIVE: native, HCCL_HEARTBEAT_TIMEOUT: '5' };
    const { outputs } = await through(context, what, env);
    expect(outputs[1]).toMatch(/^HCCL_E_NETWORK \[\]/);
    expect(outputs[1]).toMatch(text);
  });
});

test('ranks that disagree on HCCL_ENCRYPT are all told', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2 });
  const env = (rank: number) => ({ HCCL_ENCRYPT: rank ? 'never' : undefined });
  for (const output of await runJob({ hosts, command: node('exchange.js'), env })) {
    expect(output).toMatch(/^HCCL_E_PARA \[0,1\] HCCL_ENCRYPT is (auto.*never|never.*auto) on/);
  }
});

test.for([undefined, 'plane'])(
  'hosts with a cable per pair find each other (HCCL_SOCKET_IFNAME=%s)',
  async (HCCL_SOCKET_IFNAME, context) => {
    const { hosts } = await clusterFor(context, { hosts: 3, planes: 3 });
    await Promise.all(hosts.map((host, i) => sh(host, `ip link delete plane${2 - i}`)));
    const env = (rank: number) => ({
      MASTER_ADDR: hosts[0].addresses[rank === 2 ? 1 : 0],
      HCCL_SOCKET_IFNAME,
    });
    expectSoundJob(await runJob({ hosts, command: exercise(), env }), [1, 1, 1]);
  },
);

test('planes are matched by subnet, whatever their interfaces are called', async (context) => {
  const { hosts } = await clusterFor(context, { hosts: 2, planes: 2 });
  await sh(hosts[1], 'ip link set plane0 down; ip link set plane0 name plane7 up');
  const env = { HCCL_SOCKET_IFNAME: 'plane' };
  expectSoundJob(await runJob({ hosts, command: exercise(LONG), env }), [1, 1], LONG);
  for (const plane of [0, 1])
    expect((await hosts[0].traffic(plane)).sent).toBeGreaterThan(BYTES / 2);
});

describe("a rank table's planes", () => {
  test('carry the data, also beside a chosen control network', async (context) => {
    const { hosts } = await clusterFor(context, { hosts: 2, planes: 3 });
    const table = tableWith(hosts, (rank) => hosts[rank].addresses.slice(1));
    const env = (rank: number) => ({ ...table, ...(rank && { HCCL_SOCKET_IFNAME: '=plane0' }) });
    expectSoundJob(await runJob({ hosts, command: exercise(LONG), env }), [1, 1], LONG);
    const [control, ...planes] = await Promise.all([0, 1, 2].map((i) => hosts[0].traffic(i)));
    expect(control.sent).toBeLessThan(CHATTER);
    for (const { sent } of planes) expect(sent).toBeGreaterThan(BYTES / 2);
  });

  test("are not dialled at another host's address, which is said once", async (context) => {
    const { hosts } = await clusterFor(context, { hosts: 4, planes: 2 });
    const env = tableWith(hosts.slice(0, 2), (rank) => [hosts[rank + 2].addresses[1]]);
    const ranks = await startJob({ hosts: hosts.slice(0, 2), command: exercise(), env });
    const outcomes = await Promise.all(ranks.map(({ done }) => done));
    expectSoundJob(
      outcomes.map(({ stdout }) => stdout),
      [1, 1],
    );
    const said = outcomes.flatMap(({ stderr }) => stderr.match(/.+/g) ?? []);
    expect(said).toEqual([expect.stringContaining('gives rank 0 the address 10.210.1.3')]);
    for (const host of hosts.slice(0, 2))
      expect(await sh(host, 'ip -4 neigh show dev plane1')).toBe('');
  });
});
