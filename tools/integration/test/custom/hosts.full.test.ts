import { join } from 'node:path';
import { createCluster, runJob, whyNoCluster } from '@hccl/test-cluster';
import { expect, test } from 'vitest';

const command = [process.execPath, join(import.meta.dirname, 'fixtures/rank.mjs')];

test('custom operators are right between hosts with two planes', async ({ skip }) => {
  const reason = whyNoCluster();
  if (reason) skip(reason);
  const cluster = await createCluster({ hosts: 2, planes: 2 });
  try {
    const env = { HCCL_SOCKET_IFNAME: 'plane' };
    const outputs = await runJob({ hosts: cluster.hosts, ranksPerHost: 2, command, env });
    expect(outputs).toEqual(Array(4).fill('right\n'));
  } finally {
    await cluster.destroy();
  }
});
