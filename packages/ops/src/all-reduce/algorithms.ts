import type { Algorithm } from '../op-common/executor/algorithm.js';
import { dividing } from '../op-common/executor/average.js';
import { follow } from '../op-common/executor/layered.js';
import { roundResult } from '../op-common/executor/narrowing.js';
import {
  allRanks,
  nearestFirst,
  refuseOneHost,
  refusePartialMesh,
  type Scheme,
} from '../op-common/executor/schemes.js';
import { hostNodeOf, type Tree } from '../op-common/executor/trees.js';
import { unwidened } from '../op-common/executor/widening.js';
import { allReduceMeshOneShot } from '../op-common/template/mesh.js';
import { inSequence } from '../op-common/template/pipeline.js';
import { allReduceRecursiveDoubling } from '../op-common/template/rhd.js';
import { broadcastTree, reduceTree } from '../op-common/template/tree.js';

/** ReduceScatter, then AllGather. */
export function twoShot(scheme: Scheme): Algorithm {
  return {
    ...scheme,
    cuts: ({ size }) => size * scheme.cuts,
    windowed: true,
    scratch: () => (scheme.stagesBlocks ? 2 : 0),
    run: (schedule, args, [vector]) =>
      follow(schedule, scheme, args, vector, 'reduceScatter', 'allGather'),
  };
}

/** Reduce to the root, then Broadcast. */
export function reduceThenBroadcast(tree: Tree): Algorithm {
  return {
    ...tree,
    windowed: true,
    run(schedule, args, [vector]) {
      const node = tree.nodeOf(args);
      inSequence(schedule, () => {
        reduceTree(schedule, node, vector, args.divisor);
        if (node.parent === undefined) roundResult(schedule, args, vector);
        unwidened(schedule, () => broadcastTree(schedule, node, vector));
      });
    },
  };
}

export const meshOneShot: Algorithm = {
  name: 'MeshOneShot',
  refuses: refusePartialMesh,
  foldsOnce: () => true,
  scratch: () => 1,
  run: (schedule, args, [vector]) =>
    dividing(schedule, vector, args.divisor, () =>
      allReduceMeshOneShot(schedule, allRanks(args), vector),
    ),
};

export const recursiveDoubling: Algorithm = {
  name: 'RecursiveDoubling',
  scratch: () => 1,
  run: (schedule, args, [vector]) =>
    allReduceRecursiveDoubling(schedule, nearestFirst(args), vector, args.divisor),
};

/** Each host reduces to its first rank, and only those use the network. */
export const leaders: Algorithm = {
  name: 'Leaders',
  refuses: refuseOneHost,
  scratch: () => 1,
  run(schedule, args, [vector]) {
    const { hosts, hostIndices } = args.topology;
    const node = hostNodeOf(args);
    inSequence(schedule, () => {
      reduceTree(schedule, node, vector, 1);
      if (node.parent === undefined) {
        const group = { members: hosts.map(({ ranks }) => ranks[0]), self: hostIndices[args.rank] };
        allReduceRecursiveDoubling(schedule, group, vector, args.divisor);
      }
      unwidened(schedule, () => broadcastTree(schedule, node, vector));
    });
  },
};
