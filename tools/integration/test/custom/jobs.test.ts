import { join } from 'node:path';
import { localHost, runJob, startJob } from '@hccl/test-cluster';
import { expect, test } from 'vitest';

const script = (name: string, ...args: string[]) => [
  process.execPath,
  join(import.meta.dirname, 'fixtures', name),
  ...args,
];

test('operators are right on every engine, over shared memory and TCP at once', async () => {
  const env = (rank: number) => (rank === 3 ? { HCCL_NATIVE: '0', HCCL_HOST_ID: 'far' } : {});
  const command = script('rank.mjs');
  const outputs = await runJob({ hosts: [localHost], ranksPerHost: 4, command, env });
  expect(outputs).toEqual(Array(4).fill('right\n'));
});

test.each([
  ['dies in a call', '1'],
  ['dies in a call', '0'],
  ['leaves first', '1'],
])('a peer that %s is named by one-sided calls (HCCL_NATIVE=%s)', async (how, HCCL_NATIVE) => {
  const command = script('dying-rank.mjs', how);
  const ranks = await startJob({
    hosts: [localHost],
    ranksPerHost: 3,
    command,
    env: { HCCL_NATIVE },
  });
  const [first, , last] = await Promise.all(ranks.map(({ done }) => done));
  for (const { stdout, stderr } of [first, last]) {
    expect(JSON.parse(stdout), stderr).toEqual({ code: 'HCCL_E_REMOTE', ranks: [1], fatal: true });
  }
});
