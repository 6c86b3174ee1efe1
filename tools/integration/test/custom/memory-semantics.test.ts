import { join } from 'node:path';
import { localHost, runJob } from '@hccl/test-cluster';
import { expect, test } from 'vitest';

const RANK = [process.execPath, join(import.meta.dirname, 'fixtures/mapped-rank.mjs')];

test.each([
  ['all map each other, and so need no scratch', ['large'], () => ({ HCCL_BUFFSIZE: '1' })],
  [
    'one is far, and one has no addon',
    [],
    (rank) => [{}, {}, { HCCL_HOST_ID: 'far' }, { HCCL_NATIVE: '0' }][rank],
  ],
])("local tasks work on peers' memory where %s", async (_, args, env) => {
  const command = [...RANK, ...args];
  const outputs = await runJob({ hosts: [localHost], ranksPerHost: 4, command, env });
  expect(outputs).toEqual(Array(4).fill('right\n'));
});
