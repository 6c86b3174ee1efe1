import type { Algorithm } from '../op-common/executor/algorithm.js';
import { dividing } from '../op-common/executor/average.js';
import { follow } from '../op-common/executor/layered.js';
import {
  allRanks,
  nearestFirst,
  refuseOneHost,
  refusePartialMesh,
  type Route,
} from '../op-common/executor/routes.js';
import { hostNodeOf, type Tree } from '../op-common/executor/trees.js';
import { verbatim } from '../op-common/executor/widening.js';
import { allReduceMeshOneShot } from '../op-common/template/mesh.js';
import { inSequence } from '../op-common/template/pipeline.js';
import { allReduceRecursiveDoubling } from '../op-common/template/rhd.js';
import { broadcastTree, reduceTree } from '../op-common/template/tree.js';

/** ReduceScatter, then AllGather. */
export function twoShot(route: Route): Algorithm {
  return {
    ...route,
    cuts: ({ size }) => size * route.cuts,
    windowed: true,
    scratch: () => (route.stagesBlocks ? 2 : 0),
    run: (schedule, job, [vector]) =>
      follow(schedule, route, job, vector, 'reduceScatter', 'allGather'),
  };
}

/** Reduce to the root, then Broadcast. */
export function upAndDown(tree: Tree): Algorithm {
  return {
    ...tree,
    windowed: true,
    run(schedule, job, [vector]) {
      const node = tree.nodeOf(job);
      inSequence(schedule, () => {
        reduceTree(schedule, node, vector, job.divisor);
        verbatim(schedule, () => broadcastTree(schedule, node, vector));
      });
    },
  };
}

export const meshOneShot: Algorithm = {
  name: 'MeshOneShot',
  refuses: refusePartialMesh,
  foldsOnce: () => true,
  scratch: () => 1,
  run: (schedule, job, [vector]) =>
    dividing(schedule, vector, job.divisor, () =>
      allReduceMeshOneShot(schedule, allRanks(job), vector),
    ),
};

export const recursiveDoubling: Algorithm = {
  name: 'RecursiveDoubling',
  scratch: () => 1,
  run: (schedule, job, [vector]) =>
    allReduceRecursiveDoubling(schedule, nearestFirst(job), vector, job.divisor),
};

/** Each host reduces to its first rank, and only those use the network. */
export const leaders: Algorithm = {
  name: 'Leaders',
  refuses: refuseOneHost,
  scratch: () => 1,
  run(schedule, job, [vector]) {
    const { hosts, hostIndices } = job.topology;
    const node = hostNodeOf(job);
    inSequence(schedule, () => {
      reduceTree(schedule, node, vector, 1);
      if (node.parent === undefined) {
        const group = { members: hosts.map(({ ranks }) => ranks[0]), self: hostIndices[job.rank] };
        allReduceRecursiveDoubling(schedule, group, vector, job.divisor);
      }
      verbatim(schedule, () => broadcastTree(schedule, node, vector));
    });
  },
};
