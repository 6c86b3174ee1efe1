import { launch } from '@hccl/ops';
import { installSoftwareGpu, runOnRanks } from '@hccl/rank-tests';
import { describe, test } from 'vitest';

const RANK = new URL('fixtures/rank.mjs', import.meta.url);
const WORKERS = new URL('fixtures/workers.mjs', import.meta.url);

describe.each(['cpu', 'wasm', 'webgpu'])('on the %s backend', (BACKEND) => {
  test.each([
    ['process', '1'],
    ['process', '0'],
    ['worker', '1'],
    ['worker', '0'],
  ] as const)('each rank a %s, HCCL_NATIVE=%s', async (mode, HCCL_NATIVE) => {
    const gpu = BACKEND === 'webgpu' ? await installSoftwareGpu() : {};
    const env = { BACKEND, HCCL_NATIVE, ...gpu };
    await (mode === 'worker'
      ? launch(WORKERS, { size: 1, env })
      : runOnRanks(RANK, { size: 3, env }));
  });
});
