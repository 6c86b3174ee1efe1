import type { Job } from '../op-common/executor/algorithm.js';
import type { Group } from '../op-common/template/group.js';
import type { TreeShape } from '../op-common/template/tree-shapes.js';
import type { Branch, TreeNode } from '../op-common/template/tree.js';

/** The ranks of this rank's host, in the order of their wiring. */
export function hostRanks({ topology, rank }: Pick<Job, 'topology' | 'rank'>): Group {
  const { ranks: members } = topology.hosts[topology.hostIndices[rank]];
  return { members, self: members.indexOf(rank) };
}

/** This rank's place in a tree over `group`, whose root is the rank `root`. */
export function treeNode(shape: TreeShape, group: Group, root = group.members[0]): TreeNode {
  const { members, self } = group;
  const first = members.indexOf(root);
  const n = members.length;
  const fromRoot = [...members.slice(first), ...members.slice(0, first)];
  const branch = (child: number, end: number): Branch => ({
    rank: fromRoot[child],
    ranks: fromRoot.slice(child, end).sort((a, b) => a - b),
  });
  const { parent, children } = shape((self - first + n) % n, n);
  const branches = children.map(({ child, end }) => branch(child, end));
  const rank = members[self];
  return {
    rank,
    ranks: [rank, ...branches.flatMap(({ ranks }) => ranks)].sort((a, b) => a - b),
    parent: parent === undefined ? undefined : fromRoot[parent],
    children: branches,
  };
}
