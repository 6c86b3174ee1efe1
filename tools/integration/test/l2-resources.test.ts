// L2 by itself: resources by rank, and L3's primitives on them.
import { acquireResources, createCommunicator, createRootInfo } from '@hcomm/coll-comm-mgr';
import { createCluster, localHost, runJob, startJob, whyNoCluster } from '@hccl/test-cluster';
import { expect, onTestFinished, test } from 'vitest';

const RANK = [process.execPath, new URL('./start/resources-rank.mjs', import.meta.url).pathname];

async function ranksOf(size: number) {
  const rootInfo = await createRootInfo({ address: '127.0.0.1' });
  const ranks = Array.from({ length: size }, async (_, rank) => {
    const comm = await createCommunicator({ rank, size, rootInfo });
    onTestFinished(() => comm.destroy().catch(() => undefined));
    return { comm, resources: await acquireResources(comm) };
  });
  return Promise.all(ranks);
}

test.each(['1', '0'])(
  'processes reduce into each other, and end by themselves (addon: %s)',
  async (HCCL_NATIVE) => {
    const outputs = await runJob({
      hosts: [localHost],
      ranksPerHost: 3,
      command: RANK,
      env: { HCCL_NATIVE },
    });
    expect(outputs).toEqual(Array(3).fill(HCCL_NATIVE === '1' ? 'mapped\n' : 'read\n'));
  },
);

test.skipIf(whyNoCluster())('also across hosts, on a range of ports', async () => {
  const cluster = await createCluster({ hosts: 2, planes: 2 });
  onTestFinished(() => cluster.destroy());
  const env = (rank: number) => ({
    HCCL_HOST_ID: `host${rank >> 1}`,
    HCCL_SOCKET_IFNAME: 'plane',
    HCCL_HOST_SOCKET_PORT_RANGE: '60000-60010',
  });
  const outputs = await runJob({ hosts: cluster.hosts, ranksPerHost: 2, command: RANK, env });
  expect(outputs).toEqual(['mapped\n', 'read\n', 'mapped\n', 'read\n']);
});

test("a wait for a rank that has stopped ends with the communicator's error", async () => {
  const env = { HCCL_HEARTBEAT_TIMEOUT: '2' };
  const ranks = await startJob({
    hosts: [localHost],
    ranksPerHost: 2,
    command: [...RANK, 'stop'],
    env,
  });
  onTestFinished(() => void ranks[1].child.kill('SIGKILL'));
  expect(JSON.parse(await ranks[0].nextLine())).toMatchObject({ ranks: [1], fatal: true });
});

test('both ends get one channel, whoever asks first, and each index is another', async () => {
  const [a, b] = (await ranksOf(2)).map(({ resources }) => resources);
  const pairs = [
    await Promise.all([a.acquireChannel(1), b.acquireChannel(0)]),
    [await a.acquireChannel(1, { index: 1 }), await b.acquireChannel(0, { index: 1 })],
    [await b.acquireChannel(0, { index: 2 }), await a.acquireChannel(1, { index: 2 })].reverse(),
  ];
  expect(await a.acquireChannel(1)).toBe(pairs[0][0]);
  for (const [index, [near]] of pairs.entries())
    await a.acquireThread().send(near, Int32Array.of(index));
  for (const [index, [, far]] of [...pairs.entries()].reverse()) {
    expect([...(await b.acquireThread().recv(far, new Int32Array(1)))]).toEqual([index]);
  }
});

test('bad arguments are refused, a tag can be used again, and all ends with the communicator', async () => {
  const [{ comm, resources: a }, { resources: b }] = await ranksOf(2);
  await expect(a.acquireChannel(0)).rejects.toThrow('is this rank');
  await expect(a.acquireChannel(2)).rejects.toMatchObject({ code: 'HCCL_E_PARA' });
  await expect(a.remoteMemory(1, 'x', { timeoutMs: 300 })).rejects.toMatchObject({
    code: 'HCCL_E_TIMEOUT',
    ranks: [1],
  });
  const first = b.registerMemory('x', Int32Array.of(1));
  expect(() => b.registerMemory('x', Int32Array.of(2))).toThrow('is taken');
  first.deregister();
  b.registerMemory('x', Int32Array.of(2));

  const waiting = a.acquireThread().channelNotifyWait(await a.acquireChannel(1));
  const ended = expect(waiting).rejects.toThrow('is destroyed');
  await comm.destroy();
  await ended;
  expect(() => a.acquireThread()).toThrow('is destroyed');
});
