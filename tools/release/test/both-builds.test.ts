import { join } from 'node:path';
import { localHost, runJob } from '@hccl/test-cluster';
import { expect, test } from 'vitest';

// The flag makes Node resolve packages as Jest does, and as Node 22 did before 22.12.
test.skipIf(process.platform !== 'linux').each([
  ['one copy', []],
  ['two copies', ['--no-experimental-require-module']],
])('import and require share errors, the driver and registries: %s', async (copies, flags) => {
  const command = [
    process.execPath,
    ...flags,
    join(import.meta.dirname, 'fixtures/both-builds.mjs'),
  ];
  const outputs = await runJob({ hosts: [localHost], ranksPerHost: 2, command });
  expect(outputs.map((output) => output.trim())).toEqual([copies, copies]);
});
