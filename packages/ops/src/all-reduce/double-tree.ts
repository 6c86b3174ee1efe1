import type { Block } from '@hcomm/plugin-api';
import { memo } from '../common/memo.js';
import type { Algorithm, AlgorithmArgs } from '../op-common/executor/algorithm.js';
import { roundResult } from '../op-common/executor/narrowing.js';
import { nearestFirst } from '../op-common/executor/schemes.js';
import { unwidened } from '../op-common/executor/widening.js';
import { deal, type Group } from '../op-common/template/group.js';
import { inRounds, type Part, type Rounds, roundsOf } from '../op-common/template/side-by-side.js';
import { broadcastTree, type TreeLinks, reduceTree } from '../op-common/template/tree.js';
import type { Topology } from '../op-common/topo/topology.js';

/** With `wire`, the roots have further tasks. */
const [EXACT_ROUNDS, WIRE_ROUNDS] = [0, 1].map(() => new WeakMap<Topology, Rounds>());

/**
 * Half of the vector goes up and down each of two binary trees. The leaves of one are the inner
 * members of the other, so each rank sends at most twice the vector, in 2 log2 n rounds.
 */
export const doubleTree: Algorithm = {
  name: 'DoubleTree',
  cuts: () => 2,
  windowed: true,
  stages: ({ ranks }) => 2 * Math.ceil(Math.log2(ranks.length + 1)),
  run(schedule, args, [vector]) {
    const group = nearestFirst(args);
    const trees = deal(vector, 2).map((half, shift) => upAndDown(half, shift, args));
    const known = args.call.wire ? WIRE_ROUNDS : EXACT_ROUNDS;
    const rounds = memo(known, args.topology, () => roundsOf(schedule, group.members, trees));
    inRounds(schedule, group, trees, rounds, { pipelined: true });
  },
};

function upAndDown(half: Block, shift: number, args: AlgorithmArgs): Part {
  return (schedule, group) => {
    const node = binaryNode(group, shift);
    reduceTree(schedule, node, half, args.divisor);
    if (node.parent === undefined) roundResult(schedule, args, half);
    unwidened(schedule, () => broadcastTree(schedule, node, half));
  };
}

/**
 * Seats 1 to n form a search tree, in which a seat's height is its count of trailing zero bits. So
 * the odd seats are the leaves, and a subtree is a run of neighbours. Member i has seat i + shift + 1.
 */
function binaryNode({ members, self }: Group, shift: number): TreeLinks {
  const n = members.length;
  const rankAt = (seat: number): number => members[(seat - 1 + n - shift) % n];
  const seat = ((self + shift) % n) + 1;
  const half = (seat & -seat) >> 1;

  const children = half > 0 ? [seat - half] : [];
  let right = half;
  while (seat + right > n) right >>= 1;
  if (right > 0) children.push(seat + right);

  // Seats past n are missing, and their children hang on the next seat above.
  const isRoot = seat === 2 ** Math.floor(Math.log2(n));
  let parent = above(seat);
  while (!isRoot && parent > n) parent = above(parent);
  return {
    rank: members[self],
    parent: isRoot ? undefined : rankAt(parent),
    children: children.map((child) => ({ rank: rankAt(child) })),
  };
}

function above(seat: number): number {
  const lowest = seat & -seat;
  return (seat - lowest) | (2 * lowest);
}
