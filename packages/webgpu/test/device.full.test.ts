import { installSoftwareGpu, runOnRanks } from '@hccl/rank-tests';
import { test } from 'vitest';

const RANK = new URL('fixtures/rank.mjs', import.meta.url);

test.each([
  ['with the addon', {}],
  ['without it', { HCCL_NATIVE: '0' }],
])('GPU buffers on Dawn, %s', async (_, env) =>
  runOnRanks(RANK, { size: 3, env: { ...(await installSoftwareGpu()), ...env } }),
);
