import type { LocalAddress } from '@hcomm/plugin-api';
import { type BlockKernels, byMember, spansIn } from '../op-common/ccu/blocks.js';
import { reduceScatterMesh, reduceScatterRing } from '../op-common/ccu/patterns.js';
import { allRanks, nearestFirst } from '../op-common/executor/routes.js';

export const reduceScatterKernels: BlockKernels = {
  side: 'from',
  byAlgorithm: {
    Mesh(k, site, blocks) {
      const inputs = spansIn(k.input, blocks);
      const result = site.inPlace ? inputs[site.rank].at : k.output;
      reduceScatterMesh(k, allRanks(site), inputs, result, site.divisor);
    },

    Ring(k, site, blocks) {
      const group = nearestFirst(site);
      const inputs = byMember(group, spansIn(k.input, blocks));
      const result = site.inPlace ? inputs[group.self].at : k.output;
      const sumOf = (block: number): LocalAddress =>
        block === group.self ? result : k.scratch(inputs[block].count);
      reduceScatterRing(k, group, inputs, sumOf, site.divisor);
    },
  },
};
