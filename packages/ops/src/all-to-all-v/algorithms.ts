import { type Block, INPUT, localCopy, OUTPUT, type ScheduleBuilder } from '@hcomm/plugin-api';
import type { Algorithm, AlgorithmArgs } from '../op-common/executor/algorithm.js';
import { slotOf } from '../op-common/executor/regions.js';
import {
  allRanks,
  refuseFlat,
  refusePartialMesh,
  refuseUnmeshed,
} from '../op-common/executor/schemes.js';
import { join } from '../op-common/template/group.js';
import { allToAllMesh } from '../op-common/template/mesh.js';
import { allToAllPairwise } from '../op-common/template/pairwise.js';
import { groupAt } from '../op-common/topo/topology.js';

/** With equal blocks, each incoming block takes the place of the one that goes to its sender. */
export const mesh: Algorithm = {
  name: 'Mesh',
  refuses: refuseUnmeshed,
  scratch: () => 1,
  run(schedule, args, blocks) {
    if (args.topology.fullMesh) allToAllMesh(schedule, allRanks(args), blocks, blocks);
    else swapByLevel(schedule, args, blocks);
  },
};

export const hierarchical: Algorithm = {
  name: 'Hierarchical',
  refuses: refuseFlat,
  scratch: () => 1,
  run: swapByLevel,
};

export const pairwise: Algorithm = {
  name: 'Pairwise',
  scratch: () => 1,
  run: (schedule, args, blocks) =>
    allToAllPairwise(schedule, allRanks(args), outgoingOf(schedule, args), blocks),
};

// Only the two ends of an uneven block know its size, so no rank relays one and none is windowed.
export const meshV: Algorithm = {
  name: 'Mesh',
  refuses: refusePartialMesh,
  run: (schedule, args, blocks) =>
    allToAllMesh(schedule, allRanks(args), outgoingOf(schedule, args), blocks),
};

export const pairwiseV: Algorithm = { ...pairwise, scratch: undefined };

/** Each level takes a block one coordinate nearer to its rank, in one message per group member. */
function swapByLevel(
  schedule: ScheduleBuilder,
  { topology, rank }: AlgorithmArgs,
  blocks: readonly Block[],
): void {
  for (const level of topology.levels) {
    const group = groupAt(topology, level, rank);
    const bound = group.members.map((): Block[] => []);
    topology.order.forEach((to, position) => {
      bound[Math.floor(position / level.stride) % level.size].push(blocks[to]);
    });
    const bundles = bound.map(join);
    allToAllMesh(schedule, group, bundles, bundles);
  }
}

/** The blocks of `data`. In place they are set aside, as some arrive before theirs have left. */
function outgoingOf(schedule: ScheduleBuilder, { call, topology, rank }: AlgorithmArgs): Block[] {
  const buffer = call.inPlace ? OUTPUT : INPUT;
  const blocks = topology.ranks.map((to) =>
    to === rank ? [] : [slotOf(buffer, call, call.send, to)],
  );
  if (!call.inPlace) return blocks;
  const copies = blocks.map((block) => schedule.scratch(block));
  schedule.step(localCopy(join(copies), join(blocks)));
  return copies;
}
