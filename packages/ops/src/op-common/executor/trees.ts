import type { Group } from '../template/group.js';
import { binomial, chain, star, type TreeShape } from '../template/tree-shapes.js';
import type { Branch, gatherTree, TreeNode } from '../template/tree.js';
import { groupAt, type Level } from '../topo/topology.js';
import type { Algorithm, AlgorithmArgs, Traits } from './algorithm.js';
import {
  allRanks,
  MESH_MAX_RANKS,
  meshScheme,
  nearestFirst,
  type Scheme,
  refuseOneHost,
  refuseUnmeshed,
} from './schemes.js';

/** A way of spanning the ranks from the root of a call. */
export interface Tree extends Traits {
  readonly nodeOf: (args: AlgorithmArgs) => TreeNode;
}

/** A tree within one group. Tiers stack: each member is the root of the tiers further in. */
interface Tier {
  readonly shape: TreeShape;
  readonly group: Group;
  /** The index of the member that is nearest to the call's root. */
  readonly root: number;
  /** The ranks that a member stands for, if not just itself. */
  readonly ranksOf?: (member: number) => readonly number[];
}

/** A star over all ranks, or along each dimension in turn where only those have links. */
export const starTree: Tree = {
  name: 'Star',
  refuses: refuseUnmeshed,
  foldsOnce: ({ fullMesh }) => fullMesh,
  nodeOf(args) {
    if (args.topology.fullMesh) return treeNode(star, allRanks(args), args.root);
    const tiers = levelTiers(args, () => star);
    return stack(args, tiers);
  },
};

export const binomialTree = flat('Tree', binomial);

const ringTree = flat('Ring', chain);

/** The data crosses into each host once. */
const hierarchicalTree = layered('Hierarchical', binomial);

/** Likewise, and also out of each host once, for which it takes more steps. */
const pipelineTree = layered('Pipeline', chain);

export const TREES = [starTree, binomialTree, ringTree, hierarchicalTree, pipelineTree];

/** The tree within this rank's host, whose root is the host's first rank. */
export function hostNodeOf(args: AlgorithmArgs): TreeNode {
  return stack(args, [hostTier(args, 0)]);
}

/** This rank's place in a tree over `group`, whose root is the rank `root`. */
export function treeNode(shape: TreeShape, group: Group, root = group.members[0]): TreeNode {
  const { members, self } = group;
  return stack({ rank: members[self] }, [{ shape, group, root: members.indexOf(root) }]);
}

function flat(name: string, shape: TreeShape): Tree {
  return { name, nodeOf: (args) => treeNode(shape, nearestFirst(args), args.root) };
}

function layered(name: string, acrossHosts: TreeShape): Tree {
  const shapeAt = ({ layer, size, meshed }: Level): TreeShape =>
    layer > 0 ? acrossHosts : inHost(size, meshed);
  return {
    name,
    refuses: refuseOneHost,
    nodeOf(args) {
      const regular = args.topology.levels.length > 0;
      return stack(args, regular ? levelTiers(args, shapeAt) : hostTiers(args, acrossHosts));
    },
  };
}

function inHost(size: number, meshed: boolean): TreeShape {
  if (!meshed) return chain;
  return size <= MESH_MAX_RANKS ? star : binomial;
}

/** A rank takes part in each level from the innermost up to the first in which it is no root. */
function levelTiers(args: AlgorithmArgs, shapeAt: (level: Level) => TreeShape): Tier[] {
  const { topology, rank } = args;
  const tiers: Tier[] = [];
  for (const level of topology.levels) {
    const { size, stride } = level;
    const group = groupAt(topology, level, rank);
    const root = Math.floor(topology.positions[args.root] / stride) % size;
    const ranksOf = (member: number): number[] => {
      const position = topology.positions[group.members[member]];
      const first = position - (position % stride);
      return topology.order.slice(first, first + stride);
    };
    tiers.unshift({ shape: shapeAt(level), group, root, ranksOf });
    if (group.self !== root) break;
  }
  return tiers;
}

/** For unequal hosts: each has a leader, which is the call's root or else its first rank. */
function hostTiers(args: AlgorithmArgs, shape: TreeShape): Tier[] {
  const { hosts, hostIndices } = args.topology;
  const [self, root] = [hostIndices[args.rank], hostIndices[args.root]];
  const members = hosts.map(({ ranks }, index) => (index === root ? args.root : ranks[0]));
  const local = hostTier(args, hosts[self].ranks.indexOf(members[self]));
  if (members[self] !== args.rank) return [local];
  return [{ shape, group: { members, self }, root, ranksOf: (host) => hosts[host].ranks }, local];
}

function hostTier({ topology, rank }: AlgorithmArgs, root: number): Tier {
  const { ranks: members, wiring } = topology.hosts[topology.hostIndices[rank]];
  const group = { members, self: members.indexOf(rank) };
  return { shape: inHost(members.length, wiring === 'mesh'), group, root };
}

/** Merges a rank's places in its tiers, outermost first, into its place in one tree. */
function stack({ rank }: Pick<AlgorithmArgs, 'rank'>, tiers: readonly Tier[]): TreeNode {
  let parent: number | undefined;
  const children: Branch[] = [];
  const below = [rank];
  for (const { shape, group, root, ranksOf } of tiers) {
    const { members, self } = group;
    const n = members.length;
    const place = shape((self + n - root) % n, n);
    if (place.parent !== undefined) parent = members[(place.parent + root) % n];
    for (const { child, end } of place.children) {
      const ranks = [];
      for (let i = child + root; i < end + root; i++) {
        ranks.push(...(ranksOf?.(i % n) ?? [members[i % n]]));
      }
      for (const each of ranks) below.push(each);
      children.push({ rank: members[(child + root) % n], ranks: ascending(ranks) });
    }
  }
  return { rank, ranks: ascending(below), parent, children };
}

function ascending(ranks: number[]): number[] {
  const sorted = ranks.every((rank, i) => i === 0 || ranks[i - 1] < rank);
  return sorted ? ranks : ranks.sort((a, b) => a - b);
}

/** The tree that carries a scheme's shares to or from the root: a mesh keeps to its own links. */
export function treeBeside(scheme: Scheme): Tree {
  return scheme === meshScheme ? starTree : binomialTree;
}

/** An algorithm that moves one block per rank along a tree. Inner ranks relay through scratch. */
export function relaying(tree: Tree, template: typeof gatherTree): Algorithm {
  return {
    ...tree,
    scratch: ({ topology }) => (tree === starTree && topology.fullMesh ? 0 : 1),
    run: (schedule, args, blocks) => template(schedule, tree.nodeOf(args), blocks),
  };
}
