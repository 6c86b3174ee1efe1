import type { KernelBuilder, LocalAddress } from '@hcomm/plugin-api';
import { type BlockKernels, type Site, spansIn } from '../op-common/ccu/blocks.js';
import {
  allGatherMesh,
  allGatherRing,
  reduceScatterMesh,
  reduceScatterRing,
} from '../op-common/ccu/patterns.js';
import { allRanks, nearestFirst } from '../op-common/executor/routes.js';

const dataOf = (k: KernelBuilder, { inPlace }: Site): LocalAddress =>
  inPlace ? k.output : k.input;

export const allReduceKernels: BlockKernels = {
  side: 'to',
  byAlgorithm: {
    MeshOneShot(k, site, [{ count }]) {
      const group = allRanks(site);
      const everyone = group.members.map(() => ({ at: dataOf(k, site), count }));
      // In place, the vector is still being sent while its sum is made.
      const sum = site.inPlace ? k.scratch(count) : k.output;
      reduceScatterMesh(k, group, everyone, sum, site.divisor);
      if (site.inPlace) k.localCopy(k.output, sum, count);
    },

    Mesh(k, site, blocks) {
      const group = allRanks(site);
      const outputs = spansIn(k.output, blocks);
      const share = outputs[group.self].at;
      reduceScatterMesh(k, group, spansIn(dataOf(k, site), blocks), share, site.divisor);
      allGatherMesh(k, group, share, outputs);
    },

    Ring(k, site, blocks) {
      const group = nearestFirst(site);
      const [inputs, outputs] = [spansIn(dataOf(k, site), blocks), spansIn(k.output, blocks)];
      reduceScatterRing(k, group, inputs, (block) => outputs[block].at, site.divisor);
      allGatherRing(k, group, outputs);
    },
  },
};
