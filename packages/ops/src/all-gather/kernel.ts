import { type BlockKernels, byMember, spansIn } from '../op-common/ccu/blocks.js';
import { allGatherMesh, allGatherRing } from '../op-common/ccu/patterns.js';
import { allRanks, nearestFirst } from '../op-common/executor/routes.js';

export const allGatherKernels: BlockKernels = {
  side: 'to',
  byAlgorithm: {
    Mesh(k, site, blocks) {
      const outputs = spansIn(k.output, blocks);
      const slot = outputs[site.rank];
      k.together(() => {
        allGatherMesh(k, allRanks(site), site.inPlace ? slot.at : k.input, outputs);
        if (!site.inPlace) k.localCopy(slot.at, k.input, slot.count);
      });
    },

    Ring(k, site, blocks) {
      const group = nearestFirst(site);
      const outputs = spansIn(k.output, blocks);
      const slot = outputs[site.rank];
      if (!site.inPlace) k.localCopy(slot.at, k.input, slot.count);
      allGatherRing(k, group, byMember(group, outputs));
    },
  },
};
