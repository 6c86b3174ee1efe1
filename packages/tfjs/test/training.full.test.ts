import { installSoftwareGpu, runOnRanks } from '@hccl/rank-tests';
import { describe, test } from 'vitest';

const RANK = new URL('fixtures/rank.mjs', import.meta.url);

describe.each(['cpu', 'wasm', 'webgpu'])('on the %s backend', (BACKEND) => {
  test.each([
    ['process', '1'],
    ['process', '0'],
    ['worker', '1'],
    ['worker', '0'],
  ] as const)('each rank a %s, HCCL_NATIVE=%s', async (mode, HCCL_NATIVE) => {
    const gpu = BACKEND === 'webgpu' ? await installSoftwareGpu() : {};
    await runOnRanks(RANK, { size: 3, mode, env: { BACKEND, HCCL_NATIVE, ...gpu } });
  });
});
