import { installSoftwareGpu } from '@hccl/rank-tests';
import { mostOf, probe } from '../probe.js';
import { ratioOf } from '../statistics.js';
import type { Row, Suite } from '../suite.js';

const MiB = 2 ** 20;

interface Measured {
  readonly stagingBytes: number;
  readonly samples: Row['samples'];
}

export const webgpu: Suite = {
  name: 'webgpu',
  description: 'AllReduce of GPU buffers on 2 ranks, beside mapping each, on a software device',
  async run({ rounds, quick, progress }) {
    const env = await installSoftwareGpu();
    const measure = async (name: string, args: number[]): Promise<[Row, number]> => {
      progress(name);
      const ranks = await probe<Measured>('webgpu', { ranks: 2, args, env });
      return [{ name, samples: ranks[0].samples }, mostOf(ranks, 'stagingBytes') / MiB];
    };
    const [small] = await measure('200 buffers of 4 KiB', [5 * rounds, 200, 4096]);
    const [large, staging] = quick ? [] : await measure('256 MiB', [rounds, 1, 256 * MiB]);
    const targets = [
      { what: 'Speed over one by one, 200 small buffers', measured: ratioOf(small), atLeast: 5 },
      { what: 'Speed over the plain way, 256 MiB', measured: ratioOf(large), atLeast: 1 },
      {
        what: 'MiB of staging for that, on the device and the host',
        measured: staging,
        atMost: 64,
      },
    ];
    return { rows: large ? [small, large] : [small], targets };
  },
};
