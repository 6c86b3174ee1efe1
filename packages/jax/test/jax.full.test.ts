import { installSoftwareGpu, runOnRanks } from '@hccl/rank-tests';
import { test } from 'vitest';

const RANK = new URL('fixtures/rank.mjs', import.meta.url);

test('on the webgpu device', async () =>
  runOnRanks(RANK, { size: 3, env: { DEVICE: 'webgpu', ...(await installSoftwareGpu()) } }));

test('on the cpu device, in workers, without the addon', () =>
  runOnRanks(RANK, { size: 3, mode: 'worker', env: { DEVICE: 'cpu', HCCL_NATIVE: '0' } }));
